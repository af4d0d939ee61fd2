"""The ways in which another engine's result can differ from ours, in words and pictures."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import Cell
from snakeduel.arena.notation import ARROW_FOR
from snakeduel.arena.snake import Snake, path_of
from snakeduel.testing.situations import SITUATIONS, PlayedTick

Bodies = Sequence[list[Cell] | None]
SURVIVES, DIES, OTHER_BODY = "survives", "dies from", "ends up on other cells after"
# Where one of these is in a sentence, those beside it would add nothing.
_IMPLIED = {
    "last-meal": {"eating"},
    "three-heads": {"head-on"},
    "three-heads-and-a-survivor": {"head-on"},
    "long-body": {"own-body", "rival-body"},
    "fallen-body": {"rival-body", "stacked-tail", "growing-tail"},
    "fallen-head": {"head-on", "swap", "three-heads", "three-heads-and-a-survivor"},
}
MOST_CELLS_SHOWN = 24


class Difference(NamedTuple):
    """What the other engine does to one snake that ours does not, and in which situations."""

    verb: str
    subject: str
    situations: frozenset[str]

    def explains(self, other: "Difference") -> bool:
        """Return whether the other may be this same difference, with more going on around it."""
        is_same_snake = self.subject in (other.subject, "a snake")
        return self.verb == other.verb and is_same_snake and self.situations <= other.situations

    def __str__(self) -> str:
        names = self.situations.difference(*(_IMPLIED.get(name, ()) for name in self.situations))
        phrases = [words for name, words in SITUATIONS.items() if name in names and words]
        return f"{self.subject} {self.verb} {' and '.join(phrases) or 'a plain move'}"


def differences(case: PlayedTick, theirs: Bodies, only_survival: bool) -> Iterator[Difference]:
    for snake, our_body, body in zip(case.before.snakes, case.bodies, theirs, strict=True):
        if (body is None) != (our_body is None):
            verb = DIES if body is None else SURVIVES
        elif body != our_body and not only_survival:
            verb = OTHER_BODY
        else:
            continue
        yield Difference(verb, _subject(case, snake), case.situations_of[snake.index])


def _subject(case: PlayedTick, snake: Snake) -> str:
    rival_length = max((rival.length for rival in case.heads_met_by(snake)), default=0)
    if not rival_length or case.situations_of[snake.index] & {"dash", "fallen-head"}:
        return "a snake"
    if snake.length == rival_length:
        return "a snake of equal length"
    return "the longer snake" if snake.length > rival_length else "the shorter snake"


def pasteable(case: PlayedTick) -> str:
    moves = ", ".join(f"Direction.{move.name}" for move in case.moves)
    comment = "# For a test in Python. `position` is in snakeduel.testing."
    return f"{comment}\narena = {case.before!r}\nticks = [[{moves}]]"


def shown(case: PlayedTick, theirs: Bodies) -> str:
    """Return the position beside both results, and under them each snake that differs."""
    arena = case.before
    before = str(arena).splitlines()[: arena.map.height]
    columns = (
        ["Before", *before],
        ["Ours", *_drawn(arena, case.bodies)],
        ["Yours", *_drawn(arena, theirs)],
    )
    width = max(arena.map.width, len("Before")) + 4
    lines = ["".join(part.ljust(width) for part in row).rstrip() for row in zip_longest(*columns)]
    for snake, ours, body in zip(case.after.snakes, case.bodies, theirs, strict=True):
        told = f"snake {snake.index + 1} moves {case.moves[snake.index].word}"
        if body != ours:
            cause = f" ({snake.death.cause})" if snake.death else ""
            told += f": ours {_fate(ours)}{cause}, yours {_fate(body)}"
        lines.append(told)
    return "\n".join(lines)


def _fate(body: list[Cell] | None) -> str:
    if body is None:
        return "dies"
    return f"is {body[:MOST_CELLS_SHOWN]}{'...' if len(body) > MOST_CELLS_SHOWN else ''}"


def _drawn(arena: Arena, bodies: Bodies) -> list[str]:
    """Draw any bodies on the arena's board, even ones that no position could hold."""
    game_map = arena.map
    marks = {cell: "." if arena.is_floor(cell) else "#" for cell in game_map.cells()}
    marks.update((cell, "]" if arena.is_floor(cell) else "[") for cell in game_map.doors)
    for letter, one, other in game_map.portals:
        marks[one] = marks[other] = letter
    for body in filter(None, bodies):
        for ahead, cell in pairwise(path_of(body)):
            way = game_map.direction_between(cell, ahead)
            marks[cell] = ARROW_FOR[way] if way else "o"
    for number, head_first in enumerate(bodies, 1):
        if head_first:
            marks[head_first[0]] = str(number)
    return ["".join(marks[x, y] for x in range(game_map.width)) for y in range(game_map.height)]
