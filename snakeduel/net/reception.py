"""The host's connections: admitting guests, and dropping those that fail or go silent."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from snakeduel.arena.grid import GameMap
from snakeduel.formats.documents import Document, FormatError, member, members, number
from snakeduel.formats.keysets import KEYBOARD_SEATS
from snakeduel.lobby.state import LobbyGuest, LobbyState, VisitorKey, plain_code
from snakeduel.net import wire
from snakeduel.net.seating import key_of
from snakeduel.picture.view import View
from snakeduel.text import player_name

MOST_GUESTS = 16  # including spectators
MOST_WAITING = 16  # connections that are not yet let in
MOST_WAITING_FROM_ONE_ADDRESS = 8
GREETING_SECONDS = 10
WRONG_CODE_SECONDS = 1
QUIET_SECONDS = 3  # before a guest is asked whether it is still there
ANSWER_SECONDS = 6
RETURN_SECONDS = 1.5  # the time to answer a ping when the same person seems to be joining again
REMOVED = "you were removed from this game"
SILENT = "this computer went silent: join again to get your seat back"


class Caller(NamedTuple):
    """Someone who has the right code."""

    names: list[str]
    keys: list[VisitorKey]
    hello: Document


@dataclass(eq=False)
class Peer:
    """One connection. Whoever owns the socket empties `outbox`, and closes it once `finished`."""

    address: str
    deadline: float | None
    outbox: bytearray = field(default_factory=bytearray)
    finished: bool = False
    hello: Document | None = None  # the greeting, until its code has been checked
    caller: Caller | None = None  # set while we check that the same person is not already connected
    guest: LobbyGuest | None = None  # set once it has been admitted
    has_identity: bool = False  # a guest that sends none would not understand a ping
    heard_at: float = 0
    sent_at: float = 0  # a guest takes a long silence for a host that has stopped
    answer_by: float | None = None  # the deadline for answering a ping
    columns: int = 80
    draws_items: bool = False  # it knows the role `item`
    shown: View | None = None
    standing: Document | None = None  # the phase and its seats, as last sent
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


class Reception:
    """Checks each caller's code, and keeps asking whether the guests are still there."""

    def __init__(
        self,
        lobby: LobbyState,
        on_arrival: Callable[[Peer, Caller], LobbyGuest],
        on_leaving: Callable[[LobbyGuest], None],
    ) -> None:
        self._lobby, self._on_arrival, self._on_leaving = lobby, on_arrival, on_leaving
        self._no_guesses_until: dict[str, float] = {}
        self.peers: list[Peer] = []
        self.turned_away: set[VisitorKey] = set()

    def connect(self, address: str, now: float) -> Peer:
        peer = Peer(address, now + GREETING_SECONDS)
        waiting = [other.address for other in self.peers if not other.guest]
        self.peers.append(peer)
        if len(waiting) >= MOST_WAITING or waiting.count(address) >= MOST_WAITING_FROM_ONE_ADDRESS:
            self.drop(peer, "too many connections are waiting: try again in a moment")
        return peer

    def drop(self, peer: Peer, why: str = "", kind: str = "refused") -> None:
        if peer.finished:
            return
        if why:
            peer.outbox += wire.greeting(kind, reason=why)
        peer.finished = True
        self.peers.remove(peer)
        if peer.guest:
            self._on_leaving(peer.guest)

    def next_deadline(self) -> float | None:
        deadlines = [peer.deadline for peer in self.peers if peer.deadline]
        deadlines += [self._no_guesses_until.get(p.address, 0) for p in self.peers if p.hello]
        deadlines += [peer.answer_by or peer.ping_due_at for peer in self._pinged()]
        return min(deadlines, default=None)

    def _pinged(self) -> list[Peer]:
        return [peer for peer in self.peers if peer.guest and peer.has_identity]

    def _ping(self, peer: Peer, answer_by: float) -> None:
        """Ping a guest.

        The deadline runs from the ping, so a host that was suspended drops nobody.
        """
        if peer.answer_by is None:
            peer.outbox += wire.encode("ping")
        peer.answer_by = min(answer_by, peer.answer_by or answer_by)

    def keep_time(self, now: float) -> None:
        self._no_guesses_until = {a: t for a, t in self._no_guesses_until.items() if t > now}
        for peer in self._pinged():
            if peer.answer_by and now >= peer.answer_by:
                self.drop(peer, SILENT)
            elif now >= peer.ping_due_at:
                peer.sent_at = now
                self._ping(peer, now + ANSWER_SECONDS)
        for peer in [*self.peers]:
            try:
                self._move_on(peer, now)
            except FormatError as error:
                self.drop(peer, str(error))

    def _move_on(self, peer: Peer, now: float) -> None:
        # After a wrong code, even a right one is delayed, or the timing would reveal a correct
        # guess.
        if peer.hello and peer.address not in self._no_guesses_until:
            hello, peer.hello = peer.hello, None
            peer.caller = self._read_hello(peer, hello, now)
            for twin in self._twins(peer.caller):
                self._ping(twin, now + RETURN_SECONDS)
        # A twin is a connection with the same person. One that answers the ping is someone else at
        # the same computer, and one that does not is dropped.
        if peer.caller and not any(twin.answer_by for twin in self._twins(peer.caller)):
            self._let_in(peer, peer.caller, now)
        elif peer.guest and not peer.outbox:
            peer.deadline = None
        elif peer.deadline and now >= peer.deadline:
            self.drop(peer, "it took too long to answer")

    def _twins(self, caller: Caller) -> list[Peer]:
        """The connections that already have one of the caller's people."""
        return [
            peer
            for peer in self._pinged()
            if peer.guest and any(person.key in caller.keys for person in peer.guest.people)
        ]

    def _read_hello(self, peer: Peer, hello: Document, now: float) -> Caller:
        code = plain_code(member(hello, "code", str))
        if not hmac.compare_digest(ascii(code), ascii(self._lobby.code)):
            self._no_guesses_until[peer.address] = now + WRONG_CODE_SECONDS
            raise FormatError("the join code is wrong")
        names = [player_name(name) or "Guest" for name in members(hello, "names", str)]
        if not 1 <= len(names) <= KEYBOARD_SEATS:
            raise FormatError(f"a guest brings 1 to {KEYBOARD_SEATS} players")
        peer.columns = number(hello, "columns", 1, 10_000)
        peer.draws_items = hello.get("items") is True
        identity = member(hello, "identity", str) if "identity" in hello else ""
        peer.has_identity = bool(identity)
        return Caller(names, [key_of(name, identity, peer.address) for name in names], hello)

    def _let_in(self, peer: Peer, caller: Caller, now: float) -> None:
        if len(self._lobby.guests) >= MOST_GUESTS:
            raise FormatError(f"the lobby is full: the limit is {MOST_GUESTS} guests")
        if self.turned_away.intersection(caller.keys):
            raise FormatError(REMOVED)
        peer.guest = self._on_arrival(peer, caller)
        peer.caller = peer.deadline = None
        peer.sent_at = now
        peer.outbox += wire.greeting("welcome", names=peer.guest.names)
