"""A drawing that is not saved yet outlives the game, and never replaces other work."""

import shutil
from pathlib import Path

import pytest

from snakeduel import load_map
from snakeduel.storage.map_library import read_map_file
from snakeduel.storage.store import DiskStore
from tests.support.driver import Driver
from tests.support.editing import ROOM, editing, kill

SAMPLES = Path(__file__).parents[1] / "samples"


def leave_a_draft(choice, keys="space"):
    game, document = editing(choice)
    if game.screen == "DraftChoice":
        game.press("escape")
    kill(game.press(keys).tick())
    return document.map


def offered(choice):
    game, _ = editing(choice)
    return len(game.machine.screen.items()) - 1 if game.screen == "DraftChoice" else 0


def test_a_drawing_outlives_a_killed_game_and_is_offered_next_time(den):
    drawn = leave_a_draft(den)
    game, document = editing(den)
    assert "Unsaved drawings" in game.text and "► Den, " in game.text
    assert game.press("enter").screen == "Editor" and document.map == drawn
    game.press("s")
    assert [*den.parent.iterdir()] == [den] and read_map_file(den) == drawn
    assert [*den.parents[1].glob("drafts/*")] == []


def test_a_draft_is_offered_only_for_the_file_that_it_came_from(den):
    (namesake := den.with_stem("other")).write_text(ROOM)
    leave_a_draft(den)
    assert (offered(den), offered(namesake), offered("")) == (1, 0, 0)


def test_a_new_drawing_is_not_offered_for_a_saved_map_of_its_name(own_maps):
    editing("")[0].press("space s enter")
    leave_a_draft("", "up space")
    assert (offered("my-map"), offered("")) == (0, 1)


def test_a_draft_is_saved_as_a_copy_once_its_file_has_newer_work(den):
    older = leave_a_draft(den)
    game, newer = editing(den)
    game.press("escape left space s")
    game, document = editing(den)
    assert "will be saved as a copy" in " ".join(game.text.split())
    game.press("enter s")
    assert (read_map_file(den), read_map_file(Path(document.path))) == (newer.map, older)


def test_a_draft_that_is_taken_up_goes_only_after_a_question(den):
    leave_a_draft(den)
    game, _ = editing(den)
    assert "Leave without saving?" in game.press("enter u q").text
    kill(game)
    assert offered(den) == 1
    editing(den)[0].press("enter q y")
    assert offered(den) == 0 and den.read_text() == ROOM


def test_a_draft_can_be_deleted_from_the_offer(den):
    leave_a_draft(den)
    kept = leave_a_draft(den, "left space")
    game, document = editing(den)
    assert "Delete the unsaved drawing of Den?" in game.press("down delete").text
    game.press("y home enter")
    assert document.map == kept and offered(den) == 0


def test_the_draft_of_an_editor_that_is_still_open_is_not_offered(den):
    first, _ = editing(den)
    first.press("space").tick()
    assert offered(den) == 0
    kill(first)
    assert offered(den) == 1


def test_undoing_back_to_the_saved_map_leaves_no_draft(den):
    kill(editing(den)[0].press("space").tick().press("u"))
    assert offered(den) == 0


def test_a_change_that_is_undone_and_done_again_is_drafted_again(den):
    kill(editing(den)[0].press("space").tick().press("u r").tick())
    assert offered(den) == 1


@pytest.mark.parametrize("key", ["=", "t"])
def test_a_drawing_is_drafted_before_another_screen_covers_it(den, key):
    kill(editing(den)[0].press(f"space {key}"))
    assert offered(den) == 1


def test_a_draft_whose_file_has_gone_is_offered_as_a_new_map(den):
    drawn = leave_a_draft(den)
    den.unlink()
    assert "Enter offers 1 unsaved drawing." in Driver().point_at("Draw a new map").text
    editing("")[0].press("enter s")
    assert load_map("den") == drawn


def test_a_draft_is_no_map_of_the_library(den):
    before = [entry.key for entry in DiskStore().maps.entries()]
    leave_a_draft(den)
    shutil.copy(SAMPLES / "v1/unsaved-den.map", den.parent)
    assert [entry.key for entry in DiskStore().maps.entries()] == before


@pytest.mark.parametrize("choice", ["", "unsaved-den"])
def test_a_draft_that_was_kept_among_the_maps_opens_and_is_saved_as_a_new_map(den, choice):
    older = Path(shutil.copy(SAMPLES / "v1/unsaved-den.map", den.parent))
    walls = read_map_file(older).walls
    editing(choice)[0].press("enter s")
    assert sorted(path.name for path in den.parent.iterdir()) == ["den-2.map", "den.map"]
    assert (load_map("den-2").name, load_map("den-2").walls) == ("Den", walls)
    assert den.read_text() == ROOM


def test_a_map_with_the_file_name_of_an_older_draft_is_not_taken_for_one(den):
    den.with_stem("unsaved-den").write_text(ROOM.replace("Den", "Mine"))
    assert offered("") == offered("unsaved-den") == 0


def test_a_damaged_draft_is_reported_and_kept(den):
    leave_a_draft(den)
    (draft,) = den.parents[1].glob("drafts/*.draft")
    draft.write_text(draft.read_text().replace('"version": 1', '"version": 2'))
    game, _ = editing(den)
    assert "from a newer snakeduel" in " ".join(game.text.split())
    game.press("space s q")
    assert draft.exists()
