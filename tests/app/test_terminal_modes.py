"""The real program, on terminals that answer its questions in different ways."""

import os
import re
import signal
import termios

import pytest

from tests.support.effort import first_quick
from tests.support.terminal import ENTER, MODERN, SNAKEDUEL, moves_in, replay_of

NARROW, WIDE = "\x1b[2;3R", "\x1b[2;5R"
KITTY_PUSH, SYNCHRONIZED = b"\x1b[>31u", b"\x1b[?2026h"
ENDLESS = ("play", "--countdown", 0, "--mode", "party", "--map", "torus")
COUNTING_RENDERERS = """
import weakref
from snakeduel.cli.main import main
from snakeduel.devices.terminal.pictures.sixel import SixelPictures
alive, counts, start = weakref.WeakSet(), [2], SixelPictures.__init__
def counted(self, glyphs):
    alive.add(self), counts.append(len(alive)), start(self, glyphs)
SixelPictures.__init__ = counted
main()
print("at most", max(counts), "alive")
"""


def test_a_silent_terminal_is_not_waited_for_and_gets_no_mode_that_it_may_lack(launch):
    game = launch(answer="").choose("Help").reach("Help")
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
    game.send("\x1b[32;;32u").reach("Paused").until(lambda: SYNCHRONIZED in game.output)
    assert game.send("\x1b[122;5u").expect("stopped").restored
    game.send(ENTER).reach("Paused").send("\x1b[99;5u").finish()
    assert game.restored
    assert (game.output.count(KITTY_PUSH), game.output.count(b"\x1b[>q")) == (2, 1)


def test_where_symbols_are_two_columns_wide_the_board_is_ascii(launch):
    game = launch(*ENDLESS, answer=WIDE).expect("====", ":>")
    game.expect(re.compile(r"\A[ -~\n]*\Z"))


def test_losing_focus_pauses(launch):
    game = launch(*ENDLESS).expect("Space pause")
    assert b"\x1b[?1004h" in game.output
    game.send("\x1b[O").expect("Paused")


def test_a_paste_draws_nothing_in_the_editor(launch, tmp_path):
    editor = launch("maps", "edit", tmp_path / "new.map").expect("New · ")
    assert b"\x1b[?2004h" in editor.output
    editor.send("\x1b[200~see you soon\x1b[201~q")
    assert editor.finish() == 0 and not (tmp_path / "new.map").exists()


@pytest.mark.parametrize("delay", ["0", "soon"])
def test_escape_pauses(launch, delay):
    launch(*ENDLESS, env={"ESCDELAY": delay}).expect("Space pause").send("\x1b").expect("Paused")


def test_a_long_escdelay_keeps_an_arrow_whole_while_the_game_goes_on(launch):
    game = launch(*ENDLESS, env={"ESCDELAY": "60000"}).expect("Space pause")
    clock = game.send("\x1b").delivered().expect(already=True).find(r"\d:\d\d")[0]
    game.expect(gone=clock).send("[A").expect("◓◓")
    assert "Paused" not in game.text


def test_the_mouse_picks_and_draws_and_is_taken_only_where_it_is_used(launch, home):
    game = launch().click("Maps").click("Draw a new").expect("empty room").click("Draw a new")
    game.expect("My map").send("y" * 2).expect("symmetry off")
    game.send("\x1b[<0;11;6M\x1b[<32;17;6M\x1b[<0;17;6m").expect("7,3").send("s\r").expect("Saved")
    assert "\n#...####." in (home / "data/snakeduel/maps/my-map.map").read_text()
    assert game.has_the_mouse
    assert not game.send("t").expect("Round 1").has_the_mouse
    assert game.send(" ").expect("Paused").has_the_mouse
    game.quit()
    assert game.restored


@pytest.mark.parametrize(
    ("undo", "redo", "save"),
    [("\x1a", "\x19", "\x13"), ("\x1b[122;5u", "\x1b[121;5u", "\x1b[115;5u")],
    ids=["plain", "kitty"],
)
def test_only_the_editor_takes_ctrl_z_and_ctrl_s(launch, tmp_path, undo, redo, save):
    script = '"$@"; echo stopped; read line; fg'
    path = tmp_path / "den.map"
    game = launch("maps", "edit", path, program=("sh", "-mc", script, "sh", *SNAKEDUEL))
    game.expect("Den").click(" Box").send("\x1b[<0;31;6M\x1b[<32;33;7M\x1b[<0;33;7m").expect("Den*")
    game.send(undo).expect("Den ·").send(redo).expect("Den*").send(save).expect("Saved")
    assert path.read_text().count(".##.") == 4
    assert game.send("t").expect("Round 1").send(undo).expect("stopped").restored


CELL = "\x1b[6;18;9t"


def called(name, has_kitty=False, has_sixel=False):
    """Return a terminal's answers."""
    kitty, sixel = "\x1b_Gi=31;OK\x1b\\" * has_kitty, ";4" * has_sixel
    name = name and f"\x1bP>|{name}\x1b\\"
    return f"{name}\x1b[?63{sixel};22c{CELL}{NARROW}{kitty}"


KITTY, SIXEL = called("kitty(0.26.5)", has_kitty=True), called("XTerm(379)", has_sixel=True)
SENT = {"kitty": b"\x1b_Ga=t", "sixel": b"\x1bP0;1q"}


