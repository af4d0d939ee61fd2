"""The countdown, and the round itself."""

from math import ceil

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.grid import Direction
from snakeduel.arena.snake import Snake
from snakeduel.evening.lobby.state import Wish
from snakeduel.input.keys import ARROW_SIGNS, PAUSE_KEYS, RETRY_KEY, Key, stray_letter_hint
from snakeduel.match.pace import Phase
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.moves import AwaitGuests, CountDown, Go, MatchOver, Move, Pause, PlayOn, RoundOver
from snakeduel.ui.screens.match_screen import MatchScreen
from snakeduel.view.commentary import bump_in_words, match_point, remarks
from snakeduel.view.effects import Numeral
from snakeduel.view.view import BLANK, Line, Role, Span, Tag, View, hints, line, line_columns

RESPAWN_TAG_MS = 600


class SteeringScreen(MatchScreen):
    """A screen on which keys steer."""

    shows_notices = False

    @property
    def period(self) -> int | None:
        return self.match.in_play.pace.period

    @property
    def is_menu(self) -> bool:
        return False

    @property
    def seconds_to_see(self) -> float:
        """A pause must never wait."""
        return 0

    def interrupted(self) -> Move:
        return Pause(self.live)

    def refreshed(self) -> Move | None:
        self.take_wishes(Wish.PAUSE, "for a pause", "Space pauses")
        return None

    def key(self, key: Key) -> Move | None:
        if turn := self.live.controls.turn(key):
            person, direction = turn
            return self.steer(self.live.people[person], direction)
        if self.match.round.has_action_key and (actor := self.live.controls.actor(key)) is not None:
            if not key.is_repeat:
                self.match.in_play.press_action(self.live.people[actor])
            return None
        if key.name in (*PAUSE_KEYS, "?"):  # Help is in the pause menu
            return self.interrupted()
        self.other_key(key)
        return None

    def steer(self, seat: int, direction: Direction) -> Move | None:
        self.match.in_play.steer(seat, direction)
        return None

    def other_key(self, key: Key) -> None:
        self.context.notices.hint(stray_letter_hint(key, self.live.who_has_which_keys()))

    def tag(self, snake: Snake, remark: str) -> Tag:
        """Return a name label beside the snake's head, out of its path."""
        x, y = snake.body[0]
        below = y == 0 or (snake.heading is Direction.UP and y + 1 < self.match.arena.map.height)
        text = f"{self.match.shown_names[snake.index]} {remark}".strip()
        return Tag((x, y + 1 if below else y - 1), Span(text, Role.PLAYER, snake.index))

    def keys_tag(self, snake: Snake, name: Tag) -> Tag:
        """Return the keys that steer a snake, on the other side from its name."""
        x, y = snake.body[0]
        other_side = x, max(0, min(2 * y - name.cell[1], self.match.arena.map.height - 1))
        keys = dict(zip(self.live.people, self.live.key_labels, strict=True))
        return Tag(other_side, Span(keys.get(snake.index, "network"), Role.KEYS, snake.index))


