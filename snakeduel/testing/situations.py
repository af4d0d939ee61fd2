"""Naming the situations that a tick puts each snake in."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Self

from snakeduel.arena.arena import Arena
from snakeduel.arena.events import EventKind
from snakeduel.arena.grid import Cell, Direction
from snakeduel.arena.items import PICKUPS
from snakeduel.arena.snake import Cause, Snake
from snakeduel.arena.stages.dash import will_leap

FAR_BACK = 7  # segments from the head

# Each name, and words that can follow "survives" or "dies from". docs/testing.md lists them too.
SITUATIONS = {
    "swap": "a swap",
    "head-on": "a head-on meeting",
    "equal-lengths": "",
    "unequal-lengths": "",
    "three-heads": "three heads on one cell",
    "three-heads-and-a-survivor": "three heads on one cell, of which one is longest",
    "following-a-tail": "following a tail",
    "growing-tail": "entering a tail that stays because its snake grows",
    "stacked-tail": "entering a stacked tail",
    "reversing": "reversing",
    "own-body": "running into its own body",
    "rival-body": "running into a rival's body",
    "long-body": "running into a segment far from its head",
    "fallen-body": "running into a snake that has just starved or left the floor",
    "fallen-head": "meeting the head of a snake that has just starved",
    "wall": "hitting a wall",
    "door": "entering a door",
    "edge": "leaving the board",
    "portal": "passing through a portal",
    "portal-collision": "",
    "wrap": "crossing a wrapping edge",
    "wrap-collision": "",
    "eating": "eating",
    "death-on-food": "",
    "starving": "running out of health",
    "last-meal": "reaching food with its last point of health",
    "growing": "growing",
    "dash": "a dash",
    "cut": "a cut",
    "pickup": "taking a pickup",
}
_FALLS = Cause.WALL, Cause.EDGE, Cause.STARVED
# A head enters a cell that a snake is on or is entering, or it leaves the floor.
_COLLISIONS = (
    "swap",
    "head-on",
    "following-a-tail",
    "growing-tail",
    "stacked-tail",
    "reversing",
    "own-body",
    "rival-body",
    "wall",
    "edge",
)


Keys = list[list[list[Direction]]]  # for each tick, and for each snake, what was pressed


class PlayedTick:
    """A case of one tick: the position before it, the moves, and the result under our rules."""

    def __init__(self, before: Arena, moves: Sequence[Direction]) -> None:
        self.before = before
        self.moves = moves
        self.after = before.copy()
        self._events = self.after.step(moves)
        self._living = [snake for snake in before.snakes if snake.alive]
        self.landings = {s: before.map.step(s.body[0], moves[s.index]) for s in self._living}

    @property
    def bodies_before(self) -> list[list[Cell]]:
        return [list(snake.body) for snake in self.before.snakes]

    @property
    def keys(self) -> Keys:
        return [[[move] for move in self.moves]]

    def rebuilt(self, before: Arena, players: Sequence[int]) -> Self:
        """Return the same inputs in another position, which has only these of the players."""
        return type(self)(before, [self.moves[player] for player in players])

    def steered(self, before: Arena, ways: Mapping[Direction, Direction]) -> Self:
        """Return the case in another position, with each direction replaced as `ways` says."""
        return type(self)(before, [ways[move] for move in self.moves])

    def with_fewer_keys(self) -> Iterator[Self]:
        return iter(())

    @cached_property
    def situations_of(self) -> dict[int, frozenset[str]]:
        return {snake.index: frozenset(self._situations(snake)) for snake in self._living}

    @cached_property
    def situations(self) -> frozenset[str]:
        return frozenset[str]().union(*self.situations_of.values())

    @property
    def has_collision(self) -> bool:
        return not self.situations.isdisjoint(_COLLISIONS)

    @property
    def bodies(self) -> list[list[Cell] | None]:
        return [list(snake.body) if snake.alive else None for snake in self.after.snakes]

    def heads_met_by(self, snake: Snake) -> list[Snake]:
        """Return the rivals that land on the same cell as this snake, or swap cells with it."""
        return [*self._sharing_a_cell(snake), *self._swapping(snake)]

    def _sharing_a_cell(self, snake: Snake) -> list[Snake]:
        landing = self.landings[snake]
        others = [other for other, cell in self.landings.items() if cell == landing]
        return [other for other in others if other is not snake and self.before.is_floor(landing)]

    def _swapping(self, snake: Snake) -> list[Snake]:
        path = snake.body[0], self.landings[snake]
        landings = self.landings.items()
        return [o for o, cell in landings if o is not snake and (cell, o.body[0]) == path]

    def _cause(self, snake: Snake) -> Cause | None:
        death = self.after.snakes[snake.index].death
        return death.cause if death else None

    def _grows(self, snake: Snake) -> bool:
        return snake.next_growth == self.after.tick

    def _situations(self, snake: Snake) -> Iterator[str]:
        for what, _, player, item in self._events:
            if player == snake.index and what in (EventKind.CUT, EventKind.HIT):
                yield "cut"
            if player == snake.index and what is EventKind.TOOK and item in PICKUPS:
                yield "pickup"
        if will_leap(snake):
            yield "dash"  # it does not land where the other situations assume
            return
        if self._grows(snake):
            yield "growing"
        yield from self._with_heads(snake)
        yield from self._with_bodies(snake)
        yield from self._with_the_board(snake)
        yield from self._with_food(snake)

    def _with_heads(self, snake: Snake) -> Iterator[str]:
        sharing = self._sharing_a_cell(snake)
        if self._swapping(snake):
            yield "swap"
        if sharing:
            yield "head-on"
        if len(sharing) >= 2:
            has_survivor = any(not self._cause(met) for met in (snake, *sharing))
            yield "three-heads-and-a-survivor" if has_survivor else "three-heads"
        if met := self.heads_met_by(snake):
            is_equal = snake.length == max(rival.length for rival in met)
            yield "equal-lengths" if is_equal else "unequal-lengths"
            if any(self._cause(rival) is Cause.STARVED for rival in met):
                yield "fallen-head"

    def _with_bodies(self, snake: Snake) -> Iterator[str]:
        landing = self.landings[snake]
        for other in self._living:
            if landing not in other.body or other in self._swapping(snake):
                continue
            depth = other.body.index(landing)
            if other is snake and depth == 1:
                yield "reversing"
            elif landing != other.body[-1]:
                yield "own-body" if other is snake else "rival-body"
            elif depth < other.length - 1:
                yield "stacked-tail"
            else:
                yield "growing-tail" if self._grows(other) else "following-a-tail"
            if depth >= FAR_BACK and landing != other.body[-1]:
                yield "long-body"
            if other is not snake and self._cause(other) in _FALLS:
                yield "fallen-body"

    def _with_the_board(self, snake: Snake) -> Iterator[str]:
        game_map = self.before.map
        way = self.moves[snake.index]
        landing = self.landings[snake]
        x, y = snake.body[0][0] + way.dx, snake.body[0][1] + way.dy
        is_collision = self._cause(snake) in (Cause.HEAD_ON, Cause.BODY, Cause.SELF)
        if not self.before.is_floor(landing):
            yield "wall" if game_map.contains(landing) else "edge"
        if landing in game_map.doors:
            yield "door"
        if game_map.wrap and not game_map.contains((x, y)):
            yield from ("wrap", "wrap-collision") if is_collision else ("wrap",)
            x, y = x % game_map.width, y % game_map.height
        if (x, y) in game_map.twins:
            yield from ("portal", "portal-collision") if is_collision else ("portal",)

    def _with_food(self, snake: Snake) -> Iterator[str]:
        is_fed = self.landings[snake] in self.before.food
        if is_fed:
            yield from ("eating", "death-on-food") if self._cause(snake) else ("eating",)
        if self.before.rules.health and snake.health <= 1:
            yield "last-meal" if is_fed else "starving"