@pytest.mark.parametrize(
    ("answer", "words", "env", "protocol"),
    first_quick(
        4,
        [
            (KITTY, (), {}, "kitty"),
            (SIXEL, (), {}, "sixel"),
            (called("WezTerm 20240203", has_kitty=True, has_sixel=True), (), {}, None),
            (KITTY, ("--pictures", "sixel"), {}, "sixel"),
            ("", ("--pictures", "kitty"), {}, "kitty"),
            (KITTY, ("--pictures", "off"), {}, None),
            (called("XTerm(379)"), (), {}, None),
            (called("iTerm2 3.4.23", has_sixel=True), (), {}, None),
            (called("xterm.js(6.1.0)", has_kitty=True, has_sixel=True), (), {}, "sixel"),
            ("\x1b[4;432;720t" + called("xterm.js(6.1.0)", has_sixel=True), (), {}, "sixel"),
            ("\x1b[4;432;688t" + called("xterm.js(6.1.0)", has_sixel=True), (), {}, None),
            (called("Zellij(4301)", has_sixel=True), (), {}, None),
            (called("tmux 3.5a", has_sixel=True), (), {}, None),
            (called("", has_sixel=True), (), {}, None),
            (KITTY, (), {"NO_COLOR": "1"}, None),
        ],
    ),
)
def test_pictures_are_chosen_by_asking_or_by_the_flag(launch, answer, words, env, protocol):
    game = launch(*ENDLESS, *words, answer=answer, env=env).expect("Space pause")
    game.send(" ").expect("Paused").quit()
    assert [name for name, start in SENT.items() if start in game.output] == [protocol] * bool(
        protocol
    )
    assert game.restored and ("tmux" not in answer or b"\x1b_" not in game.output)


def images_kept(output):
    return set(re.findall(rb"a=t,f=100,i=(\d+)", output)) - set(re.findall(rb"d=I,i=(\d+)", output))


def test_no_picture_outlasts_a_new_font_size_ctrl_z_or_the_end(launch):
    shell = ("sh", "-mc", '"$@"; echo stopped; read line; fg', "sh", *SNAKEDUEL)
    game = launch(*ENDLESS, program=shell, answer=KITTY)
    game.until(lambda: images_kept(game.output))
    game.resize(100, 30)
    game.until(lambda: b"d=I,i=1," in game.output)
    assert not images_kept(game.reach("Paused").send("\x1a").expect("stopped").output)
    game.output = b""
    game.send(ENTER).until(lambda: images_kept(game.output))
    game.quit()
    assert not images_kept(game.output)


def test_a_terminal_that_falls_behind_ends_up_with_text_and_the_game_goes_on(launch):
    game = launch(*ENDLESS, answer=KITTY)  # which answers no later question
    game.until(lambda: images_kept(game.output))
    game.expect("◑◑", "Space pause")
    assert not images_kept(game.output)


def test_the_terminal_is_given_back_even_after_kill_9(launch):
    shell = ("sh", "-mc", '"$@"; read line', "sh", *SNAKEDUEL)
    game = launch(*ENDLESS, program=shell, answer=MODERN + NARROW)
    game.until(lambda: KITTY_PUSH in game.output)
    os.killpg(os.tcgetpgrp(game.master), signal.SIGKILL)
    game.until(lambda: b"\x1b[?1049l" in game.output)
    assert b"\x1b[<u" in game.output and not game.screen.cursor.hidden
    game.until(lambda: termios.tcgetattr(game.slave) == game.modes_before)


def test_ctrl_s_pauses_under_the_kitty_protocol(launch):
    game = launch(*ENDLESS, answer=MODERN + NARROW).expect("Space pause")
    game.send("\x1b[115;5u").expect("Paused")


def test_the_size_of_a_character_is_the_terminals_answer_before_the_kernels(launch):
    game = launch(*ENDLESS, answer=SIXEL).expect("Space pause")
    game.resize(80, 24, cell=(10, 19))
    game.reach("Paused").output = b""
    game.send(" ").expect("Space pause")
    sizes = re.findall(rb'q"1;1;(\d+);(\d+)', game.output)
    assert sizes and all(int(across) % 9 == int(down) % 18 == 0 for across, down in sizes)


@pytest.mark.parametrize("has_answered", [False, True])
def test_nothing_reaches_the_shell_over_a_slow_link(launch, has_answered):
    release = "\x1b[99;5:3u"
    game = launch(answer=release + MODERN + KITTY, delay=0.3).expect("Play")
    if has_answered:
        game.until(lambda: KITTY_PUSH in game.output)
    game.quit()
    assert game.restored and game.left_for_the_shell() == b""


@pytest.mark.parametrize(("flags", "dashes"), [(1, 2), (31, 3)])
def test_only_the_keyboard_flags_that_took_effect_are_relied_on(launch, tmp_path, flags, dashes):
    words = "play", "--countdown", 0, "--dash", "--map", "torus", "--record", tmp_path / "round"
    game = launch(*words, answer=f"{MODERN}\x1b[?{flags}u{NARROW}").expect("Space pause")
    clock = game.delivered().send("eee").delivered().expect(already=True).find(r"0:\d\d")[0]
    game.expect(gone=clock).expect(gone=game.find(r"0:\d\d")[0]).quit()
    assert len(replay_of(tmp_path / "round").dashes) == dashes


def test_many_resizes_leave_no_old_pictures_in_memory(launch):
    game = launch(*ENDLESS, answer=SIXEL, script=COUNTING_RENDERERS).expect("Space pause")
    for columns in range(81, 85):
        game.output = b""
        game.resize(columns, 24)
        game.until(lambda: SENT["sixel"] in game.output)
    game.quit()
    assert "at most 2 alive" in game.text
