"""Writing pixels into a framebuffer's memory, whatever its layout."""

from collections.abc import Iterable
from mmap import mmap
from typing import NamedTuple

from PIL import Image, ImageChops

from snakeduel.devices.pixels.art import Look
from snakeduel.devices.pixels.painter import Patch

MOST_PACKED_TILES = 4096


class Field(NamedTuple):
    """Where a colour channel lies in a pixel, in bits."""

    offset: int
    length: int


class Geometry(NamedTuple):
    """A framebuffer's mode: where each pixel lies, and each colour within it."""

    width: int
    height: int
    x_offset: int
    y_offset: int
    line_length: int  # bytes, with any padding
    pixel_bytes: int
    red: Field
    green: Field
    blue: Field
    alpha: Field = Field(0, 0)

    def address(self, x: int, y: int) -> int:
        return (y + self.y_offset) * self.line_length + (x + self.x_offset) * self.pixel_bytes


# By bytes a pixel, and the offsets of red, green and blue.
_RAW_MODES: dict[tuple[int, ...], str] = {
    (3, 0, 8, 16): "RGB",
    (3, 16, 8, 0): "BGR",
    (4, 16, 8, 0): "BGRX",
}


def pack(image: Image.Image, geometry: Geometry) -> bytes:
    """An RGB image as the device's little-endian pixels."""
    fields = geometry.red, geometry.green, geometry.blue
    raw_mode = _RAW_MODES.get((geometry.pixel_bytes, *(field.offset for field in fields)))
    if raw_mode and not geometry.alpha.length and all(field.length == 8 for field in fields):
        return image.tobytes("raw", raw_mode)
    # Any other layout is built a byte of the pixel at a time, with a table for each channel.
    opaque = (1 << geometry.alpha.length) - 1 << geometry.alpha.offset
    channels = image.split()
    planes = []
    for shift in range(0, 8 * geometry.pixel_bytes, 8):
        plane = Image.new("L", image.size, opaque >> shift & 255)
        for channel, (offset, length) in zip(channels, fields, strict=True):
            if offset < shift + 8 and shift < offset + length:
                table = [
                    (value * 0x0101 >> 16 - length << offset >> shift) & 255 for value in range(256)
                ]
                plane = ImageChops.add(plane, channel.point(table))
        planes.append(plane)
    return Image.merge({2: "LA", 3: "RGB", 4: "RGBA"}[len(planes)], planes).tobytes()


class VideoMemory:
    """A framebuffer's bytes."""

    def __init__(self, memory: mmap | bytearray, geometry: Geometry) -> None:
        self._memory = memory
        self._geometry = geometry
        self._tiles: dict[tuple[Look, int], list[bytes]] = {}

    def write(self, patches: Iterable[Patch]) -> None:
        memory = self._memory
        stride = self._geometry.line_length
        for left, top, image, look in patches:
            if look is None:
                rows = self._rows(image)
            elif not (rows := self._tiles.get((look, image.width), [])):
                if len(self._tiles) >= MOST_PACKED_TILES:
                    self._tiles.clear()
                rows = self._tiles[look, image.width] = self._rows(image)
            start = self._geometry.address(left, top)
            length = len(rows[0])
            for row in rows:
                memory[start : start + length] = row
                start += stride

    def _rows(self, image: Image.Image) -> list[bytes]:
        packed = pack(image, self._geometry)
        length = image.width * self._geometry.pixel_bytes
        return [packed[start : start + length] for start in range(0, len(packed), length)]
