"""The host's side of the protocol: bytes and the time go in, bytes come out."""

from collections.abc import Callable, Sequence

from snakeduel.arena.grid import BY_WORD, MAX_SIDE
from snakeduel.formats.documents import Document, FormatError, member, number
from snakeduel.input.repeats import QUICKEST_FINGER
from snakeduel.lobby.state import LOBBY_WISHES, LobbyGuest, LobbyState, News, Visitor, Wish
from snakeduel.match.events import MatchEvent, MatchLeft, MatchStarted, RoundStarted, Stepped
from snakeduel.match.runner import MatchRunner, Phase
from snakeduel.net import wire
from snakeduel.net.broadcast import Broadcaster
from snakeduel.net.reception import REMOVED, Caller, Peer, Reception
from snakeduel.net.seating import Seating
from snakeduel.picture.cues import cues_for
from snakeduel.picture.view import View

MOST_WISHES = 32  # waiting at once


class Host:
    """Seats the guests, passes their turns to the runner, and sends them the picture."""

    def __init__(self, lobby: LobbyState, announce: Callable[[str], None]) -> None:
        self._lobby, self._tell_players = lobby, announce
        self._seating = Seating(lobby)
        self._broadcaster = Broadcaster(lobby, self._seating)
        self.reception = Reception(lobby, self._arrive, self._depart)
        self._action_times: dict[int, float] = {}  # by seat
        self.news = False  # the screens have something new to show

    def follow(self, runner: MatchRunner, event: MatchEvent) -> None:
        if not runner.is_hosted:
            return
        self._broadcaster.cues += cues_for(runner, event)
        match event:
            case MatchStarted():
                self._seating.begin(runner)
            case MatchLeft():
                self._seating.begin(None)
            case RoundStarted():
                self._seating.update()
            case Stepped():
                self._lobby.news = News()

    def close(self) -> None:
        self._lobby.guests.clear()
        for peer in [*self.reception.peers]:
            peer.guest = None
            self.reception.drop(peer, "the host has closed the game", "bye")

    def _arrive(self, peer: Peer, caller: Caller) -> LobbyGuest:
        guest = self._seating.arrive(caller.names, caller.keys, peer.has_identity)
        guest.can_ask = caller.hello.get("asks") is True
        guest.largest_board = _largest_board(caller.hello)
        are_back = all(person.has_returned for person in guest.people)
        self._announce(guest.people, "came back" if are_back else "joined")
        return guest

    def _depart(self, guest: LobbyGuest) -> None:
        self._announce(guest.people, "left")
        self._seating.depart(guest)

    def _announce(self, people: Sequence[Visitor], verb: str) -> None:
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
        runner = self._seating.runner
        if message["type"] == "turn":
            seat = self._seat_in(message, guest)
            if (direction := BY_WORD.get(member(message, "direction", str))) is None:
                raise FormatError("direction must be up, down, left or right")
            if runner and seat is not None:
                runner.steer(seat, direction)
                self.news |= runner.phase is Phase.COUNTDOWN  # the countdown shows the first move
        elif message["type"] == "dash":
            seat = self._seat_in(message, guest)
            if runner and seat is not None and self._is_a_press(seat, message, peer.heard_at):
                runner.press_action(seat)
        elif message["type"] == "ready":
            guest.ready = member(message, "ready", bool)
            self.news |= runner is None
        elif message["type"] == "size":
            peer.columns = number(message, "columns", 1, 10_000)
            guest.largest_board, self.news = _largest_board(message), True
        elif message["type"] == "ask":
            person = guest.people[number(message, "player", 0, len(guest.names) - 1)]
            wish = member(message, "for", str)
            # A wish from a later version is ignored.
            if wish in list(Wish) and len(self._lobby.wishes) < MOST_WISHES:
                self._lobby.wishes.append((person, Wish(wish)))
                self.news = True
        elif message["type"] == "claim":
            self.news = True
            if returned := self._seating.answer(guest, member(message, "yes", bool)):
                self._announce([returned], "came back")
        elif message["type"] != "pong":
            raise FormatError("that is not a snakeduel message")

    def _seat_in(self, message: Document, guest: LobbyGuest) -> int | None:
        return self._seating.seats_of(guest)[number(message, "player", 0, len(guest.names) - 1)]

    def _is_a_press(self, seat: int, message: Document, now: float) -> bool:
        """A guest of release 1.1 also sends the repeats of a held key, and marks nothing."""
        earlier, self._action_times[seat] = self._action_times.get(seat), now
        return message.get("pressed") is True or earlier is None or now - earlier >= QUICKEST_FINGER

    def keep_time(self, now: float) -> None:
        for peer in [*self.reception.peers]:
            if peer.guest and peer.guest.removed:
                self.reception.turned_away.update(person.key for person in peer.guest.people)
                self.reception.drop(peer, REMOVED)
        self.reception.keep_time(now)
        self.news |= any(peer.behind and not peer.outbox for peer in self.reception.peers)

    def broadcast(self, view: View, now: float) -> None:
        # What no screen wanted must not be granted later, unless the host is only in a submenu.
        lasting = () if self._seating.runner else LOBBY_WISHES
        self._lobby.wishes = [pair for pair in self._lobby.wishes if pair[1] in lasting]
        self.news |= any(guest.removed for guest in self._lobby.guests)
        self._broadcaster.send(self.reception.peers, view, now)


def _largest_board(message: Document) -> tuple[int, int]:
    match message.get("board"):
        case [int(width), int(height)]:
            return max(0, min(width, MAX_SIDE)), max(0, min(height, MAX_SIDE))
    return min(message["columns"], MAX_SIDE), MAX_SIDE
