"""A match as the screens hold it: with its picture, and the keys of the people at this keyboard."""

from __future__ import annotations

from snakeduel.evening.cards import Card
from snakeduel.evening.lessons import HANDICAP
from snakeduel.evening.lobby.absences import Absences
from snakeduel.evening.series import Series
from snakeduel.evening.twists import mode_of
from snakeduel.input.keys import Controls
from snakeduel.match.seat import HUMAN
from snakeduel.text import is_default_name
from snakeduel.ui.context import Context
from snakeduel.view.live_board import LiveBoard


class LiveMatch:
    """One match of a series, with its picture and the keys of the people at this keyboard.

    A rematch needs a new LiveMatch, which `following` returns.
    """

    def __init__(self, context: Context, series: Series) -> None:
        self._context = context
        self.series = series
        self.match = match = series.match
        self.people = [index for index, seat in enumerate(match.seats) if seat.spec == HUMAN]
        self.controls = Controls(context.settings, len(self.people))
        self.absences = Absences(match, context.lobby if match.venue.is_shown_to_guests else None)
        self.is_warming_up = False  # a pause in the warm-up leads back to it
        self.idle_rounds = 0  # how many rounds in a row have passed with no key pressed
        self._show_round()

    def following(self) -> LiveMatch:
        return LiveMatch(self._context, self.series)

    @property
    def key_labels(self) -> list[str]:
        return self.controls.labels_for(self.match.round.has_action_key)

    def unaware_of(self, lesson: str) -> list[int]:
        """Return the seats of the people who have never met this mode, twist or pickup."""
        has_met = self._context.lessons.has_met
        people = (pair for pair in enumerate(self.match.seats) if not pair[1].is_bot)
        return [n for n, seat in people if seat.present and not has_met(seat.name, lesson)]

    def teach(self, seat: int, lesson: str) -> None:
        self._context.lessons.note(self.match.seats[seat].name, lesson)

    @property
    def mode(self) -> str:
        return mode_of(self.match.rules.name)

    def finish_round(self) -> None:
        """Count the round if nobody played it, and note what its players have now learnt.

        Whoever has played a round has met its game, and any handicap that they had in it.
        """
        match = self.match
        self.idle_rounds = 0 if match.round.was_played else self.idle_rounds + 1
        for lesson in {self.mode, match.rules.name}:
            for seat in self.unaware_of(lesson):
                self.teach(seat, lesson)
        for seat in self.unaware_of(HANDICAP):
            if match.handicaps_in_round[seat]:
                self.teach(seat, HANDICAP)
        self._context.lessons.save()

    def action_key_of(self, seat: int) -> str:
        keys = dict(zip(self.people, self.controls.action_labels, strict=True))
        return keys.get(seat, "your action key")

    def introduction(self) -> str:
        """Return one sentence on the game that is about to start, if it is a new one."""
        match = self.match
        if match.is_cup and match.round_number == 1:
            return f"The cup: {match.scoring.aim()}, with a new game every round"
        if match.is_cup:
            return f"{match.rules.name.capitalize()}: {match.rules.summary}"
        return match.rules.summary if match.round_number == 1 else ""

    def countdown_seconds(self) -> float:
        seconds = self._context.settings.countdown
        later = 2 if self.match.config.cup else 1  # there is a new map to take in
        return min(later, seconds) if self.match.round_number > 1 else seconds

    def retry(self) -> LiveMatch | None:
        """Return the match begun again, if one key may do that without asking."""
        return None

    def key_hints(self) -> list[str]:
        """Return the keys to list under the moving board."""
        if self.match.scoring.is_solitary and self.people:
            return [self.controls.labels[0], "Tab double speed"]
        return self.who_has_which_keys()

    def who_has_which_keys(self) -> list[str]:
        labels = self.key_labels
        if len(labels) > 2 or self.match.round.has_action_key:  # there is no room for the names
            return labels
        seats = zip(self.people, labels, strict=True)
        return [f"{self.match.shown_names[seat]} {keys}" for seat, keys in seats]

    @property
    def unnamed_people(self) -> list[int]:
        """The seats at this keyboard whose players still go by a default name."""
        return [seat for seat in self.people if is_default_name(self.match.names[seat])]

    @property
    def picture_has_wrong_snakes(self) -> bool:
        """Whether someone joined or left after the round was drawn but before its first move."""
        present = [seat.present for seat in self.match.seats]
        return self.match.arena.tick == 0 and present != self._drawn_seats

    def draw_start(self) -> None:
        self.picture = LiveBoard(self.match.arena)
        for seat, snake in zip(self.match.seats, self.match.arena.snakes, strict=True):
            if not seat.present:
                self.picture.hide(snake)
        self._drawn_seats = [seat.present for seat in self.match.seats]

    def _show_round(self) -> None:
        self.draw_start()
        self.ready: set[int] = set()  # the seats that have done the task of this round's warm-up
        self._context.notices.flash("")

    def next_round(self, card: Card | None = None) -> None:
        self.series.next_round(card)
        self._show_round()

    def rematch(self, map_choice: str = "") -> LiveMatch:
        self.series.rematch(map_choice)
        return self.following()

    def abandon(self) -> None:
        self._context.records.abandon()
        self.match.leave()

    def leave(self, on_purpose: bool = False) -> bool:
        """Close the match, and return whether it was saved. If saving fails, it stays open."""
        self._context.lessons.save()
        saved = self._context.records.save(self.match, on_purpose)
        if not saved and self.match.venue.is_scored:
            self.series.score_if_endless()
        self.match.leave()
        return saved
