import json
import shlex
import signal
import subprocess
import sys
import time
from argparse import ArgumentError, ArgumentParser
from contextlib import nullcontext
from pathlib import Path

import pytest

import snakeduel
import snakeduel.testing
from snakeduel.arena.grid import Direction
from snakeduel.arena.recording import Recording
from snakeduel.arena.rules import MODES
from snakeduel.cli import options
from snakeduel.cli.main import COMMANDS, _parser
from snakeduel.cli.maps_help import ACTIONS
from snakeduel.formats.maps.native import parse_map
from snakeduel.formats.replays import format_replay
from snakeduel.settings.file import parse_settings
from snakeduel.settings.table import FLAGGED, SETTINGS, Settings, with_seat_choices
from snakeduel.storage.store import DiskStore
from tests.support.driver import Driver
from tests.support.terminal import SNAKEDUEL

SAMPLES = Path(__file__).parents[1] / "samples"
HELP_PAGES = ["", *COMMANDS, *(f"maps {action}" for action in ACTIONS)]


@pytest.mark.parametrize("words", HELP_PAGES)
def test_every_command_has_help(command, words):
    status, text, _ = command(*words.split(), "--help")
    assert status == 0 and text.startswith(f"usage: snakeduel {words}")


@pytest.mark.parametrize("words", HELP_PAGES)
def test_every_help_ends_with_examples_that_parse(command, words):
    examples = command(*words.split(), "--help")[1].partition("\nexamples:\n")[2]
    assert all(len(line) <= 80 for line in examples.splitlines())
    lines = (
        line.split(" | ")[0].split(" > ")[0] for line in examples.replace("\\\n", "").split("\n")
    )
    commands = [found for line in lines if (found := shlex.split(line, comments=True))]
    assert commands
    for program, *given in commands:
        assert [program, *given[: len(words.split())]] == ["snakeduel", *words.split()]
        if "--help" not in given:
            _parser(given).parse_args(given)


def test_the_version_and_the_public_names(command):
    assert command("--version")[1] == f"snakeduel {snakeduel.__version__}\n"
    types = {"Snake", "GameMap", "Cell", "Event", "Outcome", "Cause"}
    released = {"MODES", "Arena", "Direction", "MapError", "Rules", "parse_map"}
    assert set(snakeduel.__all__) == released | types | {"arena_from_messages", "load_map"}
    assert all(hasattr(snakeduel, name) for name in snakeduel.__all__)
    assert {"Step", "Tried"} <= vars(snakeduel.testing).keys()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("play --tick 19", "from 20 to 1000"),
        ("--mode chess", "must be one of duel"),
        ("play --map arean", "did you mean 'arena'"),
        ("play --map gone.map", "gone.map: No such file"),
        ("play --player robot", "unknown player 'robot'"),
        ("play --mode solo --player human --player easy", "at most 1 player"),
        ("play --record no/such/folder", "cannot record"),
        ("replay gone", "gone: No such file"),
        (f"replay {SAMPLES}/v1/timed.save --json", "not a snakeduel replay"),
        ("maps new --size 513x20", "to 512x512"),
        ("maps check \x1b[2J", "no map"),
        ("tournament easy human", "no human"),
        ("tournament easy cmd:no-such-bot", "is not a program"),
        ("play --mode party --closing 5", "not for party"),
        ("host --mode solo", "cannot be hosted"),
    ],
)
def test_an_error_is_one_line_that_names_the_cause(command, words, cause):
    status, out, error = command(*words.split())
    assert status and not out
    assert cause in error and error[:-1].isprintable()


