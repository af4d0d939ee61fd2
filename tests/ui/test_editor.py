from pathlib import Path

import pytest

from snakeduel.errors import UserError
from snakeduel.mapmaking.symmetry import is_symmetric
from snakeduel.storage import map_library
from snakeduel.storage.map_library import bundled_folder, read_map_file
from snakeduel.storage.store import DiskStore
from snakeduel.ui.map_document import MapDocument
from tests.support.driver import Driver
from tests.support.editing import ROOM, editing


def test_drawing_with_symmetry_keeps_a_map_fair():
    game, document = editing("")
    before = document.map
    game.press("home l up up up space right right b right right down down space")
    game.press("down down o left left left left left space up 1 f")
    assert len(document.map.walls - before.walls) == 2 * (4 + 8)
    assert len(document.map.portals) == 2
    assert document.map.spawns != before.spawns
    assert is_symmetric(document.map, 2)
    drawn = document.map
    assert game.press("u " * 5) and document.map == before
    assert game.press("r " * 5) and document.map == drawn


def test_problems_show_as_they_are_drawn(den):
    game, _ = editing(den)
    assert "spawns 1 and 2 cannot meet" in game.press("up d down down escape").text


def test_one_key_plays_the_map_and_comes_back(den):
    game, document = editing(den)
    assert game.press("space t").match.arena.map.walls == document.map.walls
    assert game.press("w").tick_until("MatchResult").tick(5).press("escape").screen == "Editor"
    assert document.unsaved
    assert not game.store.scores().rivalries


def test_saving_keeps_the_header_and_comments(den):
    editing(den)[0].press("space e z").type("11x7").press("enter s")
    saved = read_map_file(den)
    assert (saved.name, saved.author, saved.notes) == ("Den", "Me", ("; my note", "; why"))
    assert (saved.width, saved.height, saved.wrap, (5, 3) in saved.walls) == (11, 7, False, True)


def test_a_bundled_map_saves_as_a_copy():
    original = (bundled_folder() / "pocket.map").read_bytes()
    game, document = editing("pocket")
    game.press("space s")
    assert Path(document.path).parent == game.store.maps.own_folder
    assert (bundled_folder() / "pocket.map").read_bytes() == original


def test_unsaved_work_is_asked_about_or_kept(den):
    game, document = editing(den)
    assert "Leave without saving?" in game.press("space escape").text
    assert game.press("escape").screen == "Editor"
    game.machine.close()
    game.store.drafts.close()
    assert editing(den)[0].press("enter").machine.screen.document.map == document.map
    assert den.read_text() == ROOM


def test_the_picker_reads_only_the_maps_in_sight(own_maps, monkeypatch):
    for number in range(1000):
        (own_maps / f"m{number}.map").write_text(ROOM.replace("Den", f"Den {number}"))
    read = []
    monkeypatch.setattr(
        map_library, "read_map_file", lambda *a: read.append(a) or read_map_file(*a)
    )
    game = Driver().choose("Maps")
    assert "Arena" in game.text
    game.type("den 777")
    assert "Den 777, by Me · not played here yet\nmy note\nCramped for 2 in duel" in game.text
    assert game.view.board.width == 9
    assert len(read) < 40


def test_a_broken_map_is_listed_with_its_error_and_hides_no_other(den, own_maps):
    (own_maps / "bad.map").write_text("####\n#1?#\n####\n")
    game = Driver().choose("Maps").type("your")
    assert "bad (broken)" in game.text
    assert "column 3" in " ".join(game.text.split())
    assert game.press("enter").screen == "Picker"
    assert game.press("down enter").context.settings.map == "den"


def test_other_games_levels_have_their_own_heading(home):
    levels = home / "shared/games/nsnake/levels"
    levels.mkdir(parents=True)
    (levels / "yard.nsnake").write_text("name=Yard\nstart\n########\n#@     #\n########\nend\n")
    assert "nsnake\n► Yard" in Driver().choose("Maps").type("yard").text


def test_any_key_only_closes_the_list_of_problems(den):
    game, document = editing(den)
    assert "No problems" in game.press("c").text
    assert game.press("space c escape").screen == "Editor"
    assert not document.unsaved


@pytest.mark.parametrize(
    ("wrong", "where", "words"),
    [
        (ROOM.replace("#...", "#.??", 1), "2,2", "Line 8: '?' is not a cell"),
        (ROOM.replace("2#", "1#"), "7,3", "Line 9: spawn 1 appears more than once"),
        (ROOM.replace("wrap", "round"), "4,2", "Line 4: edges must be wrap or solid"),
    ],
)
def test_a_broken_map_opens_at_its_problem_and_saving_loses_nothing(den, wrong, where, words):
    den.write_text(wrong)
    game, _ = editing(den)
    assert words in game.text and game.view.board.at(tuple(map(int, where.split(",")))).marked
    game.press("s")
    (changed,) = set(wrong.splitlines()) - set(ROOM.splitlines())
    assert read_map_file(den).notes[-1].endswith(f"was: {changed}")


def test_a_file_that_has_changed_is_left_and_a_copy_is_saved(den):
    game, _ = editing(den)
    den.write_text(ROOM.replace("Den", "Theirs"))
    assert "The file has changed" in game.press("space s").text
    assert (read_map_file(den).name, len([*den.parent.iterdir()])) == ("Theirs", 2)


def test_a_map_opens_by_the_name_in_its_header_and_none_takes_a_special_name():
    store = DiskStore()
    maps = store.maps
    maps.own_folder.mkdir(parents=True)
    (maps.own_folder / "x1.map").write_text("name: Big Cave\n\n#####\n#1.2#\n#####\n")
    document = MapDocument(store, "big cave")
    assert (document.map.width, document.path) == (5, str(maps.own_folder / "x1.map"))
    with pytest.raises(UserError, match="cannot be called that"):
        MapDocument(store, "Random")


def test_a_new_name_that_is_part_of_other_names_reads_none_of_those_maps(monkeypatch):
    maps, read = DiskStore().maps, []
    monkeypatch.setattr(map_library, "read_map_file", lambda path: read.append(path))
    assert maps.editable_path("a") == str(maps.own_folder / "a.map")
    assert read == []


def test_a_large_map_is_checked_in_a_lull_and_not_at_each_stroke():
    game = editing("")[0].press("z").type("120x64").press("enter space")
    assert "checking…" in game.text and "needs a terminal of" in game.tick().text
