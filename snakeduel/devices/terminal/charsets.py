"""The characters that a terminal can be trusted to show."""

import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from snakeduel.text import to_ascii
from snakeduel.view.looks import SNAKE_LOOKS


class Charset(NamedTuple):
    """What the board is drawn with. Directions are in the order up, right, down, left."""

    # A line style for each player, so that colour is never the only difference: across, upright,
    # and the corners in reading order.
    lines: tuple[str, ...]
    frame: str  # the line style for frames, in the same order
    faces: tuple[str, ...]  # two columns each, with eyes that look that way
    heads: str  # beside the number of a snake that has no body yet
    arrows: str
    crash: str
    ring: str  # beside a portal's letter, if there is one
    wall: str  # where there is no colour
    numeral: str  # the floor under the countdown, where there is no colour
    solid: str
    dot: str
    has_half_blocks: bool
    # Replaces the characters of any other text with the nearest that can be shown at the same
    # width.
    shown: Callable[[str], str]

    @property
    def is_ascii(self) -> bool:
        return self.heads.isascii()


def _on_console(text: str) -> str:
    return text.translate(str.maketrans("●○♥►‹›…×—▞♛◆◇", "■·+▶<>~x-#Wo_"))


def _without_ambiguous_widths(text: str) -> str:
    return "".join(to_ascii(c) if unicodedata.east_asian_width(c) == "A" else c for c in text)


_LIGHT = "─│┌┐└┘"
_DOUBLE = "═║╔╗╚╝"
_ASCII_LINES = tuple(look.ascii_line for look in SNAKE_LOOKS)

UNICODE = Charset(
    lines=tuple(look.line for look in SNAKE_LOOKS),
    frame="─│╭╮╰╯",
    faces=("◓◓", "◑◑", "◒◒", "◐◐"),
    heads="▲▶▼◀",
    arrows="↑→↓←",
    crash="××",
    ring="◎",
    wall="▒",
    numeral="░",
    solid="█",
    dot="·",
    has_half_blocks=True,
    shown=str,
)
# Only what the kernel's font and nearly all of Debian's have. Most of those lack half-blocks.
LINUX_CONSOLE = UNICODE._replace(
    lines=(_LIGHT, _DOUBLE, "••••••", "■■■■■■", *_ASCII_LINES[2:6]),
    frame=_LIGHT,
    faces=("▲▲", ":▶", "▼▼", "◀:"),
    crash="XX",
    ring="",
    has_half_blocks=False,
    shown=_on_console,
)
ASCII = Charset(
    lines=_ASCII_LINES,
    frame="-|++++",
    faces=("^^", ":>", "vv", "<:"),
    heads="^>v<",
    arrows="^>v<",
    crash="XX",
    ring="",
    wall="#",
    numeral=":",
    solid="#",
    dot=".",
    has_half_blocks=False,
    shown=to_ascii,
)
# For East Asian terminals that give lines, blocks and arrows two columns. Such symbols become
# ASCII, and East Asian text is left as it is.
WIDE_SYMBOLS = ASCII._replace(shown=_without_ambiguous_widths)
