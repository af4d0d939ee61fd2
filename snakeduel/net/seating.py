"""Which guest has which seat. Names are unique in a party, so a seat is found by its name."""

from dataclasses import replace
from functools import partial

from snakeduel.arena.match import REMOTE, Match
from snakeduel.ui.match_setup import is_default_name, unique_name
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

    def arrive(self, asked: list[str], address: str) -> Visitor:
        """Whoever comes back under the names that they left with gets their seats back."""
        visitor = Visitor(asked, [], address)
        if before := next(
            (v for v in self._departed if _alike(v, visitor) and self._seated(v)), None
        ):
            self._departed.remove(before)
            visitor.names, visitor.ready = before.names, before.ready
        else:
            taken = [seat.name for seat in self._party.seats(self._session.settings.names)]
            taken += [name for other in self._party.visitors for name in other.names]
            taken += [seat.name for seat in self._match.seats] if self._match else []
            for name in asked:
                visitor.names.append(unique_name(name, taken + visitor.names))
        self._party.visitors.append(visitor)
        self.update()
        return visitor

    def depart(self, visitor: Visitor) -> None:
        later = self._party.visitors[self._party.visitors.index(visitor) + 1 :]
        self._party.visitors.remove(visitor)
        for twin in later:  # it came back before its old connection was known to be dead
            has_own_seat = self._seated(twin) and is_default_name(twin.asked[0])
            if twin.address == visitor.address and _alike(twin, visitor) and not has_own_seat:
                twin.names, visitor = visitor.names, replace(visitor, names=twin.names)
                break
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
        remote = [(index, seat) for index, seat in enumerate(match.seats) if seat.spec == REMOTE]
        snakes = match.arena.snakes
        vacant = [(i, seat) for i, seat in remote if seat.name not in here]
        vacant.sort(key=lambda pair: (bool(pair[1].name), snakes[pair[0]].since))
        for (index, seat), name in zip(vacant, waiting, strict=False):
            # Once every seat has been used, whoever has been away longest gives up theirs.
            if snakes[index].points:
                keep = partial(self._session.store.add_points, seat.name, snakes[index].points)
                self._session.chores.append(keep)
                snakes[index].points = 0
            seat.name = match.recording.names[index] = name
            self._session.look_up_levels()
        for _, seat in remote:
            seat.present = seat.name in here


def _alike(one: Visitor, other: Visitor) -> bool:
    """A name that nobody chose says who someone is only together with their address."""
    chosen = not is_default_name(one.asked[0])
    return one.asked == other.asked and (chosen or one.address == other.address)
