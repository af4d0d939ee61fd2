"""The editor follows the habits of paint programs, and says whether the cup will deal the map."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakeduel import load_map
from snakeduel.input.pointer import Action, Pointer
from snakeduel.mapmaking import drawing
from snakeduel.mapmaking.symmetry import is_symmetric, unequal_cells
from snakeduel.storage.map_library import read_map_file
from snakeduel.ui.map_document import empty_room
from snakeduel.view.board import Mark
from snakeduel.view.view import line_columns
from tests.support.driver import Driver
from tests.support.editing import editing


def without_symmetry():
    """Return an editor on a new map, and a function that gives the walls drawn so far."""
    game, document = editing("")
    game.press("y y")
    assert "symmetry off" in game.text
    before = document.map.walls
    return game, lambda: sorted(document.map.walls - before)


def test_the_left_button_draws_the_right_one_erases_and_a_stroke_is_undone_at_once():
    game, walls = without_symmetry()
    game.drag((2, 2), (5, 2))
    assert walls() == [(2, 2), (3, 2), (4, 2), (5, 2)]
    game.drag((2, 2), (2, 3))
    assert walls() == [(2, 2), (2, 3), (3, 2), (4, 2), (5, 2)]
    game.click("Box").drag((6, 2), (3, 2), is_right=True)
    assert walls() == [(2, 2), (2, 3)]
    game.press("ctrl-z ctrl-z")
    assert len(walls()) == 4
    game.press("ctrl-y")
    assert len(walls()) == 5


@pytest.mark.parametrize(("brush", "cells"), [("Line", 5), ("Box", 8), ("Door", 5), ("Portal", 2)])
def test_a_drag_places_a_shape_on_release_as_two_clicks_do(brush, cells):
    def drawn(game):
        game_map = game.machine.screen.document.map
        return {*game_map.walls, *game_map.doors, *game_map.twins} - empty_room().walls

    dragged = without_symmetry()[0].click(brush).drag((3, 3), (4, 3), (5, 5), lets_go=False)
    assert not drawn(dragged) and "Let go" in dragged.text
    dragged.send(Pointer(Action.RELEASE))
    clicked = without_symmetry()[0].click(brush).drag((3, 3)).drag((5, 5))
    assert drawn(dragged) == drawn(clicked) and len(drawn(dragged)) == cells


def test_each_drag_makes_a_box_of_its_own_even_after_a_stray_click():
    game, walls = without_symmetry()
    game.click("Box").drag((2, 2), (3, 3)).drag((30, 15)).drag((10, 10), (11, 11))
    assert len(walls()) == 8


@pytest.mark.parametrize("brush", ["Wall", "Box"])
def test_escape_cancels_a_drag(brush):
    game, walls = without_symmetry()
    game.click(brush).drag((3, 3), (6, 6), lets_go=False).press("escape")
    game.send(Pointer(Action.DRAG, cell=(8, 8))).send(Pointer(Action.RELEASE))
    assert not walls() and game.screen == "Editor" and not game.context.confirmation


def test_the_spawn_brush_only_adds_spawns_until_there_is_no_room():
    game, document = editing("")
    first = document.map.spawns
    game.press("y").click("Spawn").drag((5, 3))
    assert document.map.spawns[:2] == first and len(document.map.spawns) == 6
    assert "at most 8 spawns" in game.drag((8, 3)).text and len(document.map.spawns) == 6


def test_a_slip_off_the_palette_draws_nothing():
    game, walls = without_symmetry()
    game.drag((2, 2), lets_go=False)  # a release outside the terminal may never arrive
    game.send(Pointer(Action.PRESS, words="Wall")).send(Pointer(Action.DRAG, cell=(20, 18)))
    assert walls() == [(2, 2)]


def test_ctrl_s_saves_even_under_the_question_about_leaving(den):
    game, document = editing(den)
    assert game.press("space escape").view.takes_shortcuts
    game.press("ctrl-s")
    assert read_map_file(den).walls == document.map.walls and not document.unsaved
    assert not game.press("escape").view.takes_shortcuts


@pytest.mark.parametrize("mode", drawing.SYMMETRIES)
def test_a_map_opens_with_the_symmetry_that_it_has(mode):
    room = replace(empty_room(), spawns=(), facing=())
    room = drawing.with_walls(room, drawing.images(room, [(3, 4), (4, 4), (9, 6)], mode))
    store = Driver().store
    path = store.maps.save(drawing.with_spawn(room, 0, (6, 7), mode), "")
    assert f"symmetry {mode}" in editing(path)[0].text


def unfair_marks(game):
    tiles = game.view.board.tiles
    return {cell for cell, tile in tiles.items() if tile.marked is Mark.UNFAIR}


def test_a_stray_wall_is_marked_with_the_place_of_its_twin_until_that_is_drawn():
    game, _ = without_symmetry()
    assert "fair for the cup" in game.text and not unfair_marks(game)
    game.drag((3, 4)).press("down")
    assert "not for the cup: 2 unfair cells" in game.text
    (twin,) = unfair_marks(game) - {(3, 4)}
    assert "fair for the cup" in game.drag(twin).text and not unfair_marks(game)


def test_the_verdict_stays_in_sight_beside_a_problem():
    game = editing("")[0].click("Box").drag((13, 3), (16, 6))
    assert "fair for the cup · sealed room" in game.text


def test_a_file_outside_the_library_is_not_said_to_be_dealt(tmp_path):
    assert "not for the cup: not in your maps" in editing(tmp_path / "new.map")[0].text


@given(
    st.sampled_from(["arena", "torus", "wormholes", "airlock", "eleven"]),
    st.lists(st.tuples(st.integers(0, 10), st.integers(0, 10)), max_size=2),
    st.sampled_from(list(drawing.SYMMETRIES)),
    st.booleans(),
)
def test_cells_are_unequal_exactly_if_the_map_is_not_symmetric(name, cells, mode, is_turned):
    game_map = load_map(name)
    game_map = drawing.with_walls(game_map, drawing.images(game_map, cells, mode))
    if is_turned:
        game_map = drawing.with_spawn_turned(game_map, game_map.spawns[0], mode)
    assert bool(unequal_cells(game_map)) != is_symmetric(game_map, 2)


def test_the_whole_palette_fits_in_80_columns():
    footer = editing("")[0].view.footer
    assert line_columns(footer) <= 80 and "? keys" in footer[-1].text


def test_a_first_map_is_drawn_tried_saved_renamed_and_played_in_a_cup_by_the_mouse():
    game = Driver().click("Maps").click("Draw a new map").click("Draw a new map")
    game.click("Line").drag((3, 3), (6, 3)).click("Erase").drag((4, 3))
    game.click("Portal").drag((12, 6), (12, 8)).click("Door").drag((9, 2), (9, 4))
    drawn = game.click("Spawn").drag((5, 15)).click("Try").match.arena.map
    assert [(x, 3) in drawn.walls for x in (3, 4, 5, 6)] == [True, False, True, True]
    assert (len(drawn.portals), len(drawn.doors), len(drawn.spawns)) == (2, 6, 4)
    game.tick_until("RoundResult").click("Esc editor")
    game.click("Save").click("Enter accept").click("Esc back")
    game.click("F2 rename").type("Den").click("Enter accept").click("Esc back")
    played = game.click("The cup").match
    assert played.is_cup and (played.arena.map.name, played.arena.map.walls) == ("Den", drawn.walls)


def test_a_question_is_answered_by_a_click_on_its_answer_and_withdrawn_by_any_other():
    game = editing("")[0].drag((3, 3)).click("Esc back")
    assert game.send(Pointer(Action.PRESS, line=0)).screen == "Editor"
    assert game.click("Esc back").click("Esc no").screen == "Editor"
    assert game.click("Esc back").click("Y yes").screen == "Title"
