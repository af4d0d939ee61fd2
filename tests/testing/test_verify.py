"""snakeduel verify and snakeduel cases"""

import json
import subprocess
import sys

import pytest

from snakeduel.arena.grid import BY_WORD
from snakeduel.arena.position import position
from snakeduel.arena.rules import Rules
from tests.support.bots import EXAMPLE, script
from tests.support.effort import first_quick

ENGINE = EXAMPLE.removeprefix("cmd:").replace("bot.py", "engine.py")


@pytest.mark.long
def test_the_example_agrees_in_duel_and_differs_in_feast(command):
    status, output, _ = command("verify", ENGINE, "--plain", "--count", 200)
    assert status == 0 and "Tried 200 cases" in output and "Never tried: " in output
    status, output, _ = command("verify", ENGINE, "--plain", "--count", 200, "--mode", "feast")
    assert status == 1 and "the longer snake dies from a head-on meeting" in output


def test_what_it_lacks_can_be_set_aside(command):
    flags = "--plain", "--mode", "feast", "--check", "survival", "--ignore", "head-on"
    assert command("verify", ENGINE, *flags, "--count", 200)[0] == 0


@pytest.mark.parametrize(
    ("source", "words"),
    first_quick(
        1,
        [
            (
                "input(); raise SystemExit('no \\x1b[2Jluck')",
                "crashed with status 1. It last wrote",
            ),
            ("input(); input()", "gave no answer in"),
            ("input(); print('hello', flush=True); input()", "answered 'hello', not"),
            ("input(); print('{\"bodies\": [7, 7]}', flush=True); input()", "not a list of [x, y]"),
            ("input(); print('x' * 99999, flush=True, end=''); input()", "flooded"),
        ],
    ),
)
def test_a_broken_engine_gets_a_clear_error(command, tmp_path, monkeypatch, source, words):
    monkeypatch.setattr(
        "snakeduel.testing.outside_engine.START_SECONDS", 0 if "answer in" in words else 60
    )
    status, _, error = command("verify", script(tmp_path, source), "--timeout", 1, "--players", 2)
    assert status == 1 and words in error and 'position("""' in error and "\x1b" not in error


def test_an_engine_that_is_missing_or_skips_everything(command, tmp_path):
    assert "could not start no-such-engine" in command("verify", "no-such-engine")[2]
    source = "import sys\nfor _ in sys.stdin: print('{\"skip\": true}', flush=True)"
    status, output, _ = command("verify", script(tmp_path, source), "--count", 20)
    assert status == 1 and "Too few cases" in output


@pytest.mark.parametrize("mode", ["battlesnake", "arcade"])
def test_a_printed_case_holds_its_position_twice_and_its_result(command, mode):
    cases = list(map(json.loads, command("cases", "--mode", mode, "--count", 60)[1].splitlines()))
    assert len(cases) == 60
    for case in cases:
        arena = position(case["position"], Rules(**case["rules"]))
        assert [s["body"] for s in case["snakes"]] == [[*map(list, s.body)] for s in arena.snakes]
        arena.step([BY_WORD[word] for word in case["moves"]])
        bodies = [[*map(list, s.body)] if s.alive else None for s in arena.snakes]
        assert (case["version"], case["expected"]["bodies"]) == (1, bodies)


@pytest.mark.long
def test_the_cases_are_the_same_in_every_process_and_need_no_hypothesis(command):
    code = (
        "import sys; sys.modules['hypothesis'] = None; from snakeduel.cli.main import main; main()"
    )
    output = subprocess.check_output([sys.executable, "-c", code, "cases", "--count", "200"])
    assert output.decode() == command("cases", "--count", 200)[1]
