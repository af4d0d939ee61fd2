"""The real game, which also stands still on request and says what the screen should show.

It works in the current folder. While the file `freeze` exists no tick comes, and each frame is
described in the file `truth`. SIGUSR1 makes it look for that file.
"""

import os
import pickle
import signal
import sys
from pathlib import Path

from snakeduel.cli.main import main
from snakeduel.devices.pixels.art import sprite
from snakeduel.devices.pixels.board_looks import BoardLooks
from snakeduel.devices.terminal import link
from snakeduel.devices.terminal.display import TerminalDisplay
from snakeduel.devices.terminal.pictures.kitty import KittyPictures
from snakeduel.devices.terminal.renderer import Renderer
from snakeduel.ui.machine import Machine

FREEZE = Path("freeze")
draw, period, send = TerminalDisplay.draw, Machine.period.fget, KittyPictures._send
seen = {"images_sent": 0}


def truth_of(display, view):
    """Work the screen out from the view alone, so that nothing that was drawn before counts."""
    drawn = display._renderer
    columns, rows, theme = drawn._columns, drawn._rows, drawn._glyphs.palette.theme
    fresh = Renderer(columns, rows, drawn._glyphs)
    text = fresh._topmost(fresh._start_over(view))
    if not drawn._glyphs.palette.has_true_colour:  # a mixed shade is shown as the nearest
        nearest = drawn._glyphs.escapes.in_palette
        for spot, (mark, style) in text.items():
            back, fore = (colour and nearest(colour) for colour in style[:2])
            text[spot] = mark, style._replace(back=back, fore=fore)
    truth = {"size": (columns, rows), "text": text, "tiles": {}, "protocol": ""}
    if fresh.shows_a_picture:
        placed, written = fresh._layout.placed, fresh._overlay | fresh._text
        (width, height), size = placed.cell_pixels, placed.size
        for cell, look in BoardLooks(view.board, theme).looks.items():
            left, top, right, bottom = placed.box_of(cell)
            spots = [(x, y) for x in range(left, right) for y in range(top, bottom)]
            if not any(spot in written for spot in spots):
                corner = placed.left * width + cell[0] * size, placed.top * height + cell[1] * size
                truth["tiles"][cell] = corner, sprite(look, size, theme)
            for spot in spots:
                if spot not in written:
                    text.pop(spot, None)
        truth["protocol"] = drawn._protocol
    return truth


def store(name, value):
    Path("draft").write_bytes(pickle.dumps(value))
    os.replace("draft", name)


def noting_draw(display, view, settings):
    draw(display, view, settings)
    seen.update(display=display, view=view)


def period_unless_frozen(machine):
    store("state", (type(machine.screen).__name__, seen["images_sent"]) if machine.stack else ())
    if not FREEZE.exists():
        return period(machine)
    if not seen["display"]._glide.is_under_way and not seen["display"].has_pending_output:
        store("truth", truth_of(seen["display"], seen["view"]))
    return None


def counting_send(pictures, what):
    seen["images_sent"] += 1
    return send(pictures, what)


if __name__ == "__main__":
    TerminalDisplay.draw, KittyPictures._send = noting_draw, counting_send
    Machine.period = property(period_unless_frozen)
    link.MOST_LAG = 1000  # a terminal that draws in software is slow, and must still get pictures
    signal.signal(signal.SIGUSR1, lambda *_: None)
    store("pid", os.getpid())
    sys.exit(main())
