"""The countdown, and the round itself."""

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.grid import Direction
from snakeduel.arena.match import HUMAN
from snakeduel.arena.rules import MIN_TICK_MS
from snakeduel.arena.snake import Snake
from snakeduel.text import counted
from snakeduel.ui.commentary import latest_deaths, match_status
from snakeduel.ui.cues import Cue
from snakeduel.ui.item_looks import ITEM_LOOKS
from snakeduel.ui.keys import PAUSE_KEYS, Key
from snakeduel.ui.screen import Go, Screen
from snakeduel.ui.session import Session
from snakeduel.ui.view import BLANK, Line, Role, Span, Tag, View, hints, line, swatch

BOT_START_MS = 1500  # the longest that a countdown waits for a bot's first answer
BOT_POLL_MS = 25
RESPAWN_TAG_MS = 1200
HINT_MS = 1500

_ARROWS = {Direction.UP: "↑", Direction.RIGHT: "→", Direction.DOWN: "↓", Direction.LEFT: "←"}


class MatchScreen(Screen):
    """A screen on which keys steer."""

    shows_notices = False
    shows_turns = False  # before the tick that makes them

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.playing = session.current
        self.match = self.playing.match

    def shown(self) -> Go | None:
        return None if self.session.size.fits(self.playing.live.board) else Go.PAUSE

    def interrupted(self) -> Go:
        return Go.PAUSE

    def key(self, key: Key) -> Go | None:
        if turn := self.playing.controls.turn(key):
            self.steer(self.playing.people[turn[0]], turn[1])
        elif key.name in PAUSE_KEYS:
            return Go.PAUSE
        else:
            self.other_key(key)
        return None

    def steer(self, player: int, direction: Direction) -> None:
        self.match.locks[player].aim(direction)

    def other_key(self, key: Key) -> None:
        return None

    def who_has_which_keys(self) -> list[str]:
        labels = self.playing.controls.labels
        names = (self.match.seats[player].name for player in self.playing.people)
        return (
            labels if labels[2:] else [" ".join(pair) for pair in zip(names, labels, strict=True)]
        )

    def tag(self, snake: Snake, heading: Direction) -> Tag:
        """A name beside a head, out of its way."""
        x, y = snake.body[0]
        below = y == 0 or (snake.heading is Direction.UP and y + 1 < self.match.arena.map.height)
        text = f"{self.match.seats[snake.index].name} {_ARROWS[heading]}"
        return Tag((x, y + 1 if below else y - 1), Span(text, Role.PLAYER, snake.index))


class Countdown(MatchScreen):
    shows_turns = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        seconds = session.settings.countdown
        # After a pause, a snake may be one cell from a wall.
        self._left_ms = round(1000 * (max(1, seconds) if self.playing.resumed else seconds))
        self._waited_ms = 0

    @property
    def period(self) -> int:
        return (self._left_ms % 1000 or 1000) if self._left_ms > 0 else BOT_POLL_MS

    def shown(self) -> Go | None:
        self.session.latest_round = self.match.recording
        return super().shown() or self._count()

    def tick(self, elapsed_ms: int) -> Go | None:
        self._left_ms -= elapsed_ms
        self._waited_ms += elapsed_ms
        return self._count()

    def _count(self) -> Go | None:
        if self._left_ms > 0:
            self.session.cues.append(Cue.COUNT)
        elif self.session.bots_ready() or self._waited_ms >= BOT_START_MS:
            self.session.cues.append(Cue.GO)
            return Go.PLAY
        return None

    def view(self) -> View:
        match, arena = self.match, self.match.arena
        labels = iter(self.playing.controls.labels)
        roster: list[Line] = []
        for index, seat in enumerate(match.seats):
            keys = next(labels) if seat.spec == HUMAN else "bot" if seat.is_bot else "network"
            if seat.present and not (seat.is_bot and match.seats[4:]):
                name = Span(seat.name, Role.PLAYER, index, 13)
                roster.append((swatch(index), name, Span(keys, Role.KEYS, index, 14, right=True)))
        title = f"Round {match.round} · first to {counted(match.wins_needed, 'win')}"
        count = line(f"{-(-self._left_ms // 1000)}" if self._left_ms > 0 else "Go", Role.COUNT)
        alive = [
            snake for snake in arena.snakes if snake.alive and match.seats[snake.index].present
        ]
        size, where = self.session.size, f"{match.rules.name.title()} on {arena.map.name}"
        fits = len(where + match.rules.summary) + 3 <= size.columns
        footer = hints(where, match.rules.summary if fits else "")
        panel = (
            line("Get ready" if match.single_round else title, Role.DIM),
            count,
            BLANK,
            *roster,
        )
        if 2 * len(panel) + 2 >= size.rows:  # it would hide the snakes
            panel, footer = (count, *[BLANK] * size.in_pixels), hints(*self.who_has_which_keys())
        return View(
            match_status(match, size.columns),
            footer,
            panel,
            board=self.playing.live.board,
            tags=tuple(self.tag(snake, match.locks[snake.index].intended) for snake in alive),
            keep_clear=tuple(snake.body[0] for snake in alive),
        )


