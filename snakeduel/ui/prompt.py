"""A question whose answer is typed."""

from collections.abc import Callable

from snakeduel.errors import UserError
from snakeduel.input.keys import CLEAR_LINE, Key
from snakeduel.text import clip
from snakeduel.ui.moves import Move
from snakeduel.view.view import BLANK, Role, Span, View, hints, line


class Prompt:
    """A line of text being typed. `accept` may refuse it with a UserError."""

    def __init__(
        self,
        question: str,
        text: str,
        accept: Callable[[str], Move | None],
        width: int = 40,
        is_secret: bool = False,
    ) -> None:
        self.question = question
        self.text = text
        self.accept = accept
        self.width = width
        self.open = True
        self._is_secret = is_secret
        self._fresh = True  # typing replaces the old text; Backspace edits it
        self._refusal = ""

    def key(self, key: Key) -> Move | None:
        self._refusal = ""
        if key.name == "escape":
            self.open = False
        elif key.name == "enter":
            try:
                move = self.accept(self.text.strip())
            except UserError as error:
                self._refusal = str(error)
                return None
            self.open = False
            return move
        elif key.name == "backspace":
            self.text = self.text[:-1]
            self._fresh = False
        elif key.name == CLEAR_LINE:
            self.text = ""
        elif key.text:
            text = ("" if self._fresh else self.text) + key.text
            self.text = clip(text[: 3 * self.width], self.width)
            self._fresh = False
        return None

    def over(self, view: View) -> View:
        shown = "*" * len(self.text) if self._is_secret else self.text
        entry = (Span(f" {shown[-52:]}_", Role.SELECTED, width=min(self.width, 52) + 3),)
        footer = hints("Enter accept", "Esc cancel")
        if self._refusal:
            footer = line(self._refusal, Role.WARNING)
        return View(
            view.header,
            footer,
            (line(self.question, Role.TITLE), BLANK, entry),
            board=None if view.has_preview else view.board,
            takes_mouse=True,
        )
