"""What earns the stars of a stage of the Gauntlet, besides meeting its goal."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from snakeduel.arena.arena import Arena
from snakeduel.arena.events import EventKind
from snakeduel.arena.recording import Recording
from snakeduel.arena.snake import Cause
from snakeduel.gauntlet.goal import PEOPLE, Goal, foods_eaten
from snakeduel.match.result import Result, StageRecord
from snakeduel.match.scoring import MatchFacts, Scoring


def _deeds_in(recording: Recording) -> Counter[str]:
    """Replay the round, and count the people's dashes, uses of pickups and kills.

    The final position is not enough, since it does not show the death of a snake that respawned.
    """
    arena = recording.start()
    deeds = Counter[str]()
    people = {snake.index for snake in arena.snakes if snake.team == PEOPLE}
    while recording.has_more(arena):
        asked_to_dash = people.intersection(recording.dashes.get(arena.tick, ()))
        for what, _, player, _ in recording.advance(arena):
            if what is EventKind.DASHED and player in asked_to_dash:
                deeds["dashes"] += 1
            elif what is EventKind.USED and player in people:
                deeds["uses"] += 1
            elif what is EventKind.DIED and player is not None and player not in people:
                death = arena.snakes[player].death
                if death and death.culprit in people:
                    deeds["taken out"] += 1
                    deeds["cut down"] += death.cause is Cause.CUT
    return deeds


def has_handicap(match: MatchFacts) -> bool:
    """Return whether any person has a handicap. A boss's spare life does not count as one."""
    return any(seat.handicap for seat in match.seats if not seat.is_bot)


class ConditionKind(NamedTuple):
    """One kind of condition for a star."""

    words: str  # with {} for the amount
    passes: Callable[[Arena, Counter[str], int], bool]
    is_for_each_person: bool = False  # a pair needs twice the amount


CONDITIONS = {
    "within": ConditionKind(
        "Finish within {} s", lambda arena, _, seconds: arena.clock_ms <= 1000 * seconds
    ),
    "eat": ConditionKind("Eat {}", lambda arena, _, foods: foods_eaten(arena) >= foods, True),
    "dash": ConditionKind("Dash {} times", lambda _, deeds, n: deeds["dashes"] >= n, True),
    "no_dash": ConditionKind("Never dash", lambda _, deeds, _n: not deeds["dashes"]),
    "use": ConditionKind("Use a pickup", lambda _, deeds, _n: deeds["uses"] > 0),
    "take_out": ConditionKind(
        "Make a rival crash into you, or cut one down", lambda _, deeds, _n: deeds["taken out"] > 0
    ),
    "cut_down": ConditionKind(
        "Cut a rival down with a pickup", lambda _, deeds, _n: deeds["cut down"] > 0
    ),
}


class Condition(NamedTuple):
    """What earns one star, besides meeting the goal."""

    kind: str
    amount: int = 0

    def __str__(self) -> str:
        return CONDITIONS[self.kind].words.format(self.amount)


@dataclass(frozen=True)
class Challenge(Scoring):
    """A stage's goal and conditions, under the name that its stars are stored by."""

    name: str
    goal: Goal
    conditions: tuple[Condition, ...]

    def losers_now(self, arena: Arena) -> list[int] | None:
        if (is_met := self.goal.verdict(arena)) is None:
            return None
        return [snake.index for snake in arena.snakes if (snake.team == PEOPLE) != is_met]

    def verdict(self, arena: Arena) -> str:
        return f"{self.name} {'won' if self.goal.verdict(arena) else 'failed'}"

    def progress(self, arena: Arena) -> str:
        return self.goal.progress(arena)

    def _with_rows(self, result: Result, match: MatchFacts) -> Result:
        one, other, *_ = *(seat.name for seat in match.seats if not seat.is_bot), ""
        stars = sum(self.stars(match))
        record = StageRecord(one, other, self.name, stars, match.arena.clock_ms)
        return result._replace(stages=[record] if stars else [])

    def stars(self, match: MatchFacts) -> list[bool]:
        """Return whether each star was earned. The first is for the goal.

        A player who has bumps turned on can earn only that first star.
        """
        arena = match.arena
        is_won = bool(self.goal.verdict(match.arena))
        if not is_won or has_handicap(match):
            return [is_won, *[False] * len(self.conditions)]
        deeds = _deeds_in(match.recording)
        return [True, *(CONDITIONS[kind].passes(arena, deeds, n) for kind, n in self.conditions)]
