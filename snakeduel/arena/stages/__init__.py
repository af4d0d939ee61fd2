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
from snakeduel.arena.stages.collide import collide
from snakeduel.arena.stages.feed import feed
from snakeduel.arena.stages.food import FOOD, restock
from snakeduel.arena.stages.judge import judge
from snakeduel.arena.stages.move import move, settle
from snakeduel.arena.stages.respawn import respawn
from snakeduel.arena.tick import Tick

if TYPE_CHECKING:
    from snakeduel.arena.arena import Arena

Stage = Callable[["Arena", Tick], None]
ITEM_KINDS = (FOOD, BONUS)


def stages_for(rules: Rules) -> tuple[Stage, ...]:
    stages: list[Stage] = [remove_absent, move, collide, feed, bury, settle]
    if rules.respawn_ticks:
        stages.append(respawn)
    if rules.bonus_every:
        stages.append(tend_bonus)
    if rules.food or rules.food_chance:
        stages.append(restock)
    return (*stages, judge)
