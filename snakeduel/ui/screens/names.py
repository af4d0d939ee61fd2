"""Choosing among the names that have played here: for a seat, the queue, or a first record."""

from collections.abc import Callable
from functools import partial

from snakeduel.errors import UserError
from snakeduel.evening import match_setup
from snakeduel.evening.lineup import NOBODY, Lineup
from snakeduel.formats.specs import LEVELS, bot_name, style_of
from snakeduel.input.keys import Key
from snakeduel.match.limits import MOST_WAITING
from snakeduel.match.seat import HUMAN, Seat, Side
from snakeduel.settings.names import distinct_names
from snakeduel.text import (
    MAX_NAME_COLUMNS,
    counted,
    folded,
    is_default_name,
    is_same_name,
    player_name,
    spelling_among,
)
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.menu import MenuItem, MenuScreen
from snakeduel.ui.moves import Go, Move
from snakeduel.ui.prompt import Prompt


class PeopleScreen(MenuScreen):
    """A menu of the names that are known here."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.read_people()

    def read_people(self) -> None:
        self.scores = self.context.scores(())
        settings = self.context.settings
        spellings: dict[str, str] = {}
        for name in (*self.scores.people, *settings.names, *settings.waiting):
            spellings.setdefault(folded(name), name)
        self.people = list(spellings.values())

    @property
    def named(self) -> list[str]:
        return [name for name in self.people if not is_default_name(name)]

    def ask_name(self, question: str, text: str, take: Callable[[str], Move | None]) -> None:
        def accept(typed: str) -> Move | None:
            if not (name := player_name(typed)):
                raise UserError("Type a name, or press Esc.")
            self.scores.check_not_a_bot(name)
            return take(name)

        self.ask(Prompt(question, text, accept, MAX_NAME_COLUMNS))

    def spelling(self, name: str) -> str:
        return spelling_among(self.people, name)

    def confirm_merging(self, old: str, new: str, merge: Callable[[], Move | None]) -> None:
        rivalry = self.context.scores([Seat(old), Seat(new)]).between(Side([old]), Side([new]))
        consequence = f"All that {old} has won and lost is added to the record of {new}, for good."
        if played := rivalry.wins + rivalry.losses:
            consequence += f" The matches between the two are deleted: {played} in all."
        self.confirm(f"{new} has a record already. Merge {old} into it?", merge, consequence)

    def rename(self, old: str, new: str) -> None:
        """Give a person's records, saves, seat and choices to the new name."""
        context = self.context
        settings = self.context.settings
        for failure in context.store.rename(old, new):
            context.notices.add(f"{failure}, so that save still has {old}")
        names = [new if is_same_name(name, old) else name for name in settings.names]
        waiting = dict.fromkeys(
            new if is_same_name(name, old) else name for name in settings.waiting
        )
        context.preferences.change(names=distinct_names(names))
        seated = {folded(seat.name) for seat in match_setup.seats_of(context.settings)}
        context.preferences.change(waiting=tuple(n for n in waiting if folded(n) not in seated))
        context.preferences.carry_choices(old, new)
        context.rotation.rename(old, new)
        self.read_people()


