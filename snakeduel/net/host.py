"""The host's side of the protocol: bytes and the time go in, bytes come out."""

import hmac
from dataclasses import dataclass, field

from snakeduel.arena.grid import BY_WORD
from snakeduel.formats.documents import Document, FormatError, member, members, number
from snakeduel.formats.keysets import KEYBOARD_SEATS
from snakeduel.net import frames, wire
from snakeduel.net.seating import Seating
from snakeduel.text import player_name
from snakeduel.ui.commentary import match_status
from snakeduel.ui.lobby import GuestPhase, LobbyGuest, LobbyState, plain_code
from snakeduel.ui.machine import Machine
from snakeduel.ui.screens.play import MatchScreen
from snakeduel.ui.view import BLANK, Role, View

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
    role: tuple[object, ...] = ()  # the phase and its seats, as last sent
    behind: bool = False  # it has missed a frame
    splitter: wire.LineSplitter = field(
        default_factory=lambda: wire.LineSplitter(wire.LONGEST_FROM_GUEST)
    )
    rate_limit: wire.RateLimit = field(
        default_factory=lambda: wire.RateLimit(wire.MESSAGES_A_SECOND)
    )


class Host:
    def __init__(self, machine: Machine, lobby: LobbyState) -> None:
        self._machine, self._session, self._lobby = machine, machine.session, lobby
        self._seating = Seating(machine.session, lobby)
        self._no_guesses_until: dict[str, float] = {}
        self.peers: list[Peer] = []
        self.news = False  # the screens have something new to show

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
        if self._session.playing:
            self._session.playing.say(f"{' and '.join(guest.names)} {verb}")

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
            seat, screen = self._seating.seats_of(guest)[person], self._machine.screen
            if seat is not None and isinstance(screen, MatchScreen):
                screen.steer(seat, direction)
                self.news |= screen.shows_turns
        elif message["type"] == "ready":
            guest.ready = member(message, "ready", bool)
            self.news |= not self._session.playing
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
            raise FormatError(f"the party is full: the limit is {MOST_GUESTS} guests")
        peer.columns = number(hello, "columns", 1, 10_000)
        peer.guest, peer.deadline = self._seating.arrive(names, peer.address), None
        peer.outbox += wire.greeting("welcome", names=peer.guest.names)
        self._announce(peer.guest, "joined")

    def broadcast(self, view: View, now: float) -> None:
        """Send each guest what has changed. It is called with the host's own frame."""
        self._seating.update()
        phase, view = self._shared(view)
        board, playing = view.board, self._session.playing
        changes = frames.tiles_of(board, board.changes) if board else []
        whole: Document = {}
        for peer in self.peers:
            if not peer.guest:
                continue
            if peer.outbox and peer.shown:
                # Never more than one frame is held. It gets a whole one when it has caught up.
                peer.behind, peer.deadline = True, peer.deadline or now + STALL_SECONDS
                continue
            own = view
            if (
                playing
                and phase is not GuestPhase.LOBBY
                and peer.columns != self._session.size.columns
            ):
                own = view._replace(header=match_status(playing.match, peer.columns))
            fields = frames.text_changes(own, peer.shown)
            if peer.behind or not peer.shown or peer.shown.board is not board:
                fields |= (whole := whole or frames.whole_board(board))
            elif changes:
                fields["tiles"] = changes
            guest = peer.guest
            role = phase, self._seating.seats_of(guest), guest.names, guest.ready
            if role != peer.role:
                fields |= zip(("phase", "seats", "names", "ready"), role, strict=True)
            if self._session.cues:
                fields["cues"] = self._session.cues[: frames.MOST_ITEMS]
            if fields:
                tick = playing.match.arena.tick if playing else 0
                peer.outbox += wire.encode("frame", tick=tick, **fields)
            peer.shown, peer.role, peer.behind = own, role, False

    def _shared(self, view: View) -> tuple[GuestPhase, View]:
        """Guests see the match, but not the host's menus, keys or messages about files."""
        session, screen = self._session, self._machine.screen
        if not session.playing or not session.playing.networked:
            return GuestPhase.LOBBY, self._lobby.lobby_view(session.settings)
        view = screen.view() if session.notices else view
        is_news = any(span.role is Role.WARNING for span in view.footer)
        phase = GuestPhase.PLAY if isinstance(screen, MatchScreen) else GuestPhase.WAIT
        live = session.playing.live.board
        return phase, view._replace(
            footer=view.footer if is_news else BLANK, board=view.board or live
        )
