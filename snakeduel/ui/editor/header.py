"""The editor's top line, which says how the map stands or what the brush is waiting for."""

from snakeduel.evening.suitability import CupVerdict
from snakeduel.text import clip
from snakeduel.ui.editor.brushes import Brushes
from snakeduel.ui.map_document import MapDocument
from snakeduel.view.view import Line, Role, Span, fitted, hints, line, line_columns

NAME_COLUMNS = 20
CURSOR_COLUMNS = 8  # kept free for the cursor's coordinates, which are always shown


def prompting(document: MapDocument, brushes: Brushes) -> Line:
    """Return what the user must know before they go on, or an empty line."""
    if document.problems_in_file:
        first, *others = document.problems_in_file
        more = f" (+{len(others)})" if others else ""
        return line(f"Line {first.line}{more}: {first.cause}", Role.WARNING)
    if brushes.outline and brushes.is_dragging:
        return hints(f"Let go to place the {brushes.outline.shape.value}", "Esc cancel")
    if brushes.outline:
        started = f"The {brushes.outline.shape.value} has one end"
        return hints(started, "Space or a click puts the other", "Esc cancel")
    if brushes.pen:
        return hints(f"Moving will {brushes.pen.name.lower()}", "Esc stop")
    return ()


def standing(document: MapDocument, brushes: Brushes, cup: CupVerdict | None, columns: int) -> Line:
    """Return the map's name, whether the cup deals it, its first problem, and a few facts."""
    game_map = document.map
    findings = document.check()
    spans = [Span(clip(game_map.name, NAME_COLUMNS) + "*" * document.unsaved, Role.TITLE)]
    if cup:
        spans.append(Span(f" · {cup.in_brief}", Role.TEXT if cup.is_dealt else Role.WARNING))
    elif findings.verdict:
        spans.append(Span(f" · {findings.verdict}"))
    if findings.problems:
        first, *others = findings.problems
        more = f" (+{len(others)})" if others else ""
        if line_columns((*spans, Span(f" · {first}{more}"))) > columns - CURSOR_COLUMNS:
            first = first.partition(":")[0]  # the card that C opens has the details
        spans.append(Span(f" · {first}{more}", Role.WARNING))
    facts = (
        f"symmetry {brushes.symmetry}",
        f"{game_map.width}x{game_map.height}",
        f"edges {'wrap' if game_map.wrap else 'solid'}",
        "{},{}".format(*brushes.cursor),
    )
    return fitted((*spans, Span(" · ".join(("", *facts)), Role.DIM)), columns)
