"""The names that have played here: seating them, queueing them and renaming them."""

from collections.abc import Callable
from functools import partial

from snakeduel.errors import UserError
from snakeduel.formats.setting_readers import MOST_WAITING
from snakeduel.formats.settings import DEFAULTS, distinct_names
from snakeduel.formats.specs import LEVELS, bot_name
from snakeduel.lineup import match_setup
from snakeduel.lineup.scores import Scores
from snakeduel.match.config import HUMAN
from snakeduel.text import (
    MAX_NAME_COLUMNS,
    folded,
    is_default_name,
    is_same_name,
    player_name,
    spelling_among,
)
from snakeduel.ui.context import Context
from snakeduel.ui.menu import MenuItem, MenuScreen, Prompt
from snakeduel.ui.moves import Go, Move


class PeopleScreen(MenuScreen):
    """A menu of the names that are known here."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._read_people()

    def _read_people(self) -> None:
        self.scores, settings = Scores(), self.context.settings
        with self.context.notices.reporting_errors():
            self.scores = self.context.store.scores()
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


class SeatPicker(PeopleScreen):
    """Who has one seat: someone known, someone new, a bot or nobody."""

    def __init__(self, context: Context, seat: int) -> None:
        super().__init__(context)
        self._seat, self.title = seat, f"Seat {seat + 1}"

    def items(self) -> list[MenuItem]:
        choices, items = match_setup.seat_choices(self.context.settings, self._seat), []
        if HUMAN in choices:
            new = partial(self.ask_name, "Name", "", self._seat_person)
            mending = "To mend a name, go to More, then People."
            items.append(MenuItem("New name…", new, note="Records are kept by name."))
            items += [
                MenuItem(name, partial(self._seat_person, name), note=mending)
                for name in self.named
            ]
            items.append(
                MenuItem(
                    "No name", partial(self._seat_person, ""), note="A person, as Player 1 or 2."
                )
            )
        for choice in choices:
            if choice != HUMAN:
                label = bot_name(choice) if choice in LEVELS else choice.title()
                note = "" if choice in LEVELS else "The seat stays empty."
                items.append(MenuItem(label, partial(self._give_to, choice), note=note))
        return items

    def _give_to(self, choice: str) -> Move:
        players = match_setup.reseated(self.context.settings, self._seat, choice)
        self.context.preferences.change(players=players)
        return Go.BACK

    def _seat_person(self, name: str) -> Move:
        """Put a person in this seat. If they already have another, the two people swap."""
        self._give_to(HUMAN)
        settings = self.context.settings
        person, names = settings.players[: self._seat].count(HUMAN), list(settings.names)
        name = self.spelling(name) or DEFAULTS.names[person]
        names = [names[person] if is_same_name(other, name) else other for other in names]
        names[person] = name
        waiting = tuple(other for other in settings.waiting if not is_same_name(other, name))
        self.context.preferences.change(names=tuple(names), waiting=waiting)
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
        settings, name = self.context.settings, self.spelling(name)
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


class People(PeopleScreen):
    """Renames people, and merges two names for one person."""

    title = "People"
    _merging: tuple[str, str] | None = None

    @property
    def _listed(self) -> list[str]:
        """A default name is listed only if it has a record."""
        with_records = set(self.scores.people)
        return [name for name in self.people if name in with_records or not is_default_name(name)]

    def items(self) -> list[MenuItem]:
        note = "Enter renames. To merge two, give one the other's name."
        items = [MenuItem(name, partial(self._ask_about, name), note=note) for name in self._listed]
        return [*items, MenuItem("Back", Go.BACK, note="" if items else "Nobody has played yet.")]

    def _ask_about(self, name: str) -> None:
        self._merging = None
        self.ask_name(f"New name for {name}", name, partial(self._rename, name))

    def _rename(self, old: str, new: str) -> None:
        if not is_same_name(old, new) and any(is_same_name(new, name) for name in self.people):
            new = self.spelling(new)
            if self._merging != (old, new):
                self._merging = old, new
                raise UserError(f"Enter again merges {old} into {new}, for good.")
        for failure in self.context.store.rename(old, new):
            self.context.notices.add(f"{failure}, so that save still has {old}")
        settings = self.context.settings
        names = [new if is_same_name(name, old) else name for name in settings.names]
        waiting = dict.fromkeys(
            new if is_same_name(name, old) else name for name in settings.waiting
        )
        self.context.preferences.change(names=distinct_names(names))
        seated = {folded(seat.name) for seat in match_setup.seats_of(self.context.settings)}
        still_waiting = tuple(name for name in waiting if folded(name) not in seated)
        self.context.preferences.change(waiting=still_waiting)
        self.context.rotation.rename(old, new)
        self._read_people()
        self.cursor = self._listed.index(new) if new in self._listed else 0