class SeatPicker(PeopleScreen):
    """Who has one seat: someone known, someone new, a bot or nobody."""

    def __init__(self, context: Context, lineup: Lineup, seat: int) -> None:
        super().__init__(context)
        self._lineup = lineup
        self._seat = seat
        self.title = f"Who has seat {seat + 1}?"
        self._offer: list[MenuItem] = []

    @property
    def takes_text(self) -> bool:
        return HUMAN in self._lineup.choices(self._seat) and not self._offer

    def items(self) -> list[MenuItem]:
        if self._offer:
            return self._offer
        choices = self._lineup.choices(self._seat)
        items = []
        if HUMAN in choices:
            note = "Just start typing. Records are kept by name."
            items.append(MenuItem("New name…", self._ask, note=note))
            note = "If this person already has another seat, the two players swap seats."
            items += [
                MenuItem(name, partial(self._seat_person, name), note=note) for name in self.named
            ]
            note = "A person who goes by their number, such as Player 2."
            items.append(MenuItem("No name", partial(self._seat_person, ""), note=note))
        for level in (choice for choice in choices if choice in LEVELS):
            items.append(
                MenuItem(bot_name(level), partial(self._give, level), note=style_of(level))
            )
        if NOBODY in choices:
            items.append(MenuItem("Remove this seat", partial(self._give, NOBODY)))
        return items or [MenuItem("Back", Go.BACK, note="A guest has just taken this seat.")]

    def _ask(self) -> None:
        self.ask_name("Name", "", self._seat_person)

    def key(self, key: Key) -> Move | None:
        if self.takes_text and not self.prompt and key.text.strip():
            self._ask()
        return super().key(key)

    def _seat_person(self, name: str) -> Move | None:
        """Give the seat to the person with this name.

        If the name is new, and the seat's default name (such as Player 1) has Gauntlet stars, first
        ask whether that record should move to the new name.
        """
        seats = self._lineup.seats
        afresh = partial(self._give, HUMAN, self.spelling(name))
        old = seats[self._seat].name if self._seat < len(seats) else ""
        stars = sum(row.stars for row in self.scores.stages if old and old in (row.one, row.other))
        if not (name and stars and is_default_name(old)) or self.spelling(name) in self.people:
            return afresh()
        self.title = f"{old} has {counted(stars, 'star')}"
        self.menu.cursor = 0
        self._offer = [
            MenuItem(f"Move that record to {name}", partial(self._bring_along, old, name)),
            MenuItem("Start with no stars", afresh),
        ]
        return None

    def _bring_along(self, old: str, new: str) -> Move:
        self.rename(old, new)
        return self._give(HUMAN, new)

    def _give(self, spec: str, name: str = "") -> Move:
        if spec in self._lineup.choices(self._seat):  # guests may have come and gone meanwhile
            self._lineup.give(min(self._seat, len(self._lineup.seats)), spec, name)
        return Go.BACK


class WaitingList(PeopleScreen):
    """Edits the queue of people waiting to take a loser's seat."""

    title = "Waiting: the winner stays on"

    def items(self) -> list[MenuItem]:
        settings = self.context.settings
        seated = [seat.name for seat in match_setup.seats_of(settings)]
        items = [MenuItem("New name…", partial(self.ask_name, "Name", "", self._add))]
        for name in self.named:
            if not any(is_same_name(name, other) for other in seated):
                places = [
                    n for n, other in enumerate(settings.waiting, 1) if is_same_name(other, name)
                ]
                state = f"waiting, number {places[0]}" if places else "not here"
                toggle = partial(self._remove if places else self._add, name)
                note = (
                    "Enter takes them off the list." if places else "Enter adds them to the list."
                )
                items.append(MenuItem(name, toggle, state, note=note))
        return [*items, MenuItem("Back", Go.BACK)]

    def _add(self, name: str) -> None:
        settings = self.context.settings
        name = self.spelling(name)
        here = [*(seat.name for seat in match_setup.seats_of(settings)), *settings.waiting]
        if any(is_same_name(name, other) for other in here):
            raise UserError(f"{name} is already here.")
        if len(settings.waiting) >= MOST_WAITING:
            raise UserError(f"At most {MOST_WAITING} people can wait.")
        self.context.preferences.change(waiting=(*settings.waiting, name))
        if name not in self.people:
            self.people.append(name)

    def _remove(self, name: str) -> None:
        waiting = tuple(
            other for other in self.context.settings.waiting if not is_same_name(other, name)
        )
        self.context.preferences.change(waiting=waiting)


class Naming(PeopleScreen):
    """Asks each unnamed player of a finished match for a name, and moves their record to it."""

    def __init__(self, context: Context, live: LiveMatch) -> None:
        super().__init__(context)
        self._live = live
        self._unnamed = live.unnamed_people
        self._ask_next()

    def items(self) -> list[MenuItem]:
        return [MenuItem("Type another name", self._ask_next), MenuItem("Back", Go.BACK)]

    def _ask_next(self) -> Move | None:
        if not self._unnamed:
            return Go.BACK
        seat = self._unnamed[0]
        keys = self._live.controls.labels[self._live.people.index(seat)]
        old = self._live.match.names[seat]
        self.ask_name(f"Who is {old}, on {keys}?", "", partial(self._name, old))
        return None

    def _name(self, old: str, typed: str) -> Move | None:
        live = self._live
        new = self.spelling(typed)
        if any(is_same_name(new, name) for name in live.match.names):
            raise UserError(f"{new} is already in this match.")
        if new in self.scores.people:
            self.confirm_merging(old, new, partial(self._take_name, old, new))
            return None
        return self._take_name(old, new)

    def _take_name(self, old: str, new: str) -> Move | None:
        live = self._live
        self.rename(old, new)
        del self._unnamed[0]
        live.match.change_seat(live.match.names.index(old), name=new)
        return self._ask_next()

    def key(self, key: Key) -> Move | None:
        return Go.BACK if key.name == "escape" else super().key(key)
