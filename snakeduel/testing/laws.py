"""What must hold for any sane engine, whatever rules it has chosen."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice, permutations
from typing import NamedTuple

from snakeduel.arena.snake import Snake, path_of
from snakeduel.testing.drawing import Bodies, pasteable, shared_cells, shown, side_by_side
from snakeduel.testing.engine import Answer, Engine
from snakeduel.testing.rearranging import mirrored, reordered, turned
from snakeduel.testing.shrinking import smallest, without_snake
from snakeduel.testing.situations import PlayedTick

# With these, where a snake lands or whether it lives is not plain from the picture.
UNCERTAIN = {"dash", "cut", "pickup", "starving", "last-meal", "reversing", "door"}
REPEATS = 3
MOST_SHRUNK = 4  # breaches of one law, of which the smallest is shown

Breaches = Iterator[list[Answer]]  # each has the one or two runs that show it
Check = Callable[[Engine, PlayedTick, Bodies], Breaches]


def _fates(bodies: Bodies) -> list[bool]:
    return [body is not None for body in bodies]


def _unless_alike(engine: Engine, first: Answer, other: PlayedTick, fates: list[bool]) -> Breaches:
    if (bodies := engine.try_on(other)) is not None and _fates(bodies) != fates:
        yield [first, (other, bodies)]


def _repeat(engine: Engine, case: PlayedTick, bodies: Bodies) -> Breaches:
    for _ in range(REPEATS if any(map(case.heads_met_by, case.before.snakes)) else 0):
        yield from _unless_alike(engine, (case, bodies), case, _fates(bodies))


def _order(engine: Engine, case: PlayedTick, bodies: Bodies) -> Breaches:
    count = len(bodies)
    shifts = [[(n + by) % count for n in range(count)] for by in range(1, count)]
    orders = [*shifts, range(count)[::-1]] if count > 3 else list(permutations(range(count)))[1:]
    for order in orders:
        other = PlayedTick(*reordered(case.before, case.moves, order))
        yield from _unless_alike(engine, (case, bodies), other, _fates([bodies[n] for n in order]))


def _overlap(_: Engine, case: PlayedTick, bodies: Bodies) -> Breaches:
    if shared_cells(bodies):
        yield [(case, bodies)]


def _passing(_: Engine, case: PlayedTick, bodies: Bodies) -> Breaches:
    moves = [
        (s.body[0], body[0]) for s, body in zip(case.before.snakes, bodies, strict=True) if body
    ]
    if any(one == other[::-1] for one, other in combinations(moves, 2)):
        yield [(case, bodies)]


def _symmetry(engine: Engine, case: PlayedTick, bodies: Bodies) -> Breaches:
    size = engine.limits.size
    quarters = 2 if size and size[0] != size[1] else 1
    for image in turned(case.before, case.moves, quarters), mirrored(case.before, case.moves):
        yield from _unless_alike(engine, (case, bodies), PlayedTick(*image), _fates(bodies))


def _touches_nothing(case: PlayedTick, snake: Snake) -> bool:
    landing, own = case.landings[snake], {case.landings[snake], *snake.body}
    is_met = any(cell in own for other, cell in case.landings.items() if other is not snake)
    return case.before.is_floor(landing) and landing not in case.before.occupants and not is_met


def _bystander(engine: Engine, case: PlayedTick, bodies: Bodies) -> Breaches:
    snakes, fates = case.before.snakes, _fates(bodies)
    for snake in () if case.situations & UNCERTAIN or case.before.drops else snakes:
        if not _touches_nothing(case, snake):
            continue
        if not fates[snake.index]:
            yield [(case, bodies)]
        elif len(snakes) > (engine.limits.players or 2):
            rest = fates[: snake.index] + fates[snake.index + 1 :]
            yield from _unless_alike(engine, (case, bodies), without_snake(case, snake.index), rest)


def _moving(_: Engine, case: PlayedTick, bodies: Bodies) -> Breaches:
    for snake, body in (
        () if case.situations & UNCERTAIN else zip(case.before.snakes, bodies, strict=True)
    ):
        whole = path_of([landing := case.landings[snake], *snake.body])
        if body and (path_of(body) not in (whole, whole[:-1]) or not case.before.is_floor(landing)):
            yield [(case, bodies)]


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
        breaches = (
            breach for answer in answers for breach in islice(law.check(engine, *answer), 1)
        )
        if shrunk := [_smallest(engine, law, breach) for breach in islice(breaches, MOST_SHRUNK)]:
            runs = min(shrunk, key=lambda breach: size_of(breach[0][0]))
            pictures = side_by_side(*(shown(case, {"yours": bodies}) for case, bodies in runs))
            heading = f"The law `{name}` is broken. It says that {law.words}."
            reports[name] = f"{heading}\n\n{pictures}\n\n{pasteable(runs[0][0])}"
    return reports


def size_of(case: PlayedTick) -> tuple[int, int]:
    return len(case.moves), case.before.map.width * case.before.map.height


def _smallest(engine: Engine, law: Law, breach: list[Answer]) -> list[Answer]:
    found = [breach]

    def is_broken(case: PlayedTick) -> bool:
        bodies = engine.try_on(case)
        simpler = [] if bodies is None else list(islice(law.check(engine, case, bodies), 1))
        found.extend(simpler)
        return bool(simpler)

    smallest(breach[0][0], engine.limits, is_broken)
    return found[-1]
