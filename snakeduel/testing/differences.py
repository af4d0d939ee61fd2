"""The ways in which another engine's result can differ from ours."""

from collections.abc import Iterator
from typing import NamedTuple

from snakeduel.arena.snake import Snake
from snakeduel.testing.drawing import Bodies
from snakeduel.testing.situations import SITUATIONS, PlayedTick

SURVIVES = "survives"
DIES = "dies from"
OTHER_BODY = "ends up on other cells after"
# Where one of these is in a sentence, those beside it would add nothing.
_IMPLIED = {
    "last-meal": {"eating"},
    "three-heads": {"head-on"},
    "three-heads-and-a-survivor": {"head-on"},
    "long-body": {"own-body", "rival-body"},
    "fallen-body": {"rival-body", "stacked-tail", "growing-tail"},
    "fallen-head": {"head-on", "swap", "three-heads", "three-heads-and-a-survivor"},
}
# A difference in several situations is put down to the first of these.
_CAUSES = ["fallen-body", "fallen-head", "last-meal", *(n for n in SITUATIONS if SITUATIONS[n])]


class Difference(NamedTuple):
    """What the other engine does to one snake that ours does not, and in which situations."""

    verb: str
    subject: str
    situations: frozenset[str]

    def explains(self, other: "Difference") -> bool:
        """Return whether the other may be this same difference, with more going on around it."""
        is_same_snake = self.subject == other.subject or "a snake" in (self.subject, other.subject)
        return self.verb == other.verb and is_same_snake and self.situations <= other.situations

    @property
    def cause(self) -> str:
        return next((SITUATIONS[n] for n in _CAUSES if n in self.situations), "a plain move")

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
