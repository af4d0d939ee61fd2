"""The real program on a pty."""

import os
import re
import signal
from pathlib import Path

import pytest

from tests.support.effort import first_quick
from tests.support.terminal import (
    DOWN,
    ENTER,
    ESCAPE,
    LEFT,
    MODERN,
    RIGHT,
    SNAKEDUEL,
    UP,
    moves_in,
    proc,
    state_of,
    wait_until,
)

NOW = ("play", "--countdown", 0)
ENDLESS = (*NOW, "--mode", "party", "--map", "torus", "--tick", 20)
PLAYING = "Space pause"
# A tick comes only when the test sends SIGALRM, so keys land on exactly the tick that they should.
BY_HAND = """
import os, signal, sys
from snakeduel.cli.main import main
from snakeduel.match.round import Round
signal.setitimer = lambda *_: (0.0, 0.0)
step = Round.step
def noting_step(*arguments):
    os.write(1, b"\\0")  # which a terminal ignores
    return step(*arguments)
Round.step = noting_step
sys.exit(main())
"""
NOTING_WAITS = """
import signal, sys
from snakeduel.app.ticker import Ticker
from snakeduel.cli.main import main
wait, note = Ticker.wait, open({note!r}, "w")
def noting_wait(ticker, readers, writers, timeout):
    words = ["timer on" if signal.getitimer(signal.ITIMER_REAL)[1] else "timer off"]
    words.append("no time-out" if timeout is None else "a time-out")
    if writers:
        words.append("stalled")
    print(", ".join(words), file=note, flush=True)
    return wait(ticker, readers, writers, timeout)
Ticker.wait = noting_wait
print("starting", file=note, flush=True)
sys.exit(main())
"""


@pytest.fixture
def stepped(launch, tmp_path):
    """Play keys, with a tick at each dot, and return the moves."""

    def play(script, *words):
        record = tmp_path / "round"
        game = launch(*NOW, "--record", record, "--seed", 1, *words, script=BY_HAND).expect(PLAYING)
        presses = script.split(b"." if isinstance(script, bytes) else ".")[:-1]
        for ticks, keys in enumerate(presses, 1):
            game.send(keys).delivered()
            game.process.send_signal(signal.SIGALRM)
            game.until(lambda ticks=ticks: game.output.count(b"\0") == ticks)
        game.quit()
        return moves_in(record)

    return play


def test_a_whole_match_on_a_picked_map_and_a_rematch(launch, home):
    settings = home / "config/snakeduel/settings.toml"
    settings.parent.mkdir(parents=True)
    settings.write_text("countdown = 2\nrounds = 2\ntick = 20\n")
    game = launch().choose("Match set-up").choose("Map").reach("Picker")
    game.send("pock").expect("Pocket, by").send(ENTER).choose("Start")
    game.expect("Warm-up").send(ENTER).expect("Round 1", "WASD", "arrows").send("w")
    game.expect("Player 2 wins the round", "Player 1 hit a wall", "R replay").send(ENTER + "s")
    game.expect("Player 2 v Player 1: 1-0", "Enter choose").send(ENTER)
    game.expect("Round 1").send(" ").reach("Paused").send("q")
    assert game.finish() == 0
    assert game.restored


@pytest.mark.parametrize(
    ("script", "moves"),
    [
        (".sa...", ["RDLL", "LLLL"]),
        (".as.", ["RD", "LL"]),
        (".sawdsawdsa....", ["RDLLL", "LLLLL"]),
        (f".{'d' * 50}{UP}{'d' * 50}s..", ["RDD", "LUU"]),
        (f".w{DOWN}.", ["RU", "LD"]),
        (".SA..", ["RDL", "LLL"]),
        (b".\xff\x1b[[A\x1b[?1;2S\x1b]4;1;was\x07\x1bOS.s.", ["RRD", "LLL"]),
    ],
    ids=["u-turn", "reversal", "ten turns", "held key", "both", "caps lock", "stray bytes"],
)
def test_keys_land_on_their_ticks(stepped, script, moves):
    assert stepped(script) == moves


def test_the_strict_lock_drops_the_second_turn(stepped):
    assert stepped(".sa..", "--strict")[0] == "RDD"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT])
def test_a_signal_restores_the_terminal_and_saves(launch, number):
    game = launch(*ENDLESS, answer=f"{MODERN}\x1b[2;3R").expect("════")
    game.process.send_signal(number)
    assert game.finish() == 128 + number
    assert game.restored
    assert "the match is saved" in game.text


def test_an_exception_in_the_tick_restores_the_terminal(launch):
    script = (
        "from snakeduel import Arena; Arena.step = None; import snakeduel.__main__ as m; m.main()"
    )
    game = launch(*NOW, script=script)
    assert game.finish() == 1
    assert game.restored
    assert "TypeError" in game.text


def test_hanging_up_saves_the_match(launch):
    game = launch(*ENDLESS).expect("0:01")
    game.hang_up()
    assert wait_until(lambda: game.process.poll() is not None)
    launch().choose("Continue").expect("Paused", "0:01")


def test_ctrl_z_gives_the_terminal_back_and_fg_returns_paused(launch):
    script = '"$@"; echo stopped; read line; fg'
    game = launch(*ENDLESS, program=("sh", "-mc", script, "sh", *SNAKEDUEL)).expect(PLAYING)
    assert game.send("\x1a").expect("stopped").restored
    game.send(ENTER).reach("Paused").quit()
    assert game.restored


