"""The editor's buttons, which are its footer."""

from snakeduel.view.view import Line, Role, Span

BRUSHES = "Wall", "Line", "Box", "Spawn", "Portal", "Door", "Erase"
SHAPE_KEYS = {"Line": "l", "Box": "b", "Portal": "o", "Door": "["}  # these have two ends
COMMANDS = {"Undo": "u", "Try": "t", "Save": "s", "Keys": "?"}
BUTTONS = [*BRUSHES, *COMMANDS]


def palette(brush: str) -> Line:
    roles = dict.fromkeys(BRUSHES, Role.TEXT) | {brush: Role.SELECTED}
    buttons = (Span(f" {name} ", roles.get(name, Role.TITLE)) for name in BUTTONS)
    return *buttons, Span(" Tab brush", Role.DIM)
