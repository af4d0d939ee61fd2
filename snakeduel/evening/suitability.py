"""What kind of map this is, and whether it suits a match."""

from collections.abc import Sequence
from typing import NamedTuple

from snakeduel.arena.grid import GameMap
from snakeduel.arena.rules import MODES, Rules
from snakeduel.evening.starts import for_first_round
from snakeduel.mapmaking.drawing import box_cells
from snakeduel.mapmaking.symmetry import are_teams_alike, is_symmetric
from snakeduel.match.seat import Seat, teams_of
from snakeduel.text import counted
from snakeduel.view.view import DisplaySize

KINDS = ("Open rooms", "Walls and lanes", "Doors", "Portals", "Wrapping edges")
MOST_WALL_IN_A_ROOM = 0.06  # of the cells inside the border
MOST_CELLS_DEALT = 30_000  # the library deals no file over 32 KiB, since it would be slow to read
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
    if not size.fits(game_map):
        return "Too large for this screen"
    if floor < players * max(LEAST_ROOM, rules.start_length + grown):
        return f"Cramped for {players} in {rules.name}"
    return ""


def misfit(game_map: GameMap, seats: Sequence[Seat], rules: Rules, size: DisplaySize) -> str:
    """Return why the map does not suit these seats and rules, or "" if it does."""
    players = len(seats)
    teams = teams_of(seats)
    if lack := lack_of_room(game_map, players, rules, size):
        return lack
    if len(game_map.spawns) < players:
        return f"Drawn for {counted(len(game_map.spawns), 'player')}, so more starts will be added"
    if teams and not are_teams_alike(for_first_round(game_map, seats), teams):
        return "The teams start unequally, so they will swap sides"
    if not teams and not is_symmetric(game_map, players):
        return f"The starts are unequal for {players} players, who will take turns on them"
    return ""


class CupVerdict(NamedTuple):
    """Whether a cup for two deals a map, as a few words and as a sentence."""

    is_dealt: bool
    in_brief: str
    in_full: str


def _left_out(cause: str, sentence: str) -> CupVerdict:
    return CupVerdict(False, f"not for the cup: {cause}", sentence)


NOT_IN_THE_LIBRARY = _left_out(
    "not in your maps",
    "The cup offers only maps that are in your library. Add it with `snakeduel maps add`.",
)


def cup_verdict(game_map: GameMap, unequal: int, is_starred: bool, size: DisplaySize) -> CupVerdict:
    """Return whether a cup for two can deal this map, and why or why not.

    `unequal` is the number of cells that make the map unfair.
    """
    if game_map.width * game_map.height > MOST_CELLS_DEALT or not size.fits(game_map):
        return _left_out("too large", "It is too large for the cup on this screen.")
    if lack_of_room(game_map, 2, MODES["trails"], size):  # the mode that needs the least room
        return _left_out("too small", "It is too small for the cup.")
    if len(game_map.spawns) > 1 and not unequal:
        return CupVerdict(True, "fair for the cup", "This map is fair, so the cup can offer it.")
    if is_starred:
        sentence = "The cup can offer it, to be played from both sides."
        return CupVerdict(True, "starred for the cup", sentence)
    if unequal:
        sentence = "The cup offers an unequal map only if you star it."
        return _left_out(counted(unequal, "unfair cell"), sentence)
    return _left_out("one spawn", "The cup offers a map with one spawn only if starred.")
