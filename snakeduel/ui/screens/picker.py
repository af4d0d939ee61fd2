"""The map picker. Only the maps in sight are read, so a large library opens at once."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

from snakeduel.arena.grid import GameMap
from snakeduel.mapping.fairness import examine
from snakeduel.text import counted, printable
from snakeduel.ui.board import Board
from snakeduel.ui.context import Context
from snakeduel.ui.keys import Key
from snakeduel.ui.map_choice import SPECIAL_MAPS, round_map
from snakeduel.ui.match_setup import map_choice
from snakeduel.ui.menu import moved, pointer
from snakeduel.ui.moves import (
    Edit,
    Go,
    Move,
)
from snakeduel.ui.ports import MapEntry
from snakeduel.ui.screen import Screen
from snakeduel.ui.view import Line, Role, Span, View, hints, line, wrapped

NAME_COLUMNS = 19
CAPTION_ROWS = 5
NEW_MAP = "Draw a new map"


class Picker(Screen):
    """A list of maps that filters as you type, beside a preview."""

    def __init__(
        self, context: Context, title: str = "Maps", tell: Callable[[str], None] | None = None
    ) -> None:
        super().__init__(context)
        self._title, self._tell = title, tell
        self._entries: list[MapEntry] = []
        self._matches: list[MapEntry] = []
        self._filter = ""
        self._cursor = 0
        self._described: tuple[MapEntry, Board, list[tuple[str, Role]]] | None = None

    @property
    def takes_text(self) -> bool:
        return True

    def shown(self) -> None:
        context = self.context
        sample = partial(
            round_map, players=2, seed=0, size=context.size, maps=context.store.maps, played=[]
        )
        self._entries = [
            MapEntry(NEW_MAP, "Something new", partial(sample, "fit"), partial(str, NEW_MAP))
        ]
        self._entries += [
            MapEntry(key, "Something new", partial(sample, key), partial(str, key))
            for key in SPECIAL_MAPS
        ]
        with context.notices.reporting_errors():
            self._entries += context.store.maps.entries()
        self._filter, self._matches = "", self._entries
        keys = [entry.key for entry in self._entries]
        choice = map_choice(context.settings)
        self._cursor = keys.index(choice) if choice in keys else 0

    def key(self, key: Key) -> Move | None:
        if key.name == "escape" and not self._filter:
            return Go.BACK
        if key.name in ("enter", "tab") and self._matches:
            entry = self._matches[self._cursor]
            if not isinstance(entry.loaded, GameMap):
                return None  # the caption already says why
            if key.name == "tab" or entry.key == NEW_MAP:
                return Edit("" if entry.key in (*SPECIAL_MAPS, NEW_MAP) else entry.key)
            if self._tell:
                self._tell(entry.key)
            else:
                self.context.preferences.change(map=entry.key)
            return Go.BACK
        if key.text or key.name in ("backspace", "escape"):
            kept = {"backspace": self._filter[:-1], "escape": ""}
            self._filter = kept.get(key.name, self._filter + key.text)[:30]
            words = self._filter.casefold().split()
            self._matches = [e for e in self._entries if all(w in e.search_text for w in words)]
            self._cursor = 0
        self._cursor = moved(self._cursor, key.name, len(self._matches))
        return None

    def view(self) -> View:
        found = f"Filter: {self._filter}_" if self._filter else "Type to filter"
        header = (
            Span(f"{self._title}   ", Role.TITLE),
            Span(f"{found} ({len(self._matches)})", Role.DIM),
        )
        footer = hints("↑↓ move", "Enter choose", "Tab edit", "Esc back")
        if not self._matches:
            return View(header, footer, (line("No map matches.", Role.DIM),))
        board, notes = self._describe(self._matches[self._cursor])
        width = self.context.size.columns - NAME_COLUMNS - 8
        caption = [row for text, role in notes for row in wrapped(text, width, role)]
        caption = (caption + [line(" ")] * CAPTION_ROWS)[:CAPTION_ROWS]
        panel, focus = self._list()
        return View(header, footer, panel, focus, board, preview=True, caption=tuple(caption))

    def _list(self) -> tuple[tuple[Line, ...], int]:
        rows = max(1, self.context.size.rows - 2)
        first = max(0, min(self._cursor - rows // 2, len(self._matches) - rows))
        lines: list[Line] = []
        group, focus = "", 0
        for index, entry in enumerate(self._matches[first : first + rows], first):
            if entry.group != group:
                group = entry.group
                lines.append((Span(group, Role.DIM, width=NAME_COLUMNS + 3),))
            name, role = printable(PurePath(entry.key).stem), Role.TEXT
            if entry.key in SPECIAL_MAPS:
                name = name.title()
            elif entry.key == NEW_MAP:
                name = NEW_MAP
            elif isinstance(entry.loaded, GameMap):
                name = entry.loaded.name
            else:
                name, role = f"{name} (broken)", Role.WARNING
            if here := index == self._cursor:
                role, focus = Role.SELECTED, len(lines)
            lines.append((pointer(here), Span(name, role, width=NAME_COLUMNS)))
        return tuple(lines), focus

    def _describe(self, entry: MapEntry) -> tuple[Board, list[tuple[str, Role]]]:
        if not self._described or self._described[0] is not entry:
            game_map = entry.loaded
            if not isinstance(game_map, GameMap):
                self._described = entry, Board(0, 0), [(str(game_map), Role.WARNING)]
            elif entry.key in SPECIAL_MAPS:
                notes = [(SPECIAL_MAPS[entry.key], Role.TITLE)]
                self._described = entry, Board.of_map(game_map), notes
            else:
                self._described = entry, Board.of_map(game_map), _notes(game_map)
        return self._described[1:]


def _notes(game_map: GameMap) -> list[tuple[str, Role]]:
    report = examine(game_map)
    facts = f"{game_map.width}x{game_map.height} · {counted(len(game_map.spawns), 'player')}"
    return [
        (
            f"{game_map.name}, by {game_map.author}" if game_map.author else game_map.name,
            Role.TITLE,
        ),
        (f"{facts} · {report.verdict}", Role.TEXT),
        *((warning, Role.WARNING) for warning in report.warnings),
        *((note.lstrip("; "), Role.DIM) for note in game_map.notes[:1]),
    ]
