"""The host's side of the protocol: bytes and the time go in, bytes come out."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass, field

from snakeduel.arena.grid import BY_WORD, GameMap
from snakeduel.formats.documents import Document, FormatError, member, members, number
from snakeduel.formats.keysets import KEYBOARD_SEATS
from snakeduel.formats.maps import format_map
from snakeduel.match.config import Venue
from snakeduel.match.events import MatchEvent, MatchLeft, MatchStarted
from snakeduel.match.runner import Phase
from snakeduel.net import frames, wire
from snakeduel.net.seating import Seating
from snakeduel.text import player_name
from snakeduel.ui.cues import Cue
from snakeduel.ui.lobby import GuestPhase, LobbyGuest, LobbyState, plain_code
from snakeduel.ui.match_cues import cues_for
from snakeduel.ui.status import match_status
from snakeduel.ui.view import View

MOST_GUESTS = 16  # with those who only watch
MOST_WAITING = 16  # connections that are not yet let in
MOST_WAITING_FROM_ONE_ADDRESS = 8
GREETING_SECONDS = 10
WRONG_CODE_SECONDS = 1
STALL_SECONDS = 10


@dataclass(eq=False)
class Peer:
    """One connection. Whoever owns the socket empties `outbox`, and closes it once `finished`."""

    address: str
    deadline: float | None
    outbox: bytearray = field(default_factory=bytearray)
    finished: bool = False
    hello: Document | None = None  # until its code has been looked at
    guest: LobbyGuest | None = None  # once it is in
    columns: int = 80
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


class Host:
    """Lets guests in, passes their turns to the runner, and sends them the picture."""

    def __init__(self, lobby: LobbyState, announce: Callable[[str], None]) -> None:
        self._lobby, self._tell_players = lobby, announce
        self._seating = Seating(lobby)
        self._cues: list[Cue] = []  # since the last frame
        self._no_guesses_until: dict[str, float] = {}
        self.peers: list[Peer] = []
        self.news = False  # the screens have something new to show

    def follow(self, event: MatchEvent) -> None:
        if event.runner.config.venue is not Venue.NETWORK:
            return
        self._cues += cues_for(event)
        if isinstance(event, MatchStarted):
            self._seating.runner = event.runner
            self._seating.update()
        elif isinstance(event, MatchLeft):
            self._seating.runner = None

    @property
    def _phase(self) -> GuestPhase:
        if not self._seating.runner:
            return GuestPhase.LOBBY
        return GuestPhase.WAIT if self._seating.runner.phase is Phase.HALTED else GuestPhase.PLAY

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
            self._announce(peer.guest, "left")
            self._seating.depart(peer.guest)

    def close(self) -> None:
        self._lobby.guests.clear()
        for peer in [*self.peers]:
            peer.guest = None
            self.drop(peer, "the host has closed the game", "bye")

    def _announce(self, guest: LobbyGuest, verb: str) -> None:
        self.news = True
        self._tell_players(f"{' and '.join(guest.names)} {verb}")

    def receive(self, peer: Peer, data: bytes, now: float) -> None:
        try:
            for line in peer.splitter.feed(data):
                if not peer.rate_limit.spend(now):
                    raise FormatError(f"more than {wire.MESSAGES_A_SECOND} messages a second")
                message = wire.decode(line)
                if peer.guest:
                    self._obey(peer, peer.guest, message)
                elif peer.hello is None:
                    wire.check_greeting(message, "guest")
                    peer.hello = message
                    self.keep_time(now)
                if peer.finished:
                    return
        except FormatError as error:
            self.drop(peer, str(error))

    def _obey(self, peer: Peer, guest: LobbyGuest, message: Document) -> None:
        if message["type"] == "turn":
            person = number(message, "player", 0, len(guest.names) - 1)
            if (direction := BY_WORD.get(member(message, "direction", str))) is None:
                raise FormatError("direction must be up, down, left or right")
            seat, runner = self._seating.seats_of(guest)[person], self._seating.runner
            if runner and seat is not None:
                runner.steer(seat, direction)
                self.news |= runner.phase is Phase.COUNTDOWN  # which shows the first move
        elif message["type"] == "dash":
            person = number(message, "player", 0, len(guest.names) - 1)
            seat, runner = self._seating.seats_of(guest)[person], self._seating.runner
            if runner and seat is not None:
                runner.press_dash(seat)
        elif message["type"] == "ready":
            guest.ready = member(message, "ready", bool)
            self.news |= self._phase is GuestPhase.LOBBY
        elif message["type"] == "size":
            peer.columns = number(message, "columns", 1, 10_000)
        else:
            raise FormatError("that is not a snakeduel message")

    def next_deadline(self) -> float | None:
        deadlines = [peer.deadline for peer in self.peers if peer.deadline]
        deadlines += [self._no_guesses_until.get(p.address, 0) for p in self.peers if p.hello]
        return min(deadlines, default=None)

    def keep_time(self, now: float) -> None:
        self._no_guesses_until = {a: t for a, t in self._no_guesses_until.items() if t > now}
        for peer in [*self.peers]:
            # A right code waits too, or the wait itself would give a guess away.
            if peer.hello and peer.address not in self._no_guesses_until:
                hello, peer.hello = peer.hello, None
                try:
                    self._admit(peer, hello, now)
                except FormatError as error:
                    self.drop(peer, str(error))
            elif peer.guest and not peer.outbox:
                peer.deadline = None
                self.news |= peer.behind
            elif peer.deadline and now >= peer.deadline:
                self.drop(peer, "it took too long to answer")

    def _admit(self, peer: Peer, hello: Document, now: float) -> None:
        code = plain_code(member(hello, "code", str))
        if not hmac.compare_digest(ascii(code), ascii(self._lobby.code)):
            self._no_guesses_until[peer.address] = now + WRONG_CODE_SECONDS
            raise FormatError("the join code is wrong")
        names = [player_name(name) or "Guest" for name in members(hello, "names", str)]
        if not 1 <= len(names) <= KEYBOARD_SEATS:
            raise FormatError(f"a guest brings 1 to {KEYBOARD_SEATS} players")
        if len(self._lobby.guests) >= MOST_GUESTS:
            raise FormatError(f"the lobby is full: the limit is {MOST_GUESTS} guests")
        peer.columns = number(hello, "columns", 1, 10_000)
        peer.guest, peer.deadline = self._seating.arrive(names, peer.address), None
        peer.outbox += wire.greeting("welcome", names=peer.guest.names)
        self._announce(peer.guest, "joined")

    def broadcast(self, view: View, now: float) -> None:
        """Send each guest what has changed in the view, while its board still lists that."""
        board = view.board
        changes = frames.changed_board(board, board.changes) if board else {}
        whole: Document = {}
        for peer in self.peers:
            if not peer.guest:
                continue
            if peer.outbox and peer.shown:
                # Never more than one frame is held. It gets a whole one when it has caught up.
                peer.behind, peer.deadline = True, peer.deadline or now + STALL_SECONDS
            elif peer.behind or not peer.shown or peer.shown.board is not board:
                whole = whole or frames.whole_board(board)
                self._send_frame(peer, peer.guest, view, whole)
            else:
                self._send_frame(peer, peer.guest, view, changes)
        self._cues.clear()

    def _send_frame(self, peer: Peer, guest: LobbyGuest, view: View, board: Document) -> None:
        runner = self._seating.runner
        if runner:
            view = view._replace(header=match_status(runner, peer.columns))
        fields = frames.text_changes(view, peer.shown) | board
        standing = {
            "phase": self._phase,
            "seats": self._seating.seats_of(guest),
            "names": guest.names,
            "ready": guest.ready,
            "dash": bool(runner and runner.rules.dash),
        }
        if standing != peer.standing:
            fields |= standing
        if (game_map := self._lobby.game_map) is not peer.game_map:
            fields["map"] = game_map and format_map(game_map)
            peer.game_map = game_map
        if self._cues:
            fields["cues"] = self._cues[: frames.MOST_ITEMS]
        if fields:
            peer.outbox += wire.encode("frame", tick=runner.arena.tick if runner else 0, **fields)
        peer.shown, peer.standing, peer.behind = view, standing, False
