"""Keys as the screens see them, and who steers with which."""

from collections.abc import Sequence
from typing import NamedTuple

from snakeduel.arena.grid import BY_WORD, Direction
from snakeduel.formats.keysets import KEY_ORDER, NUMBER_PAD, Keyset, describe

PAUSE_KEYS = ("space", "p", "escape")


class Key(NamedTuple):
    """One press of a key or a controller's button."""

    name: str  # a character in lower case, or a word: up, enter, space, escape...
    text: str = ""  # what it types
    position: str = ""  # its name on a US keyboard, where the display can tell
    controller: int | None = None

    @classmethod
    def typed(cls, character: str) -> "Key":
        return cls("space" if character == " " else character.lower(), character)


class Controls:
    """Maps keys to the people at this keyboard, numbered from 0."""

    def __init__(self, keysets: Sequence[Keyset], people: int) -> None:
        self._people = people
        # Someone alone may use either of the first two sets.
        shares = [keysets[:2]] if people == 1 else [[keys] for keys in keysets[:people]]
        self.labels = [" or ".join(map(describe, share)) for share in shares]
        self._turns: dict[str, tuple[int, Direction]] = {}
        for person, share in enumerate(shares):
            for keys in share:
                self._turns.update(zip(keys, ((person, d) for d in KEY_ORDER), strict=True))
                if keys == NUMBER_PAD:  # its printed arrow is on 2; the finger rests on 5
                    self._turns.setdefault("2", (person, Direction.DOWN))

    def turn(self, key: Key) -> tuple[int, Direction] | None:
        if key.controller is not None:
            if key.name in BY_WORD and self._people:
                return key.controller % self._people, BY_WORD[key.name]
            return None
        return self._turns.get(key.position) or self._turns.get(key.name)
