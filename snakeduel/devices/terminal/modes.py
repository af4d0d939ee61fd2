"""The terminal's modes: which it has, how to take it over, and how to give it back.

The game asks the terminal what it supports once, ahead of the first frame, and does not wait for
the answers. They arrive among the keys. blessed's own questions would block, and would swallow keys
while they did.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from blessed import Terminal

# The push turns on the kitty keyboard protocol, which reports each key unambiguously, with its
# position, its text and whether it is a repeat. The pop turns it off again.
_KITTY_PUSH = "\x1b[>31u"
_KITTY_POP = "\x1b[<u"
_KITTY_QUESTION = "\x1b[?u"
_KITTY_ANSWER = re.compile(r"\x1b\[\?(\d{0,3})u")
# Two of the kitty keyboard protocol's flags.
REPORTS_REPEATS = 2
REPORTS_PLACES = 4

_NAME_QUESTION = "\x1b[>q"  # XTVERSION
_NAME_ANSWER = re.compile(r"\x1bP>\|(.*)\x1b\\")
# Many terminals claim a protocol, and then draw our use of it wrongly. So one is listed here only
# if it has been run, or its source has been read. docs/displays.md says which.
PROTOCOLS = {
    "kitty": "kitty",
    "Konsole": "kitty",
    "ghostty": "kitty",
    "iTerm2": "kitty",
    "XTerm": "sixel",
    "foot": "sixel",
    "xterm.js": "sixel",
}
MOST_STRETCH = 1.005
# A picture of one pixel, which the terminal checks and does not keep.
_PICTURES_QUESTION = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"
_PICTURES_ANSWER = "\x1b_Gi=31;OK\x1b\\"
DELETE_PICTURES = "\x1b_Ga=d,d=A,q=2\x1b\\"
FEATURES_QUESTION = "\x1b[c"
FEATURES_ANSWER = re.compile(r"\x1b\[\?([\d;]*)c")
_SIXEL_FEATURE = "4"
CELL_QUESTION = "\x1b[16t\x1b[14t"  # the size of a character, and of them all together
_AREA_ANSWER = re.compile(r"\x1b\[4;(\d{1,5});(\d{1,5})t")
_CELL_ANSWER = re.compile(r"\x1b\[6;([1-9]\d{0,2});([1-9]\d{0,2})t")
# Every terminal answers this, and answers come in order. So it marks the end of other answers.
CURSOR_QUESTION = "\x1b[6n"
_WIDTH_PROBE = "·─"  # two columns, unless the terminal takes symbols for East Asian ones
_CURSOR_ANSWER = re.compile(r"\x1b\[2;(\d{1,4})R")  # on row 1 it could be Shift-F3


class Modes:
    """What is known of a terminal's modes, and the sequences that follow from that."""

    def __init__(self, term: Terminal, probes_width: bool, asks_of_pictures: bool) -> None:
        self._term = term
        self._probe = _WIDTH_PROBE if probes_width else ""
        self._asks_of_pictures = asks_of_pictures
        self._claimed_protocols: set[str] = set()  # an old version may lack what it is listed with
        self.cell_pixels: tuple[int, int] | None = None
        self._area_pixels: tuple[int, int] | None = None
        self._name = ""
        self.was_asked = False
        self.has_answered = False
        self._has_kitty_keys = False
        self.key_flags = 0  # those of the kitty keyboard protocol that took effect
        self.has_wide_symbols = False
        self._has_synchronized_output = False
        modes = term.DecPrivateMode
        self._synchronized = modes.SYNCHRONIZED_OUTPUT
        # A terminal that lacks one of these ignores it, so there is no need to ask.
        self._turned_on = (modes.BRACKETED_PASTE, modes.FOCUS_IN_OUT_EVENTS)
        self._turned_off = (modes.DECAWM,)
        self._mouse = (modes.MOUSE_REPORT_DRAG, modes.MOUSE_EXTENDED_SGR)
        self._has_taken_mouse = False

    def picture_protocol(self, columns: int, rows: int) -> str:
        """Return how to send pictures to this terminal, or "" if they are not known to be right."""
        protocol = PROTOCOLS.get(self._name, "")
        if self._name == "xterm.js" and self.cell_pixels and self._area_pixels:
            # It rounds the size of a character, and a picture of the rounded size leaves gaps.
            rounded = columns * self.cell_pixels[0], rows * self.cell_pixels[1]
            sides = zip(rounded, self._area_pixels, strict=True)
            if not all(side <= true_side <= MOST_STRETCH * side for side, true_side in sides):
                return ""
        return protocol if protocol in self._claimed_protocols else ""

    def enter(self) -> str:
        term = self._term
        parts = [term.enter_fullscreen, term.hide_cursor, term.normal]
        parts += [*map(_on, self._turned_on), *map(_off, self._turned_off)]
        if self._has_kitty_keys:
            parts.append(_KITTY_PUSH)
        if self.cell_pixels:  # the font may have changed while the game was stopped
            parts.append(CELL_QUESTION)
        if not self.was_asked:
            self.was_asked = True
            parts += [_KITTY_QUESTION, f"\x1b[?{self._synchronized}$p"]
            if self._asks_of_pictures:  # any terminal that prints these has them cleared below
                parts += [_NAME_QUESTION, FEATURES_QUESTION, CELL_QUESTION]
            parts += [term.move_xy(0, 1), self._probe, CURSOR_QUESTION]
        return "".join([*parts, term.clear])

    def leave(self) -> str:
        return self.take_mouse(False) + self._undo_the_rest()

    def _undo_the_rest(self) -> str:
        term = self._term
        parts = [_KITTY_POP] if self._has_kitty_keys else []
        parts += [*map(_off, self._turned_on), *map(_on, self._turned_off)]
        return "".join([*parts, term.normal, term.clear, term.normal_cursor, term.exit_fullscreen])

    def rescue(self) -> str:
        """Return what gives the terminal back from any state, even the middle of a sequence."""
        pictures = DELETE_PICTURES if "kitty" in self._claimed_protocols else ""
        modes = "".join(map(_off, (self._synchronized, *self._mouse)))
        return f"\x1b\\{pictures}{modes}{self._undo_the_rest()}"

    def take_mouse(self, is_wanted: bool) -> str:
        """Return the sequence that turns mouse reports on or off, or "" if nothing changes.

        While they are on, the mouse does not select text as usual.
        """
        if is_wanted == self._has_taken_mouse:
            return ""
        self._has_taken_mouse = is_wanted
        return "".join(map(_on if is_wanted else _off, self._mouse))

    def hear(self, sequence: str) -> str:
        """Take note of an answer, and return what to write because of it."""
        if found := _CELL_ANSWER.fullmatch(sequence):
            self.cell_pixels = int(found[2]), int(found[1])
        elif found := _AREA_ANSWER.fullmatch(sequence):
            self._area_pixels = int(found[2]), int(found[1])
        elif found := _KITTY_ANSWER.fullmatch(sequence):
            return self._hear_key_flags(int(found[1] or 0))
        elif sequence == _PICTURES_ANSWER:
            self._claimed_protocols.add("kitty")
        elif self.has_answered:
            return ""
        elif found := _NAME_ANSWER.fullmatch(sequence):
            return self._hear_name(re.split("[ (]", found[1])[0])
        elif found := FEATURES_ANSWER.fullmatch(sequence):
            if _SIXEL_FEATURE in found[1].split(";")[1:]:
                self._claimed_protocols.add("sixel")
        elif re.fullmatch(rf"\x1b\[\?{self._synchronized};[12]\$y", sequence):
            self._has_synchronized_output = True
        elif found := _CURSOR_ANSWER.fullmatch(sequence):
            self.has_answered = True
            self.has_wide_symbols = int(found[1]) > len(self._probe) + 1
        return ""

    def _hear_key_flags(self, flags: int) -> str:
        """Handle an answer about the kitty keyboard protocol, and return what to write next.

        The first answer shows that the terminal has the protocol. The second says which of our
        flags took effect.
        """
        if self._has_kitty_keys:
            self.key_flags = flags
            return ""
        self._has_kitty_keys = True
        return _KITTY_PUSH + _KITTY_QUESTION

    def _hear_name(self, name: str) -> str:
        """Note the terminal's name, and return the question about kitty pictures if it applies.

        That question is not safe to ask blindly, since tmux and screen take it for a new title.
        """
        self._name = name if self._asks_of_pictures else ""
        return _PICTURES_QUESTION if PROTOCOLS.get(self._name) == "kitty" else ""

    def all_at_once(self, frame: str) -> str:
        """The frame, marked so that the terminal shows none of it until it has all."""
        if not self._has_synchronized_output:
            return frame
        return f"{_on(self._synchronized)}{frame}{_off(self._synchronized)}"


def _on(mode: int) -> str:
    return f"\x1b[?{mode}h"


def _off(mode: int) -> str:
    return f"\x1b[?{mode}l"
