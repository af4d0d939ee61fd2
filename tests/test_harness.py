"""The tests' own machinery."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.terminal import is_running, wait_until

HANGING_TEST = """
import os, signal, subprocess, time
def test_that_hangs():
    child = subprocess.Popen(["sleep", "600"], start_new_session=True)
    ignored = open(f"/proc/{child.pid}/status").read().split("SigIgn:")[1].split()[0]
    open("child", "w").write(f"{child.pid} {int(ignored, 16) >> signal.SIGINT - 1 & 1}")
    os._exit(1)  # as pytest-timeout does
"""


def test_a_run_in_the_background_that_times_out_leaves_no_process(tmp_path):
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
