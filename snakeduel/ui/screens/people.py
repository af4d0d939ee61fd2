"""People and scores: everyone's record, where it can be renamed or cleared, and the tables."""

from functools import partial

from snakeduel.errors import UserError
from snakeduel.input.keys import Key
from snakeduel.picture.view import Role, View, hints, line
from snakeduel.text import is_default_name, is_same_name, short_name
from snakeduel.ui.menu import MenuItem, moved
from snakeduel.ui.moves import Go, Move
from snakeduel.ui.screens.names import PeopleScreen
from snakeduel.ui.screens.scores import score_pages, summaries


class People(PeopleScreen):
    """The first page lists the people. Left and Right turn to the score tables."""

    title = "People"
    value_columns = 50
    _page = _focus = 0

    @property
    def _listed(self) -> list[str]:
        """A default name is listed only if it has a record."""
        with_records = set(self.scores.people)
        return [name for name in self.people if name in with_records or not is_default_name(name)]

    def items(self) -> list[MenuItem]:
        note, records = "To merge two people, give one the other's name.", summaries(self.scores)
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
            if not self.is_confirmed(question := f"Enter again merges {old} into {new}, for good."):
                raise UserError(question)  # which keeps the prompt open
        self.rename(old, new)
        self.cursor = self._listed.index(new) if new in self._listed else 0

    def key(self, key: Key) -> Move | None:
        if self.prompt:
            return super().key(key)
        turn = self.steering(key)
        name, tables = turn.word if turn else key.name, score_pages(self.scores)
        if name in ("left", "right"):
            self._page = (self._page + (1 if name == "right" else -1)) % (len(tables) + 1)
            self._focus = 0
        elif self._page and name in ("up", "down"):
            self._focus = moved(self._focus, f"page{name}", len(tables[self._page - 1]))
        elif self._page:
            return Go.BACK if name in ("escape", "enter", "q") else None
        elif name in ("delete", "backspace") and self.cursor < len(self._listed):
            self._clear(self._listed[self.cursor])
        else:
            return super().key(key)
        return None

    def _clear(self, name: str) -> None:
        whose = f"{short_name(name)}'s"
        if self.is_confirmed(f"Delete again clears {whose} scores, and others' wins against them"):
            self.context.store.clear_record(name)
            self.read_people()
            self.cursor = self._listed.index(name) if name in self._listed else 0

    def view(self) -> View:
        if self.prompt:
            return super().view()
        tables = score_pages(self.scores)
        header = line(f"People and scores {self._page + 1}/{len(tables) + 1}", Role.DIM)
        if self._page:
            footer = hints("←→ other pages", "Esc back")
            return View(header, footer, tuple(tables[self._page - 1]), self._focus)
        footer = hints("←→ score tables", "Enter rename", "Delete clear a record", "Esc back")
        return super().view()._replace(header=header, footer=footer)
