"""Finding which laws an engine's runs break, and drawing a small case of each."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from snakeduel.arena.grid import Cell
from snakeduel.testing.drawing import drawn, pasteable, shown, side_by_side, strip
from snakeduel.testing.engine import Engine
from snakeduel.testing.games import Game
from snakeduel.testing.laws import LAWS, Law, Twin
from snakeduel.testing.runs import Run
from snakeduel.testing.shrinking import smallest
from snakeduel.testing.situations import PlayedTick

# A run's twins each cost another answer from the engine, so only this many runs get twins.
MOST_TICKS_WITH_TWINS = 200
MOST_GAMES_WITH_TWINS = 120
MOST_SHRUNK = 3  # breaches of one law, of which the smallest is shown
TRIES_FOR_CHANCE = 6  # while shrinking, since food falls at random
MOST_CELLS_PASTED = 150


class Breach(NamedTuple):
    """What went wrong on which tick, counted from 1, and the one or two runs that show it."""

    told: str
    tick: int
    runs: list[Run]


def broken_laws(runs: Sequence[Run]) -> dict[str, str]:
    """Return a report for each law that is broken, by its name."""
    faults = [_faults(run) for run in runs]
    ticks = [run for run in runs if not isinstance(run.case, Game)]
    games = [run for run in runs if isinstance(run.case, Game)]
    with_twins = ticks[:MOST_TICKS_WITH_TWINS] + games[:MOST_GAMES_WITH_TWINS]
    reports: dict[str, str] = {}
    for name, law in LAWS.items():
        breaches: Iterator[Breach] = (found[name] for found in faults if name in found)
        if "repeat" not in reports:  # if chance decides fates, twins differ for no other reason
            breaches = chain(breaches, (b for run in with_twins for b in _unlike_twins(law, run)))
        if first := next(breaches, None):
            is_cheap = not (
                first.runs[0].engine.limits.size or isinstance(first.runs[0].case, Game)
            )
            others = islice(breaches, MOST_SHRUNK - 1 if is_cheap else 0)
            shrunk = [_smallest(name, breach) for breach in (first, *others)]
            reports[name] = _report(name, min(shrunk, key=lambda each: size_of(each.runs[0].case)))
    return reports


def size_of(case: PlayedTick) -> tuple[int, int]:
    return len(case.moves), case.before.map.width * case.before.map.height


def _faults(run: Run) -> dict[str, Breach]:
    """Return the laws that are broken on the run's first faulty tick, each with its breach.

    Later ticks are not judged, since they start from a position that is already wrong.
    """
    for tick, moment in enumerate(run.moments, 1):
        told = {name: law.fault(moment) for name, law in LAWS.items() if law.fault}
        if any(told.values()):
            return {name: Breach(words, tick, [run]) for name, words in told.items() if words}
    return {}


def _tried(engine: Engine, case: PlayedTick) -> Run | None:
    """Run the case, or return None if the engine skips it or fails, as it may on an edited case."""
    with suppress(Exception):
        return Run(engine, case)
    return None


def _unlike_twins(law: Law, run: Run) -> Iterator[Breach]:
    for twin in law.twins(run) if law.twins else ():
        if (other := _tried(run.engine, twin.case)) and (breach := _difference(run, other, twin)):
            yield breach
            return


def _difference(run: Run, other: Run, twin: Twin) -> Breach | None:
    """Return a breach if a snake lives in one of two twin runs and dies in the other.

    The comparison stops as soon as random food or two quick keys could explain a difference.
    """
    for tick, (moment, theirs) in enumerate(zip(run.moments, other.moments, strict=False)):
        if any(move.had_quick_keys for move in moment.moves):
            return None
        pairs = [
            (moment.after[p], body) for p, body in zip(twin.players, theirs.after, strict=True)
        ]
        for number, (first, second) in enumerate(pairs, 1):
            if bool(first) != bool(second):
                now, before = ("dies", "lived") if first else ("lives", "died")
                told = f"In the second run, {twin.change}. "
                told += f"Snake {number} there {now}, although it {before} in the first."
                return Breach(told, tick + 1, [run, other])
        has_grown_alike = all(len(first or ()) == len(second or ()) for first, second in pairs)
        if not has_grown_alike or any(each.may_meet_chance_after(tick) for each in (run, other)):
            return None
    return None


def _smallest(name: str, breach: Breach) -> Breach:
    engine = breach.runs[0].engine

    def breach_in(case: PlayedTick) -> Breach | None:
        for _ in range(TRIES_FOR_CHANCE if name == "food" else 1):
            if not (run := _tried(engine, case)):
                return None
            if len(breach.runs) == 2:
                return next(_unlike_twins(LAWS[name], run), None)
            if found := _faults(run).get(name):
                return found
        return None

    return smallest(breach.runs[0].case, breach, engine.limits, breach_in)[1]


def _report(name: str, breach: Breach) -> str:
    case = breach.runs[0].case
    if isinstance(case, Game):
        told = f"On tick {breach.tick}: {breach.told}"
        pictures = [side_by_side(_film(run, breach.tick, name == "food")) for run in breach.runs]
    else:
        told = breach.told
        results = (shown(run.case, {"yours": run.frames[0].bodies}) for run in breach.runs)
        pictures = [side_by_side(*results)]
    heading = f"The law `{name}` is broken.\nIt says that {LAWS[name].words}.\n{told}"
    code = [pasteable(case)] if size_of(case)[1] <= MOST_CELLS_PASTED else []
    return "\n\n".join([heading, *pictures, *code])


def _film(run: Run, ticks: int, is_of_food: bool) -> list[str]:
    """Draw a game's start and its first ticks, with the keys under each."""
    arena = run.case.before
    start = run.case.bodies_before
    frames = run.frames[:ticks]
    columns = [("Start", drawn(arena, start, arena.food))]
    for tick, (frame, keys) in enumerate(zip(frames, run.case.keys, strict=False), 1):
        rows = drawn(arena, frame.bodies, frame.food or ())
        for number, (pressed, body) in enumerate(zip(keys, frame.bodies, strict=True), 1):
            words = ", ".join(key.word for key in pressed) or "no key"
            rows.append(f"{number}: {words}{'' if body else ', dies'}")
        columns.append((f"Tick {tick}", rows))
    boards = [start, *(frame.bodies for frame in frames)]
    cells = [cell for bodies in boards for body in bodies for cell in body or ()]
    return strip(arena, columns, _around_new_food(run, ticks) if is_of_food else cells)


def _around_new_food(run: Run, tick: int) -> list[Cell]:
    game_map = run.case.before.map
    x, y = run.moments[tick - 1].new_food[0]
    x = max(0, min(x, game_map.width - 1))
    y = max(0, min(y, game_map.height - 1))
    return [(x - 3, y - 2), (x + 3, y + 2)]
