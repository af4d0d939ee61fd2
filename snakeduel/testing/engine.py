"""Asking someone's engine for its result, and noticing when it was set up wrongly."""

import re
import sys
import time
import warnings
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import partial
from itertools import islice
from typing import Any

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import Cell, Direction
from snakeduel.arena.snake import Body
from snakeduel.testing.drawing import Bodies, pasteable
from snakeduel.testing.frames import Frame, until_over, with_prompt_deaths
from snakeduel.testing.games import Game
from snakeduel.testing.limits import Limits
from snakeduel.testing.shrinking import smallest
from snakeduel.testing.situations import Keys, PlayedTick
from snakeduel.text import counted, excerpt, listed

Step = Callable[[Arena, list[Direction]], Iterable[Body | bool | None]]
"""The type of the function through which `compare` and `check_laws` play your engine.

`step(arena, moves)` sets your engine up from the arena, plays one tick with one Direction for each
snake, and returns each snake's new body, head first, or None if that snake has died. The engine in
this example knows only about walls and edges:

>>> from snakeduel import Direction
>>> from snakeduel.testing import position
>>> def step(arena, moves):
...     for snake, move in zip(arena.snakes, moves):
...         head = arena.map.step(snake.body[0], move)
...         yield [head, *snake.body][:-1] if arena.is_floor(head) else None
>>> list(step(position(">1.>2#"), [Direction.RIGHT, Direction.RIGHT]))
[[(2, 0), (1, 0)], None]

The function is given a copy of the arena, so it may change it. With `check="survival"`, it may
return True or False in place of each body.
"""
Play = Callable[[Arena, Keys], Iterable[Mapping[str, Any]]]
Answer = tuple[PlayedTick, Bodies]
CHECKS = ("bodies", "survival")
LEAST_SHARE_TRIED = 0.1
SHRINKING_SECONDS = 8  # for a failure, since each try may start a process
_FEATURES = {"wall": "walls", "portal": "portals", "wrap": "wrapping edges"}


class Skipped(Exception):
    """The engine cannot play this case."""


