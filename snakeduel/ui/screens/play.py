"""The countdown, and the round itself."""

from math import ceil

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.grid import Direction
from snakeduel.arena.snake import Snake
from snakeduel.formats.keysets import KEYBOARD_SEATS
from snakeduel.match.config import HUMAN
from snakeduel.match.runner import Phase
from snakeduel.text import counted
from snakeduel.ui.commentary import latest_deaths
from snakeduel.ui.context import Context
from snakeduel.ui.keys import PAUSE_KEYS, Key
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.moves import Go, MatchOver, Move, Pause, PlayOn, RoundOver
from snakeduel.ui.screens.match_screen import MatchScreen
from snakeduel.ui.view import BLANK, Line, Role, Span, Tag, View, hints, line, swatch

RESPAWN_TAG_MS = 1200
HINT_MS = 1500

_ARROWS = {Direction.UP: "↑", Direction.RIGHT: "→", Direction.DOWN: "↓", Direction.LEFT: "←"}


class SteeringScreen(MatchScreen):
    """A screen on which keys steer."""

    shows_notices = False

    @property
    def period(self) -> int | None:
        return self.runner.period

    def interrupted(self) -> Move:
        return Pause(self.match)

    def key(self, key: Key) -> Move | None:
        if turn := self.match.controls.turn(key):
            person, direction = turn
            return self.steer(self.match.people[person], direction)
        if key.name in PAUSE_KEYS:
            return Pause(self.match)
        self.other_key(key)
        return None

    def steer(self, seat: int, direction: Direction) -> Move | None:
        self.runner.steer(seat, direction)
        return None

    def other_key(self, key: Key) -> None:
        return None

    def who_has_which_keys(self) -> list[str]:
        labels = self.match.controls.labels
        if len(labels) > 2:  # there is no room for the names
            return labels
        seats = zip(self.match.people, labels, strict=True)
        return [f"{self.runner.names[seat]} {keys}" for seat, keys in seats]

    def tag(self, snake: Snake, heading: Direction) -> Tag:
        """A name beside a head, out of its way."""
        x, y = snake.body[0]
        below = y == 0 or (snake.heading is Direction.UP and y + 1 < self.runner.arena.map.height)
        text = f"{self.runner.names[snake.index]} {_ARROWS[heading]}"
        return Tag((x, y + 1 if below else y - 1), Span(text, Role.PLAYER, snake.index))


class Countdown(SteeringScreen):
    """Shows who is who until the runner sets the snakes off."""

    def __init__(self, context: Context, match: LiveMatch, after_pause: bool = False) -> None:
        super().__init__(context, match)
        self._seconds = context.settings.countdown
        if after_pause:  # a snake may be one cell from a wall
            self._seconds = max(1, self._seconds)

    def shown(self) -> Move | None:
        if not self.board_fits:
            return Pause(self.match)
        self.runner.count_down(round(1000 * self._seconds))
        return self._onward()

    def tick(self, elapsed_ms: int) -> Move | None:
        self.runner.tick(elapsed_ms)
        return self._onward()

    def _onward(self) -> Move | None:
        return PlayOn(self.match) if self.runner.phase is Phase.PLAYING else None

    def _roster(self) -> list[Line]:
        labels = iter(self.match.controls.labels)
        crowded = len(self.runner.seats) > KEYBOARD_SEATS
        roster: list[Line] = []
        for index, seat in enumerate(self.runner.seats):
            keys = next(labels) if seat.spec == HUMAN else "bot" if seat.is_bot else "network"
            if seat.present and not (seat.is_bot and crowded):
                name = Span(seat.name, Role.PLAYER, index, 13)
                roster.append((swatch(index), name, Span(keys, Role.KEYS, index, 14, right=True)))
        return roster

    def view(self) -> View:
        runner, arena, size = self.runner, self.runner.arena, self.context.size
        title = f"Round {runner.round} · first to {counted(runner.config.wins_needed, 'win')}"
        seconds = ceil(runner.countdown_ms / 1000)
        count = line(str(seconds) if seconds > 0 else "Go", Role.COUNT)
        alive = [s for s in arena.snakes if s.alive and runner.seats[s.index].present]
        where = f"{runner.rules.name.title()} on {arena.map.name}"
        fits = len(where + runner.rules.summary) + 3 <= size.columns
        footer = hints(where, runner.rules.summary if fits else "")
        heading = line("Get ready" if runner.single_round else title, Role.DIM)
        panel = (heading, count, BLANK, *self._roster())
        if 2 * len(panel) + 2 >= size.rows:  # it would hide the snakes
            panel = (count, BLANK) if size.in_pixels else (count,)
            footer = hints(*self.who_has_which_keys())
        return View(
            self.header(),
            footer,
            panel,
            board=self.match.picture.board,
            tags=tuple(self.tag(snake, runner.locks[snake.index].intended) for snake in alive),
            keep_clear=tuple(snake.body[0] for snake in alive),
        )


class Play(SteeringScreen):
    """The moving board."""

    def __init__(self, context: Context, match: LiveMatch) -> None:
        super().__init__(context, match)
        self._tags: list[tuple[int, Tag]] = []  # each with the time at which it goes
        self._solitary = self.runner.rules.solitary and bool(match.people)
        keys = self.who_has_which_keys()
        if self._solitary:
            keys = [match.controls.labels[0], "Tab double speed"]
        self._footer = hints(*keys, "Space pause")

    def steer(self, seat: int, direction: Direction) -> Move | None:
        reversal = direction is self.runner.locks[seat].intended.opposite
        self.runner.steer(seat, direction)
        if self._solitary and reversal:
            self.context.notices.flash("A snake cannot reverse: turn twice instead", HINT_MS)
        elif self._solitary and self.context.settings.instant_turns:
            return Go.TICK_NOW
        return None

    def other_key(self, key: Key) -> None:
        if not self._solitary:
            return
        if key.name == "tab":
            self.runner.double_speed = not self.runner.double_speed
            hint = "Double speed" if self.runner.double_speed else "Normal speed"
        else:
            hint = f"{key.name.title()} does nothing: steer with {self.match.controls.labels[0]}"
        self.context.notices.flash(hint, HINT_MS)

    def tick(self, elapsed_ms: int) -> Move | None:
        runner = self.runner
        events = runner.tick(elapsed_ms)
        self.match.picture.follow(events)
        self.context.notices.let_time_pass(elapsed_ms)
        if events:
            self._remark_on(events)
        if self._tags and self._tags[0][0] <= runner.arena.clock_ms:
            del self._tags[0]
        if not runner.arena.outcome:
            return None
        return MatchOver(self.match) if runner.over else RoundOver(self.match)

    def _remark_on(self, events: list[Event]) -> None:
        arena = self.runner.arena
        for event in events:
            if event.what is EventKind.RESPAWNED and event.player is not None:
                snake = arena.snakes[event.player]
                self._tags.append((arena.clock_ms + RESPAWN_TAG_MS, self.tag(snake, snake.heading)))
        # On the first tick, the snakes of empty seats leave.
        if arena.tick > 1 and (deaths := latest_deaths(arena, self.runner.names)):
            self.context.notices.flash(" · ".join(deaths))

    def view(self) -> View:
        news = self.context.notices.flashing
        return View(
            self.header(),
            line(news, Role.WARNING) if news else self._footer,
            board=self.match.picture.board,
            tags=tuple(tag for _, tag in self._tags),
            glide_ms=self.period or 0,
        )
