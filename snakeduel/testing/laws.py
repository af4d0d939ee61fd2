"""What must hold for any sane engine, whatever rules it has chosen."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import Cell
from snakeduel.arena.snake import Snake, path_of
from snakeduel.testing.drawing import Bodies, pasteable, shared_cells, shown, side_by_side
from snakeduel.testing.engine import Answer, Engine
from snakeduel.testing.rearranging import mirrored, reordered, turned
from snakeduel.testing.shrinking import smallest, without_snake
from snakeduel.testing.situations import PlayedTick

# With these, where a snake lands or whether it lives is not plain from the picture.
UNCERTAIN = {"dash", "cut", "pickup", "starving", "last-meal", "reversing", "door"}
THROUGH_ITS_NECK = "went back through its neck, and lives"
REPEATS = 3
MOST_CELLS_PASTED = 150
MOST_RUN_AGAIN = 200
MOST_SHRUNK = 3  # breaches of one law, of which the smallest is shown

Breach = tuple[str, list[Answer]]  # what went wrong, and the one or two runs that show it
Breaches = Iterator[Breach]
Check = Callable[[Engine, PlayedTick, Bodies], Breaches]


def _fates(bodies: Bodies) -> list[bool]:
    return [body is not None for body in bodies]


def _unless_alike(
    engine: Engine, first: Answer, other: PlayedTick, fates: list[bool], change: str
) -> Breaches:
    if (bodies := engine.try_on(other)) is not None and _fates(bodies) != fates:
        snake = next(n for n, fate in enumerate(_fates(bodies)) if fate != fates[n])
        now, before = ("dies", "lived") if fates[snake] else ("lives", "died")
        told = (
            f"On the right, {change}. Snake {snake + 1} there {now}, although it {before} before."
        )
        yield told, [first, (other, bodies)]


def _repeat(engine: Engine, case: PlayedTick, bodies: Bodies) -> Breaches:
    for _ in range(REPEATS if any(map(case.heads_met_by, case.before.snakes)) else 0):
        yield from _unless_alike(engine, (case, bodies), case, _fates(bodies), "nothing differs")


def _order(engine: Engine, case: PlayedTick, bodies: Bodies) -> Breaches:
    count = len(bodies)
    shifts = [[(n + by) % count for n in range(count)] for by in range(1, count)]
    for order in [*shifts, range(count)[::-1]] if count > 2 else shifts:
        other = PlayedTick(*reordered(case.before, case.moves, order))
        fates = _fates([bodies[n] for n in order])
        yield from _unless_alike(engine, (case, bodies), other, fates, "only the numbers differ")


def overlap_in(bodies: Bodies) -> str:
    return next((f"Two living snakes are both on {x}, {y}." for x, y in shared_cells(bodies)), "")


def passing_in(before: Bodies, after: Bodies) -> str:
    pairs = enumerate(zip(before, after, strict=True), 1)
    moves = [(n, old[0], new[0]) for n, (old, new) in pairs if old and new]
    for (one, start, end), (other, *theirs) in combinations(moves, 2):
        if theirs == [end, start]:
            return f"Snakes {one} and {other} went through each other, and both live."
    return ""


def bad_move(arena: Arena, old: list[Cell], new: list[Cell], landings: Collection[Cell]) -> str:
    """Return what is wrong with how a living snake has moved, if anything is."""
    (x, y), whole = new[0], path_of([new[0], *old])
    if new[0] not in landings:
        return f"has its head on {x}, {y}, which is not where its move leads"
    if not arena.is_floor(new[0]):
        place = "a wall" if arena.map.contains(new[0]) else "off the board"
        return f"lives on {x}, {y}, which is {place}"
    if path_of(new) not in (whole, whole[:-1]):
        return "has a body that did not follow its head"
    return ""


def _overlap(_: Engine, case: PlayedTick, bodies: Bodies) -> Breaches:
    if told := overlap_in(bodies):
        yield told, [(case, bodies)]


def _passing(_: Engine, case: PlayedTick, bodies: Bodies) -> Breaches:
    if told := passing_in(case.bodies_before, bodies):
        yield told, [(case, bodies)]


def _symmetry(engine: Engine, case: PlayedTick, bodies: Bodies) -> Breaches:
    size = engine.limits.size
    quarters = 2 if size and size[0] != size[1] else 1
    for image in turned(case.before, case.moves, quarters), mirrored(case.before, case.moves):
        other, change = PlayedTick(*image), "the board is turned or mirrored"
        yield from _unless_alike(engine, (case, bodies), other, _fates(bodies), change)


def touches_nothing(case: PlayedTick, snake: Snake) -> bool:
    landing, own = case.landings[snake], {case.landings[snake], *snake.body}
    is_met = any(cell in own for other, cell in case.landings.items() if other is not snake)
    return case.before.is_floor(landing) and landing not in case.before.occupants and not is_met


def _bystander(engine: Engine, case: PlayedTick, bodies: Bodies) -> Breaches:
    snakes, fates = case.before.snakes, _fates(bodies)
    clear = [snake for snake in snakes if touches_nothing(case, snake)]
    is_over_for_all = engine.ends_at_first_death and clear != snakes
    for snake in () if case.situations & UNCERTAIN or case.before.drops else clear:
        if not fates[snake.index] and not is_over_for_all:
            yield f"Snake {snake.index + 1} dies on an empty cell.", [(case, bodies)]
        elif len(snakes) > (engine.limits.players or 2):
            rest = fates[: snake.index] + fates[snake.index + 1 :]
            other = without_snake(case, snake.index)
            yield from _unless_alike(engine, (case, bodies), other, rest, "a bystander is gone")


def _moving(engine: Engine, case: PlayedTick, bodies: Bodies) -> Breaches:
    for snake, body in zip(case.before.snakes, bodies, strict=True):
        old, wrong = list(snake.body), ""
        if not body or (body == old and None in bodies):  # the game may stop at the first death
            continue
        if not case.situations & UNCERTAIN:
            wrong = bad_move(case.before, old, body, [case.landings[snake]])
        elif goes_through_its_neck(engine, old, body):
            wrong = THROUGH_ITS_NECK
        if wrong:
            yield f"Snake {snake.index + 1} {wrong}.", [(case, bodies)]


def goes_through_its_neck(engine: Engine, old: list[Cell], new: list[Cell]) -> bool:
    is_back = len(path_of(old)) > 2 and new[:3] == [old[1], old[0], old[1]]
    return is_back and engine.tells_bodies and not engine.passes_through_itself


class Law(NamedTuple):
    """`words` say what holds."""

    words: str
    check: Check
    compares_runs: bool = False


LAWS = {
    "repeat": Law("the same case always gives the same fates", _repeat),
    "order": Law("listing the snakes in another order changes nobody's fate", _order, True),
    "overlap": Law("no two living snakes share a cell", _overlap),
    "passing": Law("two living snakes never swap heads", _passing),
    "symmetry": Law("turning or mirroring the board changes nobody's fate", _symmetry, True),
    "bystander": Law(
        "a snake that touches nothing lives, and changes nobody's fate", _bystander, True
    ),
    "moving": Law("a living snake moves one cell onto floor, and its body follows", _moving),
}


def broken_laws(engine: Engine, answers: Sequence[Answer]) -> dict[str, str]:
    """Return a report for each law that is broken, by its name."""
    reports: dict[str, str] = {}
    for name, law in LAWS.items():
        if law.compares_runs and "repeat" in reports:  # chance would break it too
            continue
        # Each such law asks again several times, so it takes only the first of the cases.
        tried = answers[:MOST_RUN_AGAIN] if law.compares_runs or name == "repeat" else answers
        breaches = (breach for answer in tried for breach in islice(law.check(engine, *answer), 1))
        found = islice(breaches, 1 if engine.limits.size else MOST_SHRUNK)
        if shrunk := [_smallest(engine, law, breach) for breach in found]:
            told, runs = min(shrunk, key=lambda breach: size_of(breach[1][0][0]))
            pictures = side_by_side(*(shown(case, {"yours": bodies}) for case, bodies in runs))
            reports[name] = law_report(name, law.words, told, pictures, runs[0][0])
    return reports


def law_report(name: str, words: str, told: str, pictures: str, case: PlayedTick) -> str:
    code = [pasteable(case)] if size_of(case)[1] <= MOST_CELLS_PASTED else []
    return "\n\n".join(
        [f"The law `{name}` is broken.\nIt says that {words}.\n{told}", pictures, *code]
    )


def size_of(case: PlayedTick) -> tuple[int, int]:
    return len(case.moves), case.before.map.width * case.before.map.height


def _smallest(engine: Engine, law: Law, breach: Breach) -> Breach:
    def breach_in(case: PlayedTick) -> Breach | None:
        bodies = engine.try_on(case)
        return next(law.check(engine, case, bodies), None) if bodies else None

    return smallest(breach[1][0][0], breach, engine.limits, breach_in)[1]
