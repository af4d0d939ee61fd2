from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snakeduel import load_map, parse_map
from snakeduel.errors import UserError
from snakeduel.mapmaking import drawing
from snakeduel.mapmaking.drawing import resized
from snakeduel.mapmaking.fairness import examine
from snakeduel.mapmaking.generator import CLEAR_RUN, generate
from snakeduel.mapmaking.spawns import territories, with_spawns
from snakeduel.mapmaking.styles import STYLES
from snakeduel.mapmaking.symmetry import is_symmetric
from snakeduel.storage.map_library import bundled_folder, read_map_file
from snakeduel.testing.strategies import maps
from tests.support.effort import examples

BUNDLED = sorted(bundled_folder().glob("*.map"))


def test_there_are_a_dozen_maps_and_many_are_for_four():
    spawn_counts = [len(read_map_file(path).spawns) for path in BUNDLED]
    assert len(spawn_counts) >= 12 and sum(count >= 4 for count in spawn_counts) >= 8


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.stem)
def test_a_bundled_map_is_fair_and_fits_80_by_24(path):
    game_map = read_map_file(path)
    report = examine(game_map)
    assert (game_map.width <= 40, game_map.height <= 22, report.warnings) == (True, True, [])
    for players in {2, len(game_map.spawns)}:
        assert players in report.symmetric_for
        assert len(set(territories(game_map, game_map.spawns[:players]))) == 1


def test_an_unfair_map_says_how_the_cells_divide():
    assert (
        examine(parse_map("edges: solid\n1.2....")).verdict
        == "not symmetric; the cells divide 1 / 5"
    )


def test_facing_counts_towards_symmetry():
    assert not is_symmetric(parse_map("edges: solid\nfacing: right right\n.1..2."), 2)
    assert is_symmetric(parse_map("edges: solid\n.....\n.1...\n.....\n...2.\n....."), 2)


def test_warnings():
    game_map = parse_map("edges: solid\nfacing: up left\n1.#.2#.." + "." * 40)
    assert examine(game_map).warnings == [
        "spawn 1 faces a wall",
        "spawns 1 and 2 cannot meet",
        "sealed room at 6,0: no snake can reach 42 cells",
        "needs a terminal of 96x3, or 48x3 in half-blocks",
    ]


@settings(max_examples=examples(150))
@given(st.sampled_from(list(STYLES)), st.integers(1, 8), st.integers(), st.data())
def test_a_generated_map_is_connected_symmetric_and_clear(style, players, seed, data):
    least = (12, 10) if players <= 4 else (20, 16)
    width, height = (data.draw(st.integers(side, 40)) for side in least)
    game_map = generate(style, width, height, players, seed)
    assert (game_map.width, game_map.height, len(set(game_map.spawns))) == (width, height, players)
    assert len(game_map.distances(game_map.spawns[:1])) == width * height - len(game_map.walls)
    assert {(width - 1 - x, height - 1 - y) for x, y in game_map.walls} == game_map.walls
    assert all(is_symmetric(game_map, n) for n in (2, 4) if n <= players)
    for spawn, facing in zip(game_map.spawns, game_map.facing, strict=True):
        assert len(list(islice(game_map.run(spawn, facing), CLEAR_RUN))) == CLEAR_RUN
    assert generate(style, width, height, players, seed) == game_map


@given(maps(least_spawns=1, most_spawns=1), st.integers(2, 8))
def test_added_spawns_come_after_the_maps_own_and_can_be_reached(game_map, players):
    reachable = game_map.distances(game_map.spawns)
    if len(reachable) < players:
        with pytest.raises(UserError, match="no room"):
            with_spawns(game_map, players)
    else:
        spawns = with_spawns(game_map, players).spawns
        assert spawns[0] == game_map.spawns[0] and len(set(spawns) & set(reachable)) == players


@given(st.tuples(*[st.integers(0, 20)] * 4))
def test_a_drawn_line_has_no_gaps(ends):
    cells = drawing.line_cells(ends[:2], ends[2:])
    assert (cells[0], cells[-1]) == (ends[:2], ends[2:])
    assert len(cells) == abs(ends[0] - ends[2]) + abs(ends[1] - ends[3]) + 1


def test_fairness_counts_doors():
    assert not is_symmetric(parse_map("edges: solid\n1.[...].2"), 2)
    assert examine(parse_map("edges: solid\n1.[.......2")).territories == [2, 8]
    assert examine(parse_map("edges: solid\n1[.........\n#[.......2.")).warnings == [
        "spawn 1 faces a shut door",
        "spawn 1 has only 1 cell until the doors open",
    ]


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("style", ["rooms", "maze", "pillars"])
def test_generated_doors_keep_a_map_fair(command, tmp_path, style, players):
    flags = "--style", style, "--players", players, "--seed", 3, "--doors", "--scenery", "sea"
    command("maps", "new", *flags, tmp_path / "new.map")
    game_map = load_map(tmp_path / "new.map")
    assert game_map.doors and game_map.scenery == "sea" and examine(game_map).symmetric


def test_bots_play_a_map_and_find_its_bad_spawn(command, tmp_path):
    (path := tmp_path / "trap.map").write_text("edges: solid\n1.#.....\n###.....\n.......2")
    output = command("maps", "check", path, "--play", "--games", 4)[1]
    assert "0%, 100% by spawn, each ± 37%" in output and "spawn 1 is outside 42 to 58%" in output
    assert "\n1@#\n" in output


@pytest.mark.parametrize("by", [1, 2, 3])
def test_growing_a_map_and_shrinking_it_back_changes_nothing(by):
    pillars = load_map("pillars")
    larger = resized(pillars, pillars.width + by, pillars.height + by)
    assert resized(larger, pillars.width, pillars.height) == pillars
