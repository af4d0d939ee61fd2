"""The colours, as numbers in the xterm palette, which every display can show exactly.

A 24-bit terminal gets the same numbers: they take half the bytes of an RGB triple.
"""

from typing import NamedTuple

from snakeduel.ui.view import Role, Span

RGB = tuple[int, int, int]
DEFAULT = -1  # the terminal's own colour


class Theme(NamedTuple):
    """A colour for each thing that is drawn."""

    page: int
    panel: int
    floor: tuple[int, int]  # a chequer, which helps the eye along a row
    wall: int
    text: int
    dim: int
    title: int
    warning: int
    ink: int  # on a snake, or on the selected row
    portal: int
    food: int
    bonus: int
    crash: int
    # The first two are blue and orange, which every kind of colour blindness tells apart.
    players: tuple[int, ...]

    def colour_of(self, span: Span) -> int:
        if span.role in (Role.PLAYER, Role.SWATCH):
            return self.players[span.player]
        if span.role is Role.DIM:
            return self.dim
        if span.role in (Role.TITLE, Role.COUNT):
            return self.title
        if span.role is Role.SELECTED:
            return self.ink
        return self.warning if span.role is Role.WARNING else self.text


_NIGHT = Theme(
    page=233,
    panel=236,
    floor=(234, 235),
    wall=60,
    text=253,
    dim=246,
    title=222,
    warning=210,
    ink=16,
    portal=141,
    food=203,
    bonus=226,
    crash=196,
    players=(39, 214, 42, 213, 229, 255, 105, 137),
)
THEMES = {
    "night": _NIGHT,
    "paper": _NIGHT._replace(
        page=255,
        panel=231,
        floor=(254, 253),
        wall=102,
        text=235,
        dim=241,
        title=24,
        warning=124,
        ink=231,
        portal=91,
        food=160,
        bonus=136,
        players=(26, 166, 29, 162, 100, 238, 93, 94),
    ),
    "neon": _NIGHT._replace(
        page=16,
        panel=17,
        floor=(232, 233),
        wall=57,
        dim=104,
        title=213,
        portal=201,
        food=198,
        players=(51, 208, 46, 207, 226, 231, 69, 180),
    ),
    "contrast": _NIGHT._replace(
        page=16,
        panel=16,
        floor=(16, 233),
        wall=248,
        text=231,
        dim=252,
        title=226,
        warning=217,
        players=(45, 220, 48, 213, 230, 231, 147, 209),
    ),
}
# Terminals with fewer colours keep their own background, so they have one theme each.
MONOCHROME = Theme._make([DEFAULT] * len(Theme._fields))._replace(
    floor=(DEFAULT, DEFAULT), players=(DEFAULT,) * 8
)
EIGHT_COLOURS = MONOCHROME._replace(
    wall=4,
    title=3,
    warning=1,
    ink=0,
    portal=5,
    food=1,
    bonus=3,
    crash=1,
    players=(6, 3, 2, 5, 7, 1, 6, 3),
)

_CUBE = (0, 95, 135, 175, 215, 255)


def rgb(colour: int) -> RGB:
    """The value of a colour from 16 up. The first sixteen differ between terminals."""
    if colour >= 232:
        grey = 8 + 10 * (colour - 232)
        return grey, grey, grey
    colour -= 16
    return _CUBE[colour // 36], _CUBE[colour // 6 % 6], _CUBE[colour % 6]


def mix(one: RGB, other: RGB, share: float) -> RGB:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def nearest(wanted: RGB) -> int:
    return min(
        range(16, 256),
        key=lambda colour: sum((a - b) ** 2 for a, b in zip(rgb(colour), wanted, strict=True)),
    )
