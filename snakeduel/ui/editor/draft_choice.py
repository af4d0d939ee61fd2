"""The question that the editor opens with, if drawings of its map were left unsaved."""

from collections.abc import Sequence
from functools import partial

from snakeduel.evening.store import Draft
from snakeduel.input.keys import Key
from snakeduel.text import clip
from snakeduel.ui.context import Context
from snakeduel.ui.map_document import MapDocument
from snakeduel.ui.menu import MenuItem, MenuScreen
from snakeduel.ui.moves import Go, Move
from snakeduel.view.board import Board
from snakeduel.view.view import Layout, Role, View, hints, wrapped

NAME_COLUMNS = 14
MENU_COLUMNS = 40


class DraftChoice(MenuScreen):
    """A row for each draft, beside its picture. A draft that is passed over is kept."""

    title = "Unsaved drawings"

    def __init__(self, context: Context, document: MapDocument, drafts: Sequence[Draft]) -> None:
        super().__init__(context)
        self._document = document
        self._drafts = list(drafts)

    def items(self) -> list[MenuItem]:
        items = []
        for draft in self._drafts:
            label = f"{clip(draft.map.name, NAME_COLUMNS)}, {draft.when}"
            items.append(MenuItem(label, partial(self._take_up, draft), note=self._about(draft)))
        label = "Start a new map" if self._document.is_new else "Open the saved map"
        return [*items, MenuItem(label, Go.BACK, note="Your unsaved drawings are kept for later.")]

    def _about(self, draft: Draft) -> str:
        origin = self._document.origin
        if origin.digest and draft.origin.file == origin.file and draft.origin != origin:
            return "The map has changed since this was drawn, so this will be saved as a copy."
        return "Go on with this drawing."

    @property
    def _marked(self) -> Draft | None:
        return self._drafts[self.menu.cursor] if self.menu.cursor < len(self._drafts) else None

    def _take_up(self, draft: Draft) -> Move:
        self._document.take_up(draft)
        return Go.BACK

    def _drop(self, draft: Draft) -> Move | None:
        self.context.store.drafts.drop(draft.key)
        self._drafts.remove(draft)
        return None if self._drafts else Go.BACK

    def key(self, key: Key) -> Move | None:
        if key.name in ("delete", "backspace") and (draft := self._marked):
            question = f"Delete the unsaved drawing of {draft.map.name}?"
            self.confirm(question, partial(self._drop, draft))
        return super().key(key)

    def view(self) -> View:
        draft = self._marked
        note = self.items()[self.menu.cursor].note
        return self.menu_view(with_note=False)._replace(
            footer=hints("↑↓ move", "Enter open", "Delete discard" if draft else "", "Esc skip"),
            board=Board.of_map(draft.map if draft else self._document.map),
            layout=Layout.LIST,
            caption=tuple(wrapped(note, self.context.size.columns - MENU_COLUMNS, Role.TEXT)),
        )
