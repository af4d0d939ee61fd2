"""Waits until the tests end, however they do, and then kills every process that they started.

Those processes have the variable that is named on the command line in their environment.
"""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

if __name__ == "__main__":
    sys.stdin.read()
    for environment in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            if sys.argv[1].encode() in environment.read_bytes():
                os.kill(int(environment.parent.name), signal.SIGKILL)
