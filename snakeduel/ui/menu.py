"""Menus, on which most screens are built."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeVar

from snakeduel.arena.grid import Direction
from snakeduel.evening import match_setup
from snakeduel.input.keys import Controls, Key
from snakeduel.input.pointer import Action, Pointer
from snakeduel.match.limits import KEYBOARD_SEATS
from snakeduel.settings.table import SETTINGS, Row
from snakeduel.text import columns
from snakeduel.ui.context import Context
from snakeduel.ui.moves import Go, Move
from snakeduel.ui.prompt import Prompt
from snakeduel.ui.screen import Screen
from snakeduel.view.view import BLANK, Line, Role, Span, View, hints, line, line_columns, padded

T = TypeVar("T")

VALUE_COLUMNS = 22
PAGE = 10


class MenuItem(NamedTuple):
    """One row of a menu."""

    label: str
    choose: Go | Callable[[], Move | None] | None = None
    value: str = ""
    adjust: Callable[[int], None] | None = None  # by -1 or 1
    note: str = ""
    heading: tuple[Line, ...] = ()  # drawn above it
    cells: Line = ()  # drawn in place of the label and the value


def cycled(choices: Sequence[T], current: T, by: int) -> T:
    if current not in choices:
        return choices[0]
    return choices[(choices.index(current) + by) % len(choices)]


def moved(cursor: int, name: str, count: int) -> int:
    """Where a key puts the cursor in a list."""
    if name in ("up", "down") and count:
        return (cursor + (1 if name == "down" else -1)) % count
    jumps = {"pageup": cursor - PAGE, "pagedown": cursor + PAGE, "home": 0, "end": count}
    return max(0, min(jumps.get(name, cursor), count - 1))


def row_start(here: bool) -> Span:
    """The start of a row in a list."""
    return Span(" ►", Role.SELECTED, width=3) if here else Span("", width=3)


def _filled(row: Line, width: int) -> Line:
    """Pad a row to this width. If the row is selected, the highlight covers the padding too."""
    is_bar = all(span.role is Role.SELECTED for span in row)
    spans = padded(row, width)
    return tuple(span._replace(role=Role.SELECTED) for span in spans) if is_bar else spans


def setting_item(context: Context, name: str, row: Row | None = None) -> MenuItem:
    """The item that steps a setting through its values. `row` replaces the declared one."""
    row = row or SETTINGS[name].row
    assert row, f"{name} declares no row"
    current = getattr(context.settings, name)
    steps = row.steps
    if current not in steps:  # a value from the file or a flag, between the usual steps
        steps = sorted([*steps, current])

    def adjust(by: int) -> None:
        context.preferences.change(**{name: cycled(steps, current, by)})

    return MenuItem(row.label, None, row.show(current), adjust, row.note)


def mode_item(context: Context, modes: Sequence[str], label: str = "Mode") -> MenuItem:
    mode = match_setup.game_of(context.settings)

    def adjust(by: int) -> None:
        context.preferences.change(
            **match_setup.mode_change(context.settings, cycled(modes, mode, by))
        )

    return MenuItem(label, None, mode, adjust, match_setup.summary_of(mode))


class Menu:
    """A cursor in a list of items. Its screen makes the items afresh each time."""

    def __init__(
        self,
        items: Callable[[], list[MenuItem]],
        above: Callable[[], list[Line]],
        value_columns: int = VALUE_COLUMNS,
    ) -> None:
        self.items = items
        self.cursor = 0
        self._above = above
        self._value_columns = value_columns

    def move(self, key_name: str) -> None:
        self.cursor = moved(self.cursor, key_name, len(self.items()))

    def choose(self) -> Move | None:
        """Choose the item at the cursor. An item that has only a value steps to its next value."""
        item = self.items()[self.cursor]
        if not item.choose:
            self.adjust(1)
            return None
        return item.choose if isinstance(item.choose, Go) else item.choose()

    def adjust(self, by: int) -> None:
        if adjust := self.items()[self.cursor].adjust:
            adjust(by)

    def point_at(self, pointer: Pointer) -> bool:
        """Move the cursor to the row that was clicked, and return whether one was."""
        lines = self._lines_of(self.items())
        if pointer.action is not Action.PRESS or pointer.line not in lines:
            return False
        self.cursor = lines.index(pointer.line or 0)
        return True

    def _lines_of(self, items: Sequence[MenuItem]) -> list[int]:
        """Return the line of the panel that each item is on."""
        heights = (len(item.heading) + 1 for item in items)
        return list(accumulate(heights, initial=len(self._above()) - 1))[1:]

    def _rows(self, items: Sequence[MenuItem]) -> list[Line]:
        label_width = max((columns(item.label) for item in items if not item.cells), default=0) + 3
        value_width = self._value_columns if any(item.value for item in items) else 0
        rows: list[Line] = []
        for index, item in enumerate(items):
            here = index == self.cursor
            role = Role.SELECTED if here else Role.TEXT
            row = [row_start(here), Span(item.label, role, width=label_width)]
            if value_width:
                less, more = ("‹", "›") if here and item.adjust else ("", "")
                row += [
                    Span(less, role, width=2),
                    Span(item.value, role, width=value_width),
                    Span(more, role, width=2),
                ]
            rows += item.heading
            rows.append((row_start(here), *item.cells) if item.cells else tuple(row))
        widest = max(map(line_columns, rows))
        return [row and _filled(row, widest) for row in rows]

    def view(self, leaving: str, with_note: bool) -> View:
        items = self.items()
        self.cursor = min(self.cursor, len(items) - 1)
        chosen = items[self.cursor]
        below = [BLANK, line(chosen.note or " ", Role.DIM)] if with_note else []
        change = "←→ change" if chosen.adjust else ""
        footer = hints("↑↓ move", change, "Enter choose" if chosen.choose else "", leaving)
        if chosen.cells:
            footer = hints("↑↓←→ move", "Enter change", leaving)
        panel = *self._above(), *self._rows(items), *below
        focus = self._lines_of(items)[self.cursor]
        return View(footer=footer, panel=panel, focus=focus, takes_mouse=True)


class MenuScreen(Screen):
    """A screen that is nothing but a menu, and may ask for a line of text."""

    title = ""
    leaving = "Esc back"
    value_columns = VALUE_COLUMNS

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.menu = Menu(self.items, self.above, self.value_columns)
        self.prompt: Prompt | None = None

    @abstractmethod
    def items(self) -> list[MenuItem]: ...

    def above(self) -> list[Line]:
        return [line(self.title, Role.TITLE), BLANK] if self.title else []

    @property
    def takes_text(self) -> bool:
        return self.prompt is not None

    def ask(self, prompt: Prompt) -> None:
        self.prompt = prompt

    def escape(self) -> Move | None:
        return Go.BACK

    def steering(self, key: Key) -> Direction | None:
        """Return the direction that a key steers in, since steering keys also move the cursor."""
        turn = Controls(self.context.settings, KEYBOARD_SEATS).turn(key)
        return turn[1] if turn else None

    def only_moves(self, key: Key) -> bool:
        return super().only_moves(key) or self.steering(key) is not None

    def key(self, key: Key) -> Move | None:
        if prompt := self.prompt:
            move = prompt.key(key)
            if not prompt.open and self.prompt is prompt:
                self.prompt = None
            return move
        turn = self.steering(key)
        name = turn.word if turn else key.name
        self.menu.move(name)
        if name == "escape":
            return self.escape()
        if name in ("enter", "space"):
            return self.menu.choose()
        if name in ("left", "right"):
            self.menu.adjust(-1 if name == "left" else 1)
        return None

    def point(self, pointer: Pointer) -> Move | None:
        """A click does what Enter would on that row, and a right click what Left would."""
        if self.prompt or not self.menu.point_at(pointer):
            return None
        return self.key(Key("left" if pointer.is_right else "enter"))

    def menu_view(self, with_note: bool = True) -> View:
        return self.menu.view(self.leaving, with_note)

    def view(self) -> View:
        view = self.menu_view()
        return self.prompt.over(view) if self.prompt else view
