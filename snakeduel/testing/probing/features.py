"""A feature is something that the cases may have, and that an engine may lack.

Each function raises CannotPlay if the engine lacks its feature, and the cases then leave it out.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from snakeduel.arena.grid import Portal
from snakeduel.testing.probing.rig import CannotPlay, Rig
from snakeduel.testing.probing.scripts import coil

LONG_SNAKE = 16


class Feature(NamedTuple):
    """A feature's name in the report, its test, and the limits that leave it out of the cases."""

    words: str
    probe: Callable[[Rig], None]
    without: Callable[[Rig], dict[str, Any]]


def _long_snakes(rig: Rig) -> None:
    width, height = rig.size
    if width * (height - rig.players - 1) > LONG_SNAKE + width:
        rig.expect_as_ours(coil(rig, LONG_SNAKE, 0))


def _any_food(rig: Rig) -> None:
    ahead = rig.length + 1, 1
    elsewhere = [[], [(1, 0)], [(rig.length + 2, 2)]]
    first, *others = (
        rig.course(rig.game([rig.line()], ["R"], [ahead, *more]))[0] for more in elsewhere
    )
    if len(first or ()) <= rig.length:
        raise CannotPlay("no growth at once shows what it eats")
    if any(other != first for other in others):
        raise CannotPlay("it eats only one")
    rig.expect_as_ours(rig.but(food=0).game([rig.line()], ["R"]))


def _walls(rig: Rig) -> None:
    ahead = rig.placed((rig.length + 1, 1))
    if rig.course(rig.game([rig.line()], ["R"], walls=frozenset([ahead])))[0]:
        raise CannotPlay("it plays as if there were none")


def _portals(rig: Rig) -> None:
    if not rig.engine.tells_bodies:
        raise CannotPlay("who lives does not show where a snake comes out")
    portal = Portal("A", rig.placed((rig.length + 1, 1)), rig.placed((1, 2)))
    rig.expect_as_ours(rig.game([rig.line()], ["R"], portals=(portal,)))


def _wrapping_edges(rig: Rig) -> None:
    if rig.engine.whole_board:
        raise CannotPlay("they are out of sight")
    for axis, side in enumerate(rig.size):
        turned = rig.along(axis)
        rig.expect_as_ours(turned.game([turned.line(side - 1)], ["R"], wrap=True))


def _stacked_tails(rig: Rig) -> None:
    if rig.engine.habits.get("meal") != "stacks the tail":
        raise CannotPlay("it was not seen to stack one")


FEATURES = (
    Feature("long snakes", _long_snakes, lambda rig: {"max_length": rig.length + 2}),
    Feature("more or less food than one", _any_food, lambda rig: {"food": 1}),
    Feature("walls", _walls, lambda rig: {"walls": False}),
    Feature("portals", _portals, lambda rig: {"portals": False}),
    Feature("wrapping edges", _wrapping_edges, lambda rig: {"wrap": False}),
    Feature("stacked tails", _stacked_tails, lambda rig: {"stacked": False}),
)
