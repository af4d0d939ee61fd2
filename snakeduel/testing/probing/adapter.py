"""Checking the adapter, which is the code between the kit and an engine.

A slip in it would show as several broken laws, so no law is judged until the plainest games are
right. To add a slip, write a function that recognises it, and give it a row in SLIPS.
"""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

from snakeduel.arena.grid import Cell
from snakeduel.arena.snake import path_of
from snakeduel.testing.drawing import pasteable, side_by_side
from snakeduel.testing.engine import is_a_skip
from snakeduel.testing.games import Game
from snakeduel.testing.probing.rig import MOST_SNAKES, CannotPlay, Rig

USUAL_SIZES = [(20, 20), (10, 10), (11, 11), (15, 15), (16, 16), (30, 30), (32, 24), (40, 30)]
SEARCH_SECONDS = 4  # for a first case that works, since each failure may start a process
MOST_CELLS_LISTED = 8
ADVICE = "Say what it needs with --size WxH, --players N, --min-length N or --food N."
Body = list[Cell]


class AdapterSlip(AssertionError):
    """The adapter is probably wrong, so no law has been judged."""

    def __init__(self, *parts: str) -> None:
        opening = "No law was judged, because the adapter seems to have a slip."
        super().__init__("\n\n".join([opening, *parts]))


class Attempt(NamedTuple):
    """One plain move, and what the engine made of it."""

    rig: Rig
    game: Game
    sent: Body
    expected: Body
    received: Body | None

    @property
    def is_right(self) -> bool:
        """A tail may stay, as it does in a game of trails."""
        return path_of(self.received or ()) in (self.expected, [self.expected[0], *self.sent])

    @property
    def step(self) -> Cell | None:
        """How far the head has gone, if the rest of the body has followed it."""
        if not self.received or self.received[1:] != self.sent[: len(self.received) - 1]:
            return None
        return self.received[0][0] - self.sent[0][0], self.received[0][1] - self.sent[0][1]

    def table(self) -> str:
        columns = {"Sent": self.sent, "Expected": self.expected, "Received": self.received}
        return _table(columns)


def _table(columns: Mapping[str, Body | None]) -> str:
    def listed(body: Body | None) -> list[str]:
        return [str(list(cell)) for cell in body[:MOST_CELLS_LISTED]] if body else ["null"]

    return side_by_side(*([title, *listed(body)] for title, body in columns.items()))


def _attempt(rig: Rig, body: Body, key: str) -> Attempt:
    game = rig.game([body], [key])
    tick = game.first_tick()
    sent = tick.bodies_before[-1]
    expected = [[*tick.landings.values()][-1], *sent[:-1]]
    return Attempt(rig, game, sent, expected, rig.course(game)[0])


def _is_in_pixels(attempt: Attempt) -> bool:
    if attempt.step:
        return attempt.step[0] > 1 and attempt.step[1] == 0
    received = attempt.received or []
    return len(received) > 1 and abs(received[0][0] - received[1][0]) > 1


def _is_tail_first(attempt: Attempt) -> bool:
    if attempt.received:
        return (
            attempt.received[::-1] == attempt.expected or attempt.received[:-1] == attempt.sent[1:]
        )
    # The engine may have taken the tail for the head, and run it into the body.
    rig = attempt.rig
    backwards = rig.game([rig.line()[::-1]], ["R"])
    backwards.before.snakes[-1].heading = attempt.game.moves[-1]
    body = rig.course(backwards)[0]
    return body in (attempt.expected, attempt.expected[::-1])


def _has_rows_first(attempt: Attempt) -> bool:
    if attempt.received == [(y, x) for x, y in attempt.expected]:
        return True
    upright = attempt.rig.but(is_upright=True)
    return attempt.step == (0, 1) and _attempt(upright, upright.line(), "R").step == (1, 0)


def _counts_from_1(attempt: Attempt) -> bool:
    shifted = [[(x + by, y + by) for x, y in attempt.expected] for by in (1, -1)]
    return attempt.received in shifted


