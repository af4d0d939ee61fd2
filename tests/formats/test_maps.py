from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snakeduel import Direction, MapError, parse_map
from snakeduel.formats.maps.any_map import read_any_map
from snakeduel.formats.maps.native import format_map, grid_rows
from snakeduel.testing.strategies import maps
from snakeduel.ui.editor.screen import Editor
from tests.support.driver import Driver
from tests.support.effort import examples
from tests.support.strategies import damaged

CLEAN = """\
; a comment
name: Café
author: Anyone
edges: solid
facing: right left

############
#1...##...A#
#..........#
#A...##...2#
############
"""
GRID_START = CLEAN.index("###")
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def test_the_example():
    game_map = parse_map(CLEAN)
    assert (game_map.name, game_map.width, game_map.height, len(game_map.walls)) == (
        "Café",
        12,
        5,
        34,
    )
    assert (game_map.spawns, game_map.wrap) == (((1, 1), (10, 3)), False)
    assert game_map.step((9, 1), Direction.RIGHT) == (2, 3)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")),
        "".join(f"    {line}\n" for line in CLEAN.splitlines()),
        "".join(f"\t{line} \xa0\n" for line in CLEAN.splitlines()),
        CLEAN.replace(".", "\xa0"),
        CLEAN.translate(FULL_WIDTH),
        CLEAN.replace("edges: solid", "EDGES = Solid").replace("name:", "Name="),
        CLEAN.replace("name: Café", "Café"),
        CLEAN.replace("\n", "\n\n").rstrip(),
    ],
)
def test_a_map_as_people_save_it_reads_like_the_clean_one(saved):
    assert parse_map(saved) == parse_map(CLEAN)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        (CLEAN[:GRID_START], "line 5, column 1: there is no grid"),
        (CLEAN.replace("#1.", "#1?"), "line 8, column 3: '?' is not a cell"),
        (CLEAN.replace("#A.", "#.."), "line 8, column 11: portal A appears 1 time"),
        (CLEAN.replace("2#", "1#"), "line 10, column 11: spawn 1 appears more than once"),
        (CLEAN.replace("2#", "3#"), "line 10, column 11: there is a spawn 3 but no spawn 2"),
        (CLEAN.replace("solid", "hard"), "line 4, column 8: edges must be wrap or solid"),
        (CLEAN.replace("edges", "egdes"), "line 4, column 1: unknown key 'egdes'"),
        (CLEAN.replace("left", "west"), "line 5, column 15: facing takes"),
        (CLEAN.replace("#....", "#\t"), "line 9, column 2: a tab"),
        ("12" + "." * 511, "line 1, column 513: the row is 513 cells wide; the limit is 512"),
        ("12\n" + "..\n" * 512, "line 513, column 1: the grid has 513 rows"),
        ("#" * (2 << 20) + "#", "the file is larger than the limit of 2 MiB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_map_names_the_file_the_place_and_the_cause(text, message):
    with pytest.raises(MapError) as caught:
        parse_map(text, "my.map")
    assert str(caught.value).startswith(f"my.map: {message}")


def test_a_short_row_is_padded_with_a_warning():
    game_map = parse_map("#####\n#1.2\n#####")
    assert game_map.is_floor((4, 1))
    assert "line 2: a short row" in game_map.warnings[0]


def test_the_largest_map_loads():
    game_map = parse_map("12" + "#" * 510 + "\n" + ("#." * 256 + "\n") * 511)
    assert (game_map.width, game_map.height) == (512, 512)


def test_escape_sequences_in_a_header_stay_text():
    assert parse_map("name: a\x1b[2J\x9bb\n1.2").name == "a[2Jb"


@given(maps(least_spawns=1, largest=12), st.sampled_from(["", "A: b = c", "蛇 1"]))
def test_writing_and_reading_gives_the_same_map(game_map, name):
    game_map = replace(game_map, name=name, author=name, notes=("; kept",))
    again = parse_map(format_map(game_map))
    assert (again, again.notes) == (game_map, game_map.notes)


NSNAKE = "; made up\nname = Tiny\nauthor=Us\nstart\n"
NSNAKE += "##########\n# @      #\n#        #\n##########\nend\n"
TRON = "6 4\n######\n#1   #\n#   2#\n######\n"
NIBBLES = "┏━━━━━━━━┓\n┃▶.++..++┃\n┃..+Q..+Q┃\n┃.r...+.◀┃\n┃..S..R..┃\n┗━━━━━━━━┛\n"


def test_an_nsnake_level_keeps_its_spawn_and_gets_a_rival():
    game_map = read_any_map(NSNAKE, "tiny.nsnake")
    assert (game_map.name, game_map.width, game_map.height, len(game_map.walls)) == (
        "Tiny",
        10,
        4,
        24,
    )
    assert (game_map.spawns, game_map.facing[0]) == (((2, 1), (7, 2)), Direction.RIGHT)


def test_a_tron_map():
    game_map = read_any_map(TRON, "small.txt")
    assert (game_map.name, game_map.spawns, game_map.wrap) == ("small", ((1, 1), (4, 2)), False)


def test_a_nibbles_level_warns_of_warps_that_we_cannot_copy():
    game_map = read_any_map(NIBBLES, "level.gnl")
    assert (game_map.spawns, game_map.facing) == (
        ((1, 1), (8, 3)),
        (Direction.RIGHT, Direction.LEFT),
    )
    assert game_map.twins[4, 2] == (8, 2)
    assert [warning.split()[0] for warning in game_map.warnings] == ["one-way", "random"]


@settings(max_examples=examples(400))
@given(st.sampled_from([CLEAN, NSNAKE, TRON, NIBBLES]).flatmap(lambda text: damaged(text.encode())))
def test_a_damaged_map_is_playable_or_refused(data):
    try:
        game_map = read_any_map(data, "some.map")
    except MapError as error:
        assert str(error).startswith("some.map: ") and str(error).isprintable()
    else:
        assert game_map.spawns and all(map(game_map.is_floor, game_map.spawns))
        assert parse_map(format_map(game_map)) == game_map.without_guess()


@pytest.mark.parametrize("encoding", ["cp932", "cp950"])
def test_full_width_walls_in_a_windows_encoding_are_read(encoding):
    grid = CLEAN[GRID_START:]
    assert parse_map(grid.translate(FULL_WIDTH).encode(encoding)) == parse_map(grid)


@pytest.mark.parametrize("encoding", ["gb18030", "cp949"])
def test_another_encoding_is_told_to_save_as_utf_8(encoding):
    with pytest.raises(MapError, match=r"^my\.map: .*save it as UTF-8"):
        parse_map(CLEAN[GRID_START:].translate(FULL_WIDTH).encode(encoding), "my.map")


@pytest.mark.parametrize(
    ("name", "encoding"), [("Лабиринт", "cp1251"), ("迷路", "cp932"), ("Café", "cp1252")]
)
def test_a_guessed_encoding_is_told_of_and_the_file_is_never_replaced(
    command, tmp_path, name, encoding
):
    data = f"name: {name}\n\n##########\n#1......2#\n##########\n".encode(encoding)
    (path := tmp_path / "old.map").write_bytes(data)
    for action in "check", "show", "code", "add":
        assert f"guessed to be {encoding}" in "".join(command("maps", action, path)[1:])
    assert command("maps", "convert", path, path, "--force")[0] == 1
    game = Driver()
    game.machine.open(Editor, str(path))
    assert name in game.text and "save it as UTF-8" in game.text
    assert "Saved as" in game.press("space s").text and path.read_bytes() == data


def test_a_title_beside_a_name_is_a_note_whichever_comes_first():
    for header in ("name: Twins\ntitle: Two rooms", "title: Two rooms\nname: Twins"):
        game_map = parse_map(f"{header}\n1.2")
        assert (game_map.name, game_map.notes) == ("Twins", ("title: Two rooms",))


header_lines = st.builds(
    "{}{}{}".format,
    st.sampled_from(["name", "title", "Title", "author", "by", "edges", "; ", "", "# ", "start"]),
    st.sampled_from([": ", "=", " ", ""]),
    st.sampled_from(["Twins", "end", "12 8", "a; b", "solid", "", "---", "▶"])
    | st.text(max_size=6),
)


@settings(max_examples=examples(500))
@given(st.lists(header_lines, max_size=4), maps(least_spawns=1))
def test_whatever_map_was_read_opens_again_once_we_have_written_it(header, game_map):
    with suppress(MapError):
        game_map = read_any_map("\n".join([*header, *grid_rows(game_map)]), "some.map")
    game_map = replace(game_map, name=game_map.name or "some")
    assert read_any_map(format_map(game_map).encode(), "some.map") == game_map


def test_doors_and_scenery_are_read_and_written():
    game_map = parse_map("Doors = 2 s\nscenery: Ice ; cold\n1[.]2")
    assert (game_map.shut_doors, game_map.open_doors) == ({(1, 0)}, {(3, 0)})
    assert (game_map.door_seconds, game_map.scenery, game_map.warnings) == (2, "ice", ())
    assert parse_map(format_map(game_map)) == game_map


@pytest.mark.parametrize("line", ["doors: none at all", "doors: 0", "scenery: moon"])
def test_a_value_that_older_versions_ignored_is_still_only_a_warning(line):
    game_map = parse_map(f"{line}\n1..2")
    assert game_map == parse_map("1..2") and "is ignored" in game_map.warnings[0]
    assert line in format_map(game_map)
