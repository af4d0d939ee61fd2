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
    """Yield one line for each rule. With the keys, they must fit on a screen of 80x24."""
    if usual_scoring(rules).is_solitary:
        yield "The game is over if you hit a wall or your own body."
    elif rules.longest_survives:
        yield "All snakes move at once. You crash if you hit a wall or a snake's body."
        yield "When two heads land on the same cell, only a longer snake survives."
        yield f"{SWAP_RULE}."
    else:
        yield "All snakes move at once. You crash if you hit a wall, a body or a head."
    if rules.grow_every != 1:
        yield "You can follow right behind a tail, unless that snake grows on that move."
    yield "The direction lock lets your snake turn only once on each move."
    yield "A second quick key is remembered for the next move, unless Strict lock is on."
    yield "A key straight back is ignored. Facing right, tap up then left for a U-turn."
    yield "Open edges wrap round. A portal leads to the other one with the same letter."
    yield "Doors open and shut on a timer, and turn red just before they shut."
    yield f"A handicap gives a weaker player {STEPS[1]} (◆). Each one dodges a crash."
    if rules.health:
        yield "Your health falls with each move, and at 0 you starve. Food restores it."
    if rules.dash:
        yield "A dash is 3 moves at double speed. Each costs a segment, until 3 are left."
    if rules.closing_after:
        yield "When a ring of the floor turns red, it is about to become wall. Get inside!"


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
