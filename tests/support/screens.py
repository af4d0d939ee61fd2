"""The terminal's renderer, with an emulator for a screen."""

from functools import cache

import pyte

from snakeduel.devices.terminal.charsets import UNICODE
from snakeduel.devices.terminal.escapes import Escapes
from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.renderer import Renderer
from snakeduel.devices.terminfo import describe_terminal
from snakeduel.devices.themes import THEMES
from snakeduel.view.view import DisplaySize


@cache
def glyphs_for(colours=256, charset=UNICODE, theme="night"):
    term = describe_terminal("xterm-256color")
    term.number_of_colors = colours
    return Glyphs(THEMES[theme], charset, Escapes(term))


class Emulated:
    def __init__(self, columns=80, rows=24, **look):
        self.renderer = Renderer(columns, rows, glyphs_for(**look))
        self.size = DisplaySize(columns, rows, (columns // 2, rows - 2), (columns, 2 * rows - 4))
        self.screen = pyte.Screen(columns, rows)
        self.stream = pyte.Stream(self.screen)

    def show(self, view):
        self.stream.feed(output := self.renderer.render(view))
        return output

    def picture(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        cells = (row[x] for row in rows for x in range(self.screen.columns))
        return [(" ", c.bg) if c.data == " " and not c.reverse else c for c in cells]
