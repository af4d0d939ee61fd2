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
from snakeduel.testing.drawing import pasteable
from snakeduel.testing.engine import Answer, Engine, Play, Step, first_bodies, is_a_skip
from snakeduel.testing.frames import Frame
from snakeduel.testing.games import Game, with_keys
from snakeduel.testing.judging import broken_laws
from snakeduel.testing.limits import LEAST_ROOMY_SIDE, Limits
from snakeduel.testing.probing import scripts
from snakeduel.testing.probing.habits import reverse_key_game
from snakeduel.testing.probing.rig import Rig
from snakeduel.testing.probing.survey import Survey
from snakeduel.testing.runs import Run
from snakeduel.testing.situations import PlayedTick
from snakeduel.testing.staging import Choose, random_choices
from snakeduel.text import counted, listed

RULES = Rules(food=1, health=9, grow_every=3)
ORDINARY = {"reversing": False, "hunger": False, "growth": False, "roomy": True}
LEAST_LENGTH = 3
LEAST_CASES = 100
MOST_CASES = 500
MOST_CELLS = 200_000  # in all the cases of a run, so that a large board takes no longer
STAGED_SIDE = 8
MEALS = 300
MOST_MEALS = 500  # on a large board, where food seldom falls on a snake
MISPLACED_MEALS = 5  # that should be expected, if an engine's food falls anywhere
BY_CHANCE = (
    "The same case gives different answers, so no other law that compares two runs was judged."
)


class Findings(NamedTuple):
    """The verdict on an engine: the laws that it breaks, its choices, and the report.

    `choices` is empty if a law is broken, since the choices could not then be trusted.
    """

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
    small = case.before.map
    limits = engine.limits
    lines = str(case.before).splitlines()
    least = max(small.width, LEAST_ROOMY_SIDE), max(small.height, LEAST_ROOMY_SIDE)
    width, height = limits.size or least
    pad = choose((str.ljust, str.rjust))
    blank = ["." * width] * (height - small.height)
    rows = [pad(row, width, ".") for row in lines[: small.height]]
    marks = list("\n".join(choose((rows + blank, blank + rows))))
    food = [place for place, mark in enumerate(marks) if mark == "*"]
    while limits.food is not None and len(food) > limits.food:
        marks[food.pop(choose(range(len(food))))] = "."
    for _ in range((limits.food or 0) - len(food)):
        marks[choose([place for place, mark in enumerate(marks) if mark == "."] or [0])] = "*"
    always_wraps = len(engine.wrapping_axes) == 2 and not engine.whole_board
    wraps = always_wraps or (limits.size and limits.wrap and choose((0, 1)))
    facts = lines[small.height :] + (["edges: wrap"] if wraps else [])
    return position("\n".join(["".join(marks), *facts]), case.before.rules)


def _cases(engine: Engine, rules: Rules, count: int, choose: Choose) -> Iterator[PlayedTick]:
    limits = engine.limits
    side = max(STAGED_SIDE, limits.min_length)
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


def _meal_count(rig: Rig, count: int) -> int:
    """Return how many meals it takes to catch an engine that puts new food on any cell at all.

    On a large board, that may be more than MOST_MEALS.
    """
    width, height = rig.engine.whole_board or rig.size
    needed = MISPLACED_MEALS * width * height // scripts.coil_length(rig)
    return max(needed, min(MEALS, 2 * count))


def _games(rig: Rig, ticks: list[PlayedTick], count: int, choose: Choose) -> Iterator[Game]:
    engine = rig.engine
    reverse_key = engine.habits.get("reverse-key")
    if reverse_key:
        yield reverse_key_game(rig)
    yield from scripts.across_each_edge(rig)
    if not engine.play:
        return
    may_reverse = reverse_key in ("ignored", "fatal", "obeyed")
    yield from scripts.scripted_games(rig)
    if may_reverse:
        yield from scripts.quick_keys(rig)
    yield from (with_keys(case, choose, may_reverse) for case in ticks)
    if engine.tells_food:
        yield from scripts.meals(rig, choose, min(MOST_MEALS, _meal_count(rig, count)))


def _runs_of(engine: Engine, games: Iterator[Game]) -> Iterator[Run]:
    __tracebackhide__ = True
    for game in games:
        try:
            yield Run(engine, game)
        except Exception as error:
            if not is_a_skip(error):
                error.add_note(f"This is the game:\n{pasteable(game)}")
                raise


def _left_out_by_default(rig: Rig, given: dict[str, Any], count: int) -> Iterator[str]:
    engine = rig.engine
    limits = engine.limits
    if engine.play and engine.tells_food and _meal_count(rig, count) > MOST_MEALS:
        yield "enough meals to be sure that food avoids a snake: the board is large"
    if limits.min_length > 1 and "min_length" not in given:
        yield f"snakes under {limits.min_length} cells: pass --min-length 1 for them"
    if given.keys().isdisjoint(("hunger", "growth")):
        yield "starving, and growth by the clock: pass --hunger or --growth for them"


