"""Finding out what an engine can play: the simplest case first, and then one thing at a time."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, islice, product
from typing import Any

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import BY_VECTOR, DIRECTIONS, Cell, Direction, GameMap, Portal
from snakeduel.arena.position import position
from snakeduel.arena.rules import Rules
from snakeduel.testing.drawing import pasteable
from snakeduel.testing.engine import Engine, Frame, is_a_skip
from snakeduel.testing.games import Game
from snakeduel.testing.limits import SIDES
from snakeduel.testing.situations import PlayedTick
from snakeduel.testing.staging import Choose
from snakeduel.text import counted, printable

UP, RIGHT, DOWN, LEFT = DIRECTIONS
Size = tuple[int, int]
USUAL_SIZES = [(20, 20), (10, 10), (11, 11), (15, 15), (16, 16), (30, 30), (32, 24), (40, 30)]
SEARCH_SECONDS = 4  # for a first case that works, since each failure may start a process
LONG_SNAKE, LONGEST_COIL = 16, 150
TOO_SMALL = "the board is too small to find out"
ADVICE = "Say what it needs with --size WxH, --players N, --min-length N or --food N."


class Prober:
    """Narrows `engine.limits`, apart from those in `given`. The snake on trial is the last one."""

    def __init__(self, engine: Engine, rules: Rules, given: dict[str, Any]) -> None:
        self._engine, self._rules, self._given = engine, rules, given
        self._players, self._length = engine.limits.players or 1, engine.limits.min_length
        self._size = engine.limits.size or (max(9, self._length + 5),) * 2
        self._error: Exception | None = None  # the first
        self._wrapping_axes: list[int] = []
        self.not_tried: list[str] = []
        self.grows = True

    def _case(
        self, body: Sequence[Cell], way: Direction, food: Sequence[Cell] = (), **features: Any
    ) -> PlayedTick:
        """The other snakes go along the top rows."""
        lanes = [
            _line((self._length - 1, y), RIGHT, self._length) for y in range(self._players - 1)
        ]
        bodies = [*lanes, list(body)]
        heads = tuple(each[0] for each in bodies)
        game_map = GameMap(*self._size, spawns=heads, facing=(RIGHT,) * len(heads), wrap=False)
        game_map = replace(game_map, **features)
        right = ((self._size[0] - 1 - x, y) for y in range(self._size[1]) for x in range(3))
        left = ((x, y) for x, y in product((0, 1), range(self._players, self._size[1])))
        spare = (cell for cell in chain(left, right) if all(cell not in b for b in bodies))
        food = [*food, *islice(spare, max(0, self._given.get("food", 1) - len(food)))]
        arena = Arena(game_map, self._rules, bodies=bodies, food=food)
        return PlayedTick(arena, [RIGHT] * len(lanes) + [way])

    def _straight(
        self, head: Cell | None = None, way: Direction = RIGHT, **more: Any
    ) -> PlayedTick:
        head = head or (self._length - 1, self._players - 1)
        return self._case(_line(head, way, self._length), way, **more)

    def _trouble_with(self, case: PlayedTick) -> str:
        """Return how the engine fails to play a case, or "" if it plays it as we do."""
        try:
            bodies = self._engine.ask(case)
        except Exception as error:
            error.add_note(f"This is the case:\n{pasteable(case)}\n{ADVICE}")
            self._error = self._error or error
            return printable(str(error))[:120] or type(error).__name__
        if not bodies:
            return "it skips them"
        heads = [body and body[0] for body in bodies]
        # Once the last snake has hit a wall, the game may be over for the others too.
        is_right = not heads[-1] if case.before.map.walls else heads == [*case.landings.values()]
        return "" if is_right else "it plays as if there were none"

    def _leave_out(self, words: str, trouble: str, **limit: Any) -> None:
        """Set a limit if there is trouble, unless the user has given it."""
        if trouble and limit.keys().isdisjoint(self._given):
            self._engine.limits = replace(self._engine.limits, **limit)
            self.not_tried.append(f"{words}: {trouble}")

    def _keep_the_size(self, trouble: str) -> None:
        self._leave_out("other boards than {}x{}".format(*self._size), trouble, size=self._size)

    @property
    def _has_room(self) -> bool:
        return min(self._size) >= max(self._length + 3, self._players + 2)

    def probe(self) -> None:
        """Raise the engine's own error, or AssertionError, if not even the simplest case works."""
        if not self._has_room:
            for name in "walls", "portals", "wrap":
                self._leave_out(name, TOO_SMALL, **{name: False})
            self._leave_out("more food than one", TOO_SMALL, food=1)
            return
        self._find_a_start()
        self._find_edges()
        self._find_players()
        self._find_features()
        self._find_habits()
        self._find_how_it_takes_keys()

    def _find_a_start(self) -> None:
        limits, given = self._engine.limits, self._given
        sizes = [self._size, *([] if limits.size else USUAL_SIZES)]
        counts = [limits.players] if limits.players else [1, 2, 4, 3]
        lengths = [self._length] if "min_length" in given else [self._length, 4, 5]
        deadline = 0.0
        for self._length, self._size, self._players in product(lengths, sizes, counts):
            began = time.monotonic()
            if not self._trouble_with(self._straight()):
                self._engine.limits = replace(limits, min_length=self._length)
                if self._size != sizes[0]:
                    self._keep_the_size("it needs the size that was tried")
                return
            deadline = deadline or began + SEARCH_SECONDS
            if time.monotonic() > deadline:
                break
        raise self._error or AssertionError(
            f"yours does not move a snake on an empty board. {ADVICE}"
        )

    def _edge(self, axis: int, place: int, wrap: bool = False) -> PlayedTick:
        """Return a move right or down, from this column or row."""
        head = (place, self._players - 1) if axis == 0 else (self._length + 1, place)
        return self._straight(head, (RIGHT, DOWN)[axis], wrap=wrap)

    def _keeps_to(self, size: Size) -> bool:
        """Try a size, and return whether the engine's edges are where it says."""
        self._size, axes = size, []
        for axis, side in enumerate(size):
            bodies = self._engine.try_on(self._edge(axis, side - 1))
            if not bodies or self._trouble_with(self._edge(axis, side - 2)):
                return False
            if survivor := bodies[-1]:
                if survivor[0][axis] != 0 and self._engine.tells_bodies:
                    return False
                axes.append(axis)
        self._wrapping_axes = axes
        return True

    def _measured(self) -> Size:
        """Walk right and then down on the largest board, until a move fails."""
        self._size, places = (SIDES[-1], SIDES[-1]), range(self._length + 1, SIDES[-1] - 1)
        width, height = (
            next((n + 1 for n in places if self._trouble_with(self._edge(axis, n))), SIDES[-1])
            for axis in (0, 1)
        )
        return width, height

    def _find_edges(self) -> None:
        """An edge that is nowhere near where it should be is a fixed size, and not a bug."""
        start, side = self._size, self._size[0]
        if self._engine.limits.size:
            self._keeps_to(start)
        elif not (self._keeps_to((side + 1, side + 3)) and self._keeps_to((side + 2, side))):
            if self._keeps_to(start) or self._keeps_to(self._measured()):
                self._keep_the_size("it does not keep to the edges of others")
            else:
                self._size = start

    def _find_players(self) -> None:
        least = most = self._players
        while most < 4 and "players" not in self._given:
            self._players = most + 1
            has_room = self._size[1] >= most + 3
            if trouble := self._trouble_with(self._straight()) if has_room else TOO_SMALL:
                self._leave_out(f"more than {counted(most, 'snake')}", trouble, players=most)
                break
            most += 1
        if least > 2:
            self._engine.limits = replace(self._engine.limits, players=most)
        self._players = self._engine.limits.players or 2

    def _find_features(self) -> None:
        engine, (width, height) = self._engine, self._size
        ahead, far = (self._length, self._players - 1), (width - 2, height - 1)
        if (width - 1) * (height - self._players) >= 2 * LONG_SNAKE:
            trouble = self._trouble_with(self.coil(LONG_SNAKE, 0))
            self._leave_out("long snakes", trouble, max_length=self._length + 2)
        self._leave_out("more or less food than one", self._trouble_with_food(ahead, far), food=1)
        walled = self._straight(walls=frozenset([ahead]))
        self._leave_out("walls", self._trouble_with(walled), walls=False)
        trouble = self._trouble_with(self._straight(portals=(Portal("A", ahead, far),)))
        if not engine.tells_bodies:
            trouble = trouble or "who lives does not show where a snake comes out"
        self._leave_out("portals", trouble, portals=False)
        across, down = self._edge(0, width - 1, wrap=True), self._edge(1, height - 1, wrap=True)
        trouble = self._trouble_with(across) or self._trouble_with(down)
        self._leave_out("wrapping edges", trouble, wrap=False)
        engine.wrapping_axes = self._wrapping_axes

    def _trouble_with_food(self, ahead: Cell, far: Cell) -> str:
        width, height = self._size
        first, *others = [
            self._engine.try_on(self._straight(food=[ahead, *more]))
            for more in ([], [far], [(width - 1, 0)], [(0, height - 1)])
        ]
        if not first or len(first[-1] or ()) <= self._length:
            return "no growth at once shows what it eats"
        if any(other != first for other in others):
            return "it eats only one"
        fed = self._straight()
        unfed = position(str(fed.before).replace("*", "."), self._rules)
        return "" if "food" in self._given else self._trouble_with(PlayedTick(unfed, fed.moves))

    def _find_habits(self) -> None:
        engine, y = self._engine, self._players - 1
        loop = [(1, y + 1), (2, y + 1), (2, y), (1, y), (0, y)]
        loop += [(0, y + n) for n in range(1, self._length - 4)]
        fits = len(loop) <= (engine.limits.max_length or len(loop)) and loop[-1][1] < self._size[1]
        if fits and (bodies := engine.try_on(self._case(loop, UP))):
            engine.passes_through_itself = bodies[-1] is not None
            engine.ends_at_first_death = len(bodies) > 1 and not any(bodies)

    def _find_how_it_takes_keys(self) -> None:
        engine, y = self._engine, self._players - 1
        meal = self._straight(food=[(self._length, y)])
        frames, trouble = self._frames(Game(meal.before, [[[] for _ in meal.moves]] * 3))
        bodies = frames[-1][0] if frames else engine.try_on(meal)
        if bodies and (eater := bodies[-1]) and engine.tells_bodies:
            self.grows = len(eater) > self._length
        if not frames:
            engine.play = None
            self.not_tried.append(f"keys, new food and growth that comes later: {trouble}")
            return
        if frames[0][1] is None:
            self.not_tried.append('new food: its ticks have no "food"')
        if self._given.get("reversing", True):
            back, _ = self._frames(Game(meal.before, [[[] for _ in meal.moves[1:]] + [[LEFT]]]))
            body = back[0][0][-1] if back else []
            ways = {(self._length, y): "ignored", (self._length - 2, y): "obeyed"}
            engine.reverse_key = "fatal" if body is None else ways.get(body[0], "") if body else ""

    def _frames(self, game: Game) -> tuple[list[Frame], str]:
        """Return the boards of a game, or none with the reason."""
        if not (self._engine.play and self._engine.tells_bodies):
            return [], "it is asked for one tick at a time"
        try:
            return self._engine.frames(game), ""
        except Exception as error:
            if not is_a_skip(error):
                raise
            return [], str(error) or "it skips them"

    def coil(self, length: int, skipped_rows: int) -> PlayedTick:
        """Return a long snake that goes to and fro along the rows, and is about to eat."""
        width, top = self._size[0], self._players - 1 + skipped_rows
        rows = ([(x, y) for x in range(width)][:: -1 if (y - top) % 2 else 1] for y in count(top))
        *body, ahead = islice(chain.from_iterable(rows), length + 1)
        way = BY_VECTOR[ahead[0] - body[-1][0], ahead[1] - body[-1][1]]
        return self._case(body[::-1], way, [ahead])

    def quick_keys(self) -> Iterator[Game]:
        """Yield each pair of keys within one tick, on open ground."""
        others = [list[Direction]()] * (self._players - 1)
        head = self._length, (self._size[1] + self._players) // 2
        for pair in product(DIRECTIONS, repeat=2) if self._engine.reverse_key else ():
            yield Game(self._straight(head).before, [[*others, [*pair]], [*others, []]])

    def meals(self, choose: Choose, number: int) -> Iterator[Game]:
        """Yield meals of a snake so long that food which falls anywhere will soon fall on it."""
        width, height = self._size
        most = min(LONGEST_COIL, width * (height - self._players) // 3)
        length = max(self._length, min(most, self._engine.limits.max_length or most))
        spare_rows = range(max(1, height - self._players - length // width))
        coils = [self.coil(length, choose(spare_rows)) for _ in range(5 if self._has_room else 0)]
        yield from [Game(m.before, [*m.keys, [[] for _ in m.moves]]) for m in coils] * (number // 5)


def _line(head: Cell, way: Direction, length: int) -> list[Cell]:
    return [(head[0] - n * way.dx, head[1] - n * way.dy) for n in range(length)]
