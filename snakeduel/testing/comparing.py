"""Checking someone's own rules against ours."""

from __future__ import annotations

import sys
import warnings
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from textwrap import fill, indent
from typing import TYPE_CHECKING, Any, Literal

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import Direction
from snakeduel.arena.rules import MODES, Rules
from snakeduel.arena.snake import Body
from snakeduel.testing.cases import cases as make_cases
from snakeduel.testing.differences import Bodies, Difference, differences, pasteable, shown
from snakeduel.testing.limits import Limits, rules_named
from snakeduel.testing.shrinking import simpler_cases
from snakeduel.testing.situations import SITUATIONS, PlayedTick
from snakeduel.text import counted, excerpt

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Step = Callable[[Arena, list[Direction]], Iterable[Body | None]]
CHECKS = ("bodies", "survival")
LEAST_SHARE_TRIED = 0.1


class Skipped(Exception):
    """The engine cannot play this case."""


@dataclass(frozen=True)
class Tried:
    """What a comparison covered."""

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
    walls: bool = True,
    portals: bool = True,
    wrap: bool = True,
    players: int | None = None,
    min_length: int = 1,
    doors: bool = False,
    ignore: Collection[str] = (),
    check: Literal["bodies", "survival"] = "bodies",
) -> Tried:
    """Raise AssertionError, with each kind of difference drawn, if `step` differs from our step.

    `step(arena, moves)` returns each snake's new body, or None if it died. It gets a copy.
    If they agree, print and return what was covered. docs/testing.md describes the other arguments.
    """
    __tracebackhide__ = True
    limits = Limits(walls, portals, wrap, players, min_length, doors)
    ignored = {ignore} if isinstance(ignore, str) else set(ignore)
    if unknown := sorted(ignored - SITUATIONS.keys()):
        raise ValueError(f"there is no situation {unknown[0]!r}: use {', '.join(SITUATIONS)}")
    if check not in CHECKS:
        raise ValueError(f"check must be {' or '.join(CHECKS)}")
    if cases < 1:
        raise ValueError("cases must be at least 1")
    comparison = _Comparison(step, limits, ignored, only_survival=check == "survival")
    tried = comparison.run(make_cases(_rules_to_try(rules), limits, cases))
    if reports := comparison.reports():
        count = "one way" if len(reports) == 1 else f"{len(reports)} ways"
        raise AssertionError("\n\n".join([f"the rules differ in {count}:", *reports, str(tried)]))
    if tried.cases < LEAST_SHARE_TRIED * cases:
        advice = "Say what the engine can play, so that the cases are made for it."
        raise AssertionError(f"too few cases were tried to tell. {advice}\n{tried}")
    print(tried)
    return tried


def _rules_to_try(rules: Rules | str | SearchStrategy[Rules] | None) -> list[Rules | None]:
    if isinstance(rules, str):
        return [rules_named(rules)]
    if rules is None or isinstance(rules, Rules):
        return [rules]
    from snakeduel.testing.strategies import examples_of

    return [*examples_of(rules)]


def _is_a_skip(error: Exception) -> bool:
    errors = sys.modules.get("hypothesis.errors")  # it is loaded if the step calls `assume`
    return isinstance(error, (Skipped, errors.UnsatisfiedAssumption) if errors else Skipped)


class _Comparison:
    """One run of `compare`."""

    def __init__(self, step: Step, limits: Limits, ignored: set[str], only_survival: bool) -> None:
        self._step, self._limits, self._ignored = step, limits, ignored
        self._only_survival = only_survival
        self._found: dict[Difference, tuple[PlayedTick, Bodies]] = {}

    def run(self, cases: Iterable[PlayedTick]) -> Tried:
        __tracebackhide__ = True
        tried, skipped, counts = 0, 0, Counter[str]()
        for case in cases:
            try:
                theirs = self._answer(case)
            except Exception as error:
                error.add_note(f"This was the case:\n{pasteable(case)}")
                raise
            if theirs is None:
                skipped += 1
                continue
            tried += 1
            counts.update(case.situations)
            for difference in differences(case, theirs, self._only_survival):
                self._found.setdefault(difference, (case, theirs))
        return Tried(tried, skipped, {name: counts[name] for name in SITUATIONS})

    def _answer(self, case: PlayedTick) -> Bodies | None:
        """Return the engine's bodies, or None if the case is set aside."""
        if case.situations & self._ignored:
            return None
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Using `(assume|reject)` outside")
                answer = self._step(case.before.copy(), list(case.moves))
                bodies = list(answer) if isinstance(answer, Iterable) else answer
        except Exception as error:
            if _is_a_skip(error):
                return None
            raise
        return _checked(bodies, len(case.moves))

    def reports(self) -> list[str]:
        """Return one report for each kind of difference, with its smallest case."""
        kinds: dict[Difference, str] = {}
        for difference in sorted(self._found, key=lambda found: len(found.situations)):
            if not any(kind.explains(difference) for kind in kinds):
                kind, case, theirs = self._simplest(difference, *self._found[difference])
                kinds = {other: text for other, text in kinds.items() if not kind.explains(other)}
                kinds[kind] = f"{indent(shown(case, theirs), '    ')}\n\n{pasteable(case)}"
        by_sentence = {str(kind): text for kind, text in reversed(kinds.items())}
        numbered = enumerate(reversed(by_sentence.items()), 1)
        return [f"{number}. In yours, {kind}.\n\n{text}" for number, (kind, text) in numbered]

    def _simplest(
        self, kind: Difference, case: PlayedTick, theirs: Bodies
    ) -> tuple[Difference, PlayedTick, Bodies]:
        """Take away whatever the difference does not need."""
        while simpler := next(self._simpler(kind, case), None):
            kind, case, theirs = simpler
        return kind, case, theirs

    def _simpler(
        self, kind: Difference, case: PlayedTick
    ) -> Iterator[tuple[Difference, PlayedTick, Bodies]]:
        for simpler in simpler_cases(case, self._limits):
            try:
                theirs = self._answer(simpler)
            except Exception:  # an engine need not cope with a board as small as this
                continue
            if theirs is not None:
                found = differences(simpler, theirs, self._only_survival)
                yield from ((other, simpler, theirs) for other in found if other.explains(kind))


def _checked(answer: Any, snakes: int) -> Bodies:
    try:
        bodies = [
            None if body is None else [(_whole(x), _whole(y)) for x, y in body] for body in answer
        ]
    except (TypeError, ValueError, OverflowError):
        shape = "a list of [x, y] cells or None for each snake"
        raise AssertionError(f"yours gave {excerpt(str(answer))}, not {shape}") from None
    if len(bodies) != snakes:
        raise AssertionError(f"yours gave {len(bodies)} bodies for {snakes} snakes")
    return bodies


def _whole(number: Any) -> int:
    """Accept any kind of number, such as NumPy's or a JSON 2.0, but not a fraction or text."""
    if int(number) != number:
        raise ValueError
    return int(number)
