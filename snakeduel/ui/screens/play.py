"""The countdown, and the round itself."""

from math import ceil

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.grid import Direction
from snakeduel.arena.snake import Snake
from snakeduel.input.keys import ARROW_SIGNS, PAUSE_KEYS, RETRY_KEY, Key, stray_letter_hint
from snakeduel.lobby.state import Wish
from snakeduel.match.pace import Phase
from snakeduel.picture.commentary import help_in_words, match_point, remarks
from snakeduel.picture.effects import Numeral
from snakeduel.picture.view import BLANK, Line, Role, Span, Tag, View, hints, line, line_columns
from snakeduel.ports.scores import record_in_words
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.moves import AwaitGuests, CountDown, Go, MatchOver, Move, Pause, PlayOn, RoundOver
from snakeduel.ui.screens.match_screen import MatchScreen

RESPAWN_TAG_MS = 600


class SteeringScreen(MatchScreen):
    """A screen on which keys steer."""

    shows_notices = False

    @property
    def period(self) -> int | None:
        return self.runner.pace.period

    def interrupted(self) -> Move:
        return Pause(self.match)

    def refreshed(self) -> Move | None:
        self.take_wishes(Wish.PAUSE, "for a pause", "Space pauses")
        return None

    def key(self, key: Key) -> Move | None:
        if turn := self.match.controls.turn(key):
            person, direction = turn
            return self.steer(self.match.people[person], direction)
        if self.runner.has_action_key and (actor := self.match.controls.actor(key)) is not None:
            if not key.is_repeat:
                self.runner.press_action(self.match.people[actor])
            return None
        if key.name in (*PAUSE_KEYS, "?"):  # Help is in the pause menu
            return self.interrupted()
        self.other_key(key)
        return None

    def steer(self, seat: int, direction: Direction) -> Move | None:
        self.runner.steer(seat, direction)
        return None

    def other_key(self, key: Key) -> None:
        self.context.notices.hint(stray_letter_hint(key, self.match.who_has_which_keys()))

    def tag(self, snake: Snake, remark: str) -> Tag:
        """Return a name label beside the snake's head, out of its path."""
        x, y = snake.body[0]
        below = y == 0 or (snake.heading is Direction.UP and y + 1 < self.runner.arena.map.height)
        text = f"{self.runner.shown_names[snake.index]} {remark}".strip()
        return Tag((x, y + 1 if below else y - 1), Span(text, Role.PLAYER, snake.index))

    def keys_tag(self, snake: Snake, name: Tag) -> Tag:
        """Return the keys that steer a snake, on the other side from its name."""
        x, y = snake.body[0]
        other_side = x, max(0, min(2 * y - name.cell[1], self.runner.arena.map.height - 1))
        keys = dict(zip(self.match.people, self.match.key_labels, strict=True))
        return Tag(other_side, Span(keys.get(snake.index, "network"), Role.KEYS, snake.index))


class Countdown(SteeringScreen):
    """Shows who is who until the runner sets the snakes off."""

    def __init__(self, context: Context, match: LiveMatch, after_pause: bool = False) -> None:
        super().__init__(context, match)
        self._seconds = match.countdown_seconds()
        if after_pause:  # a snake may be one cell from a wall
            self._seconds = max(1, context.settings.countdown)
        self._numeral = self._new_numeral()

    def shown(self) -> Move | None:
        if not self.board_fits or self.match.absences.unseen:
            return Pause(self.match)
        if move := self.refreshed():
            return move
        self.runner.count_down(round(1000 * self._seconds))
        return self._onward()

    def refreshed(self) -> Move | None:
        super().refreshed()
        if self.match.absences.missing and self.runner.arena.tick == 0:
            self._light(0)
            return AwaitGuests(self.match)
        if self.match.picture_has_wrong_snakes:
            self._light(0)
            self.match.draw_start()
            self._numeral = self._new_numeral()
            self._light(self.runner.pace.seconds_left)
        return None

    def _new_numeral(self) -> Numeral | None:
        return Numeral(self.match.picture.board, ceil(self._seconds)) if self._seconds else None

    def tick(self, elapsed_ms: int) -> Move | None:
        self.runner.tick(elapsed_ms)
        self.context.notices.let_time_pass(elapsed_ms)
        return self._onward()

    def interrupted(self) -> Move:
        self._light(0)
        return super().interrupted()

    def _light(self, number: int) -> None:
        if self._numeral:
            self._numeral.show(number)

    def _onward(self) -> Move | None:
        is_over = self.runner.pace.phase is Phase.PLAYING
        self._light(0 if is_over else self.runner.pace.seconds_left)
        return PlayOn(self.match) if is_over else None

    def _tags(self, snakes: list[Snake]) -> tuple[Tag, ...]:
        runner, tags = self.runner, []
        for snake in snakes:
            tags.append(name := self.tag(snake, ARROW_SIGNS[runner.locks[snake.index].intended]))
            if not runner.seats[snake.index].is_bot:
                tags.append(self.keys_tag(snake, name))
        return tuple(tags)

    def _footer(self, advice: str = "") -> Line:
        """Return the countdown's footer, with as many details as fit, the most important first."""
        runner = self.runner
        standing = match_point(runner)
        if runner.round == 1:
            standing = record_in_words(self.context.records.rivalry_of(runner))
        aim, tip = self.match.aim(), self.match.tips()[0]
        extras = (
            (standing, Role.TITLE),
            ("Sides swap: the spawns differ" if self.match.sides_swapped else "", Role.WARNING),
            (advice, Role.WARNING),
            (help_in_words(runner.seats), Role.WARNING),
            (aim, Role.DIM),
            (f"{runner.rules.name.title()} on {runner.arena.map.name}", Role.DIM),
            ("" if aim and aim in tip else tip, Role.DIM),
        )
        footer: Line = (
            Span(f"{self.runner.pace.seconds_left or 'Go'}", Role.TITLE),
            Span(f" · {runner.scoring.round_name(runner.round) or 'Get ready'}", Role.DIM),
        )
        for text, role in extras:
            longer = (*footer, Span(f" · {text}", role))
            if text and line_columns(longer) <= self.context.size.columns:
                footer = longer
        return footer

    def guest_footer(self) -> Line:
        return self.context.notices.news or self._footer()

    def view(self) -> View:
        runner = self.runner
        alive = [s for s in runner.arena.snakes if s.alive and runner.seats[s.index].present]
        for snake in alive:
            self.match.picture.aim(snake, runner.locks[snake.index].intended)
        pad_is_arrows = not self.context.size.knows_key_places
        advice = "Keep Num Lock on" if self.match.controls.uses_number_pad and pad_is_arrows else ""
        footer, header, summary = self._footer(advice), self.header(), self.match.tips()[0]
        if not runner.begun and summary not in footer[-1].text:
            header = line(summary, Role.TITLE)  # the status line has nothing to tell yet
        return View(
            header,
            self.context.notices.flashing or footer,
            board=self.match.picture.board,
            tags=self._tags(alive),
        )


