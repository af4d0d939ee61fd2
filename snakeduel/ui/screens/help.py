"""The keys and the rules, on one screen."""

from snakeduel.arena.rules import MODES
from snakeduel.formats.keysets import action_keys_for, describe
from snakeduel.input.keys import Key
from snakeduel.picture.commentary import pickup_guide
from snakeduel.picture.view import BLANK, Role, Span, View, hints, line, swatch
from snakeduel.ui.menu import moved
from snakeduel.ui.moves import (
    Go,
    Move,
)
from snakeduel.ui.screen import Screen

_KEYS = "Space, P or Esc pause · M mute · R replay a crash · Ctrl-C save and quit"
_RULES = (
    "All snakes move at once. Hit a wall or a body, and you lose.",
    "Head-on, both crash, unless the mode favours the longer.",
    "Following a tail is safe, unless that snake grows.",
    "Two quick turns both count, so a U-turn is two taps.",
    "Open edges wrap round. Portals with one letter are joined.",
    "A dash is three double moves. Each costs a segment, down to three.",
    "When a ring of the floor turns red, get inside it: it is about to close.",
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
        actions = action_keys_for(settings.keys, settings.dash_keys)
        players = [
            (
                swatch(i),
                Span(f"Player {i + 1}", Role.PLAYER, i, 12),
                Span(describe(keys), width=26),
                Span(f"action {actions[i].title()}", width=14),
            )
            for i, keys in enumerate(settings.keys)
        ]
        rules = MODES[settings.mode if MODES[settings.mode].pickups else "brawl"]
        panel = (
            *(line("Help", Role.TITLE), BLANK, *players, line(_KEYS, Role.DIM), BLANK),
            *(
                *map(line, _RULES),
                BLANK,
                line(f"In {rules.name}", Role.TITLE),
                *pickup_guide(rules),
            ),
        )
        return View(footer=hints("Esc back"), panel=panel, focus=self._focus)
