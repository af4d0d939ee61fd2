"""A step, as a list of stages. Each is a function of the state and the tick in progress.

The order is part of the rules, and so is the order in which stages free cells and draw random
numbers: replays depend on both. A stage keeps no state of its own, so that a round can be copied.
"""

from functools import partial

from snakeduel.arena.grid import GameMap
from snakeduel.arena.items import has_held_pickups, pickups_in_play
from snakeduel.arena.items.bonus import BONUS_COUNTS, tend_bonus
from snakeduel.arena.items.food import restock
from snakeduel.arena.items.life import LIFE_COUNTS
from snakeduel.arena.rules import Rules
from snakeduel.arena.stages.closing import CLOSING_COUNTS, close_behind, close_walls
from snakeduel.arena.stages.collide import collide
from snakeduel.arena.stages.cut import make_cuts
from snakeduel.arena.stages.dash import dash
from snakeduel.arena.stages.doors import move_doors
from snakeduel.arena.stages.feed import feed
from snakeduel.arena.stages.judge import judge
from snakeduel.arena.stages.lives import bury, remove_absent
from snakeduel.arena.stages.move import move, settle
from snakeduel.arena.stages.pickups import (
    PICKUP_COUNTS,
    apply_taken_pickups,
    place_pickup,
    use_held_pickups,
)
from snakeduel.arena.stages.respawn import respawn
from snakeduel.arena.state import Stage

COUNTS = (
    *BONUS_COUNTS,
    *CLOSING_COUNTS,
    *LIFE_COUNTS,
    *PICKUP_COUNTS,
)  # the keys of `State.counts`


def stages_for(rules: Rules, game_map: GameMap) -> tuple[Stage, ...]:
    pickups = pickups_in_play(rules)
    after_moving: list[Stage] = [close_behind] if rules.closing_after else []
    after_moving += [kind.after_moving for kind in pickups if kind.after_moving]

    stages: list[Stage] = [remove_absent]
    cutting: list[Stage] = []
    if has_held_pickups(rules):
        stages.append(use_held_pickups)
        cutting.append(make_cuts)
    if rules.dash:
        stages.append(partial(dash, after_moving + cutting))
    stages += move, *after_moving
    stages += [kind.before_collisions for kind in pickups if kind.before_collisions]
    stages += *cutting, collide, feed, bury, settle
    if rules.closing_after:
        stages.append(close_walls)
    if game_map.doors:
        stages.append(move_doors)
    if pickups:
        stages += apply_taken_pickups, *(kind.upkeep for kind in pickups if kind.upkeep)
    if rules.pickup_after:
        stages.append(place_pickup)
    stages.append(respawn)  # any snake may have a spare life
    if rules.bonus_every:
        stages.append(tend_bonus)
    if rules.food or rules.food_chance:
        stages.append(restock)
    return (*stages, judge)
