"""The spare life."""

from snakeduel.arena.items.kind import ItemKind
from snakeduel.arena.snake import Snake
from snakeduel.arena.state import State, Tick

LIFE_COUNTS = ("lives_taken",)


def _give_life(state: State, tick: Tick, taker: Snake) -> None:
    taker.spare_lives += 1
    state.counts["lives_taken"] += 1


def _nobody_has_one(state: State) -> bool:
    """Return whether no snake has a spare life. Only then may one appear, so none can stock up."""
    return not any(snake.spare_lives for snake in state.snakes)


def lives_are_a_handicap(state: State) -> bool:
    """Return whether the spare lives in play are those that the snakes started with.

    No life is offered until those have all been spent, so the two kinds never mix.
    """
    return not state.counts["lives_taken"]


LIFE = ItemKind("life", "+", effect=_give_life, is_offered=_nobody_has_one)
