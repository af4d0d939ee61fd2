"""The one way to ask before a step that cannot be undone.

The answer is never the key that raised the question, so pressing a key twice cannot give it.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from snakeduel.input.keys import ACTION, Key
from snakeduel.view.view import BLANK, Role, Span, View, hints, line, wrapped

QUESTION_COLUMNS = 56
ANSWERS = "Y yes · Esc no"


class Confirmation(NamedTuple):
    """An open question. The machine calls `act` on a yes, and any other key withdraws it."""

    question: str
    act: Callable[[], Any]  # it may return a move
    consequence: str = ""

    @staticmethod
    def is_yes(key: Key) -> bool:
        return key.name in ("y", ACTION)

    def under(self, view: View) -> View:
        """Return the view with the question as its footer, which leaves a running game in sight."""
        return view._replace(footer=(Span(f"{self.question} ", Role.WARNING), *hints(ANSWERS)))

    def over(self, view: View, columns: int) -> View:
        """Return the view with the question as its panel."""
        width = min(QUESTION_COLUMNS, columns - 6)
        told = *wrapped(self.question, width, Role.WARNING), *wrapped(self.consequence, width)
        board = None if view.has_preview else view.board
        panel = *told, BLANK, line(ANSWERS, Role.TITLE)
        return View(view.header, panel=panel, board=board, colours=view.colours, takes_mouse=True)
