"""The round itself."""

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.grid import Direction
from snakeduel.arena.items import HELD_PICKUPS
from snakeduel.arena.snake import Snake
from snakeduel.input.keys import ARROW_SIGNS, RETRY_KEY, Key
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.moves import CountDown, Go, MatchOver, Move, RoundOver
from snakeduel.ui.screens.steering import SteeringScreen
from snakeduel.view.commentary import bump_in_words, remarks
from snakeduel.view.looks import ITEM_LOOKS
from snakeduel.view.view import BLANK, Line, Role, Span, Tag, View, hints

RESPAWN_TAG_MS = 600
HINT_MS = 3000


class Play(SteeringScreen):
    """The moving board."""

    def __init__(self, context: Context, live: LiveMatch) -> None:
        super().__init__(context, live)
        self._tags: list[tuple[int, Tag]] = []  # each with the `clock_ms` at which it disappears
        self._hints: dict[int, tuple[str, int]] = {}  # by seat: a pickup, and when its hint goes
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
        if match.rules.pickups:
            self._hint_at_pickups(events)
        if self._tags and self._tags[0][0] <= match.arena.clock_ms:
            del self._tags[0]

    def after_tick(self) -> Move | None:
        match = self.match
        if not match.arena.outcome:
            return None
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

    def _hint_at_pickups(self, events: list[Event]) -> None:
        """The first time that a person has a pickup, a few words beside their head explain it."""
        arena = self.match.arena
        had = [(snake.index, snake.holding) for snake in arena.snakes if snake.holding]
        had += [
            (e.player, e.item)
            for e in events
            if e.what is EventKind.TOOK and e.player is not None and e.item
        ]
        for seat, item in had:
            if item in arena.rules.pickups and seat in self.live.unaware_of(item):
                self.live.teach(seat, item)
                self._hints[seat] = item, arena.clock_ms + HINT_MS
        for seat, (item, until_ms) in list(self._hints.items()):
            snake = arena.snakes[seat]
            is_used = item in HELD_PICKUPS and snake.holding != item
            if is_used or not snake.alive or arena.clock_ms >= until_ms:
                del self._hints[seat]

    def _hint_tag(self, snake: Snake, item: str) -> Tag:
        hint = ITEM_LOOKS[item].hint
        if item in HELD_PICKUPS:
            return self.action_tag(snake, hint)
        return self.tag_saying(snake, hint.capitalize())

    def _labels(self) -> tuple[Tag, ...]:
        """Name the snakes that are about to come back, and those that have just done so."""
        tags = [tag for _, tag in self._tags]
        match = self.match
        for seat, (item, _) in self._hints.items():
            tags.append(self._hint_tag(match.arena.snakes[seat], item))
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
            tags=self._labels()
            if self._tags or self._hints or self.match.round.first_moves
            else (),
            glide_ms=pace.step_ms if pace.held_ms else pace.period or 0,
        )
