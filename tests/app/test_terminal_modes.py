"""The real program, on terminals that answer its questions in different ways."""

import pytest

from tests.support.terminal import ENTER, MODERN, SNAKEDUEL, moves_in

NARROW, WIDE = "\x1b[2;3R", "\x1b[2;5R"
KITTY_PUSH, SYNCHRONIZED = b"\x1b[>29u", b"\x1b[?2026h"
ENDLESS = ("play", "--countdown", 0, "--mode", "party", "--map", "torus")


def test_a_silent_terminal_is_not_waited_for_and_gets_no_mode_that_it_may_lack(launch):
    game = launch(answer="").choose("Help").expect("Esc back")
    assert KITTY_PUSH not in game.output and SYNCHRONIZED not in game.output
    game.quit()
    assert game.restored


def test_keys_among_the_answers_are_not_lost(launch, tmp_path):
    answer = f"w{MODERN}\x1b[B{NARROW}"
    words = "play", "--countdown", 2, "--tick", 20, "--record", tmp_path / "round"
    launch(*words, answer=answer).expect("hit a wall").quit()
    assert [moves[0] for moves in moves_in(tmp_path / "round")] == ["U", "D"]


def test_modes_are_used_and_are_undone_by_ctrl_z_and_ctrl_c_as_kitty_sends_them(launch):
    shell = ("sh", "-mc", '"$@"; echo stopped; read line; fg', "sh", *SNAKEDUEL)
    game = launch(*ENDLESS, program=shell, answer=MODERN + NARROW)
    game.until(lambda: KITTY_PUSH in game.output)
    game.send("\x1b[32;;32u").expect("Paused").until(lambda: SYNCHRONIZED in game.output)
    assert game.send("\x1b[122;5u").expect("stopped").restored
    game.send(ENTER).expect("Paused").send("\x1b[99;5u").finish()
    assert game.restored
    assert (game.output.count(KITTY_PUSH), game.output.count(b"\x1b[6n")) == (2, 1)


def test_where_symbols_are_two_columns_wide_the_board_is_ascii(launch):
    game = launch(*ENDLESS, answer=WIDE).expect("====", ">>")
    game.until(lambda: game.text.isascii())


def test_losing_focus_pauses(launch):
    game = launch(*ENDLESS).expect("Space pause")
    assert b"\x1b[?1004h" in game.output
    game.send("\x1b[O").expect("Paused")


def test_a_paste_draws_nothing_in_the_editor(launch, tmp_path):
    editor = launch("maps", "edit", tmp_path / "new.map").expect("New  38x20")
    assert b"\x1b[?2004h" in editor.output
    editor.send("\x1b[200~see you soon\x1b[201~q")
    assert editor.finish() == 0 and not (tmp_path / "new.map").exists()


@pytest.mark.parametrize("delay", ["0", "soon"])
def test_escape_pauses(launch, delay):
    launch(*ENDLESS, env={"ESCDELAY": delay}).expect("Space pause").send("\x1b").expect("Paused")


def test_a_long_escdelay_keeps_an_arrow_whole_while_the_game_goes_on(launch):
    game = launch(*ENDLESS, env={"ESCDELAY": "60000"}).expect("Space pause")
    game.send("\x1b").delivered().expect("0:01").send("[A").expect("▲▲")
    assert "Paused" not in game.text


def test_the_mouse_picks_and_draws_and_is_taken_only_where_it_is_used(launch, home):
    game = launch().click("Maps").click("Draw a new").expect("empty room").click("Draw a new")
    game.expect("My map").send("y" * 2).expect("symmetry off")
    game.send("\x1b[<0;11;6M\x1b[<32;17;6M\x1b[<0;17;6m").expect("7,3").send("s").expect("Saved")
    assert "\n#...####." in (home / "data/snakeduel/maps/my-map.map").read_text()
    assert game.has_the_mouse
    assert not game.send("t").expect("Round 1").has_the_mouse
    assert game.send(" ").expect("Paused").has_the_mouse
    game.quit()
    assert game.restored
