"""The keys, and the rules of one mode, on one screen."""

from collections.abc import Iterator

from snakeduel.arena.grid import Direction
from snakeduel.arena.items import has_action_key
from snakeduel.arena.rules import Rules
from snakeduel.input.keys import Controls, Key
from snakeduel.match.handicap import STEPS
from snakeduel.match.limits import KEYBOARD_SEATS
from snakeduel.match.scoring import usual_scoring
from snakeduel.settings.keysets import END_KEY
from snakeduel.text import columns
from snakeduel.ui.context import Context
from snakeduel.ui.menu import moved
from snakeduel.ui.moves import Go, Move
from snakeduel.ui.screen import Screen
from snakeduel.view.commentary import SWAP_RULE, pickup_guide
from snakeduel.view.view import BLANK, Line, Role, Span, View, hints, line, line_columns, padded

_KEYS = "Space, P or Esc pause · M mute · R replay a crash · Ctrl-C save and quit"


def _rules_in_words(rules: Rules) -> Iterator[str]:
    if usual_scoring(rules).is_solitary:
        yield "Hit a wall or yourself, and the game is over."
    else:
        yield "All snakes move at once. Hit a wall or a body, and you crash."
        if rules.longest_survives:
            yield "When heads land on one cell, the longer snake survives."
            yield f"{SWAP_RULE}."
        else:
            yield "Head-on, both crash."
    if rules.grow_every != 1:
        yield "Following a tail is safe, unless that snake grows."
    yield "Two quick turns both count, so a U-turn is two taps."
    yield "Open edges wrap round. Portals with one letter are joined."
    yield "Doors open and shut on a clock, and turn red just before they shut."
    yield f"A handicap's {STEPS[1]} (◆) each turn you aside from one crash."
    if rules.health:
        yield "Health falls with each move. Eat to restore it."
    if rules.dash:
        yield "A dash is three double moves. Each costs a segment, down to three."
    if rules.closing_after:
        yield "When a ring of the floor turns red, get inside it: it is about to close."


class Help(Screen):
    """The keys and the rules."""

    _focus = 0

    def __init__(self, context: Context, rules: Rules) -> None:
        super().__init__(context)
        self._rules = rules

    def key(self, key: Key) -> Move | None:
        if key.name in ("up", "down"):
            self._focus = moved(self._focus, f"page{key.name}", len(self.view().panel))
        return Go.BACK if key.name in ("escape", "enter", "space", "q") else None

    def _keys(self) -> list[Line]:
        settings = self.context.settings
        rules = self._rules
        controls = Controls(settings, KEYBOARD_SEATS)
        alone = Controls(settings, 1)
        labels = controls.labels_for(has_action_key(rules))
        rows = (
            []
            if usual_scoring(rules).is_solitary
            else [(f"Player {n}", keys) for n, keys in enumerate(labels, 1)]
        )
        if has_action_key(rules) and (seat := controls.actor(Key(END_KEY))) is not None:
            rows[seat] = rows[seat][0], f"{rows[seat][1]} or End"
        has_vi_keys = alone.turn(Key.typed("h")) == (0, Direction.LEFT)
        rows.append(("Alone", alone.labels[0] + (", or HJKL" if has_vi_keys else "")))
        width = max(columns(keys) for _, keys in rows)
        return [(Span(who, Role.DIM, width=10), Span(keys, width=width)) for who, keys in rows]

    def view(self) -> View:
        rules = self._rules
        title = line(f"{rules.name.title()}: {rules.summary}", Role.TITLE)
        told = *map(line, _rules_in_words(rules)), *pickup_guide(rules)
        body = *told, BLANK, *self._keys(), line(_KEYS, Role.DIM)
        width = max(map(line_columns, body))
        panel = title, BLANK, *(row and padded(row, width) for row in body)
        return View(footer=hints("Esc back"), panel=panel, focus=self._focus)
