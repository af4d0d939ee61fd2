"""The editor's buttons, which are its footer."""

from snakeduel.ui.editor.brushes import BRUSHES
from snakeduel.view.view import Line, Role, Span

COMMANDS = {"Undo": "u", "Try": "t", "Save": "s"}  # each with the key that it presses


def palette(brush: str) -> Line:
    brushes = [Span(f" {name} ", Role.SELECTED if name == brush else Role.TEXT) for name in BRUSHES]
    commands = [Span(f" {name}", Role.TITLE) for name in COMMANDS]
    return *brushes, *commands, Span("  ? keys · Esc back", Role.DIM)
