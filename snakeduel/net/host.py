"""The host's side of the protocol: bytes and the time go in, bytes come out."""

from collections.abc import Callable, Sequence

from snakeduel.arena.grid import BY_LETTER
from snakeduel.evening.lobby.state import LobbyGuest, LobbyState, News, Visitor, Wish
from snakeduel.formats.documents import FormatError
from snakeduel.formats.replays import format_replay
from snakeduel.match.events import MatchEvent, MatchLeft, MatchStarted, RoundStarted, Stepped
from snakeduel.match.match import Match
from snakeduel.match.pace import Phase
from snakeduel.net import wire
from snakeduel.net.broadcast import Broadcaster
from snakeduel.net.messages import (
    FROM_GUEST,
    Action,
    Ask,
    Claim,
    FromGuest,
    Goodbye,
    Hello,
    Ready,
    Replay,
    Size,
    Turn,
    decode,
    encode,
)
from snakeduel.net.reception import REMOVED, Peer, Reception, keys_of, names_in
from snakeduel.net.seating import Seating
from snakeduel.view.cues import cues_for
from snakeduel.view.view import View

MOST_WISHES = 32  # waiting at once


class Host:
    """Seats the guests, passes their turns to the match, and sends them the picture."""

    def __init__(self, lobby: LobbyState, announce: Callable[[str], None]) -> None:
        self._lobby = lobby
        self._tell_players = announce
        self._seating = Seating(lobby)
        self._broadcaster = Broadcaster(lobby, self._seating)
        self.reception = Reception(lobby, self._arrive, self._depart)
        self.news = False  # the screens have something new to show

    def follow(self, match: Match, event: MatchEvent) -> None:
        if not match.venue.is_shown_to_guests:
            return
        self._broadcaster.cues += cues_for(match, event)
        match event:
            case MatchStarted():
                self._seating.begin(match)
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
            peer.outbox += encode(Goodbye("the host has closed the game", is_failure=False))
            self.reception.drop(peer)

    def _arrive(self, peer: Peer, hello: Hello) -> LobbyGuest:
        guest = self._seating.arrive(names_in(hello), keys_of(hello))
        peer.columns = hello.size.columns
        guest.largest_board = hello.size.largest_board
        self._lobby.wrong_codes.clear()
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
            peer.heard_at = now
            peer.answer_by = None
        try:
            for line in peer.splitter.feed(data):
                if not peer.rate_limit.spend(now):
                    raise FormatError(f"more than {wire.MESSAGES_A_SECOND} messages a second")
                message = decode(line, FROM_GUEST)
                if peer.guest:
                    self._obey(peer, peer.guest, message)
                elif isinstance(message, Hello) and not peer.hello:
                    self.reception.greet(peer, message, now)
                if peer.finished:
                    return
        except FormatError as error:
            self.reception.drop(peer, str(error))

    def _obey(self, peer: Peer, guest: LobbyGuest, message: FromGuest) -> None:
        match = self._seating.match
        seats = self._seating.seats_of(guest)
        if isinstance(message, Turn | Action | Ask) and message.person >= len(seats):
            raise FormatError("there is no such person at that keyboard")
        match message:
            case Turn(person, way) if match and (seat := seats[person]) is not None:
                match.in_play.steer(seat, BY_LETTER[way])
                # The countdown shows the first move.
                self.news |= match.round.pace.phase is Phase.COUNTDOWN
            case Action(person) if match and (seat := seats[person]) is not None:
                match.in_play.press_action(seat)
            case Ready(ready):
                guest.ready = ready
                self.news |= match is None
            case Size(columns, largest_board):
                peer.columns = columns
                guest.largest_board = largest_board
                self.news = True
            case Ask(_, Wish.GIF):
                if match and match.arena.outcome and not peer.outbox:
                    peer.outbox += encode(Replay(format_replay(match.recording)))
            case Ask(person, wish) if len(self._lobby.wishes) < MOST_WISHES:
                self._lobby.wishes.append((guest.people[person], wish))
                self.news = True
            case Claim(is_the_same):
                self.news = True
                if returned := self._seating.answer(guest, is_the_same):
                    self._announce([returned], "came back")

    def keep_time(self, now: float) -> None:
        for peer in [*self.reception.peers]:
            if peer.guest and peer.guest.removed:
                self.reception.turned_away.update(person.key for person in peer.guest.people)
                self.reception.drop(peer, REMOVED)
        self.reception.keep_time(now)
        self.news |= any(peer.behind and not peer.outbox for peer in self.reception.peers)

    def broadcast(self, view: View, now: float) -> None:
        # What no screen wanted must not be granted later, unless the host is only in a submenu.
        self._lobby.forget_passing_wishes()
        if self._seating.match:
            self._lobby.wishes.clear()
        self.news |= any(guest.removed for guest in self._lobby.guests)
        self._broadcaster.send(self.reception.peers, view, now)
