"""Kills the bots when the game ends, even by SIGKILL.

The game runs this file, and writes each bot's process group when it starts and again when it ends.
However the game dies, the pipe closes.
"""

import os
import signal
import sys
from contextlib import suppress

if __name__ == "__main__":
    groups: set[int] = set()
    for group in map(int, sys.stdin):
        groups ^= {group}
    for group in groups:
        with suppress(OSError):
            os.killpg(group, signal.SIGKILL)
