"""Guests who have given the code: knowing them again, and dropping those who go silent."""

from collections.abc import Callable
from dataclasses import dataclass, field

from snakeduel.arena.grid import GameMap
from snakeduel.evening.lobby.state import LobbyGuest, LobbyState, VisitorKey
from snakeduel.net import wire
from snakeduel.net.messages import Goodbye, Hello, Ping, Standing, encode
from snakeduel.text import folded, player_name
from snakeduel.view.view import View

MOST_GUESTS = 16  # including spectators
GREETING_SECONDS = 10
QUIET_SECONDS = 3  # before a guest is asked whether it is still there
ANSWER_SECONDS = 6
RETURN_SECONDS = 1.5  # the time to answer a ping when the same person seems to be joining again
REMOVED = "you were removed from this game"
SILENT = "this computer went silent: join again to get your seat back"


@dataclass(eq=False)
class Peer:
    """One connection. Whoever owns the socket empties `outbox`, and closes it once `finished`."""

    deadline: float | None
    outbox: bytearray = field(default_factory=bytearray)
    finished: bool = False
    hello: Hello | None = None  # while we check that the same person is not already connected
    guest: LobbyGuest | None = None  # set once it has been admitted
    heard_at: float = 0
    sent_at: float = 0  # a guest takes a long silence for a host that has stopped
    answer_by: float | None = None  # the deadline for answering a ping
    columns: int = 80
    shown: View | None = None
    standing: Standing | None = None  # as last sent
    game_map: GameMap | None = None  # the lobby's, as last sent
    behind: bool = False  # it has missed a frame
    splitter: wire.LineSplitter = field(
        default_factory=lambda: wire.LineSplitter(wire.LONGEST_FROM_GUEST)
    )
    rate_limit: wire.RateLimit = field(
        default_factory=lambda: wire.RateLimit(wire.MESSAGES_A_SECOND)
    )

    @property
    def ping_due_at(self) -> float:
        return min(self.heard_at, self.sent_at) + QUIET_SECONDS


def names_in(hello: Hello) -> list[str]:
    return [player_name(name) or "Guest" for name in hello.names]


def keys_of(hello: Hello) -> list[VisitorKey]:
    return [VisitorKey(hello.identity, folded(name)) for name in names_in(hello)]


class Reception:
    """Admits guests who have given the join code, and pings them to see if they are still there."""

    def __init__(
        self,
        lobby: LobbyState,
        on_arrival: Callable[[Peer, Hello], LobbyGuest],
        on_leaving: Callable[[LobbyGuest], None],
    ) -> None:
        self._lobby = lobby
        self._on_arrival = on_arrival
        self._on_leaving = on_leaving
        self.peers: list[Peer] = []
        self.turned_away: set[VisitorKey] = set()

    def connect(self, now: float) -> Peer:
        self.peers.append(peer := Peer(now + GREETING_SECONDS))
        return peer

    def greet(self, peer: Peer, hello: Hello, now: float) -> None:
        peer.hello = hello
        for twin in self._twins(hello):
            self._ping(twin, now + RETURN_SECONDS)
        self._move_on(peer, now)

    def drop(self, peer: Peer, why: str = "") -> None:
        if peer.finished:
            return
        if why:
            verb = "hung up" if peer.guest else "refused"
            peer.outbox += encode(Goodbye(f"the host {verb}: {why}"))
        peer.finished = True
        self.peers.remove(peer)
        if peer.guest:
            self._on_leaving(peer.guest)

    def next_deadline(self) -> float | None:
        deadlines = [peer.deadline for peer in self.peers if peer.deadline]
        deadlines += [peer.answer_by or peer.ping_due_at for peer in self.peers if peer.guest]
        return min(deadlines, default=None)

    def _ping(self, peer: Peer, answer_by: float) -> None:
        """Ask a guest whether it is still there, and set the deadline for its answer.

        The deadline counts from the ping, so a host that has been suspended drops nobody on waking.
        """
        if peer.answer_by is None:
            peer.outbox += encode(Ping())
        peer.answer_by = min(answer_by, peer.answer_by or answer_by)

    def keep_time(self, now: float) -> None:
        for peer in [peer for peer in self.peers if peer.guest]:
            if peer.answer_by and now >= peer.answer_by:
                self.drop(peer, SILENT)
            elif now >= peer.ping_due_at:
                peer.sent_at = now
                self._ping(peer, now + ANSWER_SECONDS)
        for peer in [*self.peers]:
            self._move_on(peer, now)

    def _move_on(self, peer: Peer, now: float) -> None:
        # A twin is an open connection with the same person on it. The newcomer waits until each
        # twin is dropped, or answers its ping and so proves to be someone else at that computer.
        if peer.hello and not any(twin.answer_by for twin in self._twins(peer.hello)):
            self._let_in(peer, peer.hello, now)
        elif peer.guest and not peer.outbox:
            peer.deadline = None
        elif peer.deadline and now >= peer.deadline:
            self.drop(peer, "it took too long to answer")

    def _twins(self, hello: Hello) -> list[Peer]:
        """Return the connections that already have one of the caller's people."""
        keys = keys_of(hello)
        return [p for p in self.peers if p.guest and any(v.key in keys for v in p.guest.people)]

    def _let_in(self, peer: Peer, hello: Hello, now: float) -> None:
        if len(self._lobby.guests) >= MOST_GUESTS:
            self.drop(peer, f"the lobby is full: the limit is {MOST_GUESTS} guests")
        elif self.turned_away.intersection(keys_of(hello)):
            self.drop(peer, REMOVED)
        else:
            peer.guest = self._on_arrival(peer, hello)
            peer.hello = peer.deadline = None
            peer.sent_at = now