def test_with_no_shell_to_go_to_ctrl_z_only_pauses(launch):
    game = launch(*ENDLESS).expect(PLAYING)
    game.send("\x1a").reach("Paused").send(" ").expect(PLAYING)
    assert b"\x1b[?1049l" not in game.output


def test_a_job_in_the_background_can_be_killed(launch):
    script = '"$@"; bg; echo behind; read line; kill %1; kill -CONT %1; read line'
    game = launch(*ENDLESS, program=("sh", "-mc", script, "sh", *SNAKEDUEL)).expect("════")
    shell = game.process.pid
    (job,) = proc(f"{shell}/task/{shell}/children").read_text().split()
    game.send("\x1a").expect("behind").until(lambda: state_of(job) == "T")
    assert game.send(ENTER).expect("the match is saved").restored


def test_a_resize_pauses_says_what_is_needed_and_redraws(launch):
    game = launch(*NOW, "--mode", "party").expect(PLAYING)
    game.resize(36, 10)
    game.expect("Paused", "38x12").resize(100, 30)
    game.expect("Paused", "Space resume", gone="38x12").send(" ").expect("Get ready").expect(
        PLAYING
    )


@pytest.fixture
def watched(launch, tmp_path):
    """Start the game, and return it with a way to ask what its latest wait is for."""
    note = tmp_path / "wait"

    def start(*words, **options):
        script = NOTING_WAITS.format(note=str(note))
        return launch(*words, script=script, **options), lambda: note.read_text().split("\n")[-2]

    return start


def test_a_stalled_terminal_freezes_the_game(watched):
    game, wait = watched(*ENDLESS)
    game.expect(PLAYING).send("\x13").until(lambda: wait() == "timer off, no time-out, stalled")
    game.send("\x11").until(lambda: wait().startswith("timer on"))
    game.send("\x13").until(lambda: wait().endswith("stalled"))
    game.process.terminate()
    game.finish()
    assert game.restored


def test_nothing_wakes_it_in_a_menu_or_a_pause(watched):
    def sleeps_for_good():
        threads = os.listdir(proc(f"{game.process.pid}/task"))  # an open audio device has one
        return wait() == "timer off, no time-out" and len(threads) == 1

    game, wait = watched(env={"SDL_AUDIODRIVER": "dummy"})
    game.choose("Match set-up").reach("Setup").delivered().until(sleeps_for_good)
    game.send(ENTER).send(ENTER).expect("Round 1").until(lambda: wait().startswith("timer on"))
    assert game.send(" ").expect("Paused").until(sleeps_for_good)


@pytest.mark.parametrize(
    ("env", "words", "colours", "is_ascii"),
    first_quick(
        3,
        [
            ({"COLORTERM": "truecolor"}, (), 1 << 24, False),
            ({"TERM": "tmux-256color"}, (), 256, False),
            ({"TERM": "screen-256color", "COLORTERM": "truecolor"}, (), 256, False),
            ({"TERM": "screen", "COLORTERM": "truecolor"}, (), 256, False),
            ({"TERM": "linux"}, (), 8, False),
            ({"TERM": "vt100"}, (), 0, False),
            ({"NO_COLOR": "1"}, (), 0, False),
            ({}, ("--ascii",), 256, True),
            ({"LC_ALL": "C"}, (), 256, True),
            ({"LANG": "C"}, (), 256, True),
            ({"LANG": "C", "LC_CTYPE": "C.UTF-8"}, (), 256, False),
        ],
    ),
)
def test_it_draws_with_what_the_terminal_has(launch, tmp_path, env, words, colours, is_ascii):
    (tmp_path / "m.map").write_text("#######\n#1A.A2#\n#######")
    game = launch(*NOW, "--tick", 20, "--map", tmp_path / "m.map", *words, env=env)
    game.expect("A draw")
    assert game.output.isascii() == is_ascii
    basic = re.search(rb"\x1b\[(\d+;)*[34][0-7][;m]", game.output)
    found = {0: True, 8: basic, 256: b"8;5;" in game.output, 1 << 24: b"8;2;" in game.output}
    assert max(depth for depth, is_used in found.items() if is_used) == colours
    game.quit()
    assert game.restored
    assert b"$<" not in game.output


def test_a_dumb_terminal_is_told_so(launch):
    game = launch(env={"TERM": "dumb"})
    assert game.finish() == 1
    assert "cannot move its cursor" in game.text and game.restored


def test_the_bell_is_an_option_where_there_is_no_sound(launch, home):
    assert b"\a" not in launch(*NOW, "--tick", 20, "--map", "pocket").expect("next round").output
    (home / "config/snakeduel").mkdir(parents=True, exist_ok=True)
    (home / "config/snakeduel/settings.toml").write_text("bell = true")
    game = launch(*NOW, "--tick", 20, "--map", "pocket").expect("next round")
    game.until(lambda: game.output.count(b"\a") == 2)


def test_drawing_a_map_and_watching_a_replay_from_the_command_line(launch, command, tmp_path):
    editor = launch("maps", "edit", tmp_path / "new.map").expect("New · ")
    editor.send(f"l{RIGHT * 3} s").expect("Saved as").send(ESCAPE)
    assert editor.finish() == 0
    assert "walls:    120" in command("maps", "check", tmp_path / "new.map")[1]
    viewer = launch("replay", Path(__file__).parents[1] / "samples/v1/short.replay").expect(
        "Replay"
    )
    viewer.send(f"0{RIGHT * 3}{LEFT}").expect("Replay 2/", "Paused")
