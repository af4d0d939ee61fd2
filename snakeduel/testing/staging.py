"""Laying out snakes for Hypothesis, backwards from the collision that they are about to have.

Snakes that are placed blindly seldom meet, and three of them almost never do.
"""

from dataclasses import replace
from enum import Enum, auto

from hypothesis import strategies as st

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import DIRECTIONS, Cell, Direction, GameMap
from snakeduel.arena.items import HELD_PICKUPS, pickups_in_play
from snakeduel.arena.items.spit import SPIT
from snakeduel.arena.rules import Rules
from snakeduel.arena.stages.closing import next_closing_ms
from snakeduel.arena.stages.dash import DASH_TICKS
from snakeduel.arena.state import Drop

LONGEST_PATH = 5


class Plot(Enum):
    """What the first tick is meant to bring."""

    NOTHING = auto()
    CHASE = auto()  # a head goes for a tail
    BLOCKED_CHASE = auto()  # the same, but the tail stays because its snake grows
    SWAP = auto()
    MEETING = auto()  # two heads land on one cell
    CROWD = auto()  # three heads land on one cell
    UNEVEN_CROWD = auto()  # the same, and one snake is the longest
    ROAMING = auto()  # a long game, with room for it


class Staging:
    """Builds one position. A plot that does not fit the map is dropped."""

    def __init__(self, draw: st.DrawFn, game_map: GameMap, rules: Rules, plot: Plot) -> None:
        self._plot = plot
        self._players = len(game_map.spawns)
        self._draw, self._map, self._rules = draw, game_map, rules
        self._empty = [cell for cell in game_map.cells() if game_map.is_floor(cell)]
        self._paths: list[list[Cell]] = []
        self._aims: dict[Cell, Direction] = {}  # by head
        self._focus: Cell | None = None  # where the heads are to meet
        self._chased: Cell | None = None  # the head of the snake whose tail is chased

    def _lay_out(self) -> None:
        plot, players = self._plot, self._players
        if players >= 2:
            if plot in (Plot.MEETING, Plot.CROWD, Plot.UNEVEN_CROWD):
                self._aim_heads(2 if plot is Plot.MEETING else min(3, players))
            elif plot is Plot.SWAP:
                self._swap()
            elif plot in (Plot.CHASE, Plot.BLOCKED_CHASE):
                self._chase()
        while len(self._paths) < players:
            self._add_head(self._draw(st.sampled_from(self._empty)))
        for path in self._paths:
            if path[0] != self._chased:
                self._extend(path)

    @property
    def _has_spare_cells(self) -> bool:
        return len(self._empty) > self._players - len(self._paths)

    def _add_head(self, cell: Cell) -> list[Cell]:
        self._empty.remove(cell)
        self._paths.append([cell])
        return self._paths[-1]

    def _ways_in(self, cell: Cell) -> dict[Cell, Direction]:
        """The empty cells that are one move from this one, and that move."""
        ways = {self._map.step(cell, way.opposite): way for way in DIRECTIONS}
        return {start: way for start, way in ways.items() if start in self._empty and start != cell}

    def _aim_one_at(self, cell: Cell) -> None:
        if ways := self._ways_in(cell):
            # Moves through a portal or edge come first, since Hypothesis favours early choices.
            starts = sorted(ways, key=lambda c: abs(c[0] - cell[0]) + abs(c[1] - cell[1]) == 1)
            start = self._draw(st.sampled_from([starts[0], *starts]))
            self._aims[start] = ways[start]
            self._add_head(start)

    def _aim_heads(self, count: int) -> None:
        if roomy := [cell for cell in self._empty if len(self._ways_in(cell)) >= count]:
            beside = {(x + d.dx, y + d.dy) for x, y in self._map.twins for d in DIRECTIONS}
            by_portals = [cell for cell in roomy if cell in beside]
            self._focus = focus = self._draw(st.sampled_from([*by_portals * 3, *roomy]))
            for _ in range(count):
                self._aim_one_at(focus)
            if self._has_spare_cells:
                self._empty.remove(focus)

    def _swap(self) -> None:
        head = self._add_head(self._draw(st.sampled_from(self._empty)))[0]
        self._aim_one_at(head)
        for way in list(self._aims.values()):
            self._aims[head] = way.opposite

    def _chase(self) -> None:
        path = self._add_head(self._draw(st.sampled_from(self._empty)))
        self._chased = path[0]
        self._extend(path, least=1)
        self._aim_one_at(path[-1])

    def _extend(self, path: list[Cell], least: int = 0) -> None:
        for _ in range(self._draw(st.integers(least, LONGEST_PATH - 1))):
            onward = list(self._ways_in(path[-1]))
            if onward and self._has_spare_cells:
                path.append(self._draw(st.sampled_from(onward)))
                self._empty.remove(path[-1])

    def arena(self, has_food: bool) -> tuple[Arena, dict[int, Direction]]:
        """The position, and the first move of each player who is in the plot."""
        draw, rules = self._draw, self._rules
        self._lay_out()
        bodies = draw(st.permutations(self._bodies()))
        heads = tuple(body[0] for body in bodies)
        game_map = replace(self._map, spawns=heads, facing=(Direction.UP,) * len(heads))
        arena = Arena(game_map, rules, bodies=bodies, food=self._food(heads) if has_food else [])
        for snake in arena.snakes:
            if rules.grow_every and snake.body[0] == self._chased:
                snake.next_growth = 1 if self._plot is Plot.BLOCKED_CHASE else rules.grow_every
            elif rules.grow_every and draw(st.booleans()):
                stacked = snake.body.count(snake.body[-1]) - 1
                snake.next_growth = stacked + draw(st.sampled_from([1, 1, rules.grow_every]))
            if rules.health:
                snake.health = draw(st.sampled_from([rules.health] * 5 + [1]))
            if rules.dash:
                snake.dash_left = draw(st.sampled_from([0, 0, 1, DASH_TICKS]))
            if rules.pickup_after:
                snake.spare_lives = draw(st.sampled_from([0, 0, 1]))
            if held := [name for name in rules.pickups if name in HELD_PICKUPS]:
                snake.holding = draw(st.sampled_from([*held, None]))
            for kind in pickups_in_play(rules):
                snake.effects |= {name: draw(st.sampled_from([0, 0, 3])) for name in kind.counters}
        if rules.pickups and arena.free and draw(st.booleans()):
            self._add_pickup(arena)
        if SPIT.name in rules.pickups and arena.free and draw(st.booleans()):
            self._add_drop(arena)
        if rules.closing_after:  # so near that a short game sees a ring close
            ticks_to_go = draw(st.sampled_from([1, 2, 4, 20]))
            arena.clock_ms = max(0, next_closing_ms(arena) - ticks_to_go * rules.tick_ms)
        return arena, {heads.index(head): way for head, way in self._aims.items()}

    def _add_pickup(self, arena: Arena) -> None:
        near = [c for s in arena.snakes for c in arena.map.neighbours(s.body[0]) if c in arena.free]
        cell = self._draw(st.sampled_from(near or list(arena.free)))
        arena.place(self._draw(st.sampled_from(self._rules.pickups)), cell)

    def _add_drop(self, arena: Arena) -> None:
        draw = self._draw
        cell, heading = draw(st.sampled_from(list(arena.free))), draw(st.sampled_from(DIRECTIONS))
        owner = draw(st.integers(0, len(arena.snakes) - 1))
        arena.drops = (Drop(cell, heading, owner, draw(st.sampled_from([21, 3]))),)

    def _bodies(self) -> list[list[Cell]]:
        stacks = st.sampled_from([0, 0, 0, 1, 2])
        bodies = [
            path + [path[-1]] * (0 if path[0] == self._chased else self._draw(stacks))
            for path in self._paths
        ]
        if self._plot is Plot.UNEVEN_CROWD:
            longest = max(bodies[:3], key=len)
            longest.append(longest[-1])
        return bodies

    def _food(self, heads: tuple[Cell, ...]) -> list[Cell]:
        reachable = self._map.distances(heads)
        places = [cell for cell in self._empty if cell in reachable]
        food = self._draw(st.lists(st.sampled_from(places), max_size=3)) if places else []
        is_clear = all(self._focus not in path for path in self._paths)
        if self._focus and is_clear and self._draw(st.booleans()):
            food.append(self._focus)
        return food
