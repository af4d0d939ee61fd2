"""Shows which keys arrive when everyone presses at once. Cheap keyboards drop some combinations."""

from collections import Counter

from snakeduel.arena.grid import Direction
from snakeduel.input.keys import ARROW_SIGNS, Controls, Key, stray_letter_hint
from snakeduel.match.limits import KEYBOARD_SEATS
from snakeduel.settings.keysets import KEY_ORDER, action_keys_for
from snakeduel.text import short_name
from snakeduel.ui.context import Context
from snakeduel.ui.moves import Go, Move
from snakeduel.ui.screen import Screen
from snakeduel.view.view import BLANK, Line, Role, Span, View, hints, line, swatch

Press = tuple[int, Direction | None]  # a player, and a turn or the action key
LIT_MS = 1000  # a terminal never says when a key is let go
TICK_MS = 100

_ADVICE = (
    "Everyone holds one of their keys down at the same time. Try each combination.",
    "If a key does not light up, this keyboard misses it while others are held.",
    "In that case, give that player other keys.",
)


class KeyTest(Screen):
    """Lights each steering key as it arrives, and counts it."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._controls = Controls(context.settings, KEYBOARD_SEATS)
        self._lit_ms: dict[Press, int] = {}
        self._presses: Counter[Press] = Counter()
        self._stray = ""

    @property
    def period(self) -> int | None:
        return TICK_MS if self._lit_ms else None

    @property
    def is_menu(self) -> bool:
        return False

    def is_for_steering(self, key: Key) -> bool:
        return self._controls.is_taken(key, with_action=True)

    def tick(self, elapsed_ms: int) -> None:
        self._lit_ms = {
            turn: ms - elapsed_ms for turn, ms in self._lit_ms.items() if ms > elapsed_ms
        }

    def key(self, key: Key) -> Move | None:
        self._stray = ""
        actor = self._controls.actor(key)
        press = self._controls.turn(key) if actor is None else (actor, None)
        if press:
            self._lit_ms[press] = LIT_MS
            self._presses[press] += 1
        elif key.name in ("escape", "enter", "space"):
            return Go.BACK
        else:
            self._stray = stray_letter_hint(key, self._controls.labels)
        return None

    def _row(self, player: int) -> Line:
        settings = self.context.settings
        spans = [swatch(player), Span(short_name(settings.names[player]), Role.PLAYER, player, 14)]
        names = *settings.keys[player], action_keys_for(settings.keys, settings.dash_keys)[player]
        for name, way in zip(names, (*KEY_ORDER, None), strict=True):
            role = Role.SELECTED if (player, way) in self._lit_ms else Role.TEXT
            presses = self._presses[player, way]
            use = ARROW_SIGNS[way] if way else "act"
            spans.append(Span(f" {use} {name.title()}", role, width=8))
            spans.append(Span(f" {presses}" if presses else "", Role.DIM, width=4))
        return tuple(spans)

    def view(self) -> View:
        panel = [line("Key test", Role.TITLE), BLANK]
        for player in range(KEYBOARD_SEATS):
            panel += [self._row(player), BLANK]
        panel += [line(self._stray or " ", Role.WARNING), *(line(t, Role.DIM) for t in _ADVICE)]
        return View(footer=hints("Esc back"), panel=tuple(panel))
