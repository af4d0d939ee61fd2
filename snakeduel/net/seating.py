"""Which guest has which seat. Names are unique in a party, so a seat is found by its name."""

from dataclasses import replace
from functools import partial

from snakeduel.arena.match import REMOTE, Match
from snakeduel.ui.lobby import LobbyGuest, LobbyState
from snakeduel.ui.match_setup import is_default_name, unique_name
from snakeduel.ui.session import Session

MOST_REMEMBERED = 16


class Seating:
    def __init__(self, session: Session, lobby: LobbyState) -> None:
        self._session, self._lobby = session, lobby
        self._departed: list[LobbyGuest] = []

    @property
    def _match(self) -> Match | None:
        playing = self._session.playing
        return playing.match if playing and playing.networked else None

    def arrive(self, asked: list[str], address: str) -> LobbyGuest:
        """Whoever comes back under the names that they left with gets their seats back."""
        guest = LobbyGuest(asked, [], address)
        if before := next(
            (v for v in self._departed if _alike(v, guest) and self._seated(v)), None
        ):
            self._departed.remove(before)
            guest.names, guest.ready = before.names, before.ready
        else:
            taken = [seat.name for seat in self._lobby.seats(self._session.settings.names)]
            taken += [name for other in self._lobby.guests for name in other.names]
            taken += [seat.name for seat in self._match.seats] if self._match else []
            for name in asked:
                guest.names.append(unique_name(name, taken + guest.names))
        self._lobby.guests.append(guest)
        self.update()
        return guest

    def depart(self, guest: LobbyGuest) -> None:
        later = self._lobby.guests[self._lobby.guests.index(guest) + 1 :]
        self._lobby.guests.remove(guest)
        for twin in later:  # it came back before its old connection was known to be dead
            has_own_seat = self._seated(twin) and is_default_name(twin.asked[0])
            if twin.address == guest.address and _alike(twin, guest) and not has_own_seat:
                twin.names, guest = guest.names, replace(guest, names=twin.names)
                break
        still_seated = [other for other in (*self._departed, guest) if self._seated(other)]
        self._departed = still_seated[-MOST_REMEMBERED:]
        self.update()

    def _seated(self, guest: LobbyGuest) -> bool:
        return any(seat is not None for seat in self.seats_of(guest))

    def seats_of(self, guest: LobbyGuest) -> list[int | None]:
        """For each of its people, a seat, or None for one who is watching."""
        seats = self._match.seats if self._match else []
        remote = {seat.name: index for index, seat in enumerate(seats) if seat.spec == REMOTE}
        return [remote.get(name) for name in guest.names]

    def update(self) -> None:
        """In an endless mode, players drop in and out while it runs."""
        match = self._match
        if not match or not match.rules.endless or match.arena.outcome:
            return
        here = [name for guest in self._lobby.guests for name in guest.names]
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


def _alike(one: LobbyGuest, other: LobbyGuest) -> bool:
    """A name that nobody chose says who someone is only together with their address."""
    chosen = not is_default_name(one.asked[0])
    return one.asked == other.asked and (chosen or one.address == other.address)
