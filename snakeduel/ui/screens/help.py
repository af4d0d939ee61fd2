"""The keys and the rules, on one screen."""

from snakeduel.formats.keysets import describe
from snakeduel.ui.keys import Key
from snakeduel.ui.menu import moved
from snakeduel.ui.moves import (
    Go,
    Move,
)
from snakeduel.ui.screen import Screen
from snakeduel.ui.view import BLANK, Role, Span, View, hints, line, swatch

_KEYS = (
    ("Space, P or Esc", "pause"),
    ("R", "replay the crash slowly"),
    ("Tab", "double speed, in solo"),
    ("M", "sound on or off"),
    ("Ctrl-C", "save and quit"),
)
_RULES = (
    "All snakes move at once. Hit a wall or a body, and you lose.",
    "Head-on, both crash, unless the mode favours the longer.",
    "Following a tail is safe, unless that snake grows.",
    "Two quick turns both count, so a U-turn is two taps.",
    "Open edges wrap round. Portals with one letter are joined.",
)


class Help(Screen):
    """The keys and the rules."""

    _focus = 0

    def key(self, key: Key) -> Move | None:
        if key.name in ("up", "down"):
            self._focus = moved(self._focus, f"page{key.name}", len(self.view().panel))
        return Go.BACK if key.name in ("escape", "enter", "space", "q") else None

    def view(self) -> View:
        settings = self.context.settings
        players = [
            (swatch(i), Span(name, Role.PLAYER, i, 15), Span(describe(keys), width=26))
            for i, (name, keys) in enumerate(zip(settings.names, settings.keys, strict=True))
        ]
        keys = [(Span(key, width=18), Span(use, Role.DIM, width=26)) for key, use in _KEYS]
        panel = (line("Help", Role.TITLE), BLANK, *players, BLANK, *keys, BLANK, *map(line, _RULES))
        return View(footer=hints("Esc back"), panel=panel, focus=self._focus)
