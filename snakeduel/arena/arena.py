"""One round of the game: the model that every mode, display and player shares."""

from collections.abc import Container, Iterable, Sequence
from random import Random

from snakeduel.arena.chance import pick
from snakeduel.arena.events import Event
from snakeduel.arena.grid import DIRECTIONS, Direction, GameMap
from snakeduel.arena.items import HELD_PICKUPS
from snakeduel.arena.items.food import stock
from snakeduel.arena.items.spit import SPIT
from snakeduel.arena.notation import as_code, as_text
from snakeduel.arena.official import is_official_board, with_official_spawns
from snakeduel.arena.outcome import Ending, Outcome, sole_leaders
from snakeduel.arena.rules import Rules
from snakeduel.arena.snake import (
    Body,
    Snake,
    form_teams,
    give_spare_lives,
    snakes_from_bodies,
    snakes_on_spawns,
)
from snakeduel.arena.stages import stages_for
from snakeduel.arena.stages.dash import DASH_TICKS
from snakeduel.arena.stages.doors import set_doors
from snakeduel.arena.state import State, Tick

_MOVES = (*DIRECTIONS, None)


def _arm(snakes: list[Snake], rules: Rules, rng: Random) -> None:
    held = [name for name in rules.pickups if name in HELD_PICKUPS]
    if any(len({snake.start[axis] for snake in snakes}) < len(snakes) for axis in (0, 1)):
        held = [name for name in held if name != SPIT.name]  # it would kill along that line at once
    if held:
        name = pick(rng, held)
        for snake in snakes:
            snake.holding = name


class Arena(State):
    """A round's state, with the stages that its rules call for."""

    def __init__(
        self,
        game_map: GameMap,
        rules: Rules,
        seed: int = 0,
        players: int | None = None,
        *,
        bodies: Iterable[Body | None] | None = None,
        food: Iterable[Sequence[int]] | None = None,
        spare_lives: Sequence[int] = (),
        teams: Sequence[int] = (),
    ) -> None:
        """Start `players` snakes on the map's spawns, or start from the given `bodies`."""
        rng = Random(seed)
        if bodies is None:
            count = (
                (len(spare_lives) or len(teams) or rules.min_players)
                if players is None
                else players
            )
            starts = game_map
            if rules.official_setup and is_official_board(game_map):
                starts = with_official_spawns(game_map, rng)
            snakes = snakes_on_spawns(starts, rules, count)
            if rules.starts_armed:
                _arm(snakes, rules, rng)
        else:
            snakes = snakes_from_bodies(game_map, rules, bodies)
        give_spare_lives(snakes, spare_lives)
        form_teams(snakes, teams)
        super().__init__(game_map, rules, seed, rng, snakes, food or ())
        self._stages = stages_for(rules, game_map)
        if game_map.doors:
            set_doors(self)
        if food is None:
            stock(self)

    def __str__(self) -> str:
        return as_text(self)

    def __repr__(self) -> str:
        return as_code(self)

    def step(
        self,
        moves: Sequence[Direction | None],
        *,
        elapsed_ms: int | None = None,
        absent: Container[int] = (),
        dash: Iterable[int] = (),
        use: Iterable[int] = (),
    ) -> list[Event]:
        """Play one tick, with one move per snake; None carries straight on.

        `elapsed_ms` is the play time that the tick stands for, if not `tick_ms`. Snakes in
        `absent` leave the board and do not respawn. Those in `dash` start one, if the rules have
        it, and those in `use` use the pickup that they hold. A finished round stays as it is.
        """
        if len(moves) != len(self.snakes):
            raise ValueError(f"{len(self.snakes)} snakes need as many moves, not {len(moves)}")
        for move in moves:
            if move not in _MOVES:
                raise TypeError(f"a move must be a Direction or None, not {move!r}")
        if self.outcome:
            return []
        users = self._snakes_named("use", use) if use else ()
        if dash:
            self._start_dashes(self._snakes_named("dash", dash))
        self.tick += 1
        tick = Tick(moves, self.tick_ms if elapsed_ms is None else elapsed_ms, absent, users)
        for stage in self._stages:
            stage(self, tick)
        return tick.events

    def _snakes_named(self, argument: str, players: Iterable[int]) -> list[Snake]:
        snakes = []
        for player in players:
            if type(player) is not int or not 0 <= player < len(self.snakes):
                raise ValueError(f"{argument} takes the indexes of players, not {player!r}")
            snakes.append(self.snakes[player])
        return snakes

    def _start_dashes(self, snakes: list[Snake]) -> None:
        for snake in snakes:
            if self.rules.dash and snake.alive and not snake.dash_left:
                snake.dash_left = DASH_TICKS

    def stop(self) -> None:
        """End the round early. The snake or team with the most points wins."""
        leaders = sole_leaders(self.snakes, lambda snake: snake.points)
        self.outcome = self.outcome or Outcome.of(self.snakes, leaders, Ending.STOPPED)
