"""A game is a case of several ticks, in which each player may press any keys."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Self

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import DIRECTIONS, Cell, Direction
from snakeduel.testing.situations import Keys, PlayedTick
from snakeduel.testing.staging import Choose

TICKS = 4


class Game(PlayedTick):
    """A case of several ticks: a position, and the keys that are pressed on each tick.

    The `moves` that it inherits are just the snakes' starting headings.
    """

    def __init__(self, before: Arena, keys: Keys) -> None:
        super().__init__(before, [snake.heading for snake in before.snakes])
        self._keys = keys

    @property
    def keys(self) -> Keys:
        return self._keys

    def first_tick(self) -> PlayedTick:
        """Return as much of the game as an engine that plays only one tick can be asked."""
        pairs = zip(self.moves, self.keys[0], strict=True)
        return PlayedTick(self.before, [[heading, *pressed][-1] for heading, pressed in pairs])

    def rebuilt(self, before: Arena, players: Sequence[int]) -> Self:
        return type(self)(before, [[tick[player] for player in players] for tick in self.keys])

    def steered(self, before: Arena, ways: Mapping[Direction, Direction]) -> Self:
        keys = [[[ways[key] for key in pressed] for pressed in tick] for tick in self.keys]
        return type(self)(before, keys)

    def with_fewer_keys(self) -> Iterator[Self]:
        if len(self.keys) > 1:
            yield type(self)(self.before, self.keys[:-1])
        for tick, player, place in product(range(len(self.keys)), range(len(self.moves)), (0, 1)):
            keys = [[[*pressed] for pressed in each] for each in self.keys]
            if place < len(keys[tick][player]):
                del keys[tick][player][place]
                yield type(self)(self.before, keys)


def with_keys(case: PlayedTick, choose: Choose, may_reverse: bool) -> Game:
    """Return a game of several ticks that starts from the case's position, with random keys.

    The keys favour moves onto food and tails, and sometimes include a reverse key or two quick
    keys. They also favour any cell that a head has crashed into, since an engine may wrongly clear
    that cell when it removes the dead snake.
    """
    arena = case.before
    bodies = case.bodies_before
    ways = [snake.heading for snake in arena.snakes]
    crashes: set[Cell] = set()
    keys: Keys = []
    for tick in range(TICKS):
        taken = {cell for body in bodies for cell in body}
        lures = {*arena.food, *crashes, *(body[-1] for body in bodies)}
        keys.append([])
        for player, body in enumerate(bodies):
            back = ways[player].opposite
            ahead = {way: arena.map.step(body[0], way) for way in DIRECTIONS if way is not back}
            clear = [w for w, cell in ahead.items() if arena.is_floor(cell) and cell not in taken]
            lured = [way for way, cell in ahead.items() if cell in lures]
            way = choose([*lured * 30, *clear * 6, *ahead])
            way = choose((way, case.moves[player])) if tick == 0 else way
            slips = [[way, choose(DIRECTIONS)], [back]] if may_reverse else []
            keys[-1].append(choose([[] if way is ways[player] else [way]] * 14 + slips))
            bodies[player] = [ahead.get(way, body[0]), *body[:-1]]
            ways[player] = way
        crashes |= {body[0] for body in bodies if body[0] in taken}
    return Game(arena, keys)
