"""Winner stays on: the queue and the win counts that last from one match to the next."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from snakeduel.match.match import Match
from snakeduel.match.seat import HUMAN, Seat
from snakeduel.text import folded


class Rotation:
    """Who waits for a seat, and who has won how often."""

    def __init__(self) -> None:
        self.waiting: list[Seat] = []
        self._played: Counter[str] = Counter()
        self._won: Counter[str] = Counter()

    def queue(self, people: Iterable[Seat], seats: Iterable[Seat]) -> None:
        """Make the queue out of `people`, leaving out anyone who has one of the seats."""
        seated = {folded(seat.name) for seat in seats}
        self.waiting = [person for person in people if folded(person.name) not in seated]

    def rename(self, old: str, new: str) -> None:
        for counts in (self._played, self._won):
            count = counts.pop(old, 0)
            counts[new] += count

    def _leaving(self, match: Match) -> list[int]:
        """Return the losers' seats, worst first, at most one for each person who is waiting."""
        is_drawn = not match.winners and not match.scoring.is_solitary
        if not match.over or is_drawn:
            return []
        stay = () if match.scoring.is_solitary else match.winners
        people = [n for n, seat in enumerate(match.seats) if seat.spec == HUMAN and n not in stay]
        people.sort(key=lambda n: (match.seats[n].wins, match.arena.snakes[n].points, match.lot(n)))
        return people[: len(self.waiting)]

    def changes(self, match: Match) -> list[tuple[str, int]]:
        """Who is up next, and in which seat."""
        return list(zip((seat.name for seat in self.waiting), self._leaving(match), strict=False))

    def next_seats(self, match: Match) -> tuple[Seat, ...]:
        seats = [replace(seat, wins=0) for seat in match.seats]
        for newcomer, place in zip(self.waiting, self._leaving(match), strict=False):
            seats[place] = replace(newcomer, team=seats[place].team)
        return tuple(seats)

    def move_on(self, match: Match) -> None:
        """Count a match, and send its losers to the back of the queue with their handicaps."""
        leaving = [replace(match.seats[place], wins=0) for place in self._leaving(match)]
        self.waiting = self.waiting[len(leaving) :] + leaving
        self._won, self._played = self._counts(match)

    def _counts(self, match: Match) -> tuple[Counter[str], Counter[str]]:
        winners = [match.names[seat] for seat in match.winners]
        players = match.names if match.over else []
        return self._won + Counter(winners), self._played + Counter(players)

    def table(self, match: Match) -> list[tuple[str, int, int]]:
        """Each name with its matches won and played, this one included. The best come first."""
        won, played = self._counts(match)
        names = [*match.names, *(seat.name for seat in self.waiting)]
        names.sort(key=lambda name: (-won[name], not played[name], played[name]))
        return [(name, won[name], played[name]) for name in names]