def _has_y_up(attempt: Attempt) -> bool:
    xs, ys = zip(*attempt.expected, strict=True)
    if attempt.step:
        return attempt.step == (0, -1) and ys[0] > attempt.sent[0][1]
    return [x for x, _ in attempt.received or ()] == [*xs] and len({*ys}) == 1


def _has_not_moved(attempt: Attempt) -> bool:
    return attempt.received == attempt.sent and bool(attempt.game.keys[0][-1])


def _ignores_keys(attempt: Attempt) -> bool:
    heading = attempt.game.moves[-1]
    return attempt.step == (heading.dx, heading.dy)


def _ignores_the_heading(attempt: Attempt) -> bool:
    is_the_first = attempt.game.keys == attempt.rig.game([attempt.rig.line()], ["R"]).keys
    return bool(attempt.step) or (not is_the_first and attempt.received in (None, attempt.sent))


def _lacks_a_part(attempt: Attempt) -> bool:
    return attempt.received in (attempt.expected[:1], attempt.expected[1:])


SLIPS: dict[Callable[[Attempt], bool], str] = {
    _is_in_pixels: "These look like pixels. A case counts in cells, so multiply by the size of a "
    "cell on the way in, and divide on the way out.",
    _is_tail_first: "Your engine seems to keep a body tail first. Here it is head first, so "
    "reverse it on the way in and on the way out.",
    _has_rows_first: "Your engine seems to put rows before columns. Here a cell is [x, y], with "
    "the column first, so swap the two on the way in and on the way out.",
    _counts_from_1: "Your engine seems to count cells from 1. Here they count from 0, so add 1 on "
    "the way in, and subtract 1 on the way out.",
    _has_y_up: "In your engine, y seems to point up. Here y = 0 is the top row, so flip y on the "
    "way in and on the way out.",
    _has_not_moved: "The snake has not moved. Play one whole move before you read its body.",
    _ignores_keys: 'The snake went straight on. Press the "keys" of a tick before you play it.',
    _ignores_the_heading: "The adapter seems to ignore the snake's \"heading\". Set your engine's "
    "direction from it, including any record of the last move, before the first key.",
    _lacks_a_part: "A part of the snake is missing. Give the head and the rest as one list.",
}


def _likely_slip(attempt: Attempt) -> str:
    for is_this_slip, words in SLIPS.items():
        try:
            if is_this_slip(attempt):
                return words
        except CannotPlay:  # a further question has failed, so it is not this slip
            continue
    return ""


def _slip_in(attempt: Attempt) -> AdapterSlip:
    heading = attempt.game.moves[-1].word
    keys = [f"the key {key.word}" for key in attempt.game.keys[0][-1]] or ["no key"]
    asked = f"A snake that heads {heading} on open floor got {keys[0]}, and was to move one cell."
    fallback = f"Check that the adapter gives the engine this body, and reads it back. {ADVICE}"
    return AdapterSlip(asked, attempt.table(), _likely_slip(attempt) or fallback)


def first_rig(rig: Rig, given: dict[str, Any]) -> Rig:
    """Return a rig on which the engine moves a snake: with one snake if it can, or else with more.

    Raise AdapterSlip if it answers but is never right, or its own error if it never answers.
    """
    limits = rig.engine.limits
    sizes = [rig.size, *([] if limits.size else USUAL_SIZES)]
    counts = [limits.players] if limits.players else [1, 2, 4, 3]
    lengths = [rig.length] if "min_length" in given else [rig.length, 4, 5]
    wrong: Attempt | None = None
    error: BaseException | None = None
    deadline = None
    for length, size, players in product(lengths, sizes, counts):
        candidate = rig.but(size=size, players=players, length=length)
        try:
            attempt = _attempt(candidate, candidate.line(), "R")
        except CannotPlay as refusal:
            if not error and refusal.__cause__ and not is_a_skip(refusal.__cause__):
                error = refusal.__cause__
                case = pasteable(candidate.game([candidate.line()], ["R"]))
                error.add_note(f"This is the case:\n{case}\n\n{ADVICE}")
        else:
            if attempt.is_right:
                return candidate
            if _likely_slip(attempt):
                raise _slip_in(attempt)
            wrong = wrong or attempt
        deadline = deadline or time.monotonic() + SEARCH_SECONDS
        if time.monotonic() > deadline:
            break
    if wrong:
        raise _slip_in(wrong)
    raise error or AssertionError(
        f"your engine skips every case of a snake on open floor. {ADVICE}"
    )


