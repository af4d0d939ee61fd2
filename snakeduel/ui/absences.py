"""The guests who have left a hosted match, and what the host can do about their seats."""

from dataclasses import replace

from snakeduel.formats.specs import bot_name
from snakeduel.match.config import REMOTE
from snakeduel.match.runner import MatchRunner
from snakeduel.text import unique_name
from snakeduel.ui.lobby import LobbyState, Person


class Absences:
    """Of one match. Without a lobby, nobody is ever missing."""

    def __init__(self, runner: MatchRunner, lobby: LobbyState | None) -> None:
        self._runner, self._lobby = runner, lobby

    @property
    def missing(self) -> dict[int, Person]:
        """By seat, those whose snakes would still play."""
        if not self._lobby or self._runner.over:
            return {}
        away = {person.seat: person for person in self._lobby.away_from_seats}
        return {
            index: away[index]
            for index, seat in enumerate(self._runner.seats)
            if index in away and seat.spec == REMOTE and seat.present
        }

    @property
    def news(self) -> str:
        """Who has come or gone, for a screen that stands still."""
        if not self._lobby:
            return ""
        latest = self._lobby.news
        untold = [person.name for person in self.missing.values() if person not in latest.people]
        left = f"{' and '.join(untold)} left" if untold else ""
        return " · ".join(filter(None, (left, latest.text)))

    def seat_bots(self) -> None:
        """In the place of those who are missing, with their wins, until they come back."""
        assert self._lobby, "only guests go missing"
        runner, level = self._runner, self._lobby.level
        away = [person.name for person in self._lobby.away_from_seats]
        for index in self.missing:
            name = unique_name(bot_name(level), runner.names + away)
            runner.reseat(index, replace(runner.seats[index], name=name, spec=level))

    def go_on_without(self) -> None:
        for index in self.missing:
            self._runner.reseat(index, replace(self._runner.seats[index], present=False))
