"""The card that lists the editor's keys."""

from snakeduel.view.view import Line, Role, Span

_HELP = (
    ("Mouse", "drag to use the brush", "", "right button erases"),
    ("Arrows", "move", "Space", "use the brush"),
    ("Tab", "the next brush", "Esc", "cancel, or leave"),
    ("D", "draw as you move", "X", "erase as you move"),
    ("L", "line", "B, K", "box, filled box"),
    ("C", "check for problems", "Del", "erase a box"),
    ("1-8", "spawn", "F", "turn a spawn"),
    ("O", "portal", "E", "edges wrap or not"),
    ("[, ]", "shut doors, open doors", "W", "the doors' time"),
    ("V", "scenery", "=", "its code, to share"),
    ("Y", "symmetry", "Z", "size"),
    ("N", "name", "A", "author"),
    ("U", "undo, or Ctrl-Z", "R", "redo, or Ctrl-Y"),
    ("T", "try the map", "S", "save, or Ctrl-S"),
)


def help_card() -> tuple[Line, ...]:
    looks = ((Role.TITLE, 7), (Role.TEXT, 24), (Role.TITLE, 6), (Role.TEXT, 19))
    return tuple(
        tuple(Span(text, role, width=w) for text, (role, w) in zip(row, looks, strict=True))
        for row in _HELP
    )
