"""How each snake, item and mark looks, and the words that describe each pickup.

The terminal adds its own half-block drawings.
"""

from typing import NamedTuple

Colour = tuple[int, int, int]


class Disc(NamedTuple):
    """A circle in an item's picture. Lengths are in cells, from the centre."""

    x: float
    y: float
    radius: float
    shade: float = 0  # of the item's colour: -1 is black and 1 is white
    colour: Colour | None = None  # instead of the item's


class Star(NamedTuple):
    """A star in an item's picture, with a point at the top."""

    points: int
    radius: float
    shade: float = 0


class Polygon(NamedTuple):
    """A shape with straight sides and no dents, with its corners clockwise."""

    corners: tuple[tuple[float, float], ...]
    shade: float = 0


Shape = Disc | Star | Polygon


def _box(left: float, top: float, right: float, bottom: float, shade: float = 0) -> Polygon:
    return Polygon(((left, top), (right, top), (right, bottom), (left, bottom)), shade)


def _cross(x: float, y: float) -> tuple[Polygon, ...]:
    arm = (-0.2, -0.12), (-0.12, -0.2), (0.2, 0.12), (0.12, 0.2)
    mirrored = [(-a, b) for a, b in reversed(arm)]
    return tuple(Polygon(tuple((x + a, y + b) for a, b in each)) for each in (arm, mirrored))


class ItemLook(NamedTuple):
    """The picture of one kind of item."""

    colour: str  # a field of the theme
    text: str  # two columns
    ascii: str
    halves: str  # colourless half-block characters for the top cell, the bottom cell and both
    shapes: tuple[Shape, ...]  # in pixels, back to front
    is_ground: bool = False  # its text repeats to fill a larger cell
    inverse: bool = False  # the text is on a block of the colour
    help: str = ""  # what a pickup does, for the help screen
    # The same in a few words, for whoever has the pickup for the first time. For a pickup that is
    # held until it is used, these words follow "Press E to".
    hint: str = ""
    # The rest are announcements. {name} is the player affected, and {culprit} the one who did it.
    taken: str = ""
    used: str = ""
    cut: str = "{culprit} cut {name}"
    kill: str = "{culprit} cut {name} down"


_LEAF = (96, 190, 96)


class SnakeLook(NamedTuple):
    """A player's marking, so that colour is never the only difference between two snakes."""

    line: str  # along the back of a snake of characters: across, upright, then the four corners
    ascii_line: str
    halves: str  # in half a character with no colour: the top, the bottom, both
    pattern: tuple[str, str]  # in half-blocks: both sides of a segment, with # for a darker pixel
    corners: int = 0  # of the polygon on a painted segment; negative for a star, 0 for a stripe
    twist: float = 0  # of that polygon, in turns


SNAKE_LOOKS = (
    SnakeLook("─│╭╮╰╯", "-|++++", "9o8", ("...", "...")),
    SnakeLook("═║╔╗╚╝", "=H%%%%", "Yx%", (".#.", ".#."), 4),
    SnakeLook("━┃┏┓┗┛", "~:oooo", "~-=", ("...", "###"), 24),
    SnakeLook("╌╎┌┐└┘", "s!SSSS", "Pb@", ("#..", ".#."), 3, -0.25),
    SnakeLook("••••••", "n8uuuu", "9o8", ("##.", "##."), 4, 0.125),
    SnakeLook("■■■■■■", "z/ZZZZ", "Yx%", (".#.", "..."), -5, -0.25),
    SnakeLook("╍╏┏┓┗┛", "c(CCCC", "~-=", ("#.#", ".#."), 3, 0.25),
    SnakeLook("++++++", "e&EEEE", "Pb@", ("###", ".#."), -4),
)

