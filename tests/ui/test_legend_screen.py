"""The screen that asks how to read another game's grid."""

from snakeduel.input.pointer import Action, Pointer
from tests.support.editing import editing

TWO = "3 5\nWWWWW\nW---W\nWWWWW\n4 7\nWWWWWWW\nW-----W\nW--o--W\nWWWWWWW\n"


def asking(tmp_path, text):
    (path := tmp_path / "pack.txt").write_text(text)
    return editing(path)[0]


def click(game, label, is_right=False):
    lines = ["".join(span.text for span in line) for line in game.view.panel]
    line = next(number for number, text in enumerate(lines) if label in text)
    game.wait().send(Pointer(Action.PRESS, line=line, is_right=is_right))


def test_nothing_is_kept_until_each_character_has_an_answer(tmp_path):
    game = asking(tmp_path, TWO).press("down right").choose("Keep this map")
    assert game.screen == "LegendScreen"
    game.press("left").choose("Keep this map")
    assert len(game.machine.screen.document.map.walls) == 12


def test_the_second_level_is_chosen_and_answered_with_the_mouse(tmp_path):
    game = asking(tmp_path, TWO)
    assert "1 of 2" in game.text and "The other lines are left out" in " ".join(game.text.split())
    click(game, "Level")
    assert (game.view.board.width, game.view.board.height) == (7, 4)
    click(game, "W ×18")
    click(game, "- ×9", is_right=True)
    click(game, "o ×1")
    click(game, "Keep this map")
    game_map = game.machine.screen.document.map
    assert (game_map.name, len(game_map.walls)) == ("pack 2", 19)


def test_a_file_that_opens_whole_can_still_be_opened_so(tmp_path):
    game = asking(tmp_path, "#####\n#   #\n#####\n\n" * 2).choose("Open it as it is")
    assert game.machine.screen.document.map.height == 6
