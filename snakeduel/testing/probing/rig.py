"""Small games that each ask an engine one thing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import BY_LETTER, BY_VECTOR, Cell, Direction, GameMap
from snakeduel.arena.position import position
from snakeduel.arena.rules import Rules
from snakeduel.testing.engine import Engine, is_a_skip
from snakeduel.testing.frames import Frame
from snakeduel.testing.games import Game
from snakeduel.testing.situations import Keys
from snakeduel.text import printable

Size = tuple[int, int]
MOST_SNAKES = 4
TOO_SMALL = "the board is too small to find out"


class CannotPlay(Exception):
    """The engine cannot play some kind of case. The message is the reason, for the report."""


@dataclass(frozen=True)
class Rig:
    """A board that the engine can play on, with the number and length of snakes that it takes.

    The snakes on trial are listed last. If the engine needs more, the others go straight along
    lanes at the top, and the cells of the snakes on trial are moved down to make room.
    """

    engine: Engine
    rules: Rules
    size: Size
    players: int
    length: int
    food: int = 1  # on each board
    is_upright: bool = False  # x and y change places, so "right" means down

    def but(self, **changes: Any) -> "Rig":
        return replace(self, **changes)

    def along(self, axis: int) -> "Rig":
        """Return the rig in which "right" runs along this axis: 0 is x, and 1 is y."""
        return self.but(is_upright=axis == 1)

    def placed(self, cell: Cell, on_trial: int = 1) -> Cell:
        """Return where a cell of a game with this many snakes on trial is on the board."""
        lanes = self.players - on_trial
        return self._oriented((cell[0], cell[1] + lanes + bool(lanes)))

    def _oriented(self, cell: Cell) -> Cell:
        return (cell[1], cell[0]) if self.is_upright else cell

    def _key(self, letter: str) -> Direction:
        way = BY_LETTER[letter]
        return BY_VECTOR[self._oriented((way.dx, way.dy))]

    def line(self, head_x: int | None = None, way: int = 1) -> list[Cell]:
        """Return a straight body in row 1. It heads right if `way` is 1, and left if it is -1."""
        if head_x is None:
            head_x = self.length if way == 1 else 3
        return [(head_x - n * way, 1) for n in range(self.length)]

    def game(
        self,
        bodies: Sequence[Sequence[Cell]],
        keys: Sequence[str],
        food: Sequence[Cell] = (),
        **features: Any,
    ) -> Game:
        """Return a game, or raise CannotPlay if there is no room for it.

        Each snake's keys are one word for each tick, such as "R - UL": right, then no key, and
        then up and left within one tick. `features` are fields of the map.
        """
        if len(bodies) > self.players:
            raise CannotPlay("it plays too few snakes")
        if max(map(len, bodies)) > (self.engine.limits.max_length or self.size[0] * self.size[1]):
            raise CannotPlay("it needs a longer snake")
        # A lane keeps off the first column, which some engines get wrong, unless room is short.
        is_short = self.size[self.is_upright] < self.length + 3
        lanes = [
            [self._oriented((x - is_short, row)) for x, _ in self.line()]
            for row in range(1, 1 + self.players - len(bodies))
        ]
        snakes = lanes + [[self.placed(cell, len(bodies)) for cell in body] for body in bodies]
        meals = [self.placed(cell, len(bodies)) for cell in food]
        heads = tuple(body[0] for body in snakes)
        game_map = GameMap(
            *self.size, spawns=heads, facing=(self._key("R"),) * len(heads), wrap=False
        )
        game_map = replace(game_map, **features)
        taken = {*chain(*snakes), *meals}
        if not all(map(game_map.contains, taken)):
            raise CannotPlay(TOO_SMALL)
        # Any other food lies in the first column, out of everyone's way.
        spare = (self._oriented((0, y)) for y in range(4, 4 + min(self.size)))
        spare = (cell for cell in chain(spare, game_map.cells()) if game_map.contains(cell))
        meals += islice((c for c in spare if c not in taken), max(0, self.food - len(meals)))
        arena = Arena(game_map, self.rules, bodies=snakes, food=meals)
        ticks: Keys = [
            [[] for _ in lanes] + [[self._key(c) for c in word.strip("-")] for word in words]
            for words in zip(*map(str.split, keys), strict=True)
        ]
        for snake in arena.snakes:
            if snake.length == 1:  # its body gives it no heading
                snake.heading = next(iter(ticks[0][snake.index]), self._key("R"))
        return Game(arena, ticks)

    def pictured(self, picture: str, *keys: str) -> Game:
        """Return the game that starts from this position, with its corner at 1, 1."""
        arena = position(picture, self.rules)
        bodies = [[(x + 1, y + 1) for x, y in snake.body] for snake in arena.snakes]
        if min(map(len, bodies)) < self.length:
            raise CannotPlay("it needs shorter snakes")
        return self.game(bodies, keys, [(x + 1, y + 1) for x, y in arena.food])

    def watch(self, game: Game) -> list[Frame]:
        """Return the engine's frames, or raise CannotPlay if it skips the game or fails."""
        try:
            return self.engine.frames(game)
        except Exception as error:
            if is_a_skip(error):
                raise CannotPlay("it skips them") from error
            raise CannotPlay(printable(str(error))[:120] or type(error).__name__) from error

    def course(self, game: Game) -> list[list[Cell] | None]:
        """Return the last snake's body after each tick."""
        return [frame.bodies[-1] for frame in self.watch(game)]

    def expect_as_ours(self, game: Game) -> None:
        """Raise CannotPlay unless each head is where our rules put it after the first tick."""
        heads = [body and body[0] for body in self.watch(game)[0].bodies]
        if heads != [*game.first_tick().landings.values()]:
            raise CannotPlay("it plays as if there were none")
