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
    """Give every snake the same held pickup, for `Rules.starts_armed`.

    The pickup is never spit if two snakes share a row or a column, since it could kill at once.
    """
    held = [name for name in rules.pickups if name in HELD_PICKUPS]
    if any(len({snake.start[axis] for snake in snakes}) < len(snakes) for axis in (0, 1)):
        held = [name for name in held if name != SPIT.name]  # it would kill along that line at once
    if held:
        name = pick(rng, held)
        for snake in snakes:
            snake.holding = name


class Arena(State):
    """The state of one round: the snakes, the items and the clock. `step` plays one tick of it.

    The same map, rules, seed and moves always give the same game. `str(arena)` draws the position
    in the notation of docs/testing.md.

    >>> from snakeduel import Arena, Direction, Rules, parse_map
    >>> game_map = parse_map('''
    ... edges: solid
    ... 1.....2''')
    >>> arena = Arena(game_map, Rules(start_length=2))
    >>> events = arena.step([Direction.RIGHT, Direction.LEFT])
    >>> print(arena)
    >1...2<
    tick: 1

    Pass `bodies` to start from a position of your own. An impossible one raises ValueError:

    >>> Arena(game_map, Rules(), bodies=[[(3, 0), (1, 0)]])
    Traceback (most recent call last):
    ValueError: snake 0 has a gap between (3, 0) and (1, 0)
    """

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
        """Start `players` snakes on the map's spawns, or start from the given `bodies`.

        `bodies` has each snake's cells, head first. `food` has the cells with food on them, and by
        default the arena places the food that the rules call for. `spare_lives` and `teams` each
        have a number for every snake. If `players` is not given, it is the length of one of those
        two lists, or else `rules.min_players`.
        """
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
        """Play one tick, and return the events that happened in it.

        `moves` has a Direction for each snake, including dead ones, or None to go straight on.
        `dash` lists the players who start a dash, if the rules allow dashing, and `use` lists the
        players who use the pickup that they hold.

        >>> from snakeduel import Direction
        >>> from snakeduel.testing import position
        >>> arena = position('''
        ...     >1..
        ...     >2.#''')
        >>> arena.step([None, Direction.RIGHT])
        []
        >>> [(str(event.what), event.player) for event in arena.step([None, None])]
        [('died', 1)]

        Once the round has an outcome, a step changes nothing:

        >>> arena.outcome.winner, arena.tick
        (0, 2)
        >>> arena.step([None, None]), arena.tick
        ([], 2)

        Moves are not filtered, so a snake can reverse into its own body and die.

        The other two arguments are for the game itself. `elapsed_ms` is how much the tick adds to
        the round's clock, which by default is `tick_ms`. The snakes of the players in `absent`
        leave the board, and do not respawn while they are absent.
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
