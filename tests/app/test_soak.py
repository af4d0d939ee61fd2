"""Random keys, clicks, resizes and signals, sent to the real program. `make soak` runs more."""

import os
import signal
from random import Random

import pytest

from snakeduel import MODES
from tests.support.terminal import DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP

SEEDS = int(os.environ.get("SOAK_SEEDS", "2"))
ACTIONS = 250
KEYS = [
    *[UP, DOWN, LEFT, RIGHT, ENTER] * 6,
    *"wasdWprtlbokxyzunefcmh1258?/* \t\x7f蛇",
    *[ESCAPE, " ", "\x1b[H", "\x1b[F", "\x1b[5~", "\x1b[3~", b"\xff", "\x1b[?1;2c", "\x13w\x11"],
]
BUTTONS = [0, 0, 2, 32, 34, 64, 65]  # left, right, dragged, and the wheel
SIZES = [(80, 24)] * 4 + [(120, 40), (50, 14), (20, 6), (1, 1)]
# The soak may stumble into hosting or joining, and must stay off the network.
ON_LOOPBACK = """
import sys
from snakeduel.cli.main import main
from snakeduel.net import sockets
listen, connect = sockets.listen, sockets.connect
sockets.listen = lambda *_: listen("127.0.0.1", 0)
unused = sockets.socket.socket()
unused.bind(("127.0.0.1", 0))
sockets.connect = lambda _: connect(f"127.0.0.1:{unused.getsockname()[1]}")
sys.exit(main())
"""


@pytest.mark.long
@pytest.mark.parametrize("seed", range(SEEDS))
def test_nothing_crashes_it_or_breaks_the_terminal(launch, home, seed):
    rng = Random(seed)
    (home / "config/snakeduel").mkdir(parents=True)
    mode = list(MODES)[seed % len(MODES)]
    settings = f'countdown = 0\ntick = 20\nrounds = 1\nmap = "pocket"\nmode = "{mode}"\n'
    extras = "closing = 1", "dash = true", "lives = [1, 2]", 'waiting = ["Cy"]', "catch_up = true"
    settings += "\n".join(rng.sample(extras, rng.randrange(len(extras))))
    (home / "config/snakeduel/settings.toml").write_text(settings)
    for _ in range(3):
        game = launch(script=ON_LOOPBACK).expect("Esc quit").send(DOWN * rng.randrange(10) + ENTER)
        for _ in range(ACTIONS // 3):
            if game.process.poll() is not None:
                break
            action = rng.random()
            if action < 0.03:
                game.resize(*rng.choice(SIZES))
            elif action < 0.06:
                game.process.send_signal(rng.choice([signal.SIGTSTP, signal.SIGCONT]))
            elif action < 0.12:
                button, column, row = rng.choice(BUTTONS), rng.randint(1, 80), rng.randint(1, 24)
                game.send(f"\x1b[<{button};{column};{row}M")
            else:
                game.send(rng.choice(KEYS))
            game.pump(rng.choice([0, 0.002, 0.04]))
        game.process.terminate()
        assert game.finish() in (0, 128 + signal.SIGTERM, -signal.SIGTERM), game.output[-1500:]
        assert b"Traceback" not in game.output
        assert game.restored
