"""People and scores: everyone's record, where it can be renamed or cleared, and the tables."""

from functools import partial

from snakeduel.input.keys import Key
from snakeduel.picture.view import Role, View, hints, line
from snakeduel.text import is_default_name, is_same_name
from snakeduel.ui.menu import MenuItem, moved
from snakeduel.ui.moves import Go, Move
from snakeduel.ui.screens.names import PeopleScreen
from snakeduel.ui.screens.scores import score_pages, summaries


class People(PeopleScreen):
    """The first page lists the people. Left and Right turn to the score tables."""

    title = "People"
    value_columns = 50
    _page = _focus = 0

    def read_people(self) -> None:
        """A default name is listed only if it has a record."""
        super().read_people()
        scores, with_records = self.context.scores(), set(self.scores.people)
        self._listed = [n for n in self.people if n in with_records or not is_default_name(n)]
        self._summaries, self._tables = summaries(scores), score_pages(scores)

    def items(self) -> list[MenuItem]:
        note, records = "To merge two people, give one the other's name.", self._summaries
        items = [
            MenuItem(
                name, partial(self._ask_about, name), records.get(name, "no record"), note=note
            )
            for name in self._listed
        ]
        return [*items, MenuItem("Back", Go.BACK, note="" if items else "Nobody has played yet.")]

    def _ask_about(self, name: str) -> None:
        self.ask_name(f"New name for {name}", name, partial(self._rename, name))

    def _rename(self, old: str, new: str) -> None:
        if not is_same_name(old, new) and any(is_same_name(new, name) for name in self.people):
            new = self.spelling(new)
            self.confirm_merging(old, new, partial(self._finish_renaming, old, new))
        else:
            self._finish_renaming(old, new)

    def _finish_renaming(self, old: str, new: str) -> None:
        self.rename(old, new)
        self.cursor = self._listed.index(new) if new in self._listed else 0

    def key(self, key: Key) -> Move | None:
        if self.prompt:
            return super().key(key)
        turn = self.steering(key)
        name, tables = turn.word if turn else key.name, self._tables
        if name in ("left", "right"):
            self._page = (self._page + (1 if name == "right" else -1)) % (len(tables) + 1)
            self._focus = 0
        elif self._page and name in ("up", "down"):
            self._focus = moved(self._focus, f"page{name}", len(tables[self._page - 1]))
        elif self._page:
            return Go.BACK if name in ("escape", "enter", "q") else None
        elif name in ("delete", "backspace") and self.cursor < len(self._listed):
            person = self._listed[self.cursor]
            lost = "Their scores and stars go for good, with everyone's matches against them."
            self.confirm(f"Clear the record of {person}?", partial(self._clear, person), lost)
        else:
            return super().key(key)
        return None

    def _clear(self, name: str) -> None:
        self.context.store.clear_record(name)
        self.read_people()
        self.cursor = self._listed.index(name) if name in self._listed else 0

    def view(self) -> View:
        if self.prompt:
            return super().view()
        tables = self._tables
        header = line(f"People and scores {self._page + 1}/{len(tables) + 1}", Role.DIM)
        if self._page:
            footer = hints("←→ other pages", "Esc back")
            return View(header, footer, tuple(tables[self._page - 1]), self._focus)
        footer = hints("←→ score tables", "Enter rename", "Delete clear a record", "Esc back")
        return super().view()._replace(header=header, footer=footer)
