"""The map picker. Only the maps in sight are read, a few in each frame, so that no key waits."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import PurePath

from snakeduel.arena.grid import GameMap
from snakeduel.errors import UserError
from snakeduel.evening import own_maps
from snakeduel.evening.match_setup import map_choice, seats_of
from snakeduel.evening.store import BUNDLED, OWN, REMOVED, MapEntry
from snakeduel.formats.maps.code import LONGEST_CODE, is_a_code
from snakeduel.input.keys import PASTE, Controls, Key
from snakeduel.input.pointer import Action, Pointer
from snakeduel.match.seat import HUMAN, Seat
from snakeduel.settings.readers import MOST_STARRED
from snakeduel.settings.table import SPECIAL_MAPS
from snakeduel.text import printable
from snakeduel.ui.context import Context
from snakeduel.ui.map_document import empty_room
from snakeduel.ui.menu import moved, row_start
from snakeduel.ui.moves import AskLegend, Edit, Go, Move, NewMatch, ShowCode
from snakeduel.ui.prompt import Prompt
from snakeduel.ui.screen import Screen
from snakeduel.ui.screens.map_code import CODE_KEY
from snakeduel.ui.screens.map_list import NEW_MAP, OTHER_GAMES, SPECIAL, MapList
from snakeduel.ui.screens.map_notes import MapNotes, Note
from snakeduel.view.board import CLOSING, OPEN_DOOR, SHUT_DOOR, Board
from snakeduel.view.view import Layout, Line, Role, Span, View, hints, line, padded, wrapped

NAME_COLUMNS = 19
CAPTION_ROWS = 5
DOOR_FRAME_MS = 400
DOOR_FRAMES = 4  # from one change to the next, of which the last is the warning
LONGEST_FILTER = 30
READ_IN_A_FRAME = 4
RENAME_KEY = "f2"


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
        self._title = title
        self._tell = tell
        self._starts_a_match = starts_a_match
        self._controls = Controls(context.settings, sum(seat.spec == HUMAN for seat in seats))
        self._news = ""
        self._seats = seats or seats_of(context.settings)
        self._list = MapList()
        self._notes = MapNotes(context, self._seats, {})
        self._prompt: Prompt | None = None
        self._frame = 0
        self._codes_taken = 0
        self._unread: list[MapEntry] = []  # the maps in sight that the last frame had no time for
        self._read = ""  # the map that a legend has just been given for
        self._fresh = ""  # the map that has just been drawn or pasted
        self._described: tuple[MapEntry, Board, list[Note]] | None = None

    @property
    def takes_text(self) -> bool:
        return True

    @property
    def page(self) -> object:
        """A count of the pastes that have added maps, which makes each start a new page.

        The key gate then drops the Enter at the end of a pasted line, which would play the map.
        """
        return self._codes_taken

    @property
    def work_delay(self) -> float | None:
        """0 while there are headers to read, or maps in sight that the next frame will read."""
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
        here = self._list.current.key if self._list.current else map_choice(self.context.settings)
        fresh, self._fresh = self._fresh, ""
        if fresh := fresh and (self.context.store.maps.own_key(fresh) or fresh):
            here = fresh
        self._list_afresh(here)
        if fresh and self._list.current and self._list.current.key == fresh and not self._tell:
            self.context.preferences.change(map=fresh)
        return None

    def _list_afresh(self, here: str) -> None:
        """Read the library again, and put the cursor on this key."""
        context = self.context
        entries = [MapEntry(NEW_MAP, SPECIAL, empty_room, partial(str, NEW_MAP))]
        for key in SPECIAL_MAPS:
            load = partial(context.coming_map, key, len(self._seats))
            entries.append(MapEntry(key, SPECIAL, load, partial(str, key)))
        plays: Mapping[str, int] = {}
        with context.notices.reporting_errors():
            entries += context.store.maps.entries()
            entries += context.store.maps.removed()
            plays = context.store.scores(()).plays
        self._list = MapList(entries, here)
        self._notes = MapNotes(context, self._seats, plays)

    def key(self, key: Key) -> Move | None:
        self._news = ""
        if prompt := self._prompt:
            prompt.key(key)
            self._prompt = prompt if prompt.open else None
            return None
        maps = self._list
        entry = maps.current
        if self._tell and not maps.filter and (turn := self._controls.turn(key)):
            key = Key(turn[1].word)  # whoever picks after a match has their own keys
        if key.name == "escape" and not maps.filter:
            return Go.BACK
        # A code that is typed, or pasted very slowly, goes into the filter.
        offered = {PASTE: key.text, "enter": maps.filter}.get(key.name, "")
        if is_a_code(offered):
            return self._add_codes(offered)
        if key.name == CODE_KEY:
            return ShowCode(entry.loaded) if entry and isinstance(entry.loaded, GameMap) else None
        if entry and entry.group == OTHER_GAMES and key.name in ("enter", "tab", "right"):
            maps.unfold()
        elif entry and entry.group == REMOVED and key.name in ("enter", "tab"):
            self._restore(entry)
        elif entry and key.name == RENAME_KEY:
            self._ask_for_a_name(entry)
        elif entry and key.name == "delete":
            self._ask_to_remove(entry)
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

    def _add_codes(self, text: str) -> Move | None:
        added, problems = own_maps.add_codes(self.context.store.maps, text)
        for problem in problems:
            self.context.notices.add(problem)
        if not added:
            return None
        self._fresh = added[0].key
        self._news = own_maps.news_of(added)
        self._codes_taken += 1
        return self.shown()

    def _ask_for_a_name(self, entry: MapEntry) -> None:
        def rename(name: str) -> None:
            context = self.context
            self._list_afresh(
                own_maps.rename_map(context.store, context.preferences, entry.key, name)
            )

        if self._is_own(entry):
            self._prompt = Prompt(
                "A new name for this map", self._name_of(entry)[0], rename, width=80
            )

    def _ask_to_remove(self, entry: MapEntry) -> None:
        name = self._name_of(entry)[0]

        def remove() -> None:
            own_maps.remove_map(self.context.store.maps, self.context.preferences, entry.key)
            self._list_afresh(self._list.rows[self._list.cursor - 1].key)
            self._news = f"{name} is now under {REMOVED}, at the end of this list."

        if self._is_own(entry):
            self.confirm(
                f"Remove {name}?", remove, "You can bring it back from the end of this list."
            )

    def _is_own(self, entry: MapEntry) -> bool:
        if entry.group != OWN:
            self._news = "Only your own maps can be renamed or removed."
        return entry.group == OWN

    def _restore(self, entry: MapEntry) -> None:
        context = self.context
        self._list_afresh(own_maps.restore_map(context.store.maps, context.preferences, entry.key))
        self._news = f"{self._name_of(entry)[0]} is back in your maps."

    @property
    def _is_typing_a_code(self) -> bool:
        return is_a_code(self._list.filter[:LONGEST_FILTER])

    def point(self, pointer: Pointer) -> Move | None:
        """A click shows a map, and a second one chooses it."""
        if self._prompt or pointer.action is not Action.PRESS:
            return None
        rows = dict(enumerate(self._in_sight()))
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
        if self._notes.needs_a_legend(entry):
            return AskLegend(entry.key, partial(setattr, self, "_read"))
        # The caption of a broken map already says what is wrong.
        return self._take(entry.key) if isinstance(entry.loaded, GameMap) else None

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
        elif entry.group not in (SPECIAL, OTHER_GAMES, REMOVED):
            starred = set(preferences.settings.starred) ^ {entry.key}
            if len(starred) > MOST_STARRED:
                raise UserError(f"At most {MOST_STARRED} maps can be starred.")
            preferences.change(starred=tuple(sorted(starred)))
            self._described = None

    def view(self) -> View:
        view = self._listing()
        return self._prompt.over(view) if self._prompt else view

    def _footer(self, entry: MapEntry | None) -> Line:
        """Name only the keys that do something on this row."""
        enter = "Enter play" if self._starts_a_match or self._tell else "Enter choose"
        share = f"{CODE_KEY} share"
        if not entry:
            keys = []
        elif entry.key == NEW_MAP:
            keys = ["Enter draw"]
        elif entry.group == OTHER_GAMES:
            keys = ["Enter list"]
        elif entry.group == REMOVED:
            keys = ["Enter bring back"]
        elif entry.group == SPECIAL:
            keys = [enter, "→ roll another" if entry.key == "random" else "", share]
        elif entry.group == OWN:
            keys = [enter, "→ star", "Tab edit", "F2 rename", "Del remove", share]
        else:
            keys = [enter, "→ star", "Tab edit", share]
        return hints(*keys, "Esc back")

    def _listing(self) -> View:
        maps = self._list
        entry = self._list.current
        found = (
            f"Filter: {maps.filter[-LONGEST_FILTER:]}_ ({len(maps.rows)})"
            if maps.filter
            else "Type to filter, or paste a map's code"
        )
        header: Line = Span(f"{self._title}   ", Role.TITLE), Span(found, Role.DIM)
        if self._news:
            header = line(self._news, Role.TITLE)
        footer = self._footer(entry)
        if (lobby := self.context.lobby) and lobby.news.text:
            header = (*header, Span(f"   {lobby.news.text}", Role.WARNING))
        if not entry:
            self._unread = []
            words = "Enter adds this code's map." if self._is_typing_a_code else "No map matches."
            return View(header, footer, (line(words, Role.DIM),), takes_mouse=True)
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
        """Read a few of the user's own maps that are in sight, and note which are still unread.

        Another game's level is read only for its preview, because finding spawns for it is slow.
        """
        unread = [
            entry for entry in entries if entry.group in (OWN, REMOVED) and not entry.is_loaded
        ]
        for entry in unread[:READ_IN_A_FRAME]:
            self._notes.misfit(entry)
        self._unread = unread[READ_IN_A_FRAME:]

    def _line_of(self, row: int | str) -> Line:
        if isinstance(row, str):
            return line(row, Role.TITLE)
        entry = self._list.rows[row]
        here = row == self._list.cursor
        name, role = self._name_of(entry)
        role = Role.SELECTED if here else role
        star = "*" if entry.key in self.context.settings.starred else ""
        named = Span(name, role, width=NAME_COLUMNS - 2)
        return row_start(here), named, Span(star, role if here else Role.TITLE, width=2)

    def _name_of(self, entry: MapEntry) -> tuple[str, Role]:
        if entry.key in (*SPECIAL_MAPS, NEW_MAP):
            return entry.key.capitalize(), Role.TEXT
        if entry.group == OTHER_GAMES:
            return f"{entry.key} ›", Role.TEXT
        stem = printable(PurePath(entry.key).stem)
        if entry.group not in (OWN, BUNDLED, REMOVED) or not entry.is_loaded:
            return stem.title(), Role.TEXT
        if isinstance(entry.loaded, GameMap):
            return entry.loaded.name, Role.DIM if self._notes.misfit(entry) else Role.TEXT
        return f"{stem} (broken)", Role.WARNING

    def _describe(self, entry: MapEntry) -> tuple[Board, list[Note]]:
        if not self._described or self._described[0] is not entry:
            self._frame = 0
            board = Board.of_map(entry.loaded) if isinstance(entry.loaded, GameMap) else Board(0, 0)
            self._described = entry, board, self._notes.about(entry)
        return self._described[1:]