class Play(SteeringScreen):
    """The moving board."""

    def __init__(self, context: Context, match: LiveMatch) -> None:
        super().__init__(context, match)
        self._tags: list[tuple[int, Tag]] = []  # each with the `clock_ms` at which it disappears
        self._is_alone = self.runner.rules.solitary and bool(match.people)
        self._footer = hints(*match.key_hints(), "Space pause")

    def steer(self, seat: int, direction: Direction) -> Move | None:
        reversal = direction is self.runner.locks[seat].intended.opposite
        self.runner.steer(seat, direction)
        if self._is_alone and reversal:
            self.context.notices.hint("A snake cannot reverse: turn twice instead")
        elif self._is_alone and self.context.settings.instant_turns:
            return Go.TICK_NOW
        return None

    def key(self, key: Key) -> Move | None:
        if (
            key.name == RETRY_KEY
            and not self.is_for_steering(key)
            and (retry := self.match.retry())
        ):
            return CountDown(retry)
        return super().key(key)

    def other_key(self, key: Key) -> None:
        if self._is_alone and key.name == "tab":
            is_on = self.runner.pace.is_at_double_speed = not self.runner.pace.is_at_double_speed
            self.context.notices.hint("Double speed" if is_on else "Normal speed")
        elif key.name == "enter" and self.runner.only_bots_play_on:
            self.runner.pace.hurry()
        else:
            super().other_key(key)

    def tick(self, elapsed_ms: int) -> Move | None:
        runner = self.runner
        before = runner.arena.tick
        events = runner.tick(elapsed_ms)
        if runner.arena.tick == before:  # it waits for a late key, or for a bot while skipping
            return None
        self.match.picture.follow(events)
        for seat in runner.bumped:
            self.match.picture.show_bump(seat)
            self.context.notices.flash(f"{runner.shown_names[seat]}'s bumper turned them")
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
                self._tags.append((arena.clock_ms + RESPAWN_TAG_MS, self.tag(snake, "")))
        # On the first tick, the snakes of empty seats leave.
        deaths = self.deaths if arena.tick > 1 else []
        if news := deaths + remarks(arena, events, self.runner.shown_names):
            self.context.notices.flash(" · ".join(news))

    def _labels(self) -> tuple[Tag, ...]:
        """Name the snakes that are about to come back, and those that have just done so."""
        tags, runner = [tag for _, tag in self._tags], self.runner
        for seat, way in runner.first_moves.items():
            if (snake := runner.arena.snakes[seat]).returning and snake.landing:
                x, y = snake.landing
                text = f"{runner.shown_names[seat]} {ARROW_SIGNS[way]}"
                tags.append(Tag((x, y - 1 if y else 1), Span(text, Role.PLAYER, seat)))
        return tuple(tags)

    def _bottom_line(self) -> Line:
        news = self.context.notices.flashing
        if self.runner.pace.hurried_since is not None:
            return hints("Skipping to the result…")
        if self.runner.only_bots_play_on:
            offer = Span("Enter skips to the result", Role.TITLE)
            return (*news, Span(" · ", Role.DIM), offer) if news else (offer,)
        if not news and (progress := self.runner.scoring.progress(self.runner.arena)):
            return Span(f"{progress} · ", Role.TITLE), *self._footer
        if not news and self.runner.is_hosted and (watchers := self.match.absences.watchers):
            return hints(watchers, "Space pause")
        return news or self._footer

    def guest_footer(self) -> Line:
        return self.context.notices.news if self.runner.pace.hurried_since is None else BLANK

    def view(self) -> View:
        pace = self.runner.pace
        return View(
            self.header(),
            self._bottom_line(),
            board=self.match.picture.board,
            tags=self._labels() if self._tags or self.runner.first_moves else (),
            glide_ms=pace.step_ms if pace.held_ms else pace.period or 0,
        )