def _plain_moves(rig: Rig) -> Iterator[Attempt]:
    """Yield a turn, and then a move in each direction, with its key and with none."""
    yield _attempt(rig, rig.line(), "D")
    for turned in rig, rig.but(is_upright=True):
        for way, key in (1, "R"), (-1, "L"):
            yield _attempt(turned, turned.line(way=way), key)
            if rig.length > 1:
                yield _attempt(turned, turned.line(way=way), "-")


def check_moves(rig: Rig) -> None:
    """Raise AdapterSlip unless a snake goes each way on open floor."""
    try:
        wrong = next((attempt for attempt in _plain_moves(rig) if not attempt.is_right), None)
    except CannotPlay:  # a small board, or an error that the laws' cases will show better
        return
    if wrong:
        raise _slip_in(wrong)


def check_ticks(rig: Rig) -> None:
    """Raise AdapterSlip if every tick of a game shows the last one."""
    game = rig.game([rig.line()], ["R D"])
    first, *rest = rig.course(game)
    attempt = _attempt(rig, rig.line(), "R")
    if first and rest == [first] and first[0] != attempt.expected[0]:
        columns = {"Sent": attempt.sent, "Expected on tick 1": attempt.expected}
        columns |= {"Received on tick 1": first, "Received on tick 2": first}
        raise AdapterSlip(
            "A snake was to move right, and then down.",
            _table(columns),
            "The adapter seems to use one list for every tick. Copy each body as you record it.",
        )


def rig_that_lasts(rig: Rig) -> Rig:
    """Return the rig with enough snakes for a game to go on, since a lone one may win at once."""
    for players in range(rig.players, (rig.engine.limits.players or MOST_SNAKES) + 1):
        candidate = rig.but(players=players)
        with suppress(CannotPlay):
            first, *rest = candidate.course(candidate.game([candidate.line()], ["R D"]))
            if rest and rest[0] and rest[0] != first:
                return candidate
    raise CannotPlay("its games end after one tick")


def check_deaths(rig: Rig) -> None:
    """Raise AdapterSlip if crashes stop the snake, but it is never said to be dead."""
    engine = rig.engine
    into_the_edge = rig.game([rig.line(0, way=-1)], ["L - -"])
    into_itself = rig.pictured(">>v\n.1<", "U - -")
    stopped = []
    for game in into_the_edge, into_itself:
        course = rig.course(game)
        if engine.play:
            course = [frame.bodies[-1] for frame in engine.told_frames(game.before, game.keys)]
        if not course or None in course:
            return
        last = course[-1] or []
        if engine.play:
            has_stopped = len(course) < len(game.keys) or course[-2] == last
        else:
            has_stopped = last == game.bodies_before[-1] or not game.before.is_floor(last[0])
        if has_stopped:
            stopped.append((game.bodies_before[-1], course[0]))
    if stopped:
        sent, received = stopped[0]
        late = "" if engine.play else ' If it notices a crash one tick late, answer with "ticks".'
        raise AdapterSlip(
            "A snake crashed, and was to die.",
            _table({"Sent": sent, "Expected": None, "Received": received}),
            f"The adapter seems to give a dead snake's body. Give null or None in its place.{late}",
        )


def check_memory(rig: Rig) -> None:
    """Raise AdapterSlip if a meal or a crash in one case changes the answer to the next."""
    before = _attempt(rig, rig.line(), "R")
    meal = rig.game([rig.line()], ["R"], food=[(rig.length + 1, 1)])
    crash = rig.game([rig.line(0, way=-1)], ["L -"])
    for what, game in ("meal", meal), ("crash", crash):
        rig.watch(game)
        after = _attempt(rig, rig.line(), "R")
        if after.received != before.received:
            raise AdapterSlip(
                f"The same case gave another answer after a case with a {what}.",
                _table({"Sent": after.sent, "At first": before.received, "Then": after.received}),
                "The adapter seems to keep something from one case to the next. Make a new game "
                "for each line.",
            )
