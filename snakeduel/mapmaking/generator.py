"""Making maps that are connected, symmetric, and clear ahead of each spawn."""

from collections import deque
from itertools import islice, product
from random import Random

from snakeduel.arena.chance import below
from snakeduel.arena.grid import MAX_PLAYERS, MAX_SIDE, Cell, Direction, GameMap
from snakeduel.errors import UserError
from snakeduel.mapmaking import symmetry
from snakeduel.mapmaking.drawing import with_doors
from snakeduel.mapmaking.spawns import rooms_with
from snakeduel.mapmaking.styles import STYLES
from snakeduel.mapmaking.symmetry import Motion

CLEAR_RUN = 5
SMALLEST = (12, 10)
SMALLEST_FOR_MANY = (20, 16)  # more than four players
DEFAULT_SIZE = (38, 20)
CELLS_FOR_A_DOOR = 80
SMALLEST_ROOM = 8  # smaller pockets are filled in, not joined up


def generate(style: str, width: int, height: int, players: int, seed: int) -> GameMap:
    _check(width, height, players)
    motions = motions_of(width, height, players)

    def images(cell: Cell) -> list[Cell]:
        return [motion.cell(cell) for motion in motions]

    starts = [((2, max(3, height // 3)), Direction.RIGHT)]
    if players > len(motions):
        starts.append(((width // 3, 2), Direction.DOWN))
    spawns = [(m.cell(cell), m.direction(facing)) for cell, facing in starts for m in motions]
    blank = GameMap(width, height, wrap=False)
    inside = {(x, y) for y in range(1, height - 1) for x in range(1, width - 1)}
    pattern = STYLES[style](width, height, Random(seed))
    floor = {cell for cell in inside if min(images(cell)) not in pattern}
    for cell, facing in spawns:
        for lane in (cell, *islice(blank.run(cell, facing), CLEAR_RUN)):
            floor.update(inside.intersection((lane, *blank.neighbours(lane))))

    rooms = _rooms(floor, blank)
    floor = set().union(*rooms)
    routes = _cheapest_routes(spawns[0][0], floor, inside, blank)
    joined = {spawns[0][0]}
    for room in rooms:
        cell = min(room)
        while cell not in joined:
            joined.add(cell)
            floor.update(images(cell))
            cell = routes[cell]
    cells, facings = zip(*spawns[:players], strict=True)
    walls = frozenset(blank.cells()) - floor
    return GameMap(width, height, walls, cells, facings, wrap=False, name=f"{style.title()} {seed}")


def with_short_cuts(game_map: GameMap, seed: int) -> GameMap:
    """Put doors through some thin walls of a generated map, keeping its symmetry."""
    rng = Random(seed)
    walls = game_map.walls
    motions = motions_of(game_map.width, game_map.height, len(game_map.spawns))
    places = []
    for (x, y), way, depth in product(sorted(walls), (Direction.RIGHT, Direction.DOWN), (1, 2)):
        # A gap two cells wide, and a row of floor at each end of it.
        rows = [
            {(x + n * way.dx + side * way.dy, y + n * way.dy + side * way.dx) for side in (0, 1)}
            for n in range(-1, depth + 1)
        ]
        gap = set().union(*rows[1:-1])
        if gap <= walls and all(map(game_map.is_floor, rows[0] | rows[-1])):
            places.append({motion.cell(cell) for cell in gap for motion in motions})
    wanted = max(2, game_map.width * game_map.height // (CELLS_FOR_A_DOOR * len(motions)))
    for number in range(min(wanted, len(places))):
        cells = places.pop(below(rng, len(places)))
        if cells.isdisjoint(game_map.doors):
            game_map = with_doors(game_map, cells, are_shut=number % 2 == 0)
    return game_map


def _check(width: int, height: int, players: int) -> None:
    if not 1 <= players <= MAX_PLAYERS:
        raise UserError(f"a map has 1 to {MAX_PLAYERS} players, not {players}")
    least_width, least_height = SMALLEST if players <= 4 else SMALLEST_FOR_MANY
    if not (least_width <= width <= MAX_SIDE and least_height <= height <= MAX_SIDE):
        raise UserError(
            f"a generated map for {players} is from {least_width}x{least_height} "
            f"to {MAX_SIDE}x{MAX_SIDE}, not {width}x{height}"
        )


def motions_of(width: int, height: int, players: int) -> list[Motion]:
    matrices = [symmetry.SAME, symmetry.HALF_TURN]
    if players > 2:
        matrices += [symmetry.FLIP_X, symmetry.FLIP_Y]
    if players > 4 and width == height:
        matrices += [*symmetry.QUARTER_TURNS, *symmetry.DIAGONAL_FLIPS]
    return [Motion.about_centre(matrix, width, height) for matrix in matrices]


def _rooms(floor: set[Cell], blank: GameMap) -> list[set[Cell]]:
    game_map = GameMap(blank.width, blank.height, frozenset(blank.cells()) - floor, wrap=False)
    rooms = rooms_with(sorted(floor), game_map)
    return [room for room in rooms if len(room) >= SMALLEST_ROOM]


def _cheapest_routes(
    start: Cell, floor: set[Cell], inside: set[Cell], blank: GameMap
) -> dict[Cell, Cell]:
    """For each cell, the next one on a way to `start` that breaks few walls."""
    routes = {start: start}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        for near in blank.neighbours(cell):
            if near in inside and near not in routes:
                routes[near] = cell
                (queue.appendleft if near in floor else queue.append)(near)
    return routes
