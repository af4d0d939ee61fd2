"""People and scores: the page of each rivalry, where a record can be renamed or cleared."""

from functools import partial

from snakeduel.arena.rules import player_level
from snakeduel.evening.match_setup import as_chosen
from snakeduel.input.keys import Key
from snakeduel.match.seat import Seat, Side, shown_colours
from snakeduel.text import counted, folded, is_default_name, is_same_name
from snakeduel.ui.menu import MenuItem, cycled, moved
from snakeduel.ui.moves import Go, Move
from snakeduel.ui.rivalry import rivalry_page
from snakeduel.ui.screens.names import PeopleScreen
from snakeduel.ui.screens.scores import Page, top_tens
from snakeduel.view.view import BLANK, Line, View, hints, line


class People(PeopleScreen):
    """One person against one rival at a time. The top tens open over it, a page each."""

    value_columns = 27
    _person = ""
    _tables: list[Page] | None = None
    _page = _focus = 0

    def read_people(self) -> None:
        """Read the names. A default one, such as Player 1, is listed only if it has a record."""
        super().read_people()
        with_records = set(self.scores.people)
        self._listed = [n for n in self.people if n in with_records or not is_default_name(n)]
        self._show(self._person if self._person in self._listed else next(iter(self._listed), ""))

    def _show(self, person: str) -> None:
        self._person = person
        self._pairings = []
        with self.context.notices.reporting_errors():
            self._pairings = self.context.store.pairings(person) if person else []
        self._place = 0
        self._next_rival(0)

    def _next_person(self, by: int) -> None:
        self._show(cycled(self._listed, self._person, by))

    def _next_rival(self, by: int) -> None:
        self._rival = "nobody"
        self._sides: dict[int, Side] = {}
        if self._pairings:
            self._place = (self._place + by) % len(self._pairings)
            pair = self._pairings[self._place]
            # The spec keeps each name as it is stored, whether it is a person's or a bot's.
            seats = [Seat(name, spec="stored", team=n) for n in (0, 1) for name in pair[n].members]
            self._between = self.context.scores(seats)
            self._sides = dict(enumerate(sorted(pair, key=self._place_at_keyboard)))
            self._rival = str(pair[1])

    def _place_at_keyboard(self, side: Side) -> tuple[int, str]:
        """Return a key that sorts sides by their seats, so that each has the colour it plays in."""
        names = [folded(name) for name in self.context.settings.names]
        places = (names.index(folded(name)) for name in side.members if folded(name) in names)
        return min(places, default=len(names)), folded(str(side))

    @property
    def colours(self) -> tuple[int, ...]:
        seats = [Seat(side.members[0]) for side in self._sides.values()]
        return shown_colours(as_chosen(seats, self.context.settings))

    def above(self) -> list[Line]:
        if self._sides:
            return []
        words = "No match against anyone yet." if self._listed else "Nobody has played yet."
        return [line(words), BLANK]

    def _other_games(self) -> str:
        stars = sum(row.stars for row in self.scores.stages if self._person in (row.one, row.other))
        points = self.scores.party_points.get(self._person, 0)
        parts = stars and counted(stars, "star"), points and f"party level {player_level(points)}"
        return " · ".join(part for part in parts if part)

    def items(self) -> list[MenuItem]:
        person = self._person
        last = [MenuItem("Top tens", self._open_tables), MenuItem("Back", Go.BACK)]
        if not person:
            return last
        rename = partial(self.ask_name, f"New name for {person}", person, self._rename)
        lost = "Their scores and stars go for good, with everyone's matches against them."
        clear = partial(self.confirm, f"Clear the record of {person}?", self._clear, lost)
        return [
            MenuItem("Player", None, person, self._next_person, self._other_games()),
            MenuItem("Against", None, self._rival, self._next_rival),
            MenuItem("Rename", rename, note="To merge two people, give one the other's name."),
            MenuItem("Clear the record", clear),
            *last,
        ]

    def _rename(self, new: str) -> None:
        old = self._person
        if not is_same_name(old, new) and any(is_same_name(new, name) for name in self.people):
            new = self.spelling(new)
            self.confirm_merging(old, new, partial(self._finish_renaming, old, new))
        else:
            self._finish_renaming(old, new)

    def _finish_renaming(self, old: str, new: str) -> None:
        self.rename(old, new)
        self._show(new)

    def _clear(self) -> None:
        self.context.store.clear_record(self._person)
        self.read_people()
        self.menu.cursor = 0

    def _open_tables(self) -> None:
        scores = self.scores._replace(solo=self.context.store.top_tens())
        self._tables = top_tens(scores) or [[line("No scores yet.")]]
        self._page = self._focus = 0

    def key(self, key: Key) -> Move | None:
        if not self._tables:
            return super().key(key)
        name = turn.word if (turn := self.steering(key)) else key.name
        if name in ("left", "right"):
            self._page = cycled(range(len(self._tables)), self._page, 1 if name == "right" else -1)
            self._focus = 0
        elif name in ("up", "down"):
            self._focus = moved(self._focus, f"page{name}", len(self._tables[self._page]))
        elif name in ("escape", "enter", "q"):
            self._tables = None
        return None

    def view(self) -> View:
        if not (tables := self._tables):
            menu = super().view()
            if self.prompt or not self._sides:
                return menu
            page = rivalry_page(self._between, self._sides, self.context.size.columns)
            return page._replace(
                panel=menu.panel, focus=menu.focus, footer=menu.footer, takes_mouse=True
            )
        pages = f"Page {self._page + 1} of {len(tables)} · ←→ other pages" if tables[1:] else ""
        footer = hints(pages, "Esc back")
        return View(footer=footer, panel=tuple(tables[self._page]), focus=self._focus)
