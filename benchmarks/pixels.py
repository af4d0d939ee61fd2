"""Drawing a tick on a 1920x1080 framebuffer, beside repainting it."""

from collections.abc import Iterator

from benchmarks.figure import Figure
from benchmarks.screens import playing
from benchmarks.stopwatch import quickest
from snakeduel.devices.pixels.painter import Painter
from snakeduel.devices.pixels.video_memory import Field, Geometry, VideoMemory
from snakeduel.devices.themes import THEMES

TICKS = 100
SCREEN = Geometry(1920, 1080, 0, 0, 4 * 1920, 4, Field(16, 8), Field(8, 8), Field(0, 8))


def measure() -> Iterator[Figure]:
    machine, match = playing(mode="party")
    video = VideoMemory(bytearray(SCREEN.line_length * SCREEN.height), SCREEN)
    painter = Painter(1920, 1080, THEMES["night"])

    def ticks() -> None:
        for _ in range(TICKS):
            machine.tick(100)
            machine.after_tick()
            video.write(painter.paint(machine.view()))
            match.picture.board.changes.clear()

    def repaint() -> None:
        video.write(Painter(1920, 1080, THEMES["night"]).paint(machine.view()))

    some, whole = quickest(ticks, repaint)
    name = "Framebuffer tick at 1920x1080, ms"
    yield Figure.ratio(name, 1000 * some / TICKS, 1000 * whole, "full repaint", most=0.05)
