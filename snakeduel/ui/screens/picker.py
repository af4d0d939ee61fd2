"""The map picker. Only the maps in sight are read, so a large library opens at once."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import PurePath

from snakeduel.arena.grid import GameMap
from snakeduel.errors import UserError
from snakeduel.formats.maps.source import MapError
from snakeduel.formats.setting_readers import MOST_STARRED
from snakeduel.input.keys import Key
from snakeduel.input.pointer import Action, Pointer
from snakeduel.lineup.map_choice import SPECIAL_MAPS
from snakeduel.lineup.match_setup import map_choice, player_specs
from snakeduel.lineup.ports import MapEntry
from snakeduel.mapping.fairness import examine
from snakeduel.picture.board import Board
from snakeduel.picture.view import Line, Role, Span, View, hints, line, wrapped
from snakeduel.text import counted, printable
from snakeduel.ui.context import Context
from snakeduel.ui.menu import moved, row_start
from snakeduel.ui.moves import (
    Edit,
    Go,
    Move,
)
from snakeduel.ui.screen import Screen

NAME_COLUMNS = 19
CAPTION_ROWS = 5
MOST_HEADINGS = 3
LONGEST_FILTER = 30
NEW_MAP = "Draw a new map"


class Picker(Screen):
    """A list of maps that filters as you type, beside a preview."""

    def __init__(
        self,
        context: Context,
        title: str = "Maps",
        tell: Callable[[str], None] | None = None,
        players: int = 0,
    ) -> None:
        super().__init__(context)
        self._title, self._tell = title, tell
        self._players = players or len(player_specs(context.settings))
        self._entries: list[MapEntry] = []
        self._matches: list[MapEntry] = []
        self._filter = ""
        self._cursor = 0
        self._first_shown = 0
        self._plays: Mapping[str, int] = {}
        self._described: tuple[MapEntry, Board, list[tuple[str, Role]]] | None = None

    @property
    def takes_text(self) -> bool:
        return True

    def shown(self) -> None:
        context = self.context
        self._entries = [self._special(key) for key in (NEW_MAP, *SPECIAL_MAPS)]
        with context.notices.reporting_errors():
            self._entries += context.store.maps.entries()
            self._plays = context.store.scores().plays
        self._filter, self._matches = "", self._entries
        keys = [entry.key for entry in self._entries]
        choice = map_choice(context.settings)
        self._cursor = keys.index(choice) if choice in keys else 0

    def _special(self, key: str) -> MapEntry:
        load = partial(self.context.coming_map, "fit" if key == NEW_MAP else key, self._players)
        return MapEntry(key, "Something new", load, partial(str, key))

    def key(self, key: Key) -> Move | None:
        entry = self._matches[self._cursor] if self._matches else None
        if key.name == "escape" and not self._filter:
            return Go.BACK
        if entry and key.name in ("enter", "tab"):
            return self._choose(entry, to_edit=key.name == "tab")
        if entry and key.name in ("*", "left", "right"):
            self._roll_or_star(entry)
        elif key.text or key.name in ("backspace", "escape"):
            kept = {"backspace": self._filter[:-1], "escape": ""}
            self._set_filter(kept.get(key.name, self._filter + key.text)[:LONGEST_FILTER])
        self._cursor = moved(self._cursor, key.name, len(self._matches))
        return None

    def point(self, pointer: Pointer) -> Move | None:
        """A click shows a map, and a second one chooses it."""
        index = self._list()[2].get(pointer.line) if pointer.action is Action.PRESS else None
        if index == self._cursor:
            return self.key(Key("*" if pointer.is_right else "enter"))
        if index is not None:
            self._cursor = index
        return None

    def _choose(self, entry: MapEntry, to_edit: bool) -> Move | None:
        if to_edit or entry.key == NEW_MAP:
            return Edit("" if entry.key in (*SPECIAL_MAPS, NEW_MAP) else entry.key)
        if not isinstance(entry.loaded, GameMap):
            return None  # the caption already says why
        if self._tell:
            self._tell(entry.key)
        else:
            self.context.preferences.change(map=entry.key)
        return Go.BACK

    def _roll_or_star(self, entry: MapEntry) -> None:
        preferences = self.context.preferences
        if entry.key == "random":
            preferences.next_seed()
            for special in self._entries[: len(SPECIAL_MAPS) + 1]:
                special.forget()
            self._described = None
        elif entry.key not in (*SPECIAL_MAPS, NEW_MAP):
            starred = set(preferences.settings.starred) ^ {entry.key}
            if len(starred) > MOST_STARRED:
                raise UserError(f"At most {MOST_STARRED} maps can be starred.")
            preferences.change(starred=tuple(sorted(starred)))

    def _set_filter(self, text: str) -> None:
        if text != self._filter:
            candidates = self._matches if text.startswith(self._filter) else self._entries
            words = text.casefold().split()
            self._matches = [e for e in candidates if all(w in e.search_text for w in words)]
            self._filter, self._cursor = text, 0

    def view(self) -> View:
        found = f"Filter: {self._filter}_" if self._filter else "Type to filter"
        header = (
            Span(f"{self._title}   ", Role.TITLE),
            Span(f"{found} ({len(self._matches)})", Role.DIM),
        )
        is_random = bool(self._matches) and self._matches[self._cursor].key == "random"
        sideways = "→ roll another" if is_random else "→ star"
        footer = hints("↑↓ move", "Enter choose", sideways, "Tab edit", "Esc back")
        if not self._matches:
            return View(header, footer, (line("No map matches.", Role.DIM),))
        board, notes = self._describe(self._matches[self._cursor])
        width = self.context.size.columns - NAME_COLUMNS - 8
        caption = [row for text, role in notes for row in wrapped(text, width, role)]
        caption = (caption + [line(" ")] * CAPTION_ROWS)[:CAPTION_ROWS]
        panel, focus, _ = self._list()
        view = View(header, footer, panel, focus, board, preview=True, caption=tuple(caption))
        return view._replace(takes_mouse=True)

    def _list(self) -> tuple[tuple[Line, ...], int, dict[int | None, int]]:
        """Return the list's lines, the cursor's line, and the index in `_matches` of each line.

        The list scrolls only when the cursor would leave it.
        """
        rows = max(1, self.context.size.rows - 2 - MOST_HEADINGS)
        first = self._first_shown = max(
            min(self._first_shown, self._cursor), self._cursor - rows + 1
        )
        lines: list[Line] = []
        matches: dict[int | None, int] = {}
        group, focus = "", 0
        for index, entry in enumerate(self._matches[first : first + rows], first):
            if entry.group != group:
                group = entry.group
                lines.append((Span(group, Role.DIM, width=NAME_COLUMNS + 3),))
            name, role = self._name_of(entry)
            if here := index == self._cursor:
                role, focus = Role.SELECTED, len(lines)
            matches[len(lines)] = index
            star = "*" if entry.key in self.context.settings.starred else ""
            named = Span(name, role, width=NAME_COLUMNS - 2)
            lines.append(
                (row_start(here), named, Span(star, role if here else Role.TITLE, width=2))
            )
        return tuple(lines), focus, matches

    def _name_of(self, entry: MapEntry) -> tuple[str, Role]:
        if entry.key in (*SPECIAL_MAPS, NEW_MAP):
            return entry.key.capitalize(), Role.TEXT
        if isinstance(entry.loaded, GameMap):
            return entry.loaded.name, Role.TEXT
        return f"{printable(PurePath(entry.key).stem)} (broken)", Role.WARNING

    def _describe(self, entry: MapEntry) -> tuple[Board, list[tuple[str, Role]]]:
        if not self._described or self._described[0] is not entry:
            game_map = entry.loaded
            if not isinstance(game_map, GameMap):
                notes = [
                    ("Tab opens it at the problem.", Role.TITLE),
                    (_without_folder(game_map), Role.WARNING),
                ]
                self._described = entry, Board(0, 0), notes
            else:
                self._described = entry, Board.of_map(game_map), self._notes(entry.key, game_map)
        return self._described[1:]

    def _notes(self, key: str, game_map: GameMap) -> list[tuple[str, Role]]:
        if key == NEW_MAP:
            return [("Start from an empty room, with the keys or the mouse.", Role.TITLE)]
        if key in SPECIAL_MAPS:
            coming = "" if key == "fit" else f"The first will be {game_map.name}."
            return [(SPECIAL_MAPS[key], Role.TITLE), (coming, Role.TEXT)]
        report, rounds = examine(game_map), self._plays.get(game_map.name, 0)
        played = f"{counted(rounds, 'round')} played here" if rounds else "not played here yet"
        size = f"{game_map.width}x{game_map.height} · {counted(len(game_map.spawns), 'player')}"
        title = f"{game_map.name}, by {game_map.author}" if game_map.author else game_map.name
        return [
            (f"{title} · {played}", Role.TITLE),
            *((note.lstrip("; "), Role.TEXT) for note in game_map.notes[:1]),
            (f"{size} · {report.verdict}", Role.DIM),
            *((warning, Role.WARNING) for warning in report.warnings),
        ]


def _without_folder(error: UserError) -> str:
    """Return the error without its folder, since a long path would push the cause off screen."""
    if isinstance(error, MapError):
        return str(MapError(error.cause, error.line, error.column, PurePath(error.source).name))
    return str(error)
