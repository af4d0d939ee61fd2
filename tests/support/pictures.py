"""A terminal that decodes kitty and sixel pictures. It shares no code with the encoders."""

import io
import re
from base64 import b64decode

from PIL import Image

from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.renderer import Renderer
from tests.support.screens import Emulated, glyphs_for

CELL = (9, 19)  # neither divides the other, and 19 is no multiple of a sixel's six rows
UNPAINTED = (1, 2, 3)
_PICTURE = re.compile(r"(\x1b[_P][^\x1b]*\x1b\\|\x1b\[2J)")


class WithPictures(Emulated):
    """An emulated terminal that also keeps the pictures that are sent to it.

    Text erases any sixel under it, as in xterm, and leaves kitty placements alone, as in kitty.

    `freeing` is what deleting an image frees: every image that has no placement, as in kitty 0.26;
    only that one, as in later kitty; or nothing, as in Konsole. Both kinds of kitty also free all
    images when the screen is cleared.
    """

    def __init__(self, protocol, columns=80, rows=24, freeing="that one"):
        self._freeing = freeing
        super().__init__(columns, rows)
        plain = glyphs_for()
        glyphs = Glyphs(plain.palette.theme, plain.charset, plain.escapes, CELL)
        self.renderer = Renderer(columns, rows, glyphs, protocol)
        self.sixels = Image.new("RGB", (columns * CELL[0], rows * CELL[1]), UNPAINTED)
        self.images, self.placements, self._upload = {}, {}, None
        draw = self.screen.draw

        def erasing_draw(text):
            x, y = self._cursor_pixel
            self.sixels.paste(UNPAINTED, (x, y, x + len(text) * CELL[0], y + CELL[1]))
            draw(text)

        self.screen.draw = erasing_draw
        self.stream = type(self.stream)(self.screen)

    @property
    def _cursor_pixel(self):
        return self.screen.cursor.x * CELL[0], self.screen.cursor.y * CELL[1]

    def show(self, view, progress=1):
        self.feed(output := self.renderer.render(view, progress))
        return output

    def feed(self, output):
        for part in _PICTURE.split(output):
            if part.startswith("\x1b_G"):
                self._kitty(*part[3:-2].partition(";")[::2])
            elif part.startswith("\x1bP"):
                self._sixel(part)
            else:
                if part == "\x1b[2J":
                    self.sixels.paste(UNPAINTED, (0, 0, *self.sixels.size))
                    self.placements = {}
                    self.images = self.images if self._freeing == "nothing" else {}
                self.stream.feed(part)

    def _kitty(self, keys, payload):
        keys = dict(pair.split("=") for pair in keys.split(","))
        assert keys["q"] == "2" and len(payload) <= 4096
        action = keys.get("a", "t")
        if action == "t":
            assert all(image != keys.get("i") for image, _ in self.placements)
        if action == "t" and keys.get("f") == "24":
            size = int(keys["s"]), int(keys["v"])
            self.images[keys["i"]] = Image.frombytes("RGB", size, b64decode(payload))
        elif action == "t":
            number, data = self._upload or (keys["i"], "")
            self._upload = number, data + payload
            if keys["m"] == "0":
                self.images[number] = Image.open(io.BytesIO(b64decode(data + payload)))
                self._upload = None
        elif action == "p":
            (x, y), right, down = self._cursor_pixel, int(keys["X"]), int(keys["Y"])
            assert keys["C"] == "1" and right < CELL[0] and down < CELL[1]
            assert keys["i"] in self.images
            self.placements[keys["i"], keys["p"]] = int(keys["z"]), (x + right, y + down)
        elif keys["d"] == "i":
            del self.placements[keys["i"], keys["p"]]
        else:
            self.placements = {k: v for k, v in self.placements.items() if k[0] != keys["i"]}
            placed = {image for image, _ in self.placements}
            freed = {"all unplaced": self.images.keys() - placed, "that one": {keys["i"]}}
            for image in freed.get(self._freeing, ()):
                self.images.pop(image, None)

    def _sixel(self, sequence):
        width, height, data = re.match(r'\x1bP0;1q"1;1;(\d+);(\d+)(.*)\x1b', sequence).groups()
        image, registers = Image.new("RGB", (int(width), int(height)), UNPAINTED), {}
        pixels, x, y, colour = image.load(), 0, 0, None
        for number, parts, count, mark in re.findall(r"#(\d+)((?:;\d+)*)|(?:!(\d+))?(.)", data):
            if parts:
                registers[number] = tuple(round(int(n) * 2.55) for n in parts.split(";")[2:])
            if number:
                colour = registers[number]
            elif mark in "$-":
                x, y = 0, y + 6 * (mark == "-")
            else:
                bits, start, x = ord(mark) - 63, x, x + int(count or 1)
                for row in (y + bit for bit in range(6) if bits >> bit & 1):
                    for column in range(start, x):
                        pixels[column, row] = colour
        assert len(registers) <= 16 and image.width <= 1000
        assert self._cursor_pixel[1] + image.height <= self.sixels.height - CELL[1]
        self.sixels.paste(image, self._cursor_pixel)

    def pixels(self):
        """Everything that pictures have put on the screen."""
        screen = self.sixels.copy()
        for (number, _), (_, corner) in sorted(self.placements.items(), key=lambda p: p[1]):
            image = self.images[number].convert("RGBA")
            screen.paste(image, corner, image)
        return screen
