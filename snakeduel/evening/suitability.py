"""What kind of map this is, and whether it suits a match."""

from collections.abc import Sequence

from snakeduel.arena.grid import GameMap
from snakeduel.arena.rules import Rules
from snakeduel.evening.starts import for_first_round
from snakeduel.mapmaking.drawing import box_cells
from snakeduel.mapmaking.symmetry import are_teams_alike, is_symmetric
from snakeduel.match.seat import Seat, teams_of
from snakeduel.view.view import DisplaySize

KINDS = ("Open rooms", "Walls and lanes", "Doors", "Portals", "Wrapping edges")
MOST_WALL_IN_A_ROOM = 0.06  # of the cells inside the border
LEAST_ROOM = 30  # cells for each snake
GROWING_TICKS = 150  # a snake should have room to grow for this long


def kind_of_map(game_map: GameMap) -> str:
    open_room, lanes, doors, portals, wrapping = KINDS
    if game_map.doors or game_map.portals:
        return doors if game_map.doors else portals
    rim = set(box_cells((0, 0), (game_map.width - 1, game_map.height - 1)))
    if game_map.wrap and not rim <= game_map.walls:
        return wrapping
    inside = game_map.width * game_map.height - len(rim)
    return open_room if len(game_map.walls - rim) <= MOST_WALL_IN_A_ROOM * inside else lanes


def lack_of_room(game_map: GameMap, players: int, rules: Rules, size: DisplaySize) -> str:
    floor = game_map.width * game_map.height - len(game_map.walls)
    grown = GROWING_TICKS // rules.grow_every if rules.grow_every > 1 else 0
    if game_map.width > size.largest_board[0] or game_map.height > size.largest_board[1]:
        return "Too large for this screen"
    if floor < players * max(LEAST_ROOM, rules.start_length + grown):
        return f"Cramped for {players} in {rules.name}"
    return ""


def misfit(game_map: GameMap, seats: Sequence[Seat], rules: Rules, size: DisplaySize) -> str:
    """Return why the map does not suit these seats and rules, or "" if it does."""
    players, teams = len(seats), teams_of(seats)
    if lack := lack_of_room(game_map, players, rules, size):
        return lack
    if len(game_map.spawns) < players:
        return f"Drawn for {len(game_map.spawns)}, so spawns will be added for {players}"
    if teams and not are_teams_alike(for_first_round(game_map, seats), teams):
        return "The teams start unequally, so they will change places"
    if not teams and not is_symmetric(game_map, players):
        return f"The starts are unequal for {players}, so players will change places"
    return ""
