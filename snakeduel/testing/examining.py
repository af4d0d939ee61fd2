"""Checking any engine against the laws, and then against its own choices."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from snakeduel.arena.rules import Rules
from snakeduel.testing.cases import cases as make_cases
from snakeduel.testing.choices import Choices
from snakeduel.testing.engine import Engine, Step
from snakeduel.testing.laws import broken_laws
from snakeduel.testing.limits import Limits
from snakeduel.testing.situations import PlayedTick
from snakeduel.text import counted, listed

RULES = Rules(food=1, health=9, grow_every=3)
ORDINARY = {"stacked": False, "reversing": False, "hunger": False, "growth": False}


class Findings(NamedTuple):
    """`choices` is empty if a law is broken, since they could not then be trusted."""

    broken: list[str]
    choices: dict[str, str]
    contradicted: list[str]
    mode: str | None
    cases: int
    report: str

    @property
    def is_sound(self) -> bool:
        return not (self.broken or self.contradicted)


def _always_wraps(engine: Engine, cases: Iterable[PlayedTick]) -> bool:
    """Some engines have no other kind of edge."""
    for case in cases:
        for snake, landing in case.landings.items():
            if case.situations_of[snake.index] == {"edge"}:
                size = case.before.map.width, case.before.map.height
                across = landing[0] % size[0], landing[1] % size[1]
                if body := (engine.try_on(case) or case.bodies)[snake.index]:
                    return body[0] == across
    return False


def _wrapping(cases: Iterable[PlayedTick], limits: Limits) -> Iterator[PlayedTick]:
    for case in cases:
        arena, moves = case.before.copy(), case.moves
        arena.map = arena.open_map = replace(arena.map, wrap=True)
        if all(limits.allow_move(arena, snake, moves[snake.index]) for snake in arena.snakes):
            yield PlayedTick(arena, moves)


def examine(step: Step, cases: int = 1000, check: str = "bodies", **limits: Any) -> Findings:
    __tracebackhide__ = True
    within = Limits.of(**ORDINARY | limits)
    rules = RULES if within.hunger else replace(RULES, health=0)
    engine, made = Engine(step, within, check), list(make_cases([rules], within, cases))
    if wraps := _always_wraps(engine, made[:100]):
        engine.limits = replace(within, wrap=True)
        made = list(_wrapping(made, within))
    answers = engine.answers(made, cases)
    tried = f"in {counted(len(answers), 'case')}"
    if reports := broken_laws(engine, answers):
        summary = f"the engine breaks {counted(len(reports), 'law')} {tried}: {listed([*reports])}."
        return Findings(
            [*reports], {}, [], None, len(answers), "\n\n".join([summary, *reports.values()])
        )
    choices = Choices(engine, answers)
    mode, sentences = choices.mode(), [*choices.sentences(), *["Its edges wrap."] * wraps]
    sentences += [f"The same snakes die as in our mode `{mode}`."] if mode else []
    summary = f"every law holds {tried}, and these choices explain them all:"
    if choices.contradicted:
        summary = f"every law holds {tried}, but the engine goes against its own choices. Mostly:"
    report = "\n\n".join(
        [summary, "\n".join(f"- {s}" for s in sentences), *choices.contradictions()]
    )
    values = choices.values | {"edges": "wrap"} if wraps else choices.values
    return Findings([], values, choices.contradicted, mode, len(answers), report)


def check_laws(
    step: Step, *, cases: int = 1000, check: Literal["bodies", "survival"] = "bodies", **limits: Any
) -> dict[str, str]:
    """Return the choices that `step` has made, or raise AssertionError if it has a real bug.

    `step(arena, moves)` returns each snake's new body, or None if it died.
    """
    __tracebackhide__ = True
    findings = examine(step, cases, check, **limits)
    if not findings.is_sound:
        raise AssertionError(findings.report)
    return findings.choices
