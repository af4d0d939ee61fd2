"""A desktop window as a display."""

import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

from snakeduel.devices.display import Alert, Display, Input
from snakeduel.devices.glide import Glide
from snakeduel.devices.pixels.painter import Painter
from snakeduel.devices.pixels.scene import display_size_of
from snakeduel.devices.pixels.window_input import WindowInput
from snakeduel.devices.sdl import import_pygame
from snakeduel.devices.themes import theme_for
from snakeduel.errors import UserError
from snakeduel.input.pointer import Target
from snakeduel.settings.table import Settings
from snakeduel.view.view import DisplaySize, View

FIRST_SIZE = (1140, 700)
SMALLEST_SIZE = (320, 240)
# SDL has no descriptor to wait on, so its events are polled for.
IDLE_POLL_SECONDS = 0.04


class WindowDisplay(Display):
    """Paints into an SDL window, with the snakes gliding between ticks."""

    def __init__(self) -> None:
        pygame = self._pygame = import_pygame()
        if not getattr(pygame, "IS_CE", False):
            pip = f"{sys.executable} -m pip"
            raise UserError(
                f"the window needs pygame-ce, not pygame: run {pip} uninstall pygame, "
                f"then {pip} install pygame-ce"
            )
        try:
            pygame.display.init()
            unseen = pygame.display.get_driver() == "offscreen" and not _driver_was_chosen()
            if unseen:
                raise pygame.error("there is no desktop")
            desktop = pygame.display.get_desktop_sizes()[0]
            refresh_rate = max(pygame.display.get_desktop_refresh_rates(), default=0)
            size = min(FIRST_SIZE[0], desktop[0]), min(FIRST_SIZE[1], desktop[1])
            self._window = pygame.Window("snakeduel", size, resizable=True)
        except pygame.error as error:
            raise UserError(f"cannot open a window ({error}): try --display terminal") from None
        self._window.minimum_size = SMALLEST_SIZE
        self._frame_seconds = 1 / (refresh_rate or 60)
        self._input = WindowInput(pygame, self._toggle_full_screen, self._under)
        self._full_screen = False
        self._painter: Painter | None = None
        self._pixels = size
        self.size = _size_of(size)
        self._glide = Glide(1 / self._frame_seconds)
        self._is_moving = False

    def open(self) -> None:
        self._window.show()
        self._painter = None

    def close(self) -> None:
        self._window.hide()

    def _toggle_full_screen(self) -> None:
        with suppress(self._pygame.error):  # the monitor may have gone
            if self._full_screen:
                self._window.set_windowed()
            else:
                self._window.set_fullscreen(desktop=True)
            self._full_screen = not self._full_screen

    def _under(self, x: int, y: int) -> Target:
        return self._painter.under(x, y) if self._painter else (None, None, "")

    def read(self) -> Sequence[Input]:
        inputs = self._input.read()
        if self._input.exposed:
            self._input.exposed = False
            self._painter = None
        if (size := self._window.get_surface().get_size()) != self._pixels:
            self._pixels = size
            self.size = _size_of(size)
            self._painter = None
            inputs.append(Alert.LOOKED_AWAY)
        return inputs

    def input_waiting(self) -> bool:
        return self._input.waiting()

    @property
    def timeout(self) -> float:
        return self._frame_seconds if self._is_moving else IDLE_POLL_SECONDS

    @property
    def animating(self) -> bool:
        return self._painter is None or self._is_moving

    def draw(self, view: View, settings: Settings) -> None:
        theme = theme_for(settings.theme, view)
        if not self._painter or self._painter.theme != theme:
            self._painter = Painter(*self._pixels, theme)
        self._input.takes_mouse = view.takes_mouse
        self._input.takes_shortcuts = view.takes_shortcuts
        self._is_moving = view.glide_ms > 0
        if copied := self.newly_copied(view):
            with suppress(self._pygame.error):  # the text is on the screen too
                self._pygame.scrap.put_text(copied)
        surface = self._window.get_surface()
        patches = self._painter.paint(view, self._glide.progress(view, time.monotonic()))
        for left, top, image, _ in patches:
            surface.blit(
                self._pygame.image.frombytes(image.tobytes(), image.size, "RGB"), (left, top)
            )
        if patches:
            self._window.flip()

    def ring(self) -> None:
        """A window has no bell."""


def _size_of(pixels: tuple[int, int]) -> DisplaySize:
    return display_size_of(*pixels)._replace(knows_key_places=True)


def _driver_was_chosen() -> bool:
    return "SDL_VIDEODRIVER" in os.environ
