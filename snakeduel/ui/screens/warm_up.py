"""The warm-up, in which someone who is new to a mode practises it with nothing at stake."""

from typing import NamedTuple

from snakeduel.arena.events import EventKind
from snakeduel.arena.items import has_held_pickups
from snakeduel.arena.rules import MODES, Rules
from snakeduel.input.keys import Key
from snakeduel.match.practice import Practice, ready_mark, warm_up_rules
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.moves import CountDown, Go, Move
from snakeduel.ui.screens.steering import SteeringScreen
from snakeduel.view.live_board import LiveBoard
from snakeduel.view.looks import ITEM_LOOKS
from snakeduel.view.view import Line, Role, Span, Tag, View, hints, line

WATCHING_MS = 900  # after the last person has done it, so that they see what it did
LONGEST_IN_A_CUP_MS = 20_000  # a cup that is under way does not wait for ever


class Task(NamedTuple):
    """What a warm-up asks for."""

    words: str
    icon: str = ""  # the item that the words end on
    deed: EventKind | None = None  # what completes the task; None means reaching the GO mark


def task_of(rules: Rules) -> Task:
    if has_held_pickups(rules):
        return Task("use your pickup", deed=EventKind.USED)
    if rules.dash:
        return Task("dash", deed=EventKind.DASHED)
    if rules.food:
        return Task("eat one", "food", EventKind.TOOK)
    return Task(
        "keep off the trails, and reach" if rules.grow_every == 1 else "steer onto", "ready"
    )


class WarmUp(SteeringScreen):
    """The round begins when everyone who is new to the mode has done the task."""

    def __init__(self, context: Context, live: LiveMatch) -> None:
        super().__init__(context, live)
        match = self.match
        self._task = task_of(MODES.get(live.mode, match.rules))
        rules = warm_up_rules(match.rules)
        self._practice = Practice(rules, match.arena.map, match.arena.seed, match.seats)
        self._arena = self._practice.arena
        self._mark = set() if self._task.deed else ready_mark(self._arena.map, len(match.seats))
        self._picture = LiveBoard(self._arena, self._mark)
        self._learners = live.unaware_of(live.mode)
        self._all_ready_ms = 0
        match.warm_up = self._practice
        live.is_warming_up = True

    def shown(self) -> Move | None:
        return None if self.board_fits else self.interrupted()

    def key(self, key: Key) -> Move | None:
        if key.name == "escape" and not (self.match.begun or self.match.venue.leaving_warning):
            self.live.leave()
            return Go.BACK
        return self._finish() if key.name == "enter" else super().key(key)

    def _finish(self) -> Move:
        for seat in self._learners:
            self.live.teach(seat, self.live.mode)
        return CountDown(self.live)

    def tick(self, elapsed_ms: int) -> None:
        self._practice.away = self.live.absences.missing
        self._picture.follow(events := self._practice.tick(elapsed_ms))
        self.context.notices.let_time_pass(elapsed_ms)
        steered = self._practice.steered
        for what, _, seat, item in events:
            # A snake can run into food with nobody steering.
            is_meant = what is not EventKind.TOOK or seat in steered
            if what is self._task.deed and seat in self._learners and is_meant:
                self.live.ready.add(seat)
                if what is EventKind.USED and item:
                    self.live.teach(seat, item)
        for seat in steered:
            if not self._mark.isdisjoint(self._arena.snakes[seat].body):
                self.live.ready.add(seat)
        self._all_ready_ms += 0 if self._awaited else elapsed_ms

    @property
    def _awaited(self) -> list[int]:
        excused = {*self.live.ready, *self.match.away, *self.live.absences.missing}
        return [seat for seat in self._learners if seat not in excused]

    def after_tick(self) -> Move | None:
        is_too_long = self.match.begun and self._arena.clock_ms >= LONGEST_IN_A_CUP_MS
        return self._finish() if self._all_ready_ms >= WATCHING_MS or is_too_long else None

    @property
    def _instruction(self) -> Line:
        words = Span(f"Warm-up for {self.live.mode}: {self._task.words} ", Role.TITLE)
        return (words, Span(self._task.icon, Role.ITEM, width=3)) if self._task.icon else (words,)

    def _tags(self) -> list[Tag]:
        tags = []
        for snake in self._arena.snakes:
            if not snake.alive or self.match.seats[snake.index].is_bot:
                continue
            if snake.index not in self._awaited:
                tags.append(self.tag(snake, "is ready"))
            elif self._task.deed in (EventKind.USED, EventKind.DASHED):
                deed = ITEM_LOOKS[snake.holding].hint if snake.holding else "dash"
                tags.append(self.action_tag(snake, deed))
            else:
                tags.append(name := self.tag(snake, ""))
                tags.append(self.keys_tag(snake, name))
        return tags

    def guest_footer(self) -> Line:
        return line(self.match.rules.summary)

    def view(self) -> View:
        self._picture.show_glances(self._practice.inputs, self.live.people)
        return View(
            (*self._instruction, *hints(" · Enter skips")),
            self.context.notices.flashing or self.guest_footer(),
            board=self._picture.board,
            tags=tuple(self._tags()),
            glide_ms=self._practice.pace.step_ms,
        )

    def guest_view(self) -> View | None:
        view = self.view()._replace(header=self._instruction, footer=self.guest_footer())
        return view if self.match.venue.is_shown_to_guests else None
