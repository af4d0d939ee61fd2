"""Random keys, clicks, resizes and signals, sent to the real program. `make soak` runs more."""

import os
import signal
import time
from random import Random

import pytest

from snakeduel import MODES
from snakeduel.arena.rules import VERSUS_MODES
from tests.support.ssh import Client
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
from snakeduel.app.network import NetworkAccess
from snakeduel.cli.main import main
from snakeduel.net import sockets
listen, join = sockets.listen, NetworkAccess.join
sockets.listen = lambda *_: listen("127.0.0.1", 0)
unused = sockets.socket.socket()
unused.bind(("127.0.0.1", 0))
nobody = f"127.0.0.1:{unused.getsockname()[1]}"
NetworkAccess.join = lambda self, _, *rest: join(self, nobody, *rest)
sys.exit(main())
"""


STARTS = [
    (),
    (),
    ("play",),
    ("gauntlet",),
    ("gauntlet", "--stage", 18, "--name", "Ann", "--name", "Bo"),
    ("maps", "edit", "drawbridge"),
    ("join",),
]
IN_TEAMS = 'players = ["human", "human", "level3", "normal"]\nteam = [1, 1, 2, 2]'
EXTRAS = "closing = 1", "dash = true", "lives = [1, 2]", 'waiting = ["Cy"]', "catch_up = true"


def write_settings(home, rng, mode):
    lines = [
        f'mode = "{mode}"',
        f'map = "{rng.choice(["pocket", "pocket", "turnstile", "random"])}"',
        f'pictures = "{rng.choice(["auto", "auto", "kitty", "sixel"])}"',
        "countdown = 0",
        "tick = 20",
        f"rounds = {rng.choice([1, 1, 2])}",
        *rng.sample([*EXTRAS, IN_TEAMS], rng.randrange(len(EXTRAS))),
    ]
    (home / "config/snakeduel").mkdir(parents=True)
    (home / "config/snakeduel/settings.toml").write_text("\n".join(lines))


def play_on(game):
    """Most random actions pause a round, so without this few would ever reach a result."""
    game.send(" ")
    deadline = time.monotonic() + 2
    while time.monotonic() < deadline and "replay" not in game.text:
        game.pump(0.05)


def pester(game, rng, keys=KEYS):
    action = rng.random()
    if action < 0.03:
        game.resize(*rng.choice(SIZES))
    elif action < 0.06:
        game.process.send_signal(rng.choice([signal.SIGTSTP, signal.SIGCONT]))
    elif action < 0.12:
        button, column, row = rng.choice(BUTTONS), rng.randint(1, 80), rng.randint(1, 24)
        game.send(f"\x1b[<{button};{column};{row}{rng.choice('MMm')}")
    elif action < 0.2 and "Resume" in game.text:
        play_on(game)
    else:
        game.send(rng.choice(keys))
    game.pump(rng.choice([0, 0.002, 0.04]))


def in_the_lobby(guest, host):
    """A host sends no frames while its own terminal is full, as it soon is with pictures."""

    def has_arrived():
        host.pump(0)
        return "Esc leave" in guest.text

    guest.until(has_arrived)
    assert "Lobby" in guest.text
    return guest


def check_its_end(game, also=0):
    game.process.terminate()
    assert game.finish() in (0, also, 128 + signal.SIGTERM, -signal.SIGTERM), game.output[-1500:]
    assert b"Traceback" not in game.output
    assert game.restored


@pytest.mark.long
@pytest.mark.parametrize("seed", range(SEEDS))
def test_nothing_crashes_it_or_breaks_the_terminal(launch, home, seed):
    rng = Random(seed)
    write_settings(home, rng, list(MODES)[seed % len(MODES)])
    for words in rng.sample(STARTS, 3):
        game = launch(*words, script=ON_LOOPBACK)
        game.until(lambda game=game: game.text.strip())
        if not words:
            game.send(DOWN * rng.randrange(10) + ENTER)
        for _ in range(ACTIONS // 3):
            if game.process.poll() is None:
                pester(game, rng)
        check_its_end(game)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(SEEDS // 2))
def test_nothing_that_a_host_and_both_kinds_of_guest_press_crashes_any(
    launch, home, tmp_path, seed
):
    rng = Random(seed)
    write_settings(home, rng, VERSUS_MODES[seed % len(VERSUS_MODES)])
    host = launch("host", "--code", "abcd", "--ssh", script=ON_LOOPBACK)
    address = host.find(r"Join at (\S+) with")[1]
    guest = launch("join", address, "--code", "abcd", "--name", "Bo", "--name", "Cy")
    in_the_lobby(guest, host).send(ENTER)
    by_ssh = in_the_lobby(Client(host, launch, tmp_path).join("Di"), host).send(ENTER)
    host.expect("joined").send(ENTER * rng.randrange(3))
    staying = [key for key in KEYS if key != ESCAPE] + [*"rct \t"] * 2
    for _ in range(ACTIONS // 2):
        for game, keys in ((host, KEYS), (guest, staying)):
            if game.process.poll() is None:
                pester(game, rng, keys)
        if by_ssh.process.poll() is None:
            by_ssh.send(rng.choice(staying)).pump(0)
    check_its_end(guest, also=1)  # the host may have removed it
    check_its_end(host)
    by_ssh.finish()
    assert b"Traceback" not in by_ssh.output and by_ssh.restored
