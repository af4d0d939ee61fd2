"""From a terminal's bytes to keys.

blessed's inkey() passes on the tail of a sequence that it does not know, and a stray A would steer
a snake. So sequences are cut out here by their shape (ECMA-48), and unknown ones are dropped whole.
"""

import codecs
import re

from snakeduel.ui.keys import Key

ESCAPE_DELAY = 0.03  # seconds until a lone Esc is the key, not the start of a sequence
SEQUENCE_DELAY = 0.25  # until a sequence that was cut short is given up
LONGEST_SEQUENCE = 256

_CONTROLS = {"\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace", "\b": "backspace"}
_BY_FINAL = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_BY_FINAL |= {final.lower(): _BY_FINAL[final] for final in "ABCD"}  # rxvt, with Shift or Ctrl
_BY_NUMBER = dict(
    zip(
        "12345678",
        ["home", "insert", "delete", "end", "pageup", "pagedown", "home", "end"],
        strict=True,
    )
)
_KEYPAD = dict(zip("pqrstuvwxy", "0123456789", strict=True))

_UNFINISHED = re.compile(
    r"\x1b(\[(\[|M.{0,2}|[0-?]*[ -/]*)|O[0-9;]*|[\]PX^_][^\a\x1b]*\x1b?|[!-/]*)\Z", re.DOTALL
)
_SEQUENCE = re.compile(
    r"""\x1b(?:
        \[ (?: \[. | M... | [0-?]*[ -/]*[@-~]? )   # Linux function key, mouse report, or CSI
      | O [0-9;]* [@-~]?
      | [\]PX^_] [^\a\x1b]* (?: \a | \x1b\\ )?     # a string, such as a late reply to a query
      | [!-/]+ [0-~]?
    )""",
    re.VERBOSE | re.DOTALL,
)
_CURSOR_KEY = re.compile(r"\x1b(?:[\[O](?:1;\d+(?::[12])?|1)?|O\d)([A-DHF])|\x1b[\[O]([a-d])")
_NUMBERED_KEY = re.compile(r"\x1b\[([1-8])(?:;\d+)?~")


class KeyDecoder:
    """Turns bytes into keys, and holds a sequence that has not all arrived."""

    def __init__(self, encoding: str = "utf-8") -> None:
        self._characters = codecs.getincrementaldecoder(encoding)("surrogateescape")
        self._held = ""

    @property
    def patience(self) -> float | None:
        """How long to wait for more before calling `give_up`."""
        if not self._held:
            return None
        return ESCAPE_DELAY if self._held == "\x1b" else SEQUENCE_DELAY

    def give_up(self) -> list[Key]:
        held, self._held = self._held, ""
        return [Key("escape")] if held == "\x1b" else []

    def feed(self, data: bytes) -> list[Key]:
        text = self._held + re.sub("[\x9b\udc9b]", "\x1b[", self._characters.decode(data))
        text, self._held = text.replace("\r\n", "\r"), ""
        keys = []
        at = 0
        while at < len(text):
            character = text[at]
            if character != "\x1b":
                if character in _CONTROLS:
                    keys.append(Key(_CONTROLS[character]))
                elif character.isprintable():
                    keys.append(Key.typed(character))
                at += 1
            elif _UNFINISHED.match(text, at):
                rest = text[at:]
                self._held = rest if len(rest) < LONGEST_SEQUENCE else rest[:8] + rest[-1]
                break
            elif sequence := _SEQUENCE.match(text, at):
                keys += _key_of(sequence[0])
                at = sequence.end()
            else:
                keys.append(Key("escape"))
                at += 1
        return keys


def _key_of(sequence: str) -> list[Key]:
    if found := _CURSOR_KEY.fullmatch(sequence):
        return [Key(_BY_FINAL[found[1] or found[2]])]
    if found := _NUMBERED_KEY.fullmatch(sequence):
        return [Key(_BY_NUMBER[found[1]])]
    if sequence[:-1] == "\x1bO" and sequence[-1] in _KEYPAD:
        return [Key.typed(_KEYPAD[sequence[-1]])]
    return [Key("enter")] if sequence == "\x1bOM" else []