class Engine:
    """Someone's `step` or `play`, within its limits, and what probing has found out about it."""

    def __init__(
        self, step: Step, limits: Limits, check: str, ignored: Collection[str] = ()
    ) -> None:
        if check not in CHECKS:
            raise ValueError(f"check must be {' or '.join(CHECKS)}")
        self._step = step
        self._ignored = set(ignored)
        self.limits = limits
        self.tells_bodies = check == "bodies"
        self.play: Play | None = None  # if it plays games of several ticks
        self.tells_food = True
        self.habits: dict[str, str] = {}  # see probing/habits.py
        self.wrapping_axes: Collection[int] = ()  # where it wraps although the case says not to
        # A fixed board that is too large for cases. They then cover only its top left corner.
        self.whole_board: tuple[int, int] | None = None

    @property
    def notices_crashes_late(self) -> bool:
        return self.habits.get("crash") == "noticed late"

    def landing(self, arena: Arena, cell: Cell, way: Direction) -> Cell:
        """Return where this move leads on the engine's board."""
        x, y = arena.map.step(cell, way)
        width, height = self.whole_board or (arena.map.width, arena.map.height)
        axes = self.wrapping_axes
        return x % width if 0 in axes else x, y % height if 1 in axes else y

    def is_out_of_sight(self, arena: Arena, cell: Cell) -> bool:
        """Whether the cell is on the engine's board, but outside the corner that cases cover."""
        if not self.whole_board or arena.map.contains(cell):
            return False
        return 0 <= cell[0] < self.whole_board[0] and 0 <= cell[1] < self.whole_board[1]

    def is_floor(self, arena: Arena, cell: Cell) -> bool:
        return arena.is_floor(cell) or self.is_out_of_sight(arena, cell)

    def told_frames(self, arena: Arena, keys: Keys) -> list[Frame]:
        """Return the frames exactly as the engine's `play` gives them, which may be too few."""
        assert self.play, "it plays only one tick"
        frames = []
        for tick in islice(self.play(arena.copy(), deepcopy(keys)), len(keys)):
            bodies = self._bodies_in(first_bodies([tick], 0), len(arena.snakes))
            try:
                food = _cells_in(tick["food"]) if self.tells_food and "food" in tick else None
            except (TypeError, ValueError, OverflowError):
                given = excerpt(str(tick["food"]))
                raise AssertionError(
                    f"your engine gave {given} as its food, not a list of [x, y] cells"
                ) from None
            frames.append(Frame(bodies, food))
        return frames

    def frames(self, case: PlayedTick) -> list[Frame]:
        """Return the board after each tick until the game is over, or raise Skipped."""
        if isinstance(case, Game) and self.play:
            return self._frames_of_game(case)
        bodies = self.ask(case.first_tick() if isinstance(case, Game) else case)
        if bodies is None:
            raise Skipped
        return [Frame(bodies)]

    def _frames_of_game(self, case: PlayedTick) -> list[Frame]:
        arena = case.before
        keys = case.keys
        if self.notices_crashes_late:
            keys = [*keys, [[] for _ in arena.snakes]]
        frames = self.told_frames(arena, keys)
        if len(frames) < len(keys):  # an adapter may stop, and not say that the game is over
            frames.append(Frame([None] * len(arena.snakes)))
        if self.notices_crashes_late:
            frames = with_prompt_deaths(case.bodies_before, frames, partial(self.is_floor, arena))
        return until_over(frames)[: len(case.keys)]

    def _has_other_ground(self, case: PlayedTick) -> bool:
        """Whether a move leads somewhere else on the engine's board than on the case's."""
        for snake, ours in case.landings.items():
            theirs = self.landing(case.before, snake.body[0], case.moves[snake.index])
            if theirs != ours or self.is_out_of_sight(case.before, theirs):
                return True
        return False

    def ask(self, case: PlayedTick) -> Bodies | None:
        """Return the bodies after one tick, or None for a case that is skipped."""
        if self._ignored and case.situations & self._ignored:
            return None
        if (self.wrapping_axes or self.whole_board) and self._has_other_ground(case):
            return None
        try:
            if self.notices_crashes_late:
                return self._frames_of_game(case)[0].bodies
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Using `(assume|reject)` outside")
                answer = self._step(case.before.copy(), list(case.moves))
                answer = list(answer) if isinstance(answer, Iterable) else answer
        except Exception as error:
            if is_a_skip(error):
                return None
            raise
        bodies = self._bodies_in(answer, len(case.moves))
        moved = ([case.landings[snake], *snake.body][:-1] for snake in case.before.snakes)
        return [usual if body == [] else body for body, usual in zip(bodies, moved, strict=True)]

    def _bodies_in(self, answer: Any, players: int) -> Bodies:
        """Return the bodies in an engine's answer, or raise AssertionError if it is malformed.

        If only survival is checked, a living snake gets an empty body.
        """
        try:
            if self.tells_bodies:
                bodies = [body if body is None else _cells_in(body) or None for body in answer]
            else:
                bodies = [[] if _is_alive(body) else None for body in answer]
        except (TypeError, ValueError, OverflowError):
            shape = "a list of [x, y] cells or None for each snake"
            raise AssertionError(f"your engine gave {excerpt(str(answer))}, not {shape}") from None
        if len(bodies) != players:
            given = "1 body" if len(bodies) == 1 else f"{len(bodies)} bodies"
            raise AssertionError(f"your engine gave {given} for {counted(players, 'snake')}")
        return bodies

    def try_on(self, case: PlayedTick) -> Bodies | None:
        """Like `ask`, but return None if the engine fails too, as it may on a shrunken board."""
        with suppress(Exception):
            return self.ask(case)
        return None

    def answers(self, cases: Iterable[PlayedTick], count: int) -> list[Answer]:
        """Ask the engine about every case, and return each case that it played with its answer.

        If the engine fails, raise its error with a note of the smallest case that fails. Raise
        AssertionError if it skips too many cases, or if one mistake spoils most of its answers.
        """
        __tracebackhide__ = True
        answers = []
        for case in cases:
            began = time.monotonic()
            try:
                bodies = self.ask(case)
            except Exception as error:
                if time.monotonic() - began < SHRINKING_SECONDS / 8:
                    case = self._smallest_failure(case, error)
                error.add_note(f"This is the smallest case:\n{pasteable(case)}")
                raise
            answers += [] if bodies is None else [(case, bodies)]
        if len(answers) < LEAST_SHARE_TRIED * count:
            advice = "Say what the engine can play, so that the cases are made for it."
            raise AssertionError(f"too few cases were tried to tell: {len(answers)}. {advice}")
        if misfit := next(self._misfits(answers), ""):
            raise AssertionError(misfit)
        return answers

    def _smallest_failure(self, case: PlayedTick, error: Exception) -> PlayedTick:
        deadline = time.monotonic() + SHRINKING_SECONDS

        def fails_alike(simpler: PlayedTick) -> bool:
            try:
                if time.monotonic() < deadline:
                    self.ask(simpler)
            except Exception as other:
                return _without_numbers(other) == _without_numbers(error)
            return False

        return smallest(case, True, self.limits, fails_alike)[0]

    def _misfits(self, answers: list[Answer]) -> Iterator[str]:
        """Yield a message for each mistake, such as y pointing up, that spoils many answers."""
        seen = Counter[str]()
        wrong = Counter[str]()
        for case, bodies in answers:
            for snake, ours, body in zip(case.before.snakes, case.bodies, bodies, strict=True):
                (x, y) = snake.body[0]
                move = case.moves[snake.index]
                situations = case.situations_of[snake.index] - {"growing", "eating"}
                if body and move.dy and "reversing" not in situations:
                    seen["y"] += 1
                    wrong["y"] += body[0] == (x, y - move.dy)
                if len(situations) == 1:
                    seen.update(situations)
                    wrong[min(situations)] += (body and body[0]) != (ours and ours[0])
        usual = [name for name in seen if seen[name] >= 3 and wrong[name] > 0.7 * seen[name]]
        if "y" in usual:
            yield "in your engine, y points up. Here y = 0 is the top row, so swap up and down."
        if lacking := [words for name, words in _FEATURES.items() if name in usual]:
            advice = "If it has none, pass --plain, or plain=True in Python."
            yield f"your engine does not play {listed(lacking)}. {advice}"


def _without_numbers(error: Exception) -> str:
    return re.sub(r"[-\d]+", "", repr(error))[:60]


def first_bodies(ticks: Iterable[Any], players: int) -> Any:
    """Return the bodies after the first tick. A game with no tick was over at once."""
    tick = next(iter(ticks), {"bodies": [None] * players})
    if not isinstance(tick, Mapping) or "bodies" not in tick:
        raise AssertionError(
            f'your engine gave {excerpt(str(tick))} for a tick, not {{"bodies": [...]}}'
        )
    return tick["bodies"]


def is_a_skip(error: BaseException) -> bool:
    errors = sys.modules.get("hypothesis.errors")  # it is loaded if the step calls `assume`
    return isinstance(error, (Skipped, errors.UnsatisfiedAssumption) if errors else Skipped)


def _is_alive(body: Any) -> bool:
    return bool(_cells_in(body) if isinstance(body, Iterable) else body)


def _cells_in(body: Any) -> list[Cell]:
    """Return a body as cells. Any whole number will do, such as NumPy's or a JSON 2.0."""
    pairs = [(x, y) for x, y in body]
    if (cells := [(int(x), int(y)) for x, y in pairs]) != pairs:
        raise ValueError
    return cells
