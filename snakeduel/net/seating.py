"""Which guest has which seat. Names are unique in a lobby, so a seat is found by its name."""

from dataclasses import replace

from snakeduel.match.config import REMOTE
from snakeduel.match.runner import MatchRunner
from snakeduel.text import is_default_name, unique_name
from snakeduel.ui.lobby import LobbyGuest, LobbyState

MOST_REMEMBERED = 16


class Seating:
    """Matches guests to the seats of the hosted match as they come and go."""

    def __init__(self, lobby: LobbyState) -> None:
        self._lobby = lobby
        self._departed: list[LobbyGuest] = []
        self.runner: MatchRunner | None = None

    def arrive(self, asked: list[str], address: str) -> LobbyGuest:
        """Whoever comes back under the names that they left with gets their seats back."""
        guest = LobbyGuest(asked, [], address)
        earlier = [gone for gone in self._departed if _alike(gone, guest) and self._seated(gone)]
        if earlier:
            before = earlier[0]
            self._departed.remove(before)
            guest.names, guest.ready = before.names, before.ready
        else:
            taken = [seat.name for seat in self._lobby.seats()]
            taken += [name for other in self._lobby.guests for name in other.names]
            taken += self.runner.names if self.runner else []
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
        seats = self.runner.seats if self.runner else []
        remote = {seat.name: index for index, seat in enumerate(seats) if seat.spec == REMOTE}
        return [remote.get(name) for name in guest.names]

    def update(self) -> None:
        """In an endless mode, players drop in and out while it runs."""
        runner = self.runner
        if not runner or not runner.rules.endless or runner.arena.outcome:
            return
        here = [name for guest in self._lobby.guests for name in guest.names]
        waiting = [name for name in here if name not in runner.names]
        remote = [index for index, seat in enumerate(runner.seats) if seat.spec == REMOTE]
        vacant = [seat for seat in remote if runner.names[seat] not in here]
        # Once every seat has been used, whoever has been away longest gives up theirs.
        vacant.sort(key=lambda seat: (bool(runner.names[seat]), runner.arena.snakes[seat].since))
        for seat, name in zip(vacant, waiting, strict=False):
            runner.hand_over(seat, name)
        for seat in remote:
            if runner.seats[seat].present != (present := runner.names[seat] in here):
                runner.set_present(seat, present)


def _alike(one: LobbyGuest, other: LobbyGuest) -> bool:
    """A name that nobody chose says who someone is only together with their address."""
    chosen = not is_default_name(one.asked[0])
    return one.asked == other.asked and (chosen or one.address == other.address)
