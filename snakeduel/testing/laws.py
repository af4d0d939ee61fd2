"""What must hold for any sane engine, whatever rules it has chosen.

To add a law, write one function here and give it a row in LAWS. It is one of two kinds:

- A `fault` looks at one moment, and says what is wrong with it, or returns "".
- A `twins` yields cases that are the same as a given one in all that matters. Each snake must
  have the same fate in them.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from snakeduel.arena.grid import DIRECTIONS, Cell
from snakeduel.arena.snake import path_of
from snakeduel.testing.drawing import shared_cells
from snakeduel.testing.games import Game
from snakeduel.testing.rearranging import mirrored, reordered, turned
from snakeduel.testing.runs import Moment, Move, Run
from snakeduel.testing.shrinking import without_snake
from snakeduel.testing.situations import PlayedTick

# How often a tick in which heads meet is repeated. An engine is most likely to toss a coin there.
REPEATS = 4


class Twin(NamedTuple):
    """A variant of a case, such as its mirror image, in which every fate must be the same."""

    case: PlayedTick
    players: Sequence[int]  # for each of its snakes, which snake of the other case that is
    change: str


class Law(NamedTuple):
    """One law: the words that state it, and a `fault`, `twins` or both to test it."""

    words: str
    fault: Callable[[Moment], str] | None = None
    twins: Callable[[Run], Iterator[Twin]] | None = None


def _same_again(run: Run) -> Iterator[Twin]:
    case = run.case
    do_heads_meet = any(map(case.heads_met_by, case.before.snakes))
    for _ in range(REPEATS if do_heads_meet else 1):
        yield Twin(case, range(len(case.moves)), "nothing differs")


def _in_other_orders(run: Run) -> Iterator[Twin]:
    case = run.case
    count = len(case.moves)
    orders = [[(n + by) % count for n in range(count)] for by in range(1, count)]
    if count > 2:
        orders.append([*range(count)][::-1])
    for order in orders:
        arena, _ = reordered(case.before, case.moves, order)
        yield Twin(case.rebuilt(arena, order), order, "only the numbers differ")


def _turned_and_mirrored(run: Run) -> Iterator[Twin]:
    case = run.case
    size = run.engine.limits.size
    are_axes_alike = (not size or size[0] == size[1]) and len(run.engine.wrapping_axes) != 1
    quarters = 1 if are_axes_alike else 2
    for arena, ways in turned(case.before, DIRECTIONS, quarters), mirrored(case.before, DIRECTIONS):
        twin = case.steered(arena, dict(zip(DIRECTIONS, ways, strict=True)))
        yield Twin(twin, range(len(case.moves)), "the board is turned or mirrored")


def _without_a_bystander(run: Run) -> Iterator[Twin]:
    players = range(len(run.case.moves))
    if isinstance(run.case, Game) or len(players) <= (run.engine.limits.players or 2):
        return
    for moment in run.moments:
        for player, move in enumerate(moment.moves):
            if _is_safe(moment, move):
                others = [other for other in players if other != player]
                yield Twin(without_snake(run.case, player), others, "a bystander is gone")


def _ignores_a_reverse_key(moment: Moment) -> bool:
    return moment.engine.habits.get("reverse-key") == "ignored"


def _landings(moment: Moment, move: Move) -> set[Cell]:
    """Return the cells that the snake may enter, given how the engine treats a reverse key."""
    path = path_of(move.old)
    is_neck_barred = _ignores_a_reverse_key(moment) and len(path) > 2
    return move.reach - {path[1]} if is_neck_barred else move.reach


def _touches_nothing(moment: Moment, move: Move) -> bool:
    landings = _landings(moment, move)
    taken = moment.left_by_the_dead.union(*(each.old for each in moment.moves))
    entered = {c for other in moment.moves if other is not move for c in other.reach}
    is_on_floor = all(map(moment.arena.is_floor, landings))
    return is_on_floor and taken.isdisjoint(landings) and entered.isdisjoint({*landings, *move.old})


def _is_safe(moment: Moment, move: Move) -> bool:
    """Whether nothing in this tick can kill the snake."""
    shares_every_death = moment.engine.habits.get("first-death") == "ends the game"
    at_stake = moment.moves if shares_every_death else [move]
    return moment.is_plain and all(_touches_nothing(moment, each) for each in at_stake)


def _is_on_its_neck(move: Move) -> bool:
    path = path_of(move.old)
    return len(path) > 2 and (move.new or [])[:3] == [path[1], path[0], path[1]]


def _has_turned_round(move: Move) -> bool:
    """Whether a reverse key has made the snake's tail its head, as it does in some games."""
    return move.had_a_reverse_key and move.old[-1] in (move.new or [])[:2]


