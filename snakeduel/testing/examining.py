"""Checking any engine against the laws, and then against its own choices."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any, Literal, NamedTuple

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import Direction
from snakeduel.arena.position import position
from snakeduel.arena.rules import Rules
from snakeduel.testing.cases import cases as make_cases
from snakeduel.testing.choices import Choices
from snakeduel.testing.engine import Engine, Play, Step, first_bodies
from snakeduel.testing.games import broken_in_games, with_keys
from snakeduel.testing.laws import broken_laws
from snakeduel.testing.limits import LEAST_ROOMY_SIDE, Limits
from snakeduel.testing.probing import Prober
from snakeduel.testing.situations import PlayedTick
from snakeduel.testing.staging import Choose, random_choices
from snakeduel.text import counted, listed

RULES = Rules(food=1, health=9, grow_every=3)
ORDINARY = {"stacked": False, "reversing": False, "hunger": False, "growth": False, "roomy": True}
LEAST_LENGTH = 3
LEAST_CASES, MOST_CASES = 100, 500
MOST_CELLS = 200_000  # in all the cases of a run, so that a large board takes no longer
STAGED_SIDE = 8
MEALS = 150
EDGES = {(0,): "wrap from side to side", (1,): "wrap from top to bottom", (0, 1): "wrap"}


class Findings(NamedTuple):
    """`choices` is empty if a law is broken, since they could not then be trusted."""

    broken: list[str]
    choices: dict[str, str]
    contradicted: list[str]
    mode: str | None
    cases: int
    not_tried: list[str]
    report: str

    @property
    def is_sound(self) -> bool:
        return not (self.broken or self.contradicted)


def _fitted(case: PlayedTick, engine: Engine, choose: Choose) -> Arena:
    """Return a small position in a corner of the engine's board, with the food that it can have."""
    small, limits, lines = case.before.map, engine.limits, str(case.before).splitlines()
    least = max(small.width, LEAST_ROOMY_SIDE), max(small.height, LEAST_ROOMY_SIDE)
    width, height = limits.size or least
    pad, blank = choose((str.ljust, str.rjust)), ["." * width] * (height - small.height)
    rows = [pad(row, width, ".") for row in lines[: small.height]]
    marks = list("\n".join(choose((rows + blank, blank + rows))))
    food = [place for place, mark in enumerate(marks) if mark == "*"]
    while limits.food is not None and len(food) > limits.food:
        marks[food.pop(choose(range(len(food))))] = "."
    for _ in range((limits.food or 0) - len(food)):
        marks[choose([place for place, mark in enumerate(marks) if mark == "."] or [0])] = "*"
    wraps = len(engine.wrapping_axes) == 2 or (limits.size and limits.wrap and choose((0, 1)))
    facts = lines[small.height :] + (["edges: wrap"] if wraps else [])
    return position("\n".join(["".join(marks), *facts]), case.before.rules)


def _cases(engine: Engine, rules: Rules, count: int, choose: Choose) -> Iterator[PlayedTick]:
    limits, side = engine.limits, max(STAGED_SIDE, engine.limits.min_length)
    size = limits.size and (min(limits.size[0], side), min(limits.size[1], side))
    small = replace(limits, size=size, wrap=limits.wrap and not size, food=None, roomy=False)
    for case in make_cases([rules], small, count):
        try:
            arena = _fitted(case, engine, choose)
        except ValueError:  # a snake lay across an edge that has moved
            continue
        can_move = all(limits.allow_move(arena, s, case.moves[s.index]) for s in arena.snakes)
        if can_move and limits.allow(arena, len(case.moves)):
            yield PlayedTick(arena, case.moves)


def _habits(engine: Engine) -> Iterator[tuple[str, str, str]]:
    """Yield the name, the value and the words of each choice that the probing has found."""
    if edges := EDGES.get(tuple(engine.wrapping_axes)):
        yield "edges", edges, f"Its edges {edges}."
    if engine.reverse_key:
        yield "reverse-key", engine.reverse_key, f"A reverse key is {engine.reverse_key}."
    if engine.ends_at_first_death:
        yield "first-death", "ends the game", "The first death ends the game."


def _questions(engine: Engine, prober: Prober) -> Iterator[str]:
    if engine.passes_through_itself:
        yield "A snake passes through its own body, and lives. Is that meant?"
    if not prober.grows:
        when = "in the next three ticks" if engine.play else "on that tick"
        yield f"A snake that eats does not grow {when}. Is that meant?"


