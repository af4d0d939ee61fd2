"""What a whole escape sequence means. blessed names the keys."""

from __future__ import annotations

import re
import signal
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from snakeduel.devices.display import Alert
from snakeduel.input.keys import CLEAR_LINE, REDO, SAVE, UNDO, Key
from snakeduel.settings.keysets import NAMED_KEYS

if TYPE_CHECKING:
    from blessed import Terminal
    from blessed.keyboard import Keystroke


class Answer(NamedTuple):
    """An escape sequence that is not a key. It may be the terminal's answer to a question."""

    sequence: str


Heard = Key | Alert | Answer | signal.Signals

_NAMES = {"PGUP": "pageup", "PGDOWN": "pagedown"}
_NAMES |= {name.upper(): name for name in (*NAMED_KEYS, "enter", "tab", "escape", "f2")}
# The number pad without Num Lock: what is printed on each key.
_PAD = {"INSERT": "0", "END": "1", "DOWN": "2", "PAGE_DOWN": "3", "LEFT": "4", "BEGIN": "5"}
_PAD |= {"RIGHT": "6", "HOME": "7", "UP": "8", "PAGE_UP": "9"}
# Ctrl with these keys. Under the kitty protocol they arrive as escape sequences, so the kernel does
# not turn them into signals.
_CONTROL_KEYS: dict[str, Heard] = {
    "s": Key(SAVE),
    "y": Key(REDO),
    "u": Key(CLEAR_LINE),
    "c": signal.SIGINT,
    "z": Key(UNDO),
    "\\": signal.SIGQUIT,
}
_SHIFT = 1
_CTRL = 4
_LOCKS = 64 | 128

_KITTY_KEY = re.compile(r"\x1b\[(\d{1,7})(?::(\d{0,7})(?::(\d{1,7}))?)?(?:;[\d:]*(?:;([\d:]*))?)?u")
_KITTY_EVENT = re.compile(r"(\x1b\[[\d:]*;\d*):([123])((?:;[\d:]*)?[u~A-S])")
_PRESS = "1"
_REPEAT = "2"
# Forms that blessed does not know, and the usual form of each.
_RARE_FORMS = (
    *((rf"\x1b[\[O]{final.lower()}", f"\x1b[{final}") for final in "ABCD"),  # rxvt, with Shift
    (r"\x1b(?:O\d|O1;\d+|\[1)([A-DHF])", "\x1b[\\1"),
    (r"\x1b\[(?:57427(?:;\d+)?~|(?:1;\d+)?E|G)", "\x1b[57427u"),  # the number pad's 5
)


class KeyNames:
    """Names the sequences of one terminal."""

    def __init__(self, term: Terminal) -> None:
        self._term = term
        self.meaning_of = lru_cache(maxsize=256)(self._meaning_of)

    def _meaning_of(self, sequence: str) -> tuple[Heard, ...]:
        if sequence == "\x1b[O":
            return (Alert.FOCUS_LOST,)
        if event := _KITTY_EVENT.fullmatch(sequence):
            return _as_event(self._meaning_of(event[1] + event[3]), event[2])
        for form, usual in _RARE_FORMS:
            if found := re.fullmatch(form, sequence):
                sequence = found.expand(usual)
        self._term.ungetch(sequence)
        stroke = self._term.inkey(timeout=0, esc_delay=0)
        self._term.flushinp()
        if str(stroke) != sequence:
            return (Answer(sequence),)
        if named := _named_key(stroke):
            return (named,)
        if found := _KITTY_KEY.fullmatch(sequence):
            return _text_keys(found, stroke.modifiers_bits & ~_LOCKS)
        return (Answer(sequence),)


def _as_event(meanings: tuple[Heard, ...], event: str) -> tuple[Heard, ...]:
    """Return what a key means when it is pressed, repeated or released."""
    if event == _REPEAT:
        return tuple(key._replace(is_repeat=True) for key in meanings if isinstance(key, Key))
    return meanings if event == _PRESS else ()


def _named_key(stroke: Keystroke) -> Key | None:
    """Return the key if it is a named one, such as an arrow, or is on the number pad.

    Modifiers are ignored, because the other player may be holding Shift, Ctrl or Alt.
    """
    name = re.sub("^KEY_|(SHIFT|CTRL|ALT|SUPER|HYPER|META)_", "", stroke.key_name or "")
    on_pad = name.startswith("KP_")
    name = name.removeprefix("KP_")
    if on_pad and name.isdigit():
        return Key.typed(name, position=name)
    if on_pad and name in _PAD:
        return Key(name.lower().replace("_", ""), position=_PAD[name])
    return Key(_NAMES[name]) if name in _NAMES else None


def _text_keys(found: re.Match[str], modifiers: int) -> tuple[Heard, ...]:
    """Return what a character key means, from its sequence in the kitty keyboard protocol.

    The sequence is parsed here because blessed has no public way to get the key's position.
    """
    unshifted, shifted, place = (_character(code) for code in found.group(1, 2, 3))
    place = place or (unshifted if unshifted.isascii() else "")
    if modifiers & ~_SHIFT == _CTRL:
        meaning = _CONTROL_KEYS.get(unshifted if unshifted.isascii() else place)
        return (meaning,) if meaning else ()
    text = "".join(map(_character, (found[4] or "").split(":")))
    if modifiers & ~_SHIFT:  # Option types on a Mac, but such a key must not steer by its place
        return tuple(Key.typed(character) for character in text)
    text = text or (shifted if modifiers and shifted else unshifted)
    return tuple(Key.typed(character, place if len(text) == 1 else "") for character in text)


def _character(code: str | None) -> str:
    """Return the character for a decimal code point, or "" if it is not printable.

    Keys such as Shift have private-use codes, and so give "".
    """
    if not code or len(code) > 7 or int(code) > 0x10FFFF:
        return ""
    return chr(int(code)) if chr(int(code)).isprintable() else ""
