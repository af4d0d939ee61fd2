"""A real host and seven guests at 20 ticks a second, directly and through a slow relay."""

import re
import select
import socket
import time
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from statistics import mean

from benchmarks.figure import Figure
from benchmarks.running import PROBE, SNAKEDUEL, Running
from snakeduel.app.connections import start_helper
from snakeduel.arena.grid import DIRECTIONS, Direction
from snakeduel.arena.recording import Recording
from snakeduel.evening.lobby.link import GuestPhase
from snakeduel.formats.replays import parse_replay
from snakeduel.net.guest import GuestClient
from snakeduel.view.board import Board, Kind
from snakeduel.view.live_board import LiveBoard
from snakeduel.view.view import DisplaySize
from tests.support.relay import Relay

GUESTS = 7
START = b"\r\r"  # the second Enter skips the warm-up
HOST = (
    *("host", "--bind", "127.0.0.1", "--port", 0, "--code", "code"),
    *("--mode", "party", "--map", "torus", "--tick", 50, "--countdown", 1),
)


def _digest(board: Board) -> int:
    return hash(frozenset(board.tiles.items()))


class Player:
    def __init__(self, number: int, address: str) -> None:
        orders = {"address": address, "code": "CODE"}
        self.helper, self.connection = start_helper(
            "snakeduel.net.client", orders, socket.SOCK_STREAM
        )
        self.guest = GuestClient(str(number), [f"Guest {number}"], DisplaySize(), time.monotonic)
        self.boards: dict[int, int] = {}
        self.waits: list[float] = []  # from a turn to seeing it
        self._lines = b""
        self._turn: tuple[float, Direction] | None = None
        self._rng = Random(number)
        self.flush()

    def flush(self) -> None:
        self.connection.sendall(self.guest.outbox)
        self.guest.outbox.clear()

    def listen(self) -> None:
        guest = self.guest
        *lines, self._lines = (self._lines + self.connection.recv(65536)).split(b"\n")
        for line in lines:
            guest.receive(line + b"\n")
            if guest.phase is GuestPhase.LOBBY and not guest.ready:
                guest.set_ready(True)
            elif guest.phase is GuestPhase.PLAY and guest.view.board:
                self.boards[guest.tick] = _digest(guest.view.board)
                self._steer(guest.view.board)
        self.flush()

    def _steer(self, board: Board) -> None:
        own = (Kind.HEAD, self.guest.seats[0])
        heading = next((tile.ahead for tile in board.tiles.values() if tile[:2] == own), None)
        if not heading or (self._turn and time.monotonic() - self._turn[0] > 1):
            self._turn = None
        elif self._turn and self._turn[1] is heading:
            self.waits.append(time.monotonic() - self._turn[0])
            self._turn = None
        elif not self._turn and self._rng.random() < 0.3:
            side = DIRECTIONS[(DIRECTIONS.index(heading) + self._rng.choice((1, 3))) % 4]
            self._turn = time.monotonic(), side
            self.guest.turn(0, side)


def _true_boards(recording: Recording) -> dict[int, int]:
    recording.stopped = False  # that came after the last frame, and would add wrecks to it
    live = LiveBoard(recording.start())
    boards = {}
    while recording.has_more(live.arena):
        live.follow(recording.advance(live.arena))
        boards[live.arena.tick] = _digest(live.board)
    return boards


def _serve(host: Running, players: list[Player], seconds: float) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        waiting = [host.terminal, *(player.connection for player in players)]
        ready = select.select(waiting, (), (), 0.01)[0]
        host.read(0)
        for player in players:
            if player.connection in ready:
                player.listen()


def _port_of(host: Running) -> int:
    return int(re.findall(rb"127\.0\.0\.1:(\d+)", host.until(b"CODE"))[0])


def _party(title: str, seconds: int, delay: float) -> Iterator[Figure]:
    with Running([*SNAKEDUEL, *HOST, "--record", "r"]) as host:
        port = _port_of(host)
        players = [Player(n, Relay(port, delay, 0.4 * delay).address) for n in range(GUESTS)]
        while not all(player.guest.ready for player in players):
            _serve(host, players, 0.5)
        _serve(host, players, 1)
        host.send(START)
        _serve(host, players, 2)
        before = host.usage()[0]
        _serve(host, players, seconds)
        cpu = 100 * (host.usage()[0] - before) / seconds
        host.send(b" ")
        _serve(host, players, 1)
        host.stop()
        truth = _true_boards(parse_replay((host.home / "r").read_bytes()))
    wrong = sum(p.boards.get(tick) != board for p in players for tick, board in truth.items())
    checked = GUESTS * len(truth)
    is_met = not wrong and len(truth) > 18 * seconds  # a game that never ran has no wrong board
    yield Figure(f"{title}: guests' boards that differ", wrong, checked, "checked", "0", is_met)
    yield Figure(f"{title}: host's CPU, %", cpu, target="under 12", met=cpu < 12)
    wait = 1000 * mean(wait for player in players for wait in player.waits)
    yield Figure(f"{title}: turn to picture, mean, ms", wait, 50, "one tick")


def _joining() -> Iterator[Figure]:
    with Running([*PROBE, *HOST, "--strict"]) as host:  # so that no tick waits for a late key
        address = f"127.0.0.1:{_port_of(host)}"
        opened = time.monotonic()
        players = [Player(0, address)]
        while players[0].guest.phase is GuestPhase.CONNECTING:
            _serve(host, players, 0.01)
        seconds = time.monotonic() - opened
        _serve(host, players, 0.5)
        host.send(START)
        _serve(host, players, 14)
        began = time.monotonic()
        for number in range(1, GUESTS):
            players.append(Player(number, address))
            _serve(host, players, 2)
        ticks = host.probed()[1]
    yield Figure(
        "from the lobby opening to a guest in it, s", seconds, target="under 1", met=seconds < 1
    )
    gaps = [(later, 1000 * (later - earlier)) for earlier, later in pairwise(ticks)]
    quiet = max(gap for at, gap in gaps if at < began)
    busy = max(gap for at, gap in gaps if at >= began)
    yield Figure("longest tick while guests join, ms", busy, quiet, "while none does")


def measure() -> Iterator[Figure]:
    yield from _joining()
    yield from _party("8 players", 60, 0)
    yield from _party("100 ms away", 20, 0.1)
