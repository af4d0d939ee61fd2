"""The Linux framebuffer as a display, with keys from the terminal that started the game."""

import mmap
import os
from collections.abc import Sequence
from contextlib import suppress

from PIL import Image

from snakeduel.devices.display import Alert, Input
from snakeduel.devices.keyboard import STDIN, KeyboardDisplay
from snakeduel.devices.pixels import console
from snakeduel.devices.pixels.fb_device import open_device, query
from snakeduel.devices.pixels.painter import Painter, Patch
from snakeduel.devices.pixels.scene import display_size_of
from snakeduel.devices.pixels.video_memory import VideoMemory
from snakeduel.devices.themes import theme_for
from snakeduel.errors import UserError, reason
from snakeduel.settings.table import Settings
from snakeduel.view.view import View


class FramebufferDisplay(KeyboardDisplay):
    """Paints into a framebuffer's memory while its console is in front."""

    signals = (console.RELEASE, console.ACQUIRE)

    def __init__(self, path: str) -> None:
        self._path = path
        self._device = open_device(path)
        self._map_memory()
        super().__init__()
        self._console = console.Console()
        self._painter: Painter | None = None

    def _map_memory(self) -> None:
        """Read the framebuffer's geometry, and map its memory.

        This is done again each time that the game gets the screen back, because another program may
        have panned the display.
        """
        self._geometry, size = query(self._device, self._path)
        try:
            self._memory = mmap.mmap(self._device, size)
        except (OSError, ValueError) as error:
            raise UserError(f"cannot draw on {self._path}: {reason(error)}") from None
        self.size = display_size_of(self._geometry.width, self._geometry.height)
        self._video = VideoMemory(self._memory, self._geometry)
        self._painter = None

    def open(self) -> None:
        self._keyboard.open()
        self._console.take()
        self._map_memory()

    def close(self) -> None:
        if self._painter and self._console.in_front:
            black = Image.new("RGB", (self._geometry.width, self._geometry.height))
            self._show([Patch(0, 0, black)])
        self._painter = None
        self._console.give_back()
        self._keyboard.close()

    def signalled(self, number: int) -> Sequence[Input]:
        self._console.switch(number)
        if self._console.in_front:
            self._map_memory()
        return (Alert.LOOKED_AWAY,)

    def draw(self, view: View, settings: Settings) -> None:
        self._keyboard.take_shortcuts(view.takes_shortcuts)
        if not self._console.in_front:
            return
        theme = theme_for(settings.theme, view)
        if not self._painter or self._painter.theme != theme:
            self._painter = Painter(self._geometry.width, self._geometry.height, theme)
            self._video = VideoMemory(self._memory, self._geometry)
        self._show(self._painter.paint(view))

    def _show(self, patches: list[Patch]) -> None:
        self._video.write(patches)
        if patches:
            with suppress(OSError):  # DRM would otherwise show the change about 50 ms later
                os.fsync(self._device)

    def ring(self) -> None:
        with suppress(OSError):
            os.write(STDIN, b"\a")
