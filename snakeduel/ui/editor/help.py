"""The card that lists the editor's keys."""

from snakeduel.view.view import Line, Role, Span

_HELP = (
    ("Arrows", "move", "Space", "use the brush"),
    ("D", "draw as you move", "X", "erase as you move"),
    ("L", "line", "B, K", "box, filled box"),
    ("C", "check for problems", "Del", "erase a box"),
    ("1-8", "spawn", "F", "turn a spawn"),
    ("O", "portal", "E", "edges wrap or not"),
    ("[, ]", "shut doors, open doors", "W", "the doors' time"),
    ("V", "scenery", "=", "its code, to share"),
    ("Y", "symmetry", "Z", "size"),
    ("N", "name", "A", "author"),
    ("U", "undo", "R", "redo"),
    ("T", "try the map", "S", "save"),
    ("Mouse", "left button draws", "", "right one erases"),
)


def help_card() -> tuple[Line, ...]:
    looks = ((Role.TITLE, 7), (Role.TEXT, 23), (Role.TITLE, 6), (Role.TEXT, 18))
    return tuple(
        tuple(Span(text, role, width=w) for text, (role, w) in zip(row, looks, strict=True))
        for row in _HELP
    )
