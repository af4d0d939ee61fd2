"""A step, as a list of stages. Each is a function of the arena and the tick in progress.

The order is part of the rules, and so is the order in which stages free cells and draw random
numbers: replays depend on both. A stage keeps no state of its own, so that an arena can be copied.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from snakeduel.arena.rules import Rules
from snakeduel.arena.stages.bonus import BONUS, tend_bonus
from snakeduel.arena.stages.bury import bury, remove_absent
from snakeduel.arena.stages.closing import close_behind, close_walls
from snakeduel.arena.stages.collide import collide
from snakeduel.arena.stages.dash import dash
from snakeduel.arena.stages.feed import feed
from snakeduel.arena.stages.food import FOOD, restock
from snakeduel.arena.stages.judge import judge
from snakeduel.arena.stages.move import move, settle
from snakeduel.arena.stages.pickups import PICKUPS, place_pickup, use_pickups
from snakeduel.arena.stages.respawn import respawn
from snakeduel.arena.stages.stones import crumble_stones, lay_stones
from snakeduel.arena.tick import Tick

if TYPE_CHECKING:
    from snakeduel.arena.arena import Arena

Stage = Callable[["Arena", Tick], None]
ITEM_KINDS = (FOOD, BONUS, *PICKUPS)


def stages_for(rules: Rules) -> tuple[Stage, ...]:
    stages: list[Stage] = [remove_absent]
    if rules.dash:
        stages.append(dash)
    stages.append(move)
    if rules.closing_after:
        stages.append(close_behind)
    if rules.pickup_after:
        stages.append(lay_stones)
    stages += collide, feed, bury, settle
    if rules.closing_after:
        stages.append(close_walls)
    if rules.pickup_after:
        stages += use_pickups, crumble_stones, place_pickup
    stages.append(respawn)  # any snake may have a spare life
    if rules.bonus_every:
        stages.append(tend_bonus)
    if rules.food or rules.food_chance:
        stages.append(restock)
    return (*stages, judge)