class Countdown(SteeringScreen):
    """Shows who is who until the match sets the snakes off."""

    def __init__(self, context: Context, live: LiveMatch, after_pause: bool = False) -> None:
        super().__init__(context, live)
        self.match.warm_up, live.is_warming_up = None, False
        self._seconds = live.countdown_seconds()
        if after_pause:  # a snake may be one cell from a wall
            self._seconds = max(1, context.settings.countdown)
        self._numeral = self._new_numeral()

    def shown(self) -> Move | None:
        if not self.board_fits or self.live.absences.unseen:
            return Pause(self.live)
        if move := self.refreshed():
            return move
        self.match.round.count_down(round(1000 * self._seconds))
        return self.after_tick()

    def refreshed(self) -> Move | None:
        super().refreshed()
        if self.live.absences.missing and self.match.arena.tick == 0:
            self._light(0)
            return AwaitGuests(self.live)
        if self.live.picture_has_wrong_snakes:
            self._light(0)
            self.live.draw_start()
            self._numeral = self._new_numeral()
            self._light(self.match.round.pace.seconds_left)
        return None

    def _new_numeral(self) -> Numeral | None:
        return Numeral(self.live.picture.board, ceil(self._seconds)) if self._seconds else None

    def tick(self, elapsed_ms: int) -> None:
        self.match.round.tick(elapsed_ms)
        self.context.notices.let_time_pass(elapsed_ms)

    def interrupted(self) -> Move:
        self._light(0)
        return super().interrupted()

    def _light(self, number: int) -> None:
        if self._numeral:
            self._numeral.show(number)

    def after_tick(self) -> Move | None:
        is_over = self.match.round.pace.phase is Phase.PLAYING
        self._light(0 if is_over else self.match.round.pace.seconds_left)
        return PlayOn(self.live) if is_over else None

    def _tags(self, snakes: list[Snake]) -> tuple[Tag, ...]:
        match, tags = self.match, []
        for snake in snakes:
            tags.append(
                name := self.tag(snake, ARROW_SIGNS[match.round.inputs.intended(snake.index)])
            )
            if not match.seats[snake.index].is_bot:
                tags.append(self.keys_tag(snake, name))
        return tuple(tags)

    def _footer(self, advice: str = "") -> Line:
        """Return the countdown's footer, with as many details as fit, the most important first."""
        match = self.match
        standing = match_point(match)
        if match.round_number == 1:
            standing = self.live.series.record(self.live.series.scores)
        aim, tip = self.live.aim(), self.live.tips()[0]
        is_new_game = match.config.cup and match.begun
        extras = (
            (tip if is_new_game else "", Role.TITLE),
            (self.live.handicaps(), Role.WARNING),
            (standing, Role.TITLE),
            (
                "Sides swap: the spawns differ" if self.live.series.sides_swapped else "",
                Role.WARNING,
            ),
            (advice, Role.WARNING),
            (aim, Role.DIM),
            (f"{match.rules.name.title()} on {match.arena.map.name}", Role.DIM),
            ("" if is_new_game or (aim and aim in tip) else tip, Role.DIM),
        )
        footer: Line = (
            Span(f"{self.match.round.pace.seconds_left or 'Go'}", Role.TITLE),
            Span(f" · {match.scoring.round_name(match.round_number) or 'Get ready'}", Role.DIM),
        )
        for text, role in extras:
            longer = (*footer, Span(f" · {text}", role))
            if text and line_columns(longer) <= self.context.size.columns:
                footer = longer
        return footer

    def guest_footer(self) -> Line:
        return self.context.notices.news or self._footer()

    def view(self) -> View:
        match = self.match
        alive = [s for s in match.arena.snakes if s.alive and match.seats[s.index].present]
        for snake in alive:
            self.live.picture.aim(snake, match.round.inputs.intended(snake.index))
        self.live.picture.show_glances(match.round.inputs, self.live.people)
        pad_is_arrows = not self.context.size.knows_key_places
        advice = "Keep Num Lock on" if self.live.controls.uses_number_pad and pad_is_arrows else ""
        footer, header, summary = self._footer(advice), self.header(), self.live.tips()[0]
        if not match.begun and not any(summary in span.text for span in footer):
            header = line(summary, Role.TITLE)  # the status line has nothing to tell yet
        return View(
            header,
            self.context.notices.flashing or footer,
            board=self.live.picture.board,
            tags=self._tags(alive),
        )


