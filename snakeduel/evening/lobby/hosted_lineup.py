"""Changing who plays, in a hosted lobby."""

from collections.abc import Mapping, Sequence
from typing import Any

from snakeduel.evening.evening import Evening
from snakeduel.evening.lineup import Lineup
from snakeduel.evening.lobby.state import LobbyState
from snakeduel.match.seat import HUMAN, Seat


class HostedLineup(Lineup):
    """The seats in a lobby. They move as guests come and go, so teams are kept by name."""

    _least_seats = 0

    def __init__(self, evening: Evening, lobby: LobbyState) -> None:
        super().__init__(evening)
        self._lobby = lobby

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(self._lobby.chosen_seats(self._settings))

    def set_team(self, index: int, team: int | None) -> None:
        self._lobby.teams[self.seats[index].name] = team

    def choose(self, index: int, choices: Mapping[str, Any]) -> None:
        super().choose(index, choices)
        for name in choices:
            self._lobby.flagged.get(index, {}).pop(name, None)

    def give(self, index: int, spec: str, name: str = "") -> None:
        super().give(index, spec, name)
        self._lobby.own_names = self._settings.names

    def _store(self, seats: Sequence[Seat]) -> None:
        self._lobby.people = sum(seat.spec == HUMAN for seat in seats)
        self._lobby.bots = [seat.spec for seat in seats if seat.is_bot]
