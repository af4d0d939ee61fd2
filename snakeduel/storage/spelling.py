"""How sides are written as text in the scores. A side is one player or one team.

A tab separates team-mates, and a line end separates rival sides. No name can hold either.
"""

from collections.abc import Callable
from functools import lru_cache

from snakeduel.match.seat import Side
from snakeduel.text import folded, label

_MATES = "\t"
_RIVALS = "\n"


def spelt(*sides: Side) -> str:
    """Return the stored text for one side, or for several sides that play one another."""
    return _RIVALS.join(sorted((_MATES.join(side.members) for side in sides), key=folded))


@lru_cache(maxsize=4096)
def side_in(text: str) -> Side:
    return Side(map(label, text.split(_MATES)))


def sides_in(text: str) -> frozenset[Side]:
    return frozenset(map(side_in, text.split(_RIVALS)))


def names_in(*texts: str) -> list[str]:
    return _MATES.join(texts).replace(_RIVALS, _MATES).split(_MATES)


def respelt(text: str, spelling: Callable[[str], str]) -> str:
    """Return the stored text of one or more sides, with each name passed through `spelling`."""
    return spelt(*(Side(map(spelling, side.split(_MATES))) for side in text.split(_RIVALS)))