def _overlap(moment: Moment) -> str:
    for x, y in shared_cells(moment.after):
        return f"Two living snakes are both on {x}, {y}."
    if moment.engine.habits.get("through-itself") == "fatal":
        for move in moment.moves:
            path = path_of(move.new or ())
            if len(path) > 3 and path[0] in path[3:]:  # nearer its head, it has reversed
                return f"{move.name} lives with its head on its own body."
    return ""


def _passing(moment: Moment) -> str:
    for one, other in combinations(moment.moves, 2):
        if one.new and other.new and (one.new[0], other.new[0]) == (other.old[0], one.old[0]):
            return f"{one.name} and {other.name.lower()} went through each other, and both live."
    return ""


def _needless_death(moment: Moment) -> str:
    for move in moment.moves:
        if not move.new and _is_safe(moment, move):
            is_for_the_keys = any(each.had_quick_keys for each in moment.moves)
            return "" if is_for_the_keys else f"{move.name} dies on an empty cell."
    return ""


def _bad_move(moment: Moment) -> str:
    for move in moment.moves:
        if move.new and (wrong := _what_is_wrong(moment, move, move.new)):
            return f"{move.name} {wrong}."
    return ""


def _what_is_wrong(moment: Moment, move: Move, new: list[Cell]) -> str:
    engine = moment.engine
    x, y = head = new[0]
    if _is_on_its_neck(move):
        is_for_the_keys = move.had_quick_keys and _ignores_a_reverse_key(moment)
        is_allowed = engine.habits.get("through-itself") == "safe" or not engine.tells_bodies
        return "" if is_for_the_keys or is_allowed else "went back through its neck, and lives"
    if not moment.is_plain or _has_turned_round(move):
        return ""
    if path_of(new) == path_of(move.old):
        has_a_death = any(not each.new for each in moment.moves)  # which may stop the game
        return "" if has_a_death else "lives, but has not moved"
    if head not in move.reach:
        return f"has its head on {x}, {y}, which is not where its move leads"
    if not moment.arena.is_floor(head):
        place = "a wall" if moment.arena.map.contains(head) else "off the board"
        return f"lives on {x}, {y}, which is {place}"
    whole = path_of([head, *move.old])
    return "" if path_of(new) in (whole, whole[:-1]) else "has a body that did not follow its head"


def _reversal_by_quick_keys(moment: Moment) -> str:
    for move in moment.moves if _ignores_a_reverse_key(moment) else ():
        has_reversed = _is_on_its_neck(move) if move.new else _is_safe(moment, move)
        if move.had_quick_keys and has_reversed:
            return f"{move.name} turns back on itself after two quick keys."
    return ""


def _misplaced_food(moment: Moment) -> str:
    # A head may have moved onto food that fell earlier in the same tick.
    under_a_snake = {cell for body in moment.after if body for cell in path_of(body)[1:]}
    for x, y in moment.new_food:
        if (x, y) in under_a_snake:
            return f"New food is on {x}, {y}, which is under a snake."
        if not moment.engine.is_floor(moment.arena, (x, y)):
            return f"New food is on {x}, {y}, which is not on the floor."
    return ""


LAWS = {
    "repeat": Law("the same case always gives the same fates", twins=_same_again),
    "order": Law(
        "listing the snakes in another order changes nobody's fate", twins=_in_other_orders
    ),
    "overlap": Law("no two living snakes share a cell", _overlap),
    "passing": Law("two living snakes never swap heads", _passing),
    "symmetry": Law(
        "turning or mirroring the board changes nobody's fate", twins=_turned_and_mirrored
    ),
    "bystander": Law(
        "a snake that touches nothing lives, and changes nobody's fate",
        _needless_death,
        _without_a_bystander,
    ),
    "moving": Law("a living snake moves one cell onto floor, and its body follows", _bad_move),
    "keys": Law(
        "if one reverse key is ignored, two quick keys cannot reverse a snake either",
        _reversal_by_quick_keys,
    ),
    "food": Law(
        "new food is never under a living snake, on a wall or off the board", _misplaced_food
    ),
}
