"""An animated GIF, written a frame at a time so that a long game needs no more memory."""

from collections.abc import Iterable
from math import dist
from typing import BinaryIO, cast

from PIL import GifImagePlugin, Image

from snakeduel.devices.pixels.painter import Painter
from snakeduel.devices.themes import RGB, Theme
from snakeduel.view.view import View

SHORTEST_DELAY_MS = 20  # browsers slow anything quicker down to 100 ms
CLEAR = 255  # the palette entry for pixels that stay as they were
EXACT = 48
NEAREST = 11


def write_gif(
    file: BinaryIO,
    frames: Iterable[tuple[View, int]],
    samples: Iterable[View],
    size: tuple[int, int],
    theme: Theme,
) -> None:
    """Write an animated GIF. Each frame is a view, and the milliseconds to show it for.

    The GIF's palette is taken from the views in `samples`.
    """
    palette = _palette(samples, size, theme)
    painter = Painter(*size, theme)
    pending = Image.new("P", size, CLEAR)
    pending.putpalette([*(palette.getpalette() or ()), *[0] * 768][:768])
    file.writelines(GifImagePlugin.getheader(pending, info={"loop": 0, "optimize": False})[0])
    boxes: list[tuple[int, int, int, int]] = []
    owed_ms = 0  # GIFs count in hundredths of a second, so the remainder is carried forward
    for view, milliseconds in frames:
        for left, top, image, _ in painter.paint(view):
            pending.paste(image.quantize(palette=palette, dither=Image.Dither.NONE), (left, top))
            boxes.append((left, top, left + image.width, top + image.height))
        owed_ms += milliseconds
        if owed_ms >= SHORTEST_DELAY_MS:
            lefts, tops, rights, bottoms = zip(*boxes or [(0, 0, 1, 1)], strict=True)
            box = min(lefts), min(tops), max(rights), max(bottoms)
            delay = owed_ms - owed_ms % 10
            owed_ms = owed_ms % 10
            options = {"duration": delay, "transparency": CLEAR, "disposal": 1}
            data = GifImagePlugin.getdata(pending.crop(box), box[:2], **options)
            file.writelines(data)
            data.clear()  # Pillow's collector keeps its list until the garbage collector runs
            pending.paste(CLEAR, box)
            boxes.clear()
    file.write(b";")


def _palette(samples: Iterable[View], size: tuple[int, int], theme: Theme) -> Image.Image:
    pictures = [Painter(*size, theme).paint(view)[0].image for view in samples]
    sheet = Image.new("RGB", (size[0], size[1] * len(pictures)))
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (0, index * size[1]))
    # The commonest colours are kept exactly. The rest share what is left, however rare.
    counted = sorted(sheet.getcolors(sheet.width * sheet.height) or (), reverse=True)
    common = [cast(RGB, colour) for _, colour in counted]
    palette = sheet.quantize(CLEAR - EXACT, Image.Quantize.MAXCOVERAGE)
    parts = palette.getpalette() or []
    kept: list[RGB] = []
    for colour in (*common[:EXACT], *zip(parts[::3], parts[1::3], parts[2::3], strict=True)):
        # Pillow looks colours up coarsely, and would take a near neighbour for an exact one.
        if all(dist(colour, other) > NEAREST for other in kept[:EXACT]):
            kept.append(colour)
    palette.putpalette([part for colour in kept[:CLEAR] for part in colour])
    return palette
