"""A map's code, to copy and send to someone."""

from snakeduel.arena.grid import GameMap
from snakeduel.formats.maps.code import map_code
from snakeduel.input.keys import Key
from snakeduel.ui.context import Context
from snakeduel.ui.moves import Go, Move
from snakeduel.ui.screen import Screen
from snakeduel.view.view import BLANK, Line, Role, Span, View, hints, line

CODE_KEY = "="


class MapCode(Screen):
    """Shows a map's code, and copies it to the clipboard on request.

    The screen does not take the mouse, so that the code can be selected by hand. Some terminals let
    no program use the clipboard.
    """

    def __init__(self, context: Context, game_map: GameMap) -> None:
        super().__init__(context)
        self._name = game_map.name
        self._code = map_code(game_map)
        self._is_copied = False

    def key(self, key: Key) -> Move | None:
        if key.name in ("enter", "c") and not self._is_copied:
            self._is_copied = True
            return None
        return Go.BACK if key.name in ("escape", "enter", "q", CODE_KEY) else None

    def view(self) -> View:
        code = self._code
        width = min(72, max(1, self.context.size.columns - 4))
        rows: list[Line] = [
            (Span(code[n : n + width], width=width),) for n in range(0, len(code), width)
        ]
        if len(rows) > self.context.size.rows - 7:
            rows = [line("It is too long to show. `snakeduel maps code` prints it.")]
        advice = "Send this to a friend. Pasting it into the main menu gives them the map."
        if self._is_copied:
            advice = "Sent to the clipboard. If your terminal forbids that, select it here."
        title = line(f"The code of {self._name}", Role.TITLE)
        footer = hints("" if self._is_copied else "Enter copy", "Esc back")
        panel = title, BLANK, *rows, BLANK, line(advice, Role.DIM)
        return View(footer=footer, panel=panel, clipboard=code if self._is_copied else "")
