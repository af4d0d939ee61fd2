"""Snakes that roam with nothing at stake: a warm-up, and the games that play themselves."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from snakeduel.arena.events import Event
from snakeduel.arena.grid import Cell, Direction, GameMap
from snakeduel.arena.rules import Rules
from snakeduel.arena.snake import Snake
from snakeduel.match.foresight import crashes, room, turns_from
from snakeduel.match.pace import Phase
from snakeduel.match.round import Round, new_recording
from snakeduel.match.seat import Seat

WARM_UP_LENGTH = 7
WANDER = 0.15  # the chance, on each tick, that a snake with no player turns for no reason
USE = 0.08  # the chance that it uses what it holds
MOST_PLACES_TRIED = 400


def warm_up_rules(rules: Rules) -> Rules:
    """Return the rules for the warm-up before a match that has these rules.

    A snake grows only by eating or by leaving a trail, and a snake that dies comes back at once.
    """
    leaves_a_trail = rules.grow_every == 1
    return replace(
        rules,
        start_length=1 if leaves_a_trail else WARM_UP_LENGTH,
        grow_every=int(leaves_a_trail),
        starts_armed=True,
        food_chance=0,
        health=0,
        time_limit=0,
        closing_after=0,
        respawn_ticks=1,
        pickup_after=min(1, rules.pickup_after),
    )


def ready_mark(game_map: GameMap, players: int) -> set[Cell]:
    """Return the cells that players steer onto in the warm-up to show that they are ready.

    They are floor near the middle that each player can reach. If possible, they are not straight
    ahead of any spawn, so that no snake gets there just by going straight on.
    """
    starts = list(zip(game_map.spawns[:players], game_map.facing, strict=False))
    in_line = {cell for start in starts for cell in (start[0], *game_map.run(*start))}

    def patch(centre: Cell) -> set[Cell]:
        around = ((centre[0] + dx, centre[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        return {cell for cell in around if cell in reach} - in_line - game_map.doors

    def off_centre(cell: Cell) -> int:
        return abs(2 * cell[0] + 1 - game_map.width) + abs(2 * cell[1] + 1 - game_map.height)

    mark: set[Cell] = set()
    for spawn, _ in starts:
        if mark.isdisjoint(reach := game_map.distances([spawn])):
            central = sorted(reach, key=off_centre)[:MOST_PLACES_TRIED]
            mark |= max(map(patch, central), key=len) or {central[0]}
    return mark


class Practice(Round):
    """A round that reports to nobody. Every snake turns aside by itself before it would crash."""

    def __init__(self, rules: Rules, game_map: GameMap, seed: int, seats: Sequence[Seat]) -> None:
        super().__init__(new_recording(rules, game_map, seed, seats), seats)
        self._rng = Random(seed)
        self.steered: set[int] = set()  # the people who have found their keys
        self.pace.phase = Phase.PLAYING

    def steer(self, seat: int, direction: Direction) -> bool:
        self.steered.add(seat)
        return super().steer(seat, direction)

    def _play(self, elapsed_ms: int) -> list[Event]:
        for snake in self.arena.snakes:
            if snake.alive:
                self._guide(snake)
            if snake.holding and snake.index in self._bots and self._rng.random() < USE:
                self.inputs.use(snake.index)
        return self.step()

    def _guide(self, snake: Snake) -> None:
        arena = self.arena
        is_person = snake.index in self._people
        heads = (other.body[0] for other in arena.snakes if other.alive and other is not snake)
        contested = {cell for head in heads for cell in arena.map.neighbours(head)}
        wanted = self.inputs.coming_move(snake.index)
        is_clear = arena.map.step(snake.body[0], wanted) not in contested
        ways_out = self.inputs.ways_out(snake.index)
        if is_person and is_clear and not ways_out:
            return

        def appeal(way: Direction) -> tuple[bool, int, float]:
            x, y = cell = arena.map.step(snake.body[0], way)
            cells, run = room(arena, snake, way)
            hunger = min((abs(x - a) + abs(y - b) for a, b in arena.food), default=0)
            keeps_line = way is snake.heading and self._rng.random() > WANDER
            return cell not in contested, cells, run if is_person else keeps_line - 2 * hunger

        ways = ways_out or [
            way
            for way in (snake.heading, *turns_from(snake.heading))
            if not crashes(arena, snake, way)
        ]
        if ways:
            self.inputs.force(snake.index, max(ways, key=appeal))