def test_with_no_terminal_one_line_says_so():
    done = subprocess.run(SNAKEDUEL, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "no terminal" in done.stderr


def test_commands_that_draw_nothing_import_no_display():
    script = "import sys, snakeduel.cli.main as m; m.main(['maps', 'list']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "snakeduel.cli.maps" in modules
    assert not {"blessed", "PIL", "pygame", "socket", "sqlite3"} & set(modules)


def test_new_check_show_and_convert(command, tmp_path):
    path = tmp_path / "new.map"
    words = "maps", "new", "--style", "caves", "--size", "30x18", "--players", 4, "--seed", 5
    assert command(*words, path)[0] == 0
    assert command(*words)[1] == path.read_text() == command("maps", "show", path)[1]
    facts = json.loads(command("maps", "check", path, "--json")[1])
    assert (facts["width"], facts["height"], len(facts["spawns"])) == (30, 18, 4)
    assert (facts["walls"], facts["warnings"]) == (path.read_text().count("#"), [])
    (tmp_path / "tron.txt").write_text("5 3\n#####\n#1 2#\n#####\n")
    assert "add --force" in command("maps", "convert", tmp_path / "tron.txt", path)[2]
    assert command("maps", "convert", tmp_path / "tron.txt", path, "--force")[0] == 0
    assert path.read_text().endswith("#####\n#1.2#\n#####\n")


def test_the_list_shows_a_broken_map_beside_the_others(command, home):
    (folder := home / "data/snakeduel/maps").mkdir(parents=True)
    (folder / "empty.map").touch()
    rows = {row["key"]: row for row in json.loads(command("maps", "list", "--json")[1])}
    assert "the file is empty" in rows["empty"]["error"]
    assert rows["arena"]["width"] == 38
    assert "broken: " in command("maps", "list")[1]


def test_replay_names_a_whole_team_as_winners(command, tmp_path):
    game_map = parse_map("#########\n#1......#\n#2......#\n#...3..##\n#########")
    recording = Recording(game_map, MODES["duel"], 0, ["A", "B", "C"], teams=[0, 0, 2])
    recording.append([Direction.UP, Direction.RIGHT, Direction.DOWN], 100, ())
    (tmp_path / "r").write_text(format_replay(recording))
    result = json.loads(command("replay", tmp_path / "r", "--json")[1])
    assert (result["winners"], result["teams"]) == ([0, 1], [0, 0, 2])


def test_replay_prints_the_result(command):
    result = json.loads(command("replay", SAMPLES / "v1/short.replay", "--json")[1])
    assert result.keys() >= {"mode", "ticks", "winner", "moves"}
    assert [len(moves) for moves in result["moves"]] == [result["ticks"]] * 2


def test_scores(command):
    assert command("scores")[1] == "No scores yet.\n"
    assert Driver(rounds=1).choose("Play").press("w").tick_until("MatchResult").view
    assert json.loads(command("scores", "--json")[1])["head_to_head"] == [
        {"one": "Player 2", "other": "Player 1", "wins": 1, "losses": 0, "streak": 1}
        | {"cups_won": 0, "cups_lost": 0}
        | {"members": {"one": ["Player 2"], "other": ["Player 1"]}}
    ]
    assert "Player 2 Player 1 1 0" in " ".join(command("scores")[1].split())


@pytest.mark.parametrize("words", ["maps show pocket", "scores", "maps new --size 99x99"])
@pytest.mark.parametrize(("to", "cause"), [(">/dev/full", "No space left"), (">&-", "closed")])
def test_output_that_cannot_be_written_is_one_line(words, to, cause):
    if to == ">/dev/full" and not Path("/dev/full").exists():
        pytest.skip("this system has no /dev/full")
    script = f'"$@" {words} {to}'
    done = subprocess.run(["sh", "-c", script, "sh", *SNAKEDUEL], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith("snakeduel: could not write the output") and cause in done.stderr


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_gif_that_is_cut_short_leaves_nothing_behind(command, tmp_path, number):
    out = tmp_path / "gifs"
    out.mkdir()
    words = ["replay", SAMPLES / "v1/party.replay", "--gif", out / "cut.gif"]
    with subprocess.Popen([*SNAKEDUEL, *words], stderr=subprocess.PIPE) as export:
        while not any(out.iterdir()) and export.poll() is None:
            time.sleep(0.005)
        export.send_signal(number)
        assert export.stderr.read() == b""
    if number == signal.SIGKILL:
        command("replay", str(SAMPLES / "v1/short.replay"), "--gif", str(out / "next.gif"))
        (out / "next.gif").unlink()
    assert export.returncode and list(out.iterdir()) == []


def test_hosting_after_a_solo_game_takes_the_flags_of_a_duel(command):
    DiskStore().save_settings({"mode": "solo"})
    assert "no terminal" in command("host", "--dash", "--bind", "127.0.0.1", "--port", 0)[2]


def test_a_person_cannot_take_a_bots_name(command):
    assert "is a bot's name" in command("play", "--name", "hard bot")[2]


@pytest.mark.parametrize("name", [n for n, s in FLAGGED.items() if s.flag and s.flag.metavar])
@pytest.mark.parametrize("value", ["0", "0.5", "2", "2.0", "30", "-1", "nan", "Hard", "FEAST"])
def test_a_flag_takes_what_the_settings_file_takes(name, value):
    parser = ArgumentParser(exit_on_error=False)
    options.add_match_options(parser, "play")
    options.add_display_options(parser)
    written = f'["{value}"]' if FLAGGED[name].flag.repeats else f'"{value}"'
    in_file, complaints = parse_settings(f"{name} = {written}".encode())
    with pytest.raises(ArgumentError) if complaints else nullcontext():
        given = options.given_settings(parser.parse_args([f"--{name}={value}"]))
        people = with_seat_choices((), Settings().names, given)
        assert Settings(people=people, **{n: given[n] for n in given if n in SETTINGS}) == in_file


def test_a_countdown_can_be_half_a_second_in_the_file():
    assert parse_settings(b"countdown = 0.5") == (Settings(countdown=0.5), [])


def test_any_flag_of_a_match_implies_play(command):
    assert "there is no map or file named 'nowhere'" in command("--map=nowhere")[2]
    assert "argument --tick" in command("--ascii", "--tick", 1)[2]
    assert "gauntlet" in command("--ascii", "--help")[1]


def test_an_argument_that_has_no_effect_is_pointed_out(command, tmp_path):
    assert "without --play" in command("maps", "check", "pocket", "--games", 3)[2]
    assert "a.map is not written" in command("maps", "new", "a.map", "-o", tmp_path / "b.map")[2]


def test_the_first_frame_waits_for_no_match_and_few_modules(launch):
    script = """
import os, sys
from snakeduel.cli.main import main
from snakeduel.devices.terminal.display import TerminalDisplay
def count(*_):
    ours = [name for name in sys.modules if name.startswith("snakeduel")]
    os._exit(255 if "snakeduel.arena.arena" in ours else len(ours))
TerminalDisplay.draw = count
main([])
"""
    assert 0 < launch(script=script).finish() <= 95
