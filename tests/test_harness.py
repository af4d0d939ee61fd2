"""The tests' own machinery."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.driver import Driver
from tests.support.terminal import SCREENS, is_running, proc, wait_until

HANGING_TEST = """
import os, signal, subprocess, time
def test_that_hangs():
    child = subprocess.Popen(["sleep", "600"], start_new_session=True)
    ignored = open(f"/proc/{child.pid}/status").read().split("SigIgn:")[1].split()[0]
    open("child", "w").write(f"{child.pid} {int(ignored, 16) >> signal.SIGINT - 1 & 1}")
    os._exit(1)  # as pytest-timeout does
"""


def test_a_run_in_the_background_that_times_out_leaves_no_process(tmp_path):
    proc("self")
    tests = Path(__file__).parent
    shutil.copy(tests / "conftest.py", tmp_path)
    (tmp_path / "support").symlink_to(tests / "support")
    (tmp_path / "test_hang.py").write_text(HANGING_TEST)
    words = ["sh", "-c", '"$@" & wait', "sh", sys.executable, "-m", "pytest", "-q"]
    env = {**os.environ, "PYTHONPATH": str(tests.parent), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    subprocess.run(words, cwd=tmp_path, env=env, stdout=subprocess.DEVNULL)
    pid, ignores_ctrl_c = (tmp_path / "child").read_text().split()
    assert ignores_ctrl_c == "0"
    assert wait_until(lambda: not is_running(pid))


def test_a_wait_that_was_met_before_the_keys_is_refused(launch):
    shell = launch(program=("sh", "-c", "echo first; read line; echo second")).expect("first")
    with pytest.raises(AssertionError, match="before the keys"):
        shell.send("a").expect("first")
    shell.send("b").expect("first", already=True).send("\n").expect("first", "second")


def test_each_named_screen_is_told_from_all_the_others():
    ways = "Match set-up", "Maps", "More", "Network game", "Join a game", "Help"
    games = [Driver(), Driver().choose("Play").press("space")]
    games += [Driver().choose(label) for label in ways]
    named = {
        game.screen: [name for name, text in SCREENS.items() if text in game.text] for game in games
    }
    assert named == {name: [name] for name in SCREENS}
