"""How each scenery looks. A theme mixes these colours with its own."""

from typing import NamedTuple

from snakeduel.view.looks import Colour, Disc, Polygon


class SceneryLook(NamedTuple):
    """The look of one scenery's walls and floor."""

    wall: Colour
    floor: Colour  # the floor takes only a hint of it
    texture: tuple[str, str]  # two characters on a wall, which alternate as a chequer
    shapes: tuple[Disc | Polygon, ...]  # on a painted wall, in place of bricks


def _wave(y: float, shade: float) -> tuple[Disc, ...]:
    heights = (0, -0.05, -0.07, -0.05, 0, 0.05, 0.07, 0.05, 0)
    return tuple(Disc(n / 8 - 0.5, y + up, 0.065, shade) for n, up in enumerate(heights))


SCENERY_LOOKS = {
    "garden": SceneryLook(
        (44, 104, 48),
        (40, 140, 50),
        ('" ', " ,"),
        (
            *(Disc(x, y, 0.21, -0.22) for x, y in ((-0.22, -0.16), (0.26, 0.04), (-0.1, 0.3))),
            *(Disc(x, y, 0.16, 0.1) for x, y in ((-0.25, -0.21), (0.23, -0.01), (-0.13, 0.25))),
        ),
    ),
    "ice": SceneryLook(
        (70, 118, 146),
        (80, 160, 230),
        ("/ ", "  "),
        (
            Polygon(((0.1, -0.5), (0.34, -0.5), (-0.34, 0.5), (-0.5, 0.38)), 0.16),
            Polygon(((0.44, -0.3), (0.5, -0.26), (0.06, 0.4), (0, 0.36)), 0.25),
        ),
    ),
    "desert": SceneryLook(
        (126, 98, 58),
        (220, 160, 70),
        ("_ ", " ."),
        (
            *(
                Polygon(((-0.5, y), (0.5, y), (0.5, y + 0.07), (-0.5, y + 0.07)), -0.18)
                for y in (-0.24, 0.2)
            ),
            *(Disc(x, y, 0.045, 0.22) for x, y in ((-0.25, 0.02), (0.2, -0.36), (0.28, 0.06))),
        ),
    ),
    "forge": SceneryLook(
        (104, 62, 60),
        (230, 70, 30),
        (". ", " ."),
        (
            Polygon(((-0.42, -0.42), (0.42, -0.42), (0.42, 0.42), (-0.42, 0.42)), -0.2),
            *(Disc(x, y, 0.06, 0.3) for x in (-0.27, 0.27) for y in (-0.27, 0.27)),
        ),
    ),
    "sea": SceneryLook(
        (24, 98, 104), (0, 120, 200), ("~ ", " ~"), (*_wave(-0.24, 0.16), *_wave(0.24, -0.2))
    ),
}
