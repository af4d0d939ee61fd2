"""Staged ticks that bring the hard collisions, each with a detail that engines get wrong."""

from typing import NamedTuple

from snakeduel.arena.rules import Rules
from snakeduel.testing.limits import Limits
from snakeduel.testing.situations import PlayedTick
from snakeduel.testing.staging import Choose, Plot, staged_tick

TAKES = 30  # a scene that the rules or limits forbid costs this many positions


class Scene(NamedTuple):
    """A plot, and the situations that it is meant to put one snake in."""

    plot: Plot
    situations: set[str]


# Each is as likely as the next, so a situation that seldom arises by chance is listed more often.
SCENES = (
    Scene(Plot.SWAP, {"swap", "unequal-lengths"}),
    Scene(Plot.SWAP, {"swap", "unequal-lengths", "wrap-collision"}),
    Scene(Plot.SWAP, {"swap", "unequal-lengths", "portal-collision"}),
    Scene(Plot.SWAP, {"swap", "fallen-head"}),
    Scene(Plot.MEETING, {"head-on", "equal-lengths", "death-on-food"}),
    Scene(Plot.MEETING, {"head-on", "equal-lengths", "last-meal"}),
    Scene(Plot.MEETING, {"head-on", "wrap-collision"}),
    Scene(Plot.CROWD, {"three-heads", "last-meal"}),
    Scene(Plot.CROWD, {"three-heads", "fallen-head"}),
    Scene(Plot.CROWD, {"three-heads", "death-on-food"}),
    Scene(Plot.CROWD, {"three-heads", "wrap-collision"}),
    Scene(Plot.UNEVEN_CROWD, {"three-heads-and-a-survivor", "last-meal"}),
    Scene(Plot.UNEVEN_CROWD, {"three-heads-and-a-survivor", "fallen-head"}),
    Scene(Plot.UNEVEN_CROWD, {"three-heads-and-a-survivor", "portal-collision"}),
    Scene(Plot.CHASE, {"following-a-tail"}),
    Scene(Plot.CHASE, {"stacked-tail"}),
    Scene(Plot.CHASE, {"stacked-tail", "wrap-collision"}),
    Scene(Plot.BLOCKED_CHASE, {"growing-tail"}),
    Scene(Plot.BLOCKED_CHASE, {"growing-tail", "fallen-body"}),
    Scene(Plot.RAM, {"long-body", "fallen-body"}),
    Scene(Plot.RAM, {"own-body"}),
)


def best_take(
    choose: Choose, rules: Rules | None, limits: Limits, scene: Scene, to_last: bool = False
) -> PlayedTick:
    """Stage a scene until one snake is in all its situations, or else return the best attempt."""

    def missing(take: PlayedTick) -> int:
        return min(len(scene.situations - met) for met in take.situations_of.values())

    takes = []
    for _ in range(TAKES):
        take = staged_tick(choose, rules, limits, scene.plot, to_last)
        if not missing(take):
            return take
        takes.append(take)
    return min(takes, key=lambda take: (missing(take), not take.has_collision))