class Play(MatchScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._tags: list[tuple[int, Tag]] = []
        playing = self.playing
        keys = self.who_has_which_keys()
        self._solitary = self.match.rules.solitary and bool(playing.people)
        if self._solitary:
            keys = [playing.controls.labels[0], "Tab double speed"]
        self._footer = hints(*keys, "Space pause")

    @property
    def period(self) -> int:
        tick_ms = self.match.arena.tick_ms
        return max(MIN_TICK_MS // 2, tick_ms // 2) if self.playing.double_speed else tick_ms

    def steer(self, player: int, direction: Direction) -> None:
        lock = self.match.locks[player]
        reversal = direction is lock.intended.opposite
        lock.turn(direction)
        if self._solitary:
            if reversal:
                self.playing.say("A snake cannot reverse: turn twice instead", HINT_MS)
            elif self.session.settings.instant_turns:
                self.session.hurry = True

    def other_key(self, key: Key) -> None:
        if not self._solitary:
            return
        playing = self.playing
        if key.name == "tab":
            playing.double_speed = not playing.double_speed
            playing.say("Double speed" if playing.double_speed else "Normal speed", HINT_MS)
        else:
            keys = playing.controls.labels[0]
            playing.say(f"{key.name.title()} does nothing: steer with {keys}", HINT_MS)

    def tick(self, elapsed_ms: int) -> Go | None:
        match = self.match
        events = match.step(elapsed_ms)
        self.playing.live.follow(events)
        if events:
            self._remark_on(events)
        if self._tags and self._tags[0][0] <= match.arena.clock_ms:
            del self._tags[0]
        if not match.arena.outcome:
            return None
        self.session.finish_round()
        return Go.MATCH_OVER if match.over else Go.ROUND_OVER

    def _remark_on(self, events: list[Event]) -> None:
        arena = self.match.arena
        for what, _, player, item in events:
            if what is EventKind.TOOK and item:
                self.session.cues.append(ITEM_LOOKS[item].cue)
            elif what is EventKind.DIED:
                self.session.cues.append(Cue.CRASH)
            elif what is EventKind.RESPAWNED and player is not None:
                snake = arena.snakes[player]
                self._tags.append((arena.clock_ms + RESPAWN_TAG_MS, self.tag(snake, snake.heading)))
        if arena.tick > 1 and (deaths := latest_deaths(arena, self.match.recording.names)):
            self.playing.say(" · ".join(deaths))

    def view(self) -> View:
        playing = self.playing
        fresh = self.match.arena.clock_ms < playing.message_ends_ms
        return View(
            match_status(self.match, self.session.size.columns),
            line(playing.message, Role.WARNING) if fresh else self._footer,
            board=playing.live.board,
            tags=tuple(tag for _, tag in self._tags) if self._tags else (),
            glide_ms=self.period,
        )