class Play(SteeringScreen):
    """The moving board."""

    def __init__(self, context: Context, live: LiveMatch) -> None:
        super().__init__(context, live)
        self._tags: list[tuple[int, Tag]] = []  # each with the `clock_ms` at which it disappears
        self._is_alone = self.match.scoring.is_solitary and bool(live.people)
        self._footer = hints(*live.key_hints(), "Space pause")

    def steer(self, seat: int, direction: Direction) -> Move | None:
        reversal = self.match.round.inputs.would_reverse(seat, direction)
        self.match.in_play.steer(seat, direction)
        if self._is_alone and reversal:
            self.context.notices.hint("A snake cannot reverse: turn twice instead")
        elif self._is_alone and self.context.settings.instant_turns:
            return Go.TICK_NOW
        return None

    def key(self, key: Key) -> Move | None:
        if key.name == RETRY_KEY and not self.is_for_steering(key) and (retry := self.live.retry()):
            return CountDown(retry)
        return super().key(key)

    def other_key(self, key: Key) -> None:
        if self._is_alone and key.name == "tab":
            pace = self.match.round.pace
            pace.is_at_double_speed = not pace.is_at_double_speed
            self.context.notices.hint("Double speed" if pace.is_at_double_speed else "Normal speed")
        elif key.name == "enter" and self.match.round.only_bots_play_on:
            self.match.round.pace.hurry()
        else:
            super().other_key(key)

    def tick(self, elapsed_ms: int) -> None:
        match = self.match
        before = match.arena.tick
        events = match.round.tick(elapsed_ms)
        if match.arena.tick == before:  # it waits for a late key, or for a bot while skipping
            return
        self.live.picture.follow(events)
        for seat in match.round.bumped:
            self.live.picture.show_bump(seat)
            self.context.notices.flash(
                bump_in_words(match.shown_names[seat], match.round.bumps[seat].left)
            )
        self.context.notices.let_time_pass(elapsed_ms)
        if events:
            self._remark_on(events)
        if self._tags and self._tags[0][0] <= match.arena.clock_ms:
            del self._tags[0]

    def after_tick(self) -> Move | None:
        match = self.match
        if not match.arena.outcome:
            return None
        self.live.idle_rounds = 0 if match.round.was_played else self.live.idle_rounds + 1
        return MatchOver(self.live) if match.over else RoundOver(self.live)

    def _remark_on(self, events: list[Event]) -> None:
        arena = self.match.arena
        for event in events:
            if event.what is EventKind.RESPAWNED and event.player is not None:
                snake = arena.snakes[event.player]
                self._tags.append((arena.clock_ms + RESPAWN_TAG_MS, self.tag(snake, "")))
        # On the first tick, the snakes of empty seats leave.
        deaths = self.deaths if arena.tick > 1 else []
        if news := deaths + remarks(arena, events, self.match.shown_names):
            self.context.notices.flash(" · ".join(news))

    def _labels(self) -> tuple[Tag, ...]:
        """Name the snakes that are about to come back, and those that have just done so."""
        tags, match = [tag for _, tag in self._tags], self.match
        for seat, way in match.round.first_moves.items():
            if (snake := match.arena.snakes[seat]).returning and snake.respawn_at:
                x, y = snake.respawn_at
                text = f"{match.shown_names[seat]} {ARROW_SIGNS[way]}"
                tags.append(Tag((x, y - 1 if y else 1), Span(text, Role.PLAYER, seat)))
        return tuple(tags)

    def _bottom_line(self) -> Line:
        news = self.context.notices.flashing
        if self.match.round.pace.hurried_since is not None:
            return hints("Skipping to the result…")
        if self.match.round.only_bots_play_on:
            offer = Span("Enter skips to the result", Role.TITLE)
            return (*news, Span(" · ", Role.DIM), offer) if news else (offer,)
        if not news and (progress := self.match.scoring.progress(self.match.arena)):
            return Span(f"{progress} · ", Role.TITLE), *self._footer
        if not news and (watchers := self.live.absences.watchers):
            return hints(watchers, "Space pause")
        return news or self._footer

    def guest_footer(self) -> Line:
        return self.context.notices.news if self.match.round.pace.hurried_since is None else BLANK

    def view(self) -> View:
        pace = self.match.round.pace
        self.live.picture.show_glances(self.match.round.inputs, self.live.people)
        return View(
            self.header(),
            self._bottom_line(),
            board=self.live.picture.board,
            tags=self._labels() if self._tags or self.match.round.first_moves else (),
            glide_ms=pace.step_ms if pace.held_ms else pace.period or 0,
        )
