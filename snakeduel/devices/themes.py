"""The colours, as numbers in the xterm palette, which every display can show exactly.

Only a map's scenery mixes colours outside that palette. For those, a terminal with 256 colours
shows the nearest that it has.
"""

from functools import lru_cache
from math import dist
from typing import NamedTuple

from snakeduel.view.board import BARE, GOLD, Mark
from snakeduel.view.sceneries import SCENERY_LOOKS, SceneryLook
from snakeduel.view.view import Role, Span, View

RGB = tuple[int, int, int]
WHITE = (255, 255, 255)
BLACK = (0, 0, 0)
_OTHER_PORTALS = (37, 168, 106, 68)  # of a middle brightness, for light and dark floors alike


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
    ink: int  # the colour of text on a snake, or on the selected row
    portal: int
    food: int
    bonus: int
    life: int
    scissors: int
    stone: int
    door: int
    flip: int
    spit: int
    crash: int
    # In the order of COLOURS. Any two stay apart under each kind of colour blindness.
    players: tuple[int, ...]
    chosen: tuple[int, ...] = ()  # the `View.colours` that `players` follows
    scenery: SceneryLook | None = None

    def of_mark(self, mark: Mark) -> int:
        return self.warning if mark is Mark.UNFAIR else self.title

    def in_scenery(self, name: str) -> "Theme":
        if name in (BARE, GOLD):
            wall = self.bonus if name == GOLD else self.wall
            return self._replace(floor=(self.page, self.page), wall=wall)
        if (look := SCENERY_LOOKS.get(name)) is None:
            return self
        # On a dark floor a wall stays about as light as the theme's own, which sets off its snakes.
        lighter = max(0, sum(rgb(self.wall)) - sum(look.wall)) / (sum(WHITE) - sum(look.wall))
        hint = 0.09 if self.is_dark else 0.12
        one, other = (_exactly(mix(rgb(colour), look.floor, hint)) for colour in self.floor)
        wall = _exactly(mix(look.wall, WHITE, 0.7 * lighter if self.is_dark else 0.42))
        return self._replace(wall=wall, floor=(one, other), scenery=look)

    def dressed(self, colours: tuple[int, ...]) -> "Theme":
        """Return the theme with the players in the colours that a View asks for."""
        shades = (divmod(colour, len(self.players)) for colour in colours)
        players = tuple(_shade(self.players[index], shade, self.players) for shade, index in shades)
        return self._replace(players=players + self.players[len(players) :], chosen=colours)

    def colour_of(self, span: Span) -> int:
        if span.role in (Role.PLAYER, Role.LARGE, Role.SWATCH, Role.KEYS):
            return self.players[span.player]
        if span.role is Role.DIM:
            return self.dim
        if span.role is Role.TITLE:
            return self.title
        if span.role is Role.SELECTED:
            return self.ink
        return self.warning if span.role is Role.WARNING else self.text

    def head_of(self, player: int) -> RGB:
        """Return the player's colour, made light enough to show dark eyes and to stand out."""
        return mix(rgb(self.players[player]), WHITE, 0.4 if self.is_dark else 0.25)

    @property
    def is_dark(self) -> bool:
        return sum(rgb(self.floor[0])) < sum(WHITE) / 2

    @property
    def numeral(self) -> RGB:
        return mix(rgb(self.text), rgb(self.floor[0]), 0.12)

    def portal_of(self, letter: int) -> RGB:
        """Return the colour of the pair of portals whose letter has this character code.

        Pair A has the theme's portal colour, and later pairs cycle through a few others.
        """
        colours = self.portal, *_OTHER_PORTALS
        return rgb(colours[(letter - ord("A")) % len(colours)])

    def logo_colour(self, player: int, depth: float) -> RGB:
        """Return the logo's colour at a `depth` from 0 at its top to 1. The top is lighter."""
        colour = rgb(self.players[player])
        return mix(mix(colour, WHITE, 0.45), mix(colour, BLACK, 0.2), depth)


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
    bonus=220,
    life=205,
    scissors=77,
    stone=180,
    door=173,
    flip=231,
    spit=118,
    crash=196,
    players=(39, 214, 49, 169, 228, 250, 99, 137),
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
        life=198,
        scissors=28,
        stone=95,
        door=130,
        flip=55,
        spit=28,
        players=(26, 166, 35, 132, 58, 236, 54, 52),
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
        players=(45, 208, 156, 199, 226, 251, 99, 137),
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
        players=(45, 214, 156, 169, 226, 252, 135, 137),
    ),
}
# The theme for terminals with only eight colours. It paints its own black background, since no
# choice of those colours can be read on both black and white.
EIGHT_COLOURS = Theme(
    page=0,
    panel=0,
    floor=(0, 0),
    wall=4,
    text=7,
    dim=7,
    title=3,
    warning=1,
    ink=0,
    portal=5,
    food=1,
    bonus=3,
    life=5,
    scissors=2,
    stone=7,
    door=3,
    flip=7,
    spit=2,
    crash=1,
    players=(6, 3, 2, 5, 1, 6, 3, 2),
)

_BASIC = (
    (0, 0, 0), (205, 0, 0), (0, 205, 0), (205, 205, 0),
    (0, 0, 238), (205, 0, 205), (0, 205, 205), (229, 229, 229),
)  # fmt: skip
_EXACT = 1 << 24  # this plus 0xRRGGBB is a colour that the palette lacks
_CUBE = (0, 95, 135, 175, 215, 255)


def rgb(colour: int) -> RGB:
    """Return the red, green and blue of a colour number.

    Numbers 0 to 7 get xterm's values, although terminals differ. Numbers 8 to 15 are not used.
    """
    if colour < len(_BASIC):
        return _BASIC[colour]
    if colour >= _EXACT:
        return colour >> 16 & 255, colour >> 8 & 255, colour & 255
    if colour >= 232:
        grey = 8 + 10 * (colour - 232)
        return grey, grey, grey
    colour -= 16
    return _CUBE[colour // 36], _CUBE[colour // 6 % 6], _CUBE[colour % 6]


def _exactly(colour: RGB) -> int:
    return _EXACT + int.from_bytes(bytes(colour))


BASIC_NUMBERS: dict[tuple[int, ...], int] = {colour: number for number, colour in enumerate(_BASIC)}


def mix(one: RGB, other: RGB, share: float) -> RGB:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def theme_for(name: str, view: View) -> Theme:
    """Return the theme in the view's scenery, and with its players' colours."""
    return _adapted(name, view.colours, view.board.scenery if view.board else "")


@lru_cache(maxsize=8)
def _adapted(name: str, colours: tuple[int, ...], scenery: str) -> Theme:
    return THEMES[name].dressed(colours).in_scenery(scenery)


def _shade(colour: int, shade: int, players: tuple[int, ...]) -> int:
    """Return the palette's nearest colour to a lighter (1) or darker (2) form of this one.

    It must be clearly nearer to this one than to any other player's colour.
    """
    if not shade or colour < len(_BASIC):
        return colour
    wanted = mix(rgb(colour), WHITE, 0.45) if shade == 1 else mix(rgb(colour), BLACK, 0.3)

    def is_ours(other: int) -> bool:
        rivals = (dist(rgb(other), rgb(player)) for player in players if player != colour)
        return 0 < 1.1 * dist(rgb(other), rgb(colour)) < min(rivals)

    return min(filter(is_ours, range(16, 256)), key=lambda o: dist(rgb(o), wanted), default=colour)
