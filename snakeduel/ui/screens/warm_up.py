"""Before a match: find your snake and your keys, try the pickups, and show that you are ready."""

from snakeduel.input.keys import Key
from snakeduel.match.practice import Practice, ready_mark, warm_up_rules
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.moves import CountDown, Go, Move
from snakeduel.ui.screens.play import SteeringScreen
from snakeduel.view.live_board import LiveBoard
from snakeduel.view.looks import ITEM_LOOKS
from snakeduel.view.view import Line, Role, Span, Tag, View, line

TIP_MS = 3500
INSTRUCTION = (
    Span("Warm-up: steer onto ", Role.TITLE),
    Span("ready", Role.ITEM, width=3),
    Span("when you are ready", Role.TITLE),
    Span(" · Enter skips", Role.DIM),
)


class WarmUp(SteeringScreen):
    """The match begins when every person has steered onto the mark."""

    def __init__(self, context: Context, live: LiveMatch) -> None:
        super().__init__(context, live)
        match = self.match
        rules, seed = warm_up_rules(match.rules), match.arena.seed
        self._practice = match.warm_up = Practice(rules, match.arena.map, seed, match.seats)
        self._arena = self._practice.arena
        self._mark = ready_mark(self._arena.map, len(self.match.seats))
        self._picture = LiveBoard(self._arena, self._mark, live.crowned)
        self._tips = live.tips()
        self._ready, live.is_warming_up = live.ready, True

    def shown(self) -> Move | None:
        return None if self.board_fits else self.interrupted()

    def key(self, key: Key) -> Move | None:
        if key.name == "escape" and not self.match.venue.leaving_warning:
            self.live.leave()
            return Go.BACK
        return CountDown(self.live) if key.name == "enter" else super().key(key)

    def tick(self, elapsed_ms: int) -> None:
        self._practice.away = self.live.absences.missing
        self._picture.follow(self._practice.tick(elapsed_ms))
        self.context.notices.let_time_pass(elapsed_ms)
        for seat in self._practice.steered:
            if not self._mark.isdisjoint(self._arena.snakes[seat].body):
                self._ready.add(seat)

    def after_tick(self) -> Move | None:
        seats = self.match.seats
        absent = [n for n, seat in enumerate(seats) if not seat.present or n in self._practice.away]
        people = {n for n, seat in enumerate(seats) if not seat.is_bot and n not in absent}
        return CountDown(self.live) if people <= self._ready else None

    def guest_footer(self) -> Line:
        tips = self._tips
        return line(tips[self._arena.clock_ms // TIP_MS % len(tips)])

    def _footer(self) -> Line:
        """Tell whoever holds a pickup what it does."""
        snakes, keys = self._arena.snakes, self.live.controls.action_labels
        holders = [
            (snakes[seat].holding, key) for seat, key in zip(self.live.people, keys, strict=True)
        ]
        for item in filter(None, dict(holders)):
            their_keys = " or ".join(key for held, key in holders if held == item)
            words = f"Press {their_keys} to {ITEM_LOOKS[item].help}"
            return Span(item, Role.ITEM, width=3), Span(words, Role.TITLE)
        return self.guest_footer()

    def _tags(self) -> list[Tag]:
        tags = []
        for snake in self._arena.snakes:
            if snake.alive and not self.match.seats[snake.index].is_bot:
                is_ready = snake.index in self._ready
                tags.append(name := self.tag(snake, "is ready" if is_ready else ""))
                tags += [] if is_ready else [self.keys_tag(snake, name)]
        return tags

    def view(self) -> View:
        self._picture.show_glances(self._practice.inputs, self.live.people)
        footer = self.context.notices.flashing or self._footer()
        board, glide_ms = self._picture.board, self._practice.pace.step_ms
        return View(INSTRUCTION, footer, board=board, tags=tuple(self._tags()), glide_ms=glide_ms)

    def guest_view(self) -> View | None:
        header = INSTRUCTION[:-1]
        view = self.view()._replace(header=header, footer=self.guest_footer())
        return view if self.match.venue.is_shown_to_guests else None
