"""The card that lists the editor's keys."""

from snakeduel.view.view import Line, Role, Span

_HELP = (
    ("Mouse", "drag to use the brush", "", "right button erases"),
    ("Arrows", "move the cursor", "Space", "use the brush"),
    ("Tab", "take the next brush", "Esc", "cancel, or leave"),
    ("D", "draw walls as you move", "X", "erase as you move"),
    ("L", "draw a line", "B, K", "draw a box, a filled box"),
    ("C", "check for problems", "Del", "erase a box"),
    ("1-8", "place a snake's spawn (start)", "F", "turn the spawn at the cursor"),
    ("O", "place a pair of portals", "E", "make the edges wrap or solid"),
    ("[, ]", "draw shut doors, open doors", "W", "set how often doors change"),
    ("V", "change the scenery", "=", "show a code to share the map"),
    ("Y", "change how edits are mirrored", "Z", "resize the map"),
    ("N", "name the map", "A", "name its author"),
    ("U", "undo (also Ctrl-Z)", "R", "redo (also Ctrl-Y)"),
    ("T", "play a round on the map", "S", "save (also Ctrl-S)"),
)


def help_card() -> tuple[Line, ...]:
    looks = ((Role.TITLE, 7), (Role.TEXT, 31), (Role.TITLE, 6), (Role.TEXT, 28))
    return tuple(
        tuple(Span(text, role, width=w) for text, (role, w) in zip(row, looks, strict=True))
        for row in _HELP
    )