def examine(
    step: Step,
    cases: int | None = None,
    check: str = "bodies",
    play: Play | None = None,
    **given: Any,
) -> Findings:
    """Survey an engine, judge it by the laws, and if they all hold, work out its choices."""
    __tracebackhide__ = True
    if given.get("plain"):
        given = dict.fromkeys(("walls", "portals", "wrap"), False) | given
    shortest = min(LEAST_LENGTH, given.get("max_length") or LEAST_LENGTH)
    limits: dict[str, Any] = {**ORDINARY, "min_length": shortest, **given}
    engine = Engine(step, Limits.of(**limits), check)
    rules = engine.limits.applied_to(RULES if engine.limits.hunger else replace(RULES, health=0))
    survey = Survey(engine, rules, given)
    survey.run(play)

    width, height = engine.limits.size or (1, 1)
    count = cases or max(LEAST_CASES, min(MOST_CASES, MOST_CELLS // (width * height)))
    choose = random_choices(Random(0))
    ticks = list(_cases(engine, rules, count, choose))
    answers = engine.answers(ticks, len(ticks) or count)
    games = list(_runs_of(engine, _games(survey.rig, ticks, count, choose)))
    reports = broken_laws(
        [*(Run(engine, case, [Frame(bodies)]) for case, bodies in answers), *games]
    )

    tried = counted(len(answers), "case")
    if engine.play:
        tried += f" and {counted(len(games), 'game')}"
    not_tried = [*survey.not_tried, *_left_out_by_default(survey.rig, given, count)]
    findings = Findings([*reports], {}, [], None, len(answers), not_tried, "")
    if reports:
        summary = (
            f"The engine breaks {counted(len(reports), 'law')} in {tried}: {listed([*reports])}."
        )
        parts = [summary, *reports.values()]
    else:
        findings, parts = _with_choices(findings, survey, answers, tried)
    opening = [BY_CHANCE] if "repeat" in reports else []
    ending = ["\n- ".join(["Not tried:", *not_tried])] if not_tried else []
    return findings._replace(report="\n\n".join([*opening, *survey.questions, *parts, *ending]))


def _with_choices(
    findings: Findings, survey: Survey, answers: list[Answer], tried: str
) -> tuple[Findings, list[str]]:
    choices = Choices(survey.rig.engine, answers)
    mode = choices.mode()
    sentences = [*choices.sentences(), *survey.sentences]
    if mode:
        sentences.append(
            f"In each of the {len(answers)} cases, our mode `{mode}` gives the same result."
        )
    summary = f"Every law holds in {tried}, and these choices explain them all:"
    if choices.contradicted:
        summary = (
            f"Every law holds in {tried}, but the engine goes against its own choices. Mostly:"
        )
    values = choices.values | survey.choices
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
    """Check your engine against the laws that hold for every snake game, whatever its rules.

    One such law is that two living snakes never share a cell. docs/testing.md lists them all, and
    the limits that the other arguments can set. `step(arena, moves)` plays one tick in your engine,
    and returns each snake's new body, or None if it died.

    If the engine passes, this prints a report and returns the engine's choices, which are the rules
    on which sound engines differ:

    >>> from snakeduel.testing import check_laws
    >>> def step(arena, moves):  # our own engine stands in for yours
    ...     arena.step(moves)
    ...     return [snake.body if snake.alive else None for snake in arena.snakes]
    >>> choices = check_laws(step, cases=20)
    Every law holds in ...
    >>> choices["reverse-key"]
    'fatal'

    It raises AssertionError with the report if the engine breaks a law, or goes against one of its
    own choices. It also does so, before it judges any law, if `step` gets a plain move wrong:

    >>> def never_moves(arena, moves):
    ...     return [snake.body for snake in arena.snakes]
    >>> try:
    ...     check_laws(never_moves)
    ... except AssertionError as error:
    ...     print(error)
    No law was judged, ...
    The snake has not moved. ...
    """
    __tracebackhide__ = True
    return _choices_if_sound(examine(step, cases, check, **limits))


def check_games(play: Play, *, cases: int | None = None, **limits: Any) -> dict[str, str]:
    """Check the same laws as `check_laws`, for an engine that takes keys and plays several ticks.

    `play(arena, keys)` sets your engine up from the arena. `keys[tick][player]` is the list of the
    directions that a player presses before that tick, which may be empty. For each tick, `play`
    returns or yields a dict of the "bodies" and the "food" after it.

    The engine in this example drops any key that would reverse the snake, and obeys the last of the
    other keys:

    >>> from snakeduel.testing import check_games
    >>> def play(arena, keys):
    ...     for tick in keys:
    ...         moves = []
    ...         for snake, pressed in zip(arena.snakes, tick):
    ...             turns = [key for key in pressed if key is not snake.heading.opposite]
    ...             moves.append(turns[-1] if turns else None)
    ...         arena.step(moves)
    ...         yield {"bodies": [list(s.body) if s.alive else None for s in arena.snakes]}
    >>> choices = check_games(play, cases=10)
    Every law holds in ...
    >>> choices["reverse-key"]
    'ignored'

    If the ticks have no "food", as here, the law about new food is not tried, and the report says
    so. Like `check_laws`, this raises AssertionError with the report if the engine fails.
    """
    __tracebackhide__ = True

    def step(arena: Arena, moves: list[Direction]) -> Any:
        return first_bodies(play(arena, [[[move] for move in moves]]), len(moves))

    return _choices_if_sound(examine(step, cases, play=play, **limits))