ITEM_LOOKS = {
    "food": ItemLook(
        colour="food",
        text="● ",
        ascii="@ ",
        halves="*.:",
        shapes=(
            Disc(0, 0.05, 0.35, -0.3),
            Disc(-0.02, 0.03, 0.31),
            Disc(-0.13, -0.07, 0.07, 0.65),
            *(Disc(x, -0.32, 0.075, colour=_LEAF) for x in (0.03, 0.07, 0.12, 0.16)),
        ),
    ),
    "bonus": ItemLook(
        colour="bonus",
        text="$$",
        ascii="$$",
        halves="$$$",
        shapes=(Star(5, 0.5, -0.3), Star(5, 0.4)),
        inverse=True,
    ),
    "life": ItemLook(
        colour="life",
        text="♥ ",
        ascii="<3",
        halves="+++",
        shapes=(
            Disc(-0.2, -0.15, 0.25),
            Disc(0.2, -0.15, 0.25),
            Polygon(((-0.39, 0), (0.39, 0), (0, 0.44))),
            Disc(-0.24, -0.2, 0.07, 0.7),
        ),
        inverse=True,
        taken="{name} has a spare life",
        help="a spare life: crash, and come back",
        hint="a spare life: crash, and come back",
    ),
    "scissors": ItemLook(
        colour="scissors",
        text="8<",
        ascii="8<",
        halves="%%%",
        shapes=(
            Polygon(((-0.2, -0.2), (0.48, 0.32), (-0.05, 0.1), (-0.26, -0.1)), 0.6),
            Polygon(((-0.26, 0.1), (-0.05, -0.1), (0.48, -0.32), (-0.2, 0.2)), 0.6),
            *(Disc(-0.29, y, 0.19) for y in (-0.24, 0.24)),
            *(Disc(-0.29, y, 0.09, -0.85) for y in (-0.24, 0.24)),
        ),
        inverse=True,
        taken="{name} cut every rival in half",
        help="scissors: each rival loses half its length",
        hint="scissors: rivals are cut in half",
    ),
    "stone": ItemLook(
        colour="stone",
        text="()",
        ascii="()",
        halves="&&&",
        shapes=(
            Polygon(((-0.2, -0.38), (0.25, -0.34), (0.46, 0.1), (0.3, 0.38), (-0.44, 0.34)), -0.3),
            Polygon(((-0.2, -0.38), (0.25, -0.34), (0.3, 0.05), (-0.36, 0.1)), 0.2),
        ),
        inverse=True,
        taken="{name} leaves a trail of stone",
        help="stone: your tail leaves ten cells of wall for 10 s",
        hint="stone: your tail lays a wall",
    ),
    "flip": ItemLook(
        colour="flip",
        text="<>",
        ascii="<>",
        halves="~~~",
        shapes=(
            Disc(0, 0, 0.5, -0.75),
            _box(-0.3, -0.25, 0.12, -0.11),
            Polygon(((0.08, -0.42), (0.42, -0.18), (0.08, 0.04))),
            _box(-0.12, 0.11, 0.3, 0.25),
            Polygon(((-0.08, -0.04), (-0.08, 0.42), (-0.42, 0.18))),
        ),
        inverse=True,
        help="flip: your tail becomes your head",
        hint="swap your head and tail",
        used="{name} flips",
    ),
    "bite": ItemLook(
        colour="food",
        text="VV",
        ascii="VV",
        halves="VVV",
        shapes=(
            Disc(0, 0, 0.5),
            Disc(0, 0, 0.38, -0.75),
            *(
                Polygon(((x - 0.15, -0.27), (x + 0.15, -0.27), (x, 0.2)), 0.95)
                for x in (-0.16, 0.16)
            ),
            Polygon(((0, 0.08), (0.12, 0.36), (-0.12, 0.36)), 0.95),
        ),
        inverse=True,
        help="bite: for a second, run into a rival to cut them",
        hint="bite through a rival's body",
        cut="{culprit} bit {name}'s tail off",
        kill="{culprit} bit {name}'s head off",
    ),
    "spit": ItemLook(
        colour="spit",
        text="=●",
        ascii="=o",
        halves="!!!",
        shapes=(
            Disc(0, 0, 0.5, -0.75),
            Polygon(((0, -0.46), (0.25, -0.02), (-0.25, -0.02))),
            Disc(0, 0.12, 0.28),
            Disc(-0.1, 0.1, 0.07, 0.8),
        ),
        inverse=True,
        help="spit: a fast drop that cuts the first snake it meets",
        hint="spit, and cut a rival ahead",
        cut="{culprit}'s spit cut {name}",
        kill="{culprit}'s spit struck {name} down",
    ),
    # These are marks, which nobody can take.
    "laid stone": ItemLook(
        colour="stone",
        text="▞▞",
        ascii="&&",
        halves='"_#',
        shapes=(_box(-0.5, -0.5, 0.5, 0.5, -0.55), _box(-0.44, -0.44, 0.38, 0.3, -0.3)),
        is_ground=True,
        inverse=True,
    ),
    "shut door": ItemLook(
        colour="door",
        text="╫╫",
        ascii="][",
        halves='"_H',
        shapes=(
            _box(-0.5, -0.5, 0.5, 0.5, -0.6),
            *(_box(x, -0.44, x + 0.24, 0.44) for x in (-0.44, -0.12, 0.2)),
            *(_box(-0.5, y, 0.5, y + 0.12, -0.4) for y in (-0.3, 0.18)),
        ),
        is_ground=True,
        inverse=True,
    ),
    "open door": ItemLook(
        colour="door",
        text="::",
        ascii=";;",
        halves="':;",
        shapes=tuple(
            _box(x, y, x + 0.14, y + 0.14, -0.2) for x in (-0.32, 0.18) for y in (-0.32, 0.18)
        ),
        is_ground=True,
    ),
    "closing": ItemLook(
        colour="crash",
        text="//",
        ascii="//",
        halves="!!!",
        shapes=(
            _box(-0.5, -0.5, 0.5, 0.5, -0.7),
            Polygon(
                ((0.25, -0.5), (0.5, -0.5), (0.5, -0.25), (-0.25, 0.5), (-0.5, 0.5), (-0.5, 0.25)),
                -0.25,
            ),
        ),
        is_ground=True,
        inverse=True,
    ),
    "spark": ItemLook(
        colour="bonus",
        text="* ",
        ascii="* ",
        halves="'.:",
        shapes=(Star(4, 0.33), Disc(0, 0, 0.1, 0.3)),
    ),
    "landing": ItemLook(
        colour="bonus",
        text="[]",
        ascii="[]",
        halves="???",
        shapes=(
            *(_box(x, y, x + 0.3, y + 0.1) for x in (-0.48, 0.18) for y in (-0.48, 0.38)),
            *(_box(x, y, x + 0.1, y + 0.3) for x in (-0.48, 0.38) for y in (-0.48, 0.18)),
            Disc(0, 0, 0.1),
        ),
    ),
    "drop": ItemLook(
        colour="spit",
        text="●●",
        ascii="oo",
        halves="ooo",
        shapes=(Disc(0, 0, 0.42, -0.45), Disc(0, 0, 0.33), Disc(0, 0, 0.17, 0.8)),
    ),
    "spray": ItemLook(
        colour="spit",
        text="~~",
        ascii="~~",
        halves="~-~",
        shapes=(Disc(0, 0, 0.18, -0.25),),
    ),
    "severed": ItemLook(
        colour="food",
        text="× ",
        ascii="x ",
        halves="'.:",
        shapes=(
            Polygon(((-0.34, -0.28), (-0.02, -0.2), (-0.24, 0.04)), -0.15),
            Polygon(((0.12, -0.16), (0.36, -0.02), (0.14, 0.1)), -0.4),
            Polygon(((-0.08, 0.1), (0.1, 0.34), (-0.2, 0.32)), -0.3),
        ),
    ),
    "crown": ItemLook(
        colour="bonus",
        text="♛ ",
        ascii="W ",
        halves="WWW",
        shapes=(
            Disc(0, 0, 0.5, -0.75),
            _box(-0.34, 0.05, 0.34, 0.28),
            *(Polygon(((x, -0.32), (x + 0.15, 0.1), (x - 0.15, 0.1))) for x in (-0.24, 0, 0.24)),
        ),
        inverse=True,
    ),
    "ready": ItemLook(
        colour="scissors",
        text="GO",
        ascii="GO",
        halves="GGG",
        shapes=(
            _box(-0.46, -0.46, 0.46, 0.46, -0.45),
            Polygon(((-0.2, -0.3), (0.3, 0), (-0.2, 0.3)), 0.3),
        ),
        inverse=True,
    ),
    "dazed": ItemLook(
        colour="text",
        text="××",
        ascii="xx",
        halves="xxx",
        shapes=(*_cross(-0.24, 0), *_cross(0.24, 0)),
    ),
    "pocket": ItemLook(
        colour="warning",
        text="░░",
        ascii="''",
        halves="':'",
        shapes=(_box(-0.5, -0.5, 0.5, 0.5, -0.6),),
        is_ground=True,
    ),
    "dust": ItemLook(
        colour="dim",
        text="··",
        ascii="..",
        halves="'.:",
        shapes=(
            Disc(0, 0, 0.26, -0.2),
            Disc(-0.34, 0.28, 0.08, -0.4),
            Disc(0.33, -0.3, 0.08, -0.4),
        ),
    ),
}
