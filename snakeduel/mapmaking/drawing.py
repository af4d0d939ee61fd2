"""The map editor's edits. Each returns a new map."""

from collections.abc import Iterable
from dataclasses import replace
from string import ascii_letters

from snakeduel.arena.grid import DIRECTIONS, MAX_PLAYERS, MAX_SIDE, Cell, GameMap, Portal
from snakeduel.errors import UserError
from snakeduel.mapmaking import symmetry
from snakeduel.mapmaking.spawns import with_facing
from snakeduel.mapmaking.symmetry import Motion

SYMMETRIES = {
    "off": (),
    "mirror": (symmetry.FLIP_X,),
    "flip": (symmetry.FLIP_Y,),
    "rotate": (symmetry.HALF_TURN,),
    "four-way": (symmetry.HALF_TURN, symmetry.FLIP_X, symmetry.FLIP_Y),
}


def motions(game_map: GameMap, mode: str) -> list[Motion]:
    matrices = (symmetry.SAME, *SYMMETRIES[mode])
    return [Motion.about_centre(matrix, game_map.width, game_map.height) for matrix in matrices]


def symmetry_of(game_map: GameMap) -> str:
    """Return the strongest of SYMMETRIES that leaves the map's cells and spawns as they are."""

    def keeps_map(motion: Motion) -> bool:
        keeps_spawns = {*map(motion.cell, game_map.spawns)} == {*game_map.spawns}
        return keeps_spawns and symmetry.keeps_layout(game_map, motion)

    for mode in ("four-way", "rotate", "mirror", "flip"):
        if all(map(keeps_map, motions(game_map, mode)[1:])):
            return mode
    return "off"


def images(game_map: GameMap, cells: Iterable[Cell], mode: str) -> set[Cell]:
    moves = motions(game_map, mode)
    return {motion.cell(cell) for cell in cells for motion in moves}


def line_cells(start: Cell, end: Cell) -> list[Cell]:
    """Return the cells of a line without diagonal steps, so that it shows no gaps."""
    (x, y) = start
    across = abs(end[0] - start[0])
    down = abs(end[1] - start[1])
    cells = [start]
    while (x, y) != end:
        if (2 * abs(x - start[0]) + 1) * down < (2 * abs(y - start[1]) + 1) * across:
            x += 1 if end[0] > x else -1
        else:
            y += 1 if end[1] > y else -1
        cells.append((x, y))
    return cells


def box_cells(start: Cell, end: Cell, filled: bool = False) -> list[Cell]:
    (left, right) = sorted((start[0], end[0]))
    (top, bottom) = sorted((start[1], end[1]))
    whole_row = range(left, right + 1)
    ends = sorted({left, right})
    return [
        (x, y)
        for y in range(top, bottom + 1)
        for x in (whole_row if filled or y in (top, bottom) else ends)
    ]


def with_walls(game_map: GameMap, cells: set[Cell]) -> GameMap:
    """Add walls on these cells. Spawns, portals and doors stay, so a stroke cannot erase them."""
    return replace(
        game_map,
        walls=game_map.walls | (cells - {*game_map.spawns, *game_map.twins, *game_map.doors}),
    )


def with_doors(game_map: GameMap, cells: set[Cell], are_shut: bool) -> GameMap:
    """Put doors in place of the walls or the floor on these cells."""
    cells = cells - {*game_map.spawns, *game_map.twins}
    game_map = erased(game_map, cells)
    if are_shut:
        return replace(game_map, shut_doors=game_map.shut_doors | cells)
    return replace(game_map, open_doors=game_map.open_doors | cells)


def erased(game_map: GameMap, cells: set[Cell]) -> GameMap:
    kept = [i for i, spawn in enumerate(game_map.spawns) if spawn not in cells]
    return replace(
        game_map,
        walls=game_map.walls - cells,
        shut_doors=game_map.shut_doors - cells,
        open_doors=game_map.open_doors - cells,
        spawns=tuple(game_map.spawns[i] for i in kept),
        facing=tuple(game_map.facing[i] for i in kept),
        portals=tuple(portal for portal in game_map.portals if cells.isdisjoint(portal[1:])),
    )


def with_spawn(game_map: GameMap, number: int, cell: Cell, mode: str) -> GameMap:
    """Put spawn `number` (from 0) here, and the others of its group on the mirror images."""
    cells = _spawn_group(game_map, cell, mode)
    number = min(number, len(game_map.spawns))
    first = number - number % len(cells)
    # Each motion is its own inverse, so XOR pairs the same spawn numbers whichever one is placed.
    group = [cells[place ^ (number - first)] for place in range(len(cells))]
    return _with_group(game_map, first, group)


