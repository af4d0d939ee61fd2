"""The guests who have left a match, and what is done with their seats."""

from snakeduel.evening.lobby.state import LobbyState, Visitor
from snakeduel.formats.specs import bot_name
from snakeduel.match.match import Match
from snakeduel.match.seat import REMOTE, leaders_of
from snakeduel.text import listed, unique_name

STAND_IN = "normal"  # the bot that plays for a guest who has left, if the lobby has no bots


class Absences:
    """Tracks the guests who have left one match. Without a lobby, nobody is ever missing."""

    def __init__(self, match: Match, lobby: LobbyState | None) -> None:
        self._match = match
        self._lobby = lobby

    @property
    def missing(self) -> dict[int, Visitor]:
        """The guests who have left but whose snakes would still play, by seat."""
        if not self._lobby or self._match.over:
            return {}
        away = {person.seat: person for person in self._lobby.away_from_seats}
        return {
            index: away[index]
            for index, seat in enumerate(self._match.seats)
            if index in away and seat.spec == REMOTE and seat.present
        }

    @property
    def news(self) -> str:
        """A line saying who has joined, left or is watching, for pause and result screens."""
        if not self._lobby:
            return ""
        latest = self._lobby.news
        untold = [person.name for person in self.missing.values() if person not in latest.people]
        left = f"{' and '.join(untold)} left" if untold else ""
        return " · ".join(filter(None, (left, latest.text, self.watchers)))

    @property
    def watchers(self) -> str:
        people = self._lobby.people_here if self._lobby else ()
        names = [person.shown_name for person in people if person.seat is None]
        return f"Watching: {listed(names)}" if names else ""

    @property
    def unseen(self) -> str:
        """A sentence about anyone who could not see the round that is about to start, or ""."""
        if not self._lobby or self._match.arena.tick:
            return ""
        return self._lobby.who_cannot_see(self._match.arena.map, self._match.names)

    @property
    def leave_a_contest(self) -> bool:
        """Whether a contest is left without the missing guests, which takes at least two sides."""
        seats = self._match.seats
        missing = self.missing
        here = (index for index, seat in enumerate(seats) if seat.present and index not in missing)
        return len({leaders_of(seats)[index] for index in here}) >= 2

    def seat_bots(self) -> None:
        """Put a bot in each missing guest's seat, with their wins, until they come back."""
        assert self._lobby, "only guests go missing"
        match = self._match
        level = next(iter(self._lobby.bots), STAND_IN)
        away = [person.name for person in self._lobby.away_from_seats]
        for index in self.missing:
            name = unique_name(bot_name(level), match.names + away)
            match.reseat(index, name=name, spec=level)

    def go_on_without(self) -> None:
        for index in self.missing:
            self._match.reseat(index, present=False)
