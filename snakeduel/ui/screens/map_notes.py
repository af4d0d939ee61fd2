"""What the list of maps says under the picture of the marked one."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import PurePath

from snakeduel.arena.grid import GameMap
from snakeduel.arena.rules import MODES
from snakeduel.errors import UserError
from snakeduel.evening.store import OWN, REMOVED, MapEntry
from snakeduel.evening.suitability import cup_verdict, misfit
from snakeduel.formats.maps.source import MapError
from snakeduel.mapmaking.fairness import examine
from snakeduel.mapmaking.symmetry import unequal_cells
from snakeduel.match.seat import Seat
from snakeduel.settings.table import CHANGING_MAPS, SPECIAL_MAPS
from snakeduel.text import counted
from snakeduel.ui.context import Context
from snakeduel.ui.screens.legend import needs_a_legend
from snakeduel.ui.screens.map_list import NEW_MAP, OTHER_GAMES
from snakeduel.view.view import Role

Note = tuple[str, Role]


class MapNotes:
    """Writes the notes under a map's preview, such as its author and whether it suits the match.

    `plays` is the number of rounds that have been played on each map, by the map's name.
    """

    def __init__(self, context: Context, seats: Sequence[Seat], plays: Mapping[str, int]) -> None:
        self._context = context
        self._seats = seats
        self._plays = plays
        self._misfits: dict[str, str] = {}  # by key, for the maps that have been in sight

    def misfit(self, entry: MapEntry) -> str:
        """Return why the map does not suit the coming match, or "" if it does."""
        if entry.key not in self._misfits and isinstance(entry.loaded, GameMap):
            rules = MODES[self._context.settings.mode]
            self._misfits[entry.key] = misfit(entry.loaded, self._seats, rules, self._context.size)
        return self._misfits.get(entry.key, "")

    def needs_a_legend(self, entry: MapEntry) -> bool:
        is_clear = isinstance(entry.loaded, GameMap) and not entry.loaded.is_doubtful
        return not is_clear and needs_a_legend(self._context.store.maps, entry.key)

    def about(self, entry: MapEntry) -> list[Note]:
        key = entry.key
        if entry.group == OTHER_GAMES:
            return [("Enter lists this game's levels.", Role.TITLE)]
        if entry.group == REMOVED:
            return [("You have removed this map. Enter brings it back.", Role.TITLE)]
        if self.needs_a_legend(entry):
            return [("Enter asks which marks in this file are walls.", Role.TITLE)]
        if not isinstance(entry.loaded, GameMap):
            problem = _without_folder(entry.loaded)
            return [("Tab opens the editor at the problem.", Role.TITLE), (problem, Role.WARNING)]
        if key == NEW_MAP:
            start = "Draw in this empty room, by mouse or by keys."
            return [(start, Role.TITLE), (self._left_unsaved("", "Enter"), Role.WARNING)]
        if key in SPECIAL_MAPS:
            coming = f"The first map will be {entry.loaded.name}." if key in CHANGING_MAPS else ""
            return [(SPECIAL_MAPS[key], Role.TITLE), (coming, Role.TEXT)]
        return self._about_a_map(entry, entry.loaded)

    def _about_a_map(self, entry: MapEntry, game_map: GameMap) -> list[Note]:
        report = examine(game_map)
        rounds = self._plays.get(game_map.name, 0)
        played = f"{counted(rounds, 'round')} played here" if rounds else "not played here yet"
        suits = f"Suits {counted(len(self._seats), 'player')} in {self._context.settings.mode}"
        fit = self.misfit(entry)
        title = f"{game_map.name}, by {game_map.author}" if game_map.author else game_map.name
        return [
            (f"{title} · {played}", Role.TITLE),
            (game_map.guess, Role.WARNING),
            (self._left_unsaved(entry.key, "Tab"), Role.WARNING),
            *((note.lstrip("; "), Role.TEXT) for note in game_map.notes[:1]),
            (fit or suits, Role.WARNING if fit else Role.DIM),
            self._about_the_cup(entry, game_map),
            (f"{game_map.width}x{game_map.height} · {report.verdict}", Role.DIM),
            *((warning, Role.WARNING) for warning in report.warnings if warning != game_map.guess),
        ]

    def _about_the_cup(self, entry: MapEntry, game_map: GameMap) -> Note:
        is_starred = entry.key in self._context.settings.starred
        if entry.group != OWN and not is_starred:
            return "", Role.DIM
        unequal = len(unequal_cells(game_map))
        verdict = cup_verdict(game_map, unequal, is_starred, self._context.size)
        return verdict.in_full, Role.DIM if verdict.is_dealt else Role.WARNING

    def _left_unsaved(self, choice: str, key_name: str) -> str:
        store = self._context.store
        with suppress(UserError):  # the editor reports it
            file = store.maps.origin_of(choice).file if choice else ""
            if drafts := store.drafts.left_for(file, report=lambda problem: None):
                return f"{key_name} offers {counted(len(drafts), 'unsaved drawing')}."
        return ""


def _without_folder(error: UserError) -> str:
    """Return the error without its folder, since a long path would push the cause off screen."""
    if isinstance(error, MapError):
        return str(MapError(error.cause, error.line, error.column, PurePath(error.source).name))
    return str(error)
