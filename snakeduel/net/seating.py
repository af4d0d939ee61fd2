"""Who each guest is, and which seat is theirs.

A person is known by the identity that their computer sends and the name that they asked for, in
any letter case. They keep their seat while they are away. A namesake from another computer gets it
only by saying that it is theirs.
"""

from collections.abc import Sequence

from snakeduel.evening.lobby.state import LobbyGuest, LobbyState, Visitor, VisitorKey
from snakeduel.formats.specs import LEVELS, bot_name
from snakeduel.match.match import Match
from snakeduel.match.seat import REMOTE
from snakeduel.text import is_default_name, unique_name

MOST_REMEMBERED = 64  # the most absent people without a seat who are remembered


class Seating:
    """Keeps people in their seats of the hosted match as they come and go."""

    def __init__(self, lobby: LobbyState) -> None:
        self._lobby = lobby
        self.match: Match | None = None

    def begin(self, match: Match | None) -> None:
        """Give the guests their seats in a new match, or with None, take all seats away.

        Seats are matched by name, since each name in the lobby is unique.
        """
        self.match = match
        seats = match.seats if match else []
        remote = {seat.name: index for index, seat in enumerate(seats) if seat.spec == REMOTE}
        for person in self._lobby.people_here:
            person.seat = remote.get(person.name)
        for person in self._lobby.away:
            person.seat = None
        self.update()

    def arrive(self, names: Sequence[str], keys: Sequence[VisitorKey]) -> LobbyGuest:
        lobby = self._lobby
        guest = LobbyGuest()
        known = [self._take_from_away(key) for key in keys]
        seated = [person.name for person in known if person and person.seat is not None]
        for name, key, earlier in zip(names, keys, known, strict=True):
            person = earlier or Visitor(key, name)
            if person.seat is None:
                person.name = unique_name(person.name, [*self._taken(), *seated, *guest.names])
            person.has_returned = bool(earlier)
            if not earlier and not is_default_name(name):
                person.might_be = self._absent_namesake(key)
            guest.people.append(person)
        guest.ready = bool(seated)
        lobby.guests.append(guest)
        self.update()
        return guest

    def _take_from_away(self, key: VisitorKey) -> Visitor | None:
        lobby = self._lobby
        person = next((p for p in (*lobby.away_from_seats, *lobby.away) if p.key == key), None)
        if person:
            lobby.away.remove(person)
        return person

    def _taken(self) -> list[str]:
        lobby = self._lobby
        names = [seat.name for seat in lobby.seats()]
        names += [person.name for person in (*lobby.people_here, *lobby.away_from_seats)]
        names += map(bot_name, LEVELS)  # or else a guest would add to a bot's record
        return names + (self.match.names if self.match else [])

    def _absent_namesake(self, key: VisitorKey) -> Visitor | None:
        return next((p for p in self._lobby.away_from_seats if p.key.name == key.name), None)

    def answer(self, guest: LobbyGuest, is_the_same: bool) -> Visitor | None:
        """Apply a newcomer's answer to whether they are the absent player who has the same name.

        If they are, return that player.
        """
        newcomer = guest.in_doubt
        if not newcomer or not newcomer.might_be:
            return None
        earlier, newcomer.might_be = newcomer.might_be, None
        if is_the_same:
            self._lobby.away.remove(earlier)
            earlier.key = newcomer.key
            guest.people[guest.people.index(newcomer)] = earlier
        self.update()
        return earlier if is_the_same else None

    def depart(self, guest: LobbyGuest) -> None:
        lobby = self._lobby
        lobby.guests.remove(guest)
        away = [person for person in guest.people if not person.might_be] + lobby.away
        forgotten = [person for person in away if person.seat is None][MOST_REMEMBERED:]
        lobby.away = [person for person in away if person not in forgotten]
        self.update()

    def update(self) -> None:
        self._drop_settled_doubts()
        match = self.match
        if not match or match.over:
            return
        if match.scoring.is_endless:
            self._drop_in_and_out(match)
            self._drop_settled_doubts()
        elif match.arena.tick == 0:
            self._give_seats_back(match)

    def _drop_settled_doubts(self) -> None:
        for person in self._lobby.people_here:
            if person.might_be not in self._lobby.away_from_seats:
                person.might_be = None

    def _give_seats_back(self, match: Match) -> None:
        """Give seats back to guests who returned after a bot replaced them or play went on."""
        for person in self._lobby.people_here:
            if person.seat is not None:
                seat = match.seats[person.seat]
                if seat.is_bot or not seat.present:
                    match.reseat(person.seat, name=person.name, spec=REMOTE, present=True)

    def _drop_in_and_out(self, match: Match) -> None:
        lobby = self._lobby
        waiting = [
            p for p in lobby.people_here if p.seat is None and not (p.might_be or p.is_benched)
        ]
        held = {person.seat for person in lobby.people_here}
        remote = [index for index, seat in enumerate(match.seats) if seat.spec == REMOTE]
        unused = [seat for seat in remote if not match.names[seat]]
        # Once every seat has been used, whoever has been away longest gives up theirs.
        given_up = [person.seat for person in reversed(lobby.away) if person.seat is not None]
        for seat, newcomer in zip(unused + given_up, waiting, strict=False):
            for person in lobby.away:
                if person.seat == seat:
                    person.seat = None
            newcomer.seat = seat
            held.add(seat)
            match.hand_over(seat, newcomer.name)
        for seat in remote:
            match.change_seat(seat, present=seat in held)

    def seats_of(self, guest: LobbyGuest) -> list[int | None]:
        """For each of its people, their seat, or None for one who is watching."""
        if not self.match:
            in_lobby = {seat.name: index for index, seat in enumerate(self._lobby.seats())}
            return [in_lobby.get(name) for name in guest.names]
        seats = self.match.seats
        steered = [i for i, seat in enumerate(seats) if seat.spec == REMOTE and seat.present]
        return [person.seat if person.seat in steered else None for person in guest.people]
