"""The map picker. Only the maps in sight are read, a few in each frame, so that no key waits."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import PurePath

from snakeduel.arena.grid import GameMap
from snakeduel.arena.rules import MODES
from snakeduel.errors import UserError
from snakeduel.evening.match_setup import map_choice, seats_of
from snakeduel.evening.store import BUNDLED, OWN, MapEntry
from snakeduel.evening.suitability import misfit
from snakeduel.formats.maps.code import LONGEST_CODE, is_a_code, map_from_code
from snakeduel.formats.maps.source import MapError
from snakeduel.input.keys import PASTE, Controls, Key
from snakeduel.input.pointer import Action, Pointer
from snakeduel.mapmaking.fairness import examine
from snakeduel.match.seat import HUMAN, Seat
from snakeduel.settings.readers import MOST_STARRED
from snakeduel.settings.table import CHANGING_MAPS, SPECIAL_MAPS
from snakeduel.text import counted, printable
from snakeduel.ui.context import Context
from snakeduel.ui.menu import moved, row_start
from snakeduel.ui.moves import AskLegend, Edit, Go, Move, NewMatch, ShowCode
from snakeduel.ui.screen import Screen
from snakeduel.ui.screens.legend import needs_a_legend
from snakeduel.ui.screens.map_code import CODE_KEY
from snakeduel.ui.screens.map_list import OTHER_GAMES, SPECIAL, MapList
from snakeduel.view.board import CLOSING, OPEN_DOOR, SHUT_DOOR, Board
from snakeduel.view.view import Layout, Line, Role, Span, View, hints, line, padded, wrapped

NAME_COLUMNS = 19
CAPTION_ROWS = 5
DOOR_FRAME_MS = 400
DOOR_FRAMES = 4  # from one change to the next, of which the last is the warning
LONGEST_FILTER = 30
READ_IN_A_FRAME = 4
NEW_MAP = "Draw a new map"


class Picker(Screen):
    """A list of maps that filters as you type, beside a preview."""

    def __init__(
        self,
        context: Context,
        title: str = "Maps",
        tell: Callable[[str], None] | None = None,
        seats: Sequence[Seat] = (),
        starts_a_match: bool = False,
    ) -> None:
        super().__init__(context)
        self._title, self._tell, self._starts_a_match = title, tell, starts_a_match
        self._controls = Controls(context.settings, sum(seat.spec == HUMAN for seat in seats))
        self._news = ""
        self._seats = seats or seats_of(context.settings)
        self._list = MapList()
        self._misfits: dict[str, str] = {}  # by key, for the maps that have been in sight
        self._frame = 0
        self._codes_taken = 0
        self._unread: list[MapEntry] = []  # the maps in sight that the last frame had no time for
        self._read = ""  # the map that a legend has just been given for
        self._fresh = ""  # the map that has just been drawn or pasted
        self._plays: Mapping[str, int] = {}
        self._described: tuple[MapEntry, Board, list[tuple[str, Role]]] | None = None

    @property
    def takes_text(self) -> bool:
        return True

    @property
    def page(self) -> object:
        """The Enter at the end of a pasted line must not play the map that it has added."""
        return self._codes_taken

    @property
    def work_delay(self) -> float | None:
        """Each frame reads a few of the maps in sight, so those too need only another frame."""
        return 0 if self._unread or self._list.unpeeked else None

    def work(self) -> None:
        self._list.peek_ahead()

    @property
    def period(self) -> int | None:
        entry = self._list.current
        has_doors = entry and isinstance(entry.loaded, GameMap) and entry.loaded.doors
        return DOOR_FRAME_MS if has_doors else None

    @property
    def in_motion(self) -> bool:
        return False

    def tick(self, elapsed_ms: int) -> None:
        self._frame += 1
        if self._described and isinstance(game_map := self._described[0].loaded, GameMap):
            changes, frame = divmod(self._frame, DOOR_FRAMES)
            shut = game_map.doors_shut_at(1000 * game_map.door_seconds * changes)
            others = CLOSING if frame == DOOR_FRAMES - 1 else OPEN_DOOR
            for cell in game_map.doors:
                self._described[1].put(cell, SHUT_DOOR if cell in shut else others)

    def shown(self) -> Move | None:
        if self._read:
            read, self._read = self._read, ""
            return self._take(read)
        context = self.context
        entries = [self._special(key) for key in (NEW_MAP, *SPECIAL_MAPS)]
        with context.notices.reporting_errors():
            entries += context.store.maps.entries()
            self._plays = context.store.scores(()).plays
        fresh_keys = self._fresh, PurePath(self._fresh).stem
        fresh = [entry.key for entry in entries if entry.key in fresh_keys]
        if fresh and not self._tell:
            context.preferences.change(map=fresh[-1])
        here = self._list.current.key if self._list.current else map_choice(context.settings)
        self._list = MapList(entries, fresh[-1] if fresh else here)
        self._misfits = {}
        self._fresh = ""
        return None

    def _special(self, key: str) -> MapEntry:
        load = partial(self.context.coming_map, "fit" if key == NEW_MAP else key, len(self._seats))
        return MapEntry(key, SPECIAL, load, partial(str, key))

    def key(self, key: Key) -> Move | None:
        maps, entry, self._news = self._list, self._list.current, ""
        if self._tell and not maps.filter and (turn := self._controls.turn(key)):
            key = Key(turn[1].word)  # whoever picks after a match has their own keys
        if key.name == "escape" and not maps.filter:
            return Go.BACK
        # A code that is typed, or pasted very slowly, goes into the filter.
        offered = {PASTE: key.text, "enter": maps.filter}.get(key.name, "")
        if is_a_code(offered):
            game_map = map_from_code(offered)
            self._fresh = self.context.store.maps.keep(game_map)
            self._news = f"{game_map.name} is now in your maps."
            self._codes_taken += 1
            return self.shown()
        if key.name == CODE_KEY:
            return ShowCode(entry.loaded) if entry and isinstance(entry.loaded, GameMap) else None
        if entry and entry.group == OTHER_GAMES and key.name in ("enter", "tab", "right"):
            maps.unfold()
        elif entry and key.name in ("enter", "tab"):
            return self._choose(entry, to_edit=key.name == "tab")
        elif entry and key.name in ("*", "left", "right"):
            self._roll_or_star(entry)
        elif key.text or key.name in ("backspace", "escape"):
            kept = {"backspace": maps.filter[:-1], "escape": ""}
            longest = LONGEST_CODE if self._is_typing_a_code else LONGEST_FILTER
            maps.set_filter(kept.get(key.name, maps.filter + key.text)[:longest])
        maps.cursor = moved(maps.cursor, key.name, len(maps.rows))
        return None

    @property
    def _is_typing_a_code(self) -> bool:
        return is_a_code(self._list.filter[:LONGEST_FILTER])

    def point(self, pointer: Pointer) -> Move | None:
        """A click shows a map, and a second one chooses it."""
        rows = dict(enumerate(self._in_sight())) if pointer.action is Action.PRESS else {}
        row = None if pointer.line is None else rows.get(pointer.line)
        if row == self._list.cursor:
            return self.key(Key("*" if pointer.is_right else "enter"))
        if isinstance(row, int):
            self._list.cursor = row
        return None

    def _choose(self, entry: MapEntry, to_edit: bool) -> Move | None:
        if to_edit or entry.key == NEW_MAP:
            choice = "" if entry.key in (*SPECIAL_MAPS, NEW_MAP) else entry.key
            return Edit(choice, partial(setattr, self, "_fresh"))
        if self._needs_a_legend(entry):
            return AskLegend(entry.key, partial(setattr, self, "_read"))
        # The caption of a broken map already says what is wrong.
        return self._take(entry.key) if isinstance(entry.loaded, GameMap) else None

    def _needs_a_legend(self, entry: MapEntry) -> bool:
        is_clear = isinstance(entry.loaded, GameMap) and not entry.loaded.is_doubtful
        return not is_clear and needs_a_legend(self.context.store.maps, entry.key)

    def _take(self, choice: str) -> Move:
        if self._tell:
            self._tell(choice)
        else:
            self.context.preferences.change(map=choice)
        return NewMatch(self.context.settings) if self._starts_a_match else Go.BACK

    def _roll_or_star(self, entry: MapEntry) -> None:
        preferences = self.context.preferences
        if entry.key == "random":
            preferences.next_seed()
            for special in (each for each in self._list.entries if each.group == SPECIAL):
                special.forget()
            self._described = None
        elif entry.group not in (SPECIAL, OTHER_GAMES):
            starred = set(preferences.settings.starred) ^ {entry.key}
            if len(starred) > MOST_STARRED:
                raise UserError(f"At most {MOST_STARRED} maps can be starred.")
            preferences.change(starred=tuple(sorted(starred)))

    def view(self) -> View:
        maps, entry = self._list, self._list.current
        found = (
            f"Filter: {maps.filter[-LONGEST_FILTER:]}_ ({len(maps.rows)})"
            if maps.filter
            else "Type to filter, or paste a map's code"
        )
        header: Line = Span(f"{self._title}   ", Role.TITLE), Span(found, Role.DIM)
        if self._news:
            header = line(self._news, Role.TITLE)
        enter = "Enter play" if self._starts_a_match or self._tell else "Enter choose"
        sideways = "→ roll another" if entry and entry.key == "random" else "→ star"
        footer = hints(enter, sideways, "Tab edit", f"{CODE_KEY} share", "Esc back")
        if (lobby := self.context.lobby) and lobby.news.text:
            header = (*header, Span(f"   {lobby.news.text}", Role.WARNING))
        if not entry:
            self._unread = []
            words = "Enter adds this code's map." if self._is_typing_a_code else "No map matches."
            return View(header, footer, (line(words, Role.DIM),))
        board, notes = self._describe(entry)
        width = self.context.size.columns - NAME_COLUMNS - 8
        caption = [row for text, role in notes for row in wrapped(text, width, role)]
        caption = (caption + [line(" ")] * CAPTION_ROWS)[:CAPTION_ROWS]
        in_sight = self._in_sight()
        self._read_a_few([maps.rows[row] for row in in_sight if isinstance(row, int)])
        panel = tuple(padded(self._line_of(row), NAME_COLUMNS + 3) for row in in_sight)
        focus = in_sight.index(maps.cursor)
        view = View(header, footer, panel, focus, board, layout=Layout.LIST, caption=tuple(caption))
        return view._replace(takes_mouse=True)

    def _in_sight(self) -> list[int | str]:
        return self._list.in_sight(max(1, self.context.size.rows - 2))

    def _read_a_few(self, entries: list[MapEntry]) -> None:
        """Another game's level needs a spawn found, which is slow, so only its preview reads it."""
        unread = [entry for entry in entries if entry.group == OWN and not entry.is_loaded]
        for entry in unread[:READ_IN_A_FRAME]:
            self._misfit(entry)
        self._unread = unread[READ_IN_A_FRAME:]

    def _line_of(self, row: int | str) -> Line:
        if isinstance(row, str):
            return line(row, Role.TITLE)
        entry, here = self._list.rows[row], row == self._list.cursor
        name, role = self._name_of(entry)
        role = Role.SELECTED if here else role
        star = "*" if entry.key in self.context.settings.starred else ""
        named = Span(name, role, width=NAME_COLUMNS - 2)
        return row_start(here), named, Span(star, role if here else Role.TITLE, width=2)

    def _misfit(self, entry: MapEntry) -> str:
        if entry.key not in self._misfits and isinstance(entry.loaded, GameMap):
            rules = MODES[self.context.settings.mode]
            self._misfits[entry.key] = misfit(entry.loaded, self._seats, rules, self.context.size)
        return self._misfits.get(entry.key, "")

    def _name_of(self, entry: MapEntry) -> tuple[str, Role]:
        if entry.key in (*SPECIAL_MAPS, NEW_MAP):
            return entry.key.capitalize(), Role.TEXT
        if entry.group == OTHER_GAMES:
            return f"{entry.key} ›", Role.TEXT
        stem = printable(PurePath(entry.key).stem)
        if entry.group not in (OWN, BUNDLED) or not entry.is_loaded:
            return stem.title(), Role.TEXT
        if isinstance(entry.loaded, GameMap):
            return entry.loaded.name, Role.DIM if self._misfit(entry) else Role.TEXT
        return f"{stem} (broken)", Role.WARNING

    def _describe(self, entry: MapEntry) -> tuple[Board, list[tuple[str, Role]]]:
        if not self._described or self._described[0] is not entry:
            game_map, self._frame = entry.loaded, 0
            board = Board.of_map(game_map) if isinstance(game_map, GameMap) else Board(0, 0)
            if entry.group == OTHER_GAMES:
                notes = [("Enter lists this game's levels.", Role.TITLE)]
            elif self._needs_a_legend(entry):
                notes = [("Enter asks how to read this grid.", Role.TITLE)]
            elif isinstance(game_map, GameMap):
                notes = self._notes(entry, game_map)
            else:
                problem = _without_folder(game_map)
                notes = [("Tab opens it at the problem.", Role.TITLE), (problem, Role.WARNING)]
            self._described = entry, board, notes
        return self._described[1:]

    def _notes(self, entry: MapEntry, game_map: GameMap) -> list[tuple[str, Role]]:
        key = entry.key
        if key == NEW_MAP:
            start = "Start from an empty room, with the keys or the mouse."
            return [(start, Role.TITLE), (self._left_unsaved("", "Enter"), Role.WARNING)]
        if key in SPECIAL_MAPS:
            coming = f"The first will be {game_map.name}." if key in CHANGING_MAPS else ""
            return [(SPECIAL_MAPS[key], Role.TITLE), (coming, Role.TEXT)]
        report, rounds = examine(game_map), self._plays.get(game_map.name, 0)
        played = f"{counted(rounds, 'round')} played here" if rounds else "not played here yet"
        suits = f"Suits {counted(len(self._seats), 'player')} in {self.context.settings.mode}"
        fit = self._misfit(entry)
        title = f"{game_map.name}, by {game_map.author}" if game_map.author else game_map.name
        return [
            (f"{title} · {played}", Role.TITLE),
            (game_map.guess, Role.WARNING),
            (self._left_unsaved(key, "Tab"), Role.WARNING),
            *((note.lstrip("; "), Role.TEXT) for note in game_map.notes[:1]),
            (fit or suits, Role.WARNING if fit else Role.DIM),
            (f"{game_map.width}x{game_map.height} · {report.verdict}", Role.DIM),
            *((warning, Role.WARNING) for warning in report.warnings if warning != game_map.guess),
        ]

    def _left_unsaved(self, choice: str, key_name: str) -> str:
        store = self.context.store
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
