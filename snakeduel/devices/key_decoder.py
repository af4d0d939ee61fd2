"""From a terminal's bytes to keys.

blessed's inkey() passes on the tail of an escape sequence that it does not know, and a stray A
would steer a snake. So this module finds where each sequence ends by its shape (ECMA-48), and only
whole sequences are looked up.
"""

import codecs
import re
from collections.abc import Callable, Sequence

from snakeduel.devices.key_names import Heard
from snakeduel.input.keys import CLEAR_LINE, PASTE, REDO, SAVE, UNDO, Key
from snakeduel.input.layouts import is_hebrew
from snakeduel.text import printable

SEQUENCE_DELAY = 0.3  # seconds that a slow link may take between the parts of a sequence
PASTE_DELAY = 2.0  # seconds after which a paste with no end marker is dropped
LONGEST_SEQUENCE = 256
LONGEST_PASTE = 1_000_000  # characters, which holds any map's code; the rest is dropped

_ESC = "\x1b"
_PASTE_START = "\x1b[200~"
_PASTE_END = "\x1b[201~"
_CONTROLS = {"\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace", "\b": "backspace"}
_CONTROLS |= {"\x15": CLEAR_LINE, "\x1a": UNDO, "\x19": REDO, "\x13": SAVE}
_OPENERS = re.compile(r"[\[O\]PX^_!-/]")  # what can follow the Esc of a sequence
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


class KeyDecoder:
    """Turns bytes into keys, and holds a sequence that has not all arrived."""

    def __init__(
        self,
        meaning_of: Callable[[str], Sequence[Heard]],
        encoding: str = "utf-8",
        escape_delay: float = SEQUENCE_DELAY,
    ) -> None:
        self._meaning_of = meaning_of
        self._escape_delay = escape_delay
        self._characters = codecs.getincrementaldecoder(encoding)("surrogateescape")
        self._held = ""
        self._escape_was_sent = False  # the Esc that is held has already been taken for the key
        self._in_hebrew = False

    @property
    def patience(self) -> float | None:
        """Seconds to wait for more bytes before calling `give_up`, or None if nothing is held."""
        if self._held == _ESC and not self._escape_was_sent:
            return self._escape_delay
        if self._held.startswith(_PASTE_START):
            return PASTE_DELAY
        return SEQUENCE_DELAY if self._held else None

    @property
    def is_waiting_in_vain(self) -> bool:
        """Whether an unfinished string sequence, such as a terminal's answer, is being held.

        No key starts that way, so further typing does not extend the time to wait for its end.
        """
        return len(self._held) > 2 and self._held[1] != "["

    def give_up(self) -> list[Heard]:
        is_escape = self._held == _ESC and not self._escape_was_sent
        # With a short ESCDELAY, this Esc may still turn out to be the start of an arrow key. Keep
        # holding it, so that the rest of that sequence is not read as letters that steer.
        self._escape_was_sent = is_escape and self._escape_delay < SEQUENCE_DELAY
        self._held = _ESC if self._escape_was_sent else ""
        return [Key("escape")] if is_escape else []

    def take_unfinished(self) -> bytes:
        """Return the start of a sequence that has not all arrived, and forget it."""
        held, self._held = self._held, ""
        return held.encode(errors="replace")

    def feed(self, data: bytes) -> list[Heard]:
        text = re.sub("[\x9b\udc9b]", "\x1b[", self._characters.decode(data))
        if not text:
            return []
        heard: list[Heard] = []
        if self._held == _ESC and not _OPENERS.match(text):
            # Alt comes in one piece with its letter, so these are two keys.
            if not self._escape_was_sent:
                heard.append(Key("escape"))
            self._held = ""
        text = (self._held + text).replace("\r\n", "\r")
        self._held = ""
        self._escape_was_sent = False
        at = 0
        while at < len(text):
            if text[at] == _ESC:
                at = self._take_sequence(text, at, heard)
            else:
                heard += self._typed(text[at])
                at += 1
        return heard

    def _typed(self, character: str) -> list[Key]:
        if character in _CONTROLS:
            return [Key(_CONTROLS[character])]
        if character == "'" and self._in_hebrew:  # the Hebrew layout has ' on the W key
            return [Key("w", character)]
        if character.isalpha():
            self._in_hebrew = is_hebrew(character)
        is_text = character.isprintable() or character == "\u3000"
        return [Key.typed(character)] if is_text else []

    def _take_sequence(self, text: str, at: int, heard: list[Heard]) -> int:
        """Add the meaning of the sequence at `at` to `heard`, and return the index after it."""
        if text.startswith(_PASTE_START, at):
            return self._take_paste(text, at, heard)
        if _UNFINISHED.match(text, at):
            rest = text[at:]
            self._held = rest if len(rest) < LONGEST_SEQUENCE else rest[:8] + rest[-1]
            return len(text)
        if sequence := _SEQUENCE.match(text, at):
            heard += self._meaning_of(sequence[0])
            return sequence.end()
        if text[at + 1] == _ESC:
            # rxvt and PuTTY send Alt with an arrow as Esc and the arrow, all in one piece.
            if not text.startswith(("[", "O"), at + 2) or text.startswith(_PASTE_START, at + 1):
                heard.append(Key("escape"))
            return at + 1
        return at + 2  # Alt with a key

    def _take_paste(self, text: str, at: int, heard: list[Heard]) -> int:
        end = text.find(_PASTE_END, at)
        if end < 0:
            rest = text[at:]
            tail = -len(_PASTE_END)
            self._held = rest[:tail][: 2 * LONGEST_PASTE] + rest[tail:]
            return len(text)
        pasted = text[at + len(_PASTE_START) : end][:LONGEST_PASTE]
        heard.append(Key(PASTE, printable(pasted).strip()))
        return end + len(_PASTE_END)
