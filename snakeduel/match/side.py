"""A side: one player, or a team. A match is won by a side, and records are kept between sides."""

from collections.abc import Iterable

from snakeduel.text import folded, short_name


class Side:
    """Two sides are equal if they have the same members, in any order or letter case."""

    def __init__(self, members: Iterable[str]) -> None:
        self.members = tuple(sorted(members, key=folded))
        self._key = tuple(map(folded, self.members))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Side) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"Side({list(self.members)})"

    def __str__(self) -> str:
        return " + ".join(map(short_name, self.members))