def with_spawn_added(game_map: GameMap, cell: Cell, mode: str) -> GameMap:
    """Add a spawn here and on each mirror image, after the spawns that the map has."""
    group = [c for c in _spawn_group(game_map, cell, mode) if c not in game_map.spawns]
    if len(game_map.spawns) + len(group) > MAX_PLAYERS:
        raise UserError(f"A map has at most {MAX_PLAYERS} spawns. Erase some first.")
    return _with_group(game_map, len(game_map.spawns), group)


def _spawn_group(game_map: GameMap, cell: Cell, mode: str) -> list[Cell]:
    return list(dict.fromkeys(motion.cell(cell) for motion in motions(game_map, mode)))


def _with_group(game_map: GameMap, first: int, group: list[Cell]) -> GameMap:
    """Put spawns on these cells, in place of those that are numbered from `first` on."""
    before = game_map.spawns[:first]
    after = game_map.spawns[first + len(group) :]
    spawns = [c for c in before if c not in group] + group + [c for c in after if c not in group]
    facings = {
        c: d for c, d in zip(game_map.spawns, game_map.facing, strict=True) if c not in group
    }
    game_map = replace(erased(game_map, set(group)), spawns=tuple(spawns[:MAX_PLAYERS]), facing=())
    chosen = zip(game_map.spawns, with_facing(game_map).facing, strict=True)
    return replace(game_map, facing=tuple(facings.get(c, direction) for c, direction in chosen))


def with_spawn_turned(game_map: GameMap, cell: Cell, mode: str) -> GameMap:
    if cell not in game_map.spawns:
        raise UserError("Put the cursor on a spawn to turn it.")
    facings = dict(zip(game_map.spawns, game_map.facing, strict=True))
    turned = DIRECTIONS[(DIRECTIONS.index(facings[cell]) + 1) % len(DIRECTIONS)]
    for motion in reversed(motions(game_map, mode)):
        facings[motion.cell(cell)] = motion.direction(turned)
    return replace(game_map, facing=tuple(facings[spawn] for spawn in game_map.spawns))


def with_portal(game_map: GameMap, one: Cell, other: Cell, mode: str) -> GameMap:
    if one == other or not {one, other}.isdisjoint(game_map.spawns):
        raise UserError("A portal needs two different cells, with no spawn on them.")
    placed = set(game_map.spawns)
    for motion in motions(game_map, mode):
        ends = sorted(map(motion.cell, (one, other)), key=lambda cell: cell[::-1])
        if placed.isdisjoint(ends):
            placed.update(ends)
            game_map = erased(game_map, set(ends))
            unused = sorted(set(ascii_letters) - {portal.letter for portal in game_map.portals})
            if not unused:
                raise UserError(f"A map has at most {len(ascii_letters)} pairs of portals.")
            portals = sorted([*game_map.portals, Portal(unused[0], *ends)])
            game_map = replace(game_map, portals=tuple(portals))
    return game_map


def resized(game_map: GameMap, width: int, height: int) -> GameMap:
    """Return the map enlarged or cropped about its centre. A border of wall moves to the new edge.

    A symmetric map stays symmetric if each side changes by an even number of cells.
    """
    if not (3 <= width <= MAX_SIDE and 3 <= height <= MAX_SIDE):
        raise UserError(f"A map is from 3x3 to {MAX_SIDE}x{MAX_SIDE}.")
    dx, dy = width // 2 - game_map.width // 2, height // 2 - game_map.height // 2
    old_border = set(box_cells((0, 0), (game_map.width - 1, game_map.height - 1)))
    if bordered := old_border <= game_map.walls:
        game_map = erased(game_map, old_border)
    lost = {
        (x, y) for x, y in game_map.cells() if not (0 <= x + dx < width and 0 <= y + dy < height)
    }
    game_map = erased(game_map, lost)

    def shift(cell: Cell) -> Cell:
        return cell[0] + dx, cell[1] + dy

    game_map = replace(
        game_map,
        width=width,
        height=height,
        walls=frozenset(map(shift, game_map.walls)),
        shut_doors=frozenset(map(shift, game_map.shut_doors)),
        open_doors=frozenset(map(shift, game_map.open_doors)),
        spawns=tuple(map(shift, game_map.spawns)),
        portals=tuple(Portal(letter, shift(a), shift(b)) for letter, a, b in game_map.portals),
    )
    return with_walls(game_map, set(box_cells((0, 0), (width - 1, height - 1)) if bordered else ()))