def examine(
    step: Step,
    cases: int | None = None,
    check: str = "bodies",
    play: Play | None = None,
    **given: Any,
) -> Findings:
    __tracebackhide__ = True
    if given.get("plain"):
        given = dict.fromkeys(("walls", "portals", "wrap"), False) | given
    shortest = min(LEAST_LENGTH, given.get("max_length") or LEAST_LENGTH)
    limits: dict[str, Any] = {**ORDINARY, "min_length": shortest, **given}
    engine = Engine(step, Limits.of(**limits), check)
    rules = engine.limits.applied_to(RULES if engine.limits.hunger else replace(RULES, health=0))
    engine.play, prober, choose = play, Prober(engine, rules, given), random_choices(Random(0))
    prober.probe()
    width, height = engine.limits.size or (1, 1)
    count = cases or max(LEAST_CASES, min(MOST_CASES, MOST_CELLS // (width * height)))
    made = list(_cases(engine, rules, count, choose))
    answers = engine.answers(made, len(made) or count)
    reports, tried = broken_laws(engine, answers), counted(len(answers), "case")
    if engine.play:
        games = [*prober.quick_keys()]
        games += [with_keys(case, choose, bool(engine.reverse_key)) for case in made]
        games += prober.meals(choose, min(MEALS, 2 * count))
        reports |= broken_in_games(engine, games, [*reports], compared=count // 5)
        tried += f" and {counted(len(games), 'game')}"
    not_tried = prober.not_tried
    if engine.limits.min_length > 1 and "min_length" not in given:
        not_tried.append(
            f"snakes under {engine.limits.min_length} cells: pass --min-length 1 for them"
        )
    findings = Findings([*reports], {}, [], None, len(answers), not_tried, "")
    if reports:
        summary = (
            f"The engine breaks {counted(len(reports), 'law')} in {tried}: {listed([*reports])}."
        )
        parts = [summary, *reports.values()]
    else:
        findings, parts = _with_choices(findings, engine, Choices(engine, answers), tried)
    ending = ["\n- ".join(["Not tried:", *not_tried])] if not_tried else []
    return findings._replace(report="\n\n".join([*_questions(engine, prober), *parts, *ending]))


def _with_choices(
    findings: Findings, engine: Engine, choices: Choices, tried: str
) -> tuple[Findings, list[str]]:
    habits, mode = list(_habits(engine)), choices.mode()
    sentences = [*choices.sentences(), *(words for _, _, words in habits)]
    sentences += [f"The same snakes die as in our mode `{mode}`."] if mode else []
    summary = f"Every law holds in {tried}, and these choices explain them all:"
    if choices.contradicted:
        summary = (
            f"Every law holds in {tried}, but the engine goes against its own choices. Mostly:"
        )
    values = choices.values | {name: value for name, value, _ in habits}
    parts = [summary, "\n".join(f"- {s}" for s in sentences), *choices.contradictions()]
    return findings._replace(choices=values, contradicted=choices.contradicted, mode=mode), parts


def _choices_if_sound(findings: Findings) -> dict[str, str]:
    __tracebackhide__ = True
    if not findings.is_sound:
        raise AssertionError(findings.report)
    print(findings.report)
    return findings.choices


def check_laws(
    step: Step,
    *,
    cases: int | None = None,
    check: Literal["bodies", "survival"] = "bodies",
    **limits: Any,
) -> dict[str, str]:
    """Return the choices that `step` has made, or raise AssertionError if it has a real bug.

    `step(arena, moves)` returns each snake's new body, or None if it died.
    """
    __tracebackhide__ = True
    return _choices_if_sound(examine(step, cases, check, **limits))


def check_games(play: Play, *, cases: int | None = None, **limits: Any) -> dict[str, str]:
    """Like `check_laws`, for an engine that takes keys and plays several ticks.

    `play(arena, keys)` returns or yields {"bodies": ..., "food": ...} after each tick.
    """
    __tracebackhide__ = True

    def step(arena: Arena, moves: list[Direction]) -> Any:
        return first_bodies(play(arena, [[[move] for move in moves]]), len(moves))

    return _choices_if_sound(examine(step, cases, play=play, **limits))
