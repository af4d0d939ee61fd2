"""The host's side of the protocol: bytes and the time go in, bytes come out."""

from collections.abc import Callable, Sequence

from snakeduel.arena.grid import BY_WORD
from snakeduel.formats.documents import Document, FormatError, member, number
from snakeduel.formats.maps import format_map
from snakeduel.match.config import Venue
from snakeduel.match.events import MatchEvent, MatchLeft, MatchStarted, RoundStarted, Stepped
from snakeduel.match.runner import Phase
from snakeduel.net import frames, wire
from snakeduel.net.reception import Caller, Peer, Reception
from snakeduel.net.seating import Seating
from snakeduel.ui.cues import Cue
from snakeduel.ui.links import GuestPhase
from snakeduel.ui.lobby import LobbyGuest, LobbyState, News, Person
from snakeduel.ui.match_cues import cues_for
from snakeduel.ui.status import match_status
from snakeduel.ui.view import View

STALL_SECONDS = 10


class Host:
    """Seats the guests, passes their turns to the runner, and sends them the picture."""

    def __init__(self, lobby: LobbyState, announce: Callable[[str], None]) -> None:
        self._lobby, self._tell_players = lobby, announce
        self._seating = Seating(lobby)
        self._cues: list[Cue] = []  # since the last frame
        self.reception = Reception(lobby, self._arrive, self._depart)
        self.news = False  # the screens have something new to show

    def follow(self, event: MatchEvent) -> None:
        if event.runner.config.venue is not Venue.NETWORK:
            return
        self._cues += cues_for(event)
        match event:
            case MatchStarted(runner):
                self._seating.begin(runner)
            case MatchLeft():
                self._seating.begin(None)
            case RoundStarted():
                self._seating.update()
            case Stepped():
                self._lobby.news = News()

    @property
    def _phase(self) -> GuestPhase:
        if not self._seating.runner:
            return GuestPhase.LOBBY
        return GuestPhase.WAIT if self._seating.runner.phase is Phase.HALTED else GuestPhase.PLAY

    def close(self) -> None:
        self._lobby.guests.clear()
        for peer in [*self.reception.peers]:
            peer.guest = None
            self.reception.drop(peer, "the host has closed the game", "bye")

    def _arrive(self, peer: Peer, caller: Caller) -> LobbyGuest:
        guest = self._seating.arrive(caller.names, caller.keys, can_ask=peer.has_identity)
        are_back = all(person.has_returned for person in guest.people)
        self._announce(guest.people, "came back" if are_back else "joined")
        return guest

    def _depart(self, guest: LobbyGuest) -> None:
        self._announce(guest.people, "left")
        self._seating.depart(guest)

    def _announce(self, people: Sequence[Person], verb: str) -> None:
        self.news = True
        self._lobby.news = News(tuple(people), verb)
        self._tell_players(self._lobby.news.text)

    def receive(self, peer: Peer, data: bytes, now: float) -> None:
        if data:
            peer.heard_at, peer.answer_by = now, None
        try:
            for line in peer.splitter.feed(data):
                if not peer.rate_limit.spend(now):
                    raise FormatError(f"more than {wire.MESSAGES_A_SECOND} messages a second")
                message = wire.decode(line)
                if peer.guest:
                    self._obey(peer, peer.guest, message)
                elif peer.hello is None and peer.caller is None:
                    wire.check_greeting(message, "guest")
                    peer.hello = message
                    self.keep_time(now)
                if peer.finished:
                    return
        except FormatError as error:
            self.reception.drop(peer, str(error))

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
        elif message["type"] == "claim":
            self.news = True
            if returned := self._seating.answer(guest, member(message, "yes", bool)):
                self._announce([returned], "came back")
        elif message["type"] != "pong":
            raise FormatError("that is not a snakeduel message")

    def keep_time(self, now: float) -> None:
        self.reception.keep_time(now)
        self.news |= any(peer.behind and not peer.outbox for peer in self.reception.peers)

    def broadcast(self, view: View, now: float) -> None:
        """Send each guest what has changed in the view, while its board still lists that."""
        board = view.board
        changes = frames.changed_board(board, board.changes) if board else {}
        whole: Document = {}
        for peer in self.reception.peers:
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
        namesake = guest.in_doubt and guest.in_doubt.might_be
        standing = {
            "phase": self._phase,
            "seats": self._seating.seats_of(guest),
            "names": guest.names,
            "ready": guest.ready,
            "dash": bool(runner and runner.rules.dash),
            "namesake": namesake.name if namesake else "",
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
