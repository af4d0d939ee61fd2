"""Keys as the screens see them, and who steers with which."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from snakeduel.arena.grid import BY_WORD, DIRECTIONS, Direction
from snakeduel.input.layouts import latin_name
from snakeduel.settings.keysets import (
    ARROWS,
    END_KEY,
    KEY_ORDER,
    LAPTOP_ACTION,
    LAPTOP_KEYS,
    NUMBER_PAD,
    PRESETS,
    TYPED_BY_SLASH_KEY,
    VI_KEYS,
    action_keys_for,
    describe,
    slash_key,
)
from snakeduel.settings.table import Settings

# These pause a screen that moves on by itself. Esc is not among them, since it leaves that screen.
HOLD_KEYS = ("space", "p")
PAUSE_KEYS = (*HOLD_KEYS, "escape")
RETRY_KEY = "backspace"
CLEAR_LINE = "ctrl-u"
# These arrive as keys only while the view takes shortcuts, as the editor's does. At other times
# they keep their usual meanings in a terminal.
UNDO, REDO, SAVE = SHORTCUTS = "ctrl-z", "ctrl-y", "ctrl-s"
PASTE = "paste"  # the key name for a paste, whose `text` is all that was pasted
ACTION = "action"  # the key name for a controller's action button
ARROW_SIGNS = dict(zip(DIRECTIONS, "↑→↓←", strict=True))


class Key(NamedTuple):
    """One press of a key or a controller's button."""

    name: str  # a character in lower case, or a word: up, enter, space, escape...
    text: str = ""  # what it types
    position: str = ""  # its name on a US keyboard, where the display can tell
    controller: int | None = None
    is_repeat: bool = False  # it comes from a key that is held down
    # This may be a held key's first repeat, which most terminals cannot tell from a second press.
    may_be_repeat: bool = False

    @classmethod
    def typed(cls, character: str, position: str = "") -> "Key":
        if character.isspace():
            return cls("space", " ")
        return cls(latin_name(character, position), character, position)


class Controls:
    """Maps keys to the people at this keyboard, numbered from 0."""

    def __init__(self, settings: Settings, people: int) -> None:
        keysets = settings.keys
        action_keys = action_keys_for(keysets, settings.dash_keys)
        self._people = people
        # Someone alone may use either of the first two sets.
        places = [range(2)] if people == 1 else [range(n, n + 1) for n in range(people)]
        shares = [[keysets[n] for n in place] for place in places]
        action_shares = [[action_keys[n] for n in place] for place in places]
        taken = set(chain(*chain(*shares), *action_shares))
        for share, actions in zip(shares, action_shares, strict=True):
            if NUMBER_PAD in share and taken.isdisjoint((*LAPTOP_KEYS, LAPTOP_ACTION)):
                share.insert(0, LAPTOP_KEYS)
                actions.insert(0, LAPTOP_ACTION)
        self.labels = [" or ".join(map(describe, share)) for share in shares]
        self.action_labels = [" or ".join(key.title() for key in keys) for keys in action_shares]
        self.uses_number_pad = any(NUMBER_PAD in share for share in shares)
        if people == 1 and taken.isdisjoint(VI_KEYS):
            shares[0].append(VI_KEYS)
        self._actors = {key: person for person, keys in enumerate(action_shares) for key in keys}
        # The / key is in different places on different layouts. So the player whose action key it
        # is also gets End, and whatever other layouts type at that place, if those keys are free.
        self._slash_look_alikes: dict[str, int] = {}
        for person, actions in enumerate(action_shares):
            if ARROWS in shares[person] and slash_key(keysets) in actions:
                self._actors |= {key: person for key in ("/", END_KEY) if key not in taken}
                self._slash_look_alikes = dict.fromkeys(set(TYPED_BY_SLASH_KEY) - taken, person)
        self._turns: dict[str, tuple[int, Direction]] = {}
        # The QWERTY presets match by key position. Any other set matches by the letter typed.
        self._chosen_letters: set[str] = set()
        for person, share in enumerate(shares):
            for keys in share:
                if keys not in (*PRESETS["qwerty"], LAPTOP_KEYS, VI_KEYS):
                    self._chosen_letters.update(keys)
                self._turns.update(zip(keys, ((person, d) for d in KEY_ORDER), strict=True))
                if keys == NUMBER_PAD:  # Down is on 5, where the finger rests, but 2 has the arrow
                    self._turns.setdefault("2", (person, Direction.DOWN))

    def labels_for(self, has_action: bool) -> list[str]:
        pairs = zip(self.labels, self.action_labels, strict=True)
        return [f"{keys}, action {action}" if has_action else keys for keys, action in pairs]

    def actor(self, key: Key) -> int | None:
        """Return the person whose action key this is, or None."""
        if key.controller is not None:
            return key.controller % self._people if key.name == ACTION and self._people else None
        if self.turn(key):
            return None
        by_place = self._actors.get(key.position)
        if not key.position:  # the terminal says only what the key typed
            by_place = self._slash_look_alikes.get(key.text)
        return self._actors.get(key.name, by_place)

    def is_taken(self, key: Key, with_action: bool) -> bool:
        return self.turn(key) is not None or (with_action and self.actor(key) is not None)

    def turn(self, key: Key) -> tuple[int, Direction] | None:
        if key.controller is not None:
            if key.name in BY_WORD and self._people:
                return key.controller % self._people, BY_WORD[key.name]
            return None
        if key.name != PASTE and key.text.lower() in self._chosen_letters:
            return self._turns[key.text.lower()]
        return self._turns.get(key.position) or self._turns.get(key.name)


def stray_letter_hint(key: Key, who_has_which_keys: Sequence[str]) -> str:
    """Return a hint about a key that steers nobody, or "" if it cannot have been meant to steer."""
    if not key.text or not who_has_which_keys:
        return ""
    shown = key.text.upper() if key.text.isascii() else key.text
    advice = "" if key.name.isascii() else "switch to a Latin layout"
    return f"{shown} steers nobody: {advice or ' · '.join(who_has_which_keys)}"
