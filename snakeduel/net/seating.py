"""Which guest has which seat. Names are unique in a party, so a seat is found by its name."""

from snakeduel.arena.match import REMOTE, Match
from snakeduel.ui.match_setup import unique_name
from snakeduel.ui.party import Party, Visitor
from snakeduel.ui.session import Session

MOST_REMEMBERED = 16


class Seating:
    def __init__(self, session: Session, party: Party) -> None:
        self._session, self._party = session, party
        self._departed: list[Visitor] = []

    @property
    def _match(self) -> Match | None:
        playing = self._session.playing
        return playing.match if playing and playing.networked else None

    def arrive(self, asked: list[str]) -> Visitor:
        """Whoever comes back under the names that they left with gets their seats back."""
        visitor = next((v for v in self._departed if v.asked == asked and self._seated(v)), None)
        if visitor:
            self._departed.remove(visitor)
        else:
            visitor = Visitor(asked, [])
            taken = [seat.name for seat in self._party.seats(self._session.settings.names)]
            taken += [name for other in self._party.visitors for name in other.names]
            taken += [seat.name for seat in self._match.seats] if self._match else []
            for name in asked:
                visitor.names.append(unique_name(name, taken + visitor.names))
        self._party.visitors.append(visitor)
        self.update()
        return visitor

    def depart(self, visitor: Visitor) -> None:
        self._party.visitors.remove(visitor)
        still_seated = [other for other in (*self._departed, visitor) if self._seated(other)]
        self._departed = still_seated[-MOST_REMEMBERED:]
        self.update()

    def _seated(self, visitor: Visitor) -> bool:
        return any(seat is not None for seat in self.seats_of(visitor))

    def seats_of(self, visitor: Visitor) -> list[int | None]:
        """For each of its people, a seat, or None for one who is watching."""
        seats = self._match.seats if self._match else []
        remote = {seat.name: index for index, seat in enumerate(seats) if seat.spec == REMOTE}
        return [remote.get(name) for name in visitor.names]

    def update(self) -> None:
        """In an endless mode, players drop in and out while it runs."""
        match = self._match
        if not match or not match.rules.endless or match.arena.outcome:
            return
        here = [name for visitor in self._party.visitors for name in visitor.names]
        seated = {seat.name for seat in match.seats}
        waiting = [name for name in here if name not in seated]
        for index, seat in enumerate(match.seats):
            if seat.spec == REMOTE:
                if not seat.name and waiting:
                    seat.name = match.recording.names[index] = waiting.pop(0)
                    self._session.look_up_levels()
                seat.present = seat.name in here
