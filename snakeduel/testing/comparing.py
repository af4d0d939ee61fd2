"""Checking someone's own rules against ours."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from textwrap import fill
from typing import TYPE_CHECKING, Any, Literal

from snakeduel.arena.rules import MODES, Rules
from snakeduel.testing.cases import cases as make_cases
from snakeduel.testing.differences import Difference, differences
from snakeduel.testing.drawing import Bodies, pasteable, shown, side_by_side
from snakeduel.testing.engine import Answer, Engine, Step
from snakeduel.testing.frames import Frame
from snakeduel.testing.judging import broken_laws
from snakeduel.testing.limits import Limits, rules_named
from snakeduel.testing.runs import Run
from snakeduel.testing.shrinking import smallest
from snakeduel.testing.situations import SITUATIONS, PlayedTick
from snakeduel.text import counted, listed

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

MOST_SENTENCES = 4  # under one cause
MOST_TRIED_ON_THE_LAWS = 60


@dataclass(frozen=True)
class Tried:
    """What a comparison covered. `compare` returns one when it finds no difference.

    `cases` is the number of cases that the engine answered, and `skipped` is the number that it
    skipped or that were ignored. `situations` gives, for the name of each situation, the number of
    answered cases in which it arose.

    >>> from snakeduel.testing import compare
    >>> def step(arena, moves):  # our own engine stands in for yours
    ...     arena.step(moves)
    ...     return [snake.body if snake.alive else None for snake in arena.snakes]
    >>> tried = compare(step, cases=30, ignore=["swap"])
    Tried ...
    >>> tried.cases + tried.skipped
    30

    A situation that never arose is still listed, with a count of 0:

    >>> tried.situations["swap"]
    0
    """

    cases: int
    skipped: int
    situations: dict[str, int] = field(repr=False)  # the cases tried in which each one arose

    def __str__(self) -> str:
        lines = [f"Tried {counted(self.cases, 'case')}, and skipped {self.skipped}."]
        if seen := [f"{name}={count}" for name, count in self.situations.items() if count]:
            lines.append(f"Situations: {', '.join(seen)}.")
        if never := [name for name, count in self.situations.items() if not count]:
            lines.append(f"Never tried: {', '.join(never)}.")
            lines.append("The mode and the limits decide which situations can arise.")
        wrapped = (fill(line, 80, subsequent_indent="  ", break_on_hyphens=False) for line in lines)
        return "\n".join(wrapped)


def compare(
    step: Step,
    rules: Rules | str | SearchStrategy[Rules] | None = MODES["duel"],
    *,
    cases: int = 1000,
    ignore: Collection[str] = (),
    check: Literal["bodies", "survival"] = "bodies",
    **limits: Any,
) -> Tried:
    """Check that your engine gives the same results as ours, on generated cases of one tick.

    `step(arena, moves)` plays one tick in your engine, and returns each snake's new body, or None
    if it died. If every result agrees with ours under `rules`, this prints what was covered, and
    returns that as a `Tried`. The cases are the same on every run.

    >>> from snakeduel.testing import compare
    >>> def step(arena, moves):  # our own engine stands in for yours
    ...     arena.step(moves)
    ...     return [snake.body if snake.alive else None for snake in arena.snakes]
    >>> tried = compare(step, "feast", cases=30)
    Tried 30 cases, and skipped 0.
    ...

    Otherwise it raises AssertionError, with a small picture of each way in which the two differ:

    >>> def nobody_dies(arena, moves):
    ...     return [True for snake in arena.snakes]
    >>> compare(nobody_dies, cases=5, check="survival", plain=True)
    Traceback (most recent call last):
    AssertionError: the rules differ in ...

    `cases` is the number of cases, and `ignore` names situations to skip, such as "swap". With
    `check="survival"`, only who lives is compared. Any other argument is a limit, such as
    `plain=True`, which keeps something out of the cases. docs/testing.md lists the situations and
    the limits.
    """
    __tracebackhide__ = True
    ignored = {ignore} if isinstance(ignore, str) else set(ignore)
    if unknown := sorted(ignored - SITUATIONS.keys()):
        raise ValueError(f"there is no situation {unknown[0]!r}: use {', '.join(SITUATIONS)}")
    if "reversing" in ignored:
        limits["reversing"] = False
    engine = Engine(step, Limits.of(**limits), check, ignored)
    answers = engine.answers(make_cases(_rules_to_try(rules), engine.limits, cases), cases)
    counts = Counter(name for case, _ in answers for name in case.situations)
    tried = Tried(len(answers), cases - len(answers), {name: counts[name] for name in SITUATIONS})
    if differing := [answer for answer in answers if any(_differences(engine, *answer))]:
        raise AssertionError(f"{_report(engine, differing, tried)}\n\n{tried}")
    print(tried)
    return tried


def _rules_to_try(rules: Rules | str | SearchStrategy[Rules] | None) -> list[Rules | None]:
    if isinstance(rules, str):
        return [rules_named(rules)]
    if rules is None or isinstance(rules, Rules):
        return [rules]
    from snakeduel.testing.strategies import examples_of

    return [*examples_of(rules)]


def _differences(engine: Engine, case: PlayedTick, theirs: Bodies | None) -> list[Difference]:
    return list(differences(case, theirs, not engine.tells_bodies)) if theirs else []


def _simplest(engine: Engine, kind: Difference, answer: Answer) -> tuple[Difference, Answer]:
    def if_it_differs(case: PlayedTick) -> Bodies | None:
        nonlocal kind
        theirs = engine.try_on(case)
        alike = [other for other in _differences(engine, case, theirs) if other.explains(kind)]
        kind = alike[0] if alike else kind
        return theirs if alike else None

    answer = smallest(*answer, engine.limits, if_it_differs)
    return kind, answer


def _by_cause(engine: Engine, differing: list[Answer]) -> dict[str, dict[Difference, Answer]]:
    first: dict[Difference, Answer] = {}
    for answer in differing:
        for kind in _differences(engine, *answer):
            first.setdefault(kind, answer)
    kinds: dict[Difference, Answer] = {}
    for kind in sorted(first, key=lambda each: len(each.situations)):
        if not any(known.explains(kind) for known in kinds):
            simplest, answer = _simplest(engine, kind, first[kind])
            kinds.setdefault(simplest, answer)
    causes: dict[str, dict[Difference, Answer]] = {}
    for kind, answer in kinds.items():
        causes.setdefault(kind.cause, {})[kind] = answer
    return causes


def _report(engine: Engine, differing: list[Answer], tried: Tried) -> str:
    causes = _by_cause(engine, differing)
    examples = [answer for kinds in causes.values() for answer in kinds.values()]
    judged = examples + differing[:MOST_TRIED_ON_THE_LAWS]
    laws = broken_laws([Run(engine, case, [Frame(bodies)]) for case, bodies in judged])
    count = "one way" if len(causes) == 1 else f"{len(causes)} ways"
    summary = f"the rules differ in {count}, in {len(differing)} of {tried.cases} cases."
    if laws:
        summary += (
            f" Yours breaks {counted(len(laws), 'law')}, which no rules allow: {listed([*laws])}."
        )
    titles = [f"{number}. {cause.capitalize()}" for number, cause in enumerate(causes, 1)]
    sections = []
    for title, kinds in zip(titles, causes.values(), strict=True):
        sentences = [*dict.fromkeys(f"In yours, {kind}." for kind in kinds)][:MOST_SENTENCES]
        case, theirs = next(iter(kinds.values()))
        picture = side_by_side(shown(case, {"ours": case.bodies, "yours": theirs}))
        sections.append("\n\n".join(["\n".join([title, *sentences]), picture, pasteable(case)]))
    return "\n\n".join(["\n".join([summary, *titles]), *laws.values(), *sections])
