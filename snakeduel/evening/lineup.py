"""Changing who plays."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from snakeduel.arena.rules import MODES, Rules
from snakeduel.evening import match_setup
from snakeduel.evening.evening import Evening
from snakeduel.evening.handicaps import handicapped, let_adjust
from snakeduel.evening.scores import Scores
from snakeduel.formats.specs import LADDER
from snakeduel.match.handicap import NONE, STEPS, Handicap
from snakeduel.match.limits import KEYBOARD_SEATS
from snakeduel.match.person import COLOURS
from snakeduel.match.seat import HUMAN, REMOTE, Seat, leaders_of, own_colours
from snakeduel.settings.names import distinct_names
from snakeduel.settings.readers import NO_TEAM
from snakeduel.settings.table import DEFAULTS, Settings
from snakeduel.text import is_default_name, is_same_name

NOBODY = "nobody"
TEAMS = (None, 1, 2, 3, 4)


def can_form_teams(seats: Sequence[Seat]) -> bool:
    """Return whether the set-up should let the players choose teams.

    Teams need three players. The choice is also shown to fewer if one of them still has a team from
    a larger game, so that they can leave that team.
    """
    return len(seats) > 2 or any(seat.team is not None for seat in seats)


def _step_after(handicap: Handicap, seat: Seat, rules: Rules) -> Handicap:
    """Return the next step that makes a difference to this seat, or none after the last."""
    in_play = (replace(seat, handicap=step.under(rules)).handicap_in_play for step in STEPS)
    steps = list(dict.fromkeys(in_play))
    return steps[(steps.index(handicap) + 1) % len(steps)] if handicap in steps else NONE


class Lineup(ABC):
    """The seats of the coming match. An index one past the last seat adds a player."""

    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self._preferences = evening.preferences
        self._scores: dict[tuple[Seat, ...], Scores] = {}

    def forget_scores(self) -> None:
        """Drop the cached scores. Call this when a match may have changed the stored ones."""
        self._scores.clear()

    @property
    def handicapped(self) -> tuple[Seat, ...]:
        """The seats as they would play now."""
        seats = self.seats
        rules = match_setup.rules_of(self._preferences)
        if seats not in self._scores:
            self._scores = {seats: self._evening.scores(seats)}
        return handicapped(seats, rules, self._preferences, self._scores[seats])

    def next_handicap(self, index: int) -> None:
        """Give a seat the next handicap in turn: none, self-adjusting, and then each fixed step."""
        seats = self.handicapped
        rules = match_setup.rules_of(self._preferences)
        now = seats[index].handicap_in_play
        if now.adjusts:
            self._let_adjust(seats, False)
            self._set_by_hand(index, _step_after(NONE, seats[index], rules))
        elif rules.last_alive_wins and not now:
            self._let_adjust(seats, True)
        else:
            self._set_by_hand(index, _step_after(now, seats[index], rules))

    def _let_adjust(self, seats: Sequence[Seat], is_on: bool) -> None:
        let_adjust(self._evening, seats, is_on)
        self.forget_scores()

    def _set_by_hand(self, index: int, handicap: Handicap) -> None:
        leaders = leaders_of(self.seats)
        for mate in (seat for seat, leader in enumerate(leaders) if leader == leaders[index]):
            self.choose(mate, handicap.stored)

    @property
    def _settings(self) -> Settings:
        return self._preferences.settings

    @property
    @abstractmethod
    def seats(self) -> tuple[Seat, ...]: ...

    @property
    @abstractmethod
    def _least_seats(self) -> int: ...

    @abstractmethod
    def set_team(self, index: int, team: int | None) -> None: ...

    @abstractmethod
    def _store(self, seats: Sequence[Seat]) -> None:
        """Store who plays in each seat (a SPEC, such as "human" or "easy"), and the teams."""

    def choices(self, index: int) -> list[str]:
        """Return the SPECs that this seat can be given, or none if a guest has it."""
        seats = self.seats
        if index < len(seats) and seats[index].spec == REMOTE:
            return []
        people = sum(seat.spec == HUMAN for n, seat in enumerate(seats) if n != index)
        choices = [HUMAN, *LADDER] if people < KEYBOARD_SEATS else [*LADDER]
        return [*choices, NOBODY] if self._least_seats < len(seats) > index else choices

    def give(self, index: int, spec: str, name: str = "") -> None:
        """Put a bot, a person or nobody in a seat. A person who has another seat swaps with it."""
        before = self.seats
        earlier = before[index] if index < len(before) else Seat("", NOBODY)
        after = [*before[:index], replace(earlier, spec=spec), *before[index + 1 :]]
        self._store([seat for seat in after if seat.spec != NOBODY])
        place = _people_in(before[:index])  # among those at this keyboard
        names = self._settings.names
        if spec == HUMAN:
            self._seat_person(name or DEFAULTS.names[place], place, earlier, _people_in(before))
        elif earlier.spec == HUMAN:  # the people after them keep their own names
            self._preferences.change(names=_in_usual_order(_moved(names, place, len(names) - 1)))

    def _seat_person(self, name: str, place: int, earlier: Seat, people_before: int) -> None:
        settings = self._settings
        is_added = earlier.spec != HUMAN
        names = _moved(settings.names, people_before, place) if is_added else settings.names
        if not is_added and is_default_name(earlier.name):
            self._preferences.carry_choices(earlier.name, name)
        waiting = tuple(other for other in settings.waiting if not is_same_name(other, name))
        self._preferences.change(names=_in_usual_order(_with(names, name, place)), waiting=waiting)

    def choose(self, index: int, choices: Mapping[str, Any]) -> None:
        """Change some of the choices of whoever is in a seat."""
        self._preferences.choose_for(self.seats[index].name, choices)

    def next_colour(self, index: int) -> None:
        """Give a player the next colour that nobody else here is wearing."""
        seats = self.seats
        index = leaders_of(seats)[index]  # a team wears its first player's colour
        worn = own_colours(seats)
        now = worn[index]
        taken = worn[:index] + worn[index + 1 :]
        onward = ((now + step) % len(COLOURS) for step in range(1, len(COLOURS) + 1))
        word = COLOURS[next(colour for colour in onward if colour not in taken)]
        self.choose(index, {"colour": word})


class LocalLineup(Lineup):
    """The seats in the settings."""

    @property
    def seats(self) -> tuple[Seat, ...]:
        return match_setup.seats_of(self._settings)

    @property
    def _least_seats(self) -> int:
        return MODES[self._settings.mode].min_players

    def set_team(self, index: int, team: int | None) -> None:
        seats = list(self.seats)
        seats[index] = replace(seats[index], team=team)
        self._store(seats)

    def _store(self, seats: Sequence[Seat]) -> None:
        teams = tuple(NO_TEAM if seat.team is None else seat.team for seat in seats)
        self._preferences.change(
            players=tuple(seat.spec for seat in seats), team=teams if max(teams) > NO_TEAM else ()
        )


def _people_in(seats: Sequence[Seat]) -> int:
    return sum(seat.spec == HUMAN for seat in seats)


def _moved(names: Sequence[str], source: int, destination: int) -> list[str]:
    others = [*names[:source], *names[source + 1 :]]
    return [*others[:destination], names[source], *others[destination:]]


def _with(names: Sequence[str], name: str, place: int) -> list[str]:
    """Put a name in a place. If it had another place, the two swap."""
    swapped = [names[place] if is_same_name(other, name) else other for other in names]
    return [*swapped[:place], name, *swapped[place + 1 :]]


def _in_usual_order(names: Sequence[str]) -> tuple[str, ...]:
    """Give each unnamed person the default name of their place at the keyboard."""
    usual = zip(names, DEFAULTS.names, strict=True)
    return distinct_names([default if is_default_name(name) else name for name, default in usual])
