"""A terminal renderer with no terminal behind it."""

from snakeduel.devices.terminal.charsets import UNICODE
from snakeduel.devices.terminal.escapes import Escapes
from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.renderer import Renderer
from snakeduel.devices.terminfo import describe_terminal
from snakeduel.devices.themes import THEMES


def renderer_for(columns: int, rows: int) -> Renderer:
    escapes = Escapes(describe_terminal("xterm-256color"))
    return Renderer(columns, rows, Glyphs(THEMES["night"], UNICODE, escapes))
