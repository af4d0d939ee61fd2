"""The end of a round and of a match. Only Enter moves on, so a late key cannot hide the result."""

from abc import abstractmethod

from snakeduel.text import minutes
from snakeduel.ui.commentary import figures, match_status, story, verdict
from snakeduel.ui.cues import Cue
from snakeduel.ui.keys import Key
from snakeduel.ui.screen import Go, Screen
from snakeduel.ui.session import Session
from snakeduel.ui.view import BLANK, Line, Role, Span, View, hints, line, swatch, wrapped

# Esc also pauses, so one pressed just as the round ends is not taken as leaving.
SETTLE_MS = 400


class Result(Screen):
    prize = ""
    onward = ""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.playing = session.current
        self.match = self.playing.match
        self._settled = False
        if self.match.arena.outcome and self.match.arena.outcome.winner is not None:
            session.cues.append(Cue.WIN)

    @property
    def period(self) -> int | None:
        return None if self._settled else SETTLE_MS

    def tick(self, elapsed_ms: int) -> None:
        self._settled = True

    @abstractmethod
    def go_on(self) -> None: ...

    def leave(self) -> Go:
        self.session.leave_match()
        return Go.BACK

    def key(self, key: Key) -> Go | None:
        if key.name == "enter":
            self.go_on()
            return Go.START
        if key.name == "r":
            self.session.replay = self.match.recording
            return Go.WATCH
        if key.name == "escape" and self._settled:
            return self.leave()
        if key.name == "q" and self._settled and not self.playing.controls.turn(key):
            return self.leave() if self.playing.trial else Go.QUIT
        return None

    def standings(self) -> list[Line]:
        match, arena = self.match, self.match.arena
        if match.rules.solitary:
            snake, rank = arena.snakes[0], self.playing.rank
            facts = f"Score {snake.points} · length {len(snake.body)} · {minutes(arena.clock_ms)}"
            return [line(facts)] + [line(f"Number {rank} in the top ten", Role.TITLE)] * bool(rank)
        if len(match.seats) == 2 and not match.single_round:
            one, other = match.seats
            score = Span(f"  {one.wins} - {other.wins}  ", Role.TITLE)
            return [(Span(one.name, Role.PLAYER, 0), score, Span(other.name, Role.PLAYER, 1))]
        rows: list[tuple[int, Line]] = []
        for index, (seat, snake) in enumerate(zip(match.seats, arena.snakes, strict=True)):
            if seat.present or snake.points or seat.wins:
                shown = figures(arena, snake, seat)[:2]
                cells = [Span(f"{words[0]} {value}", width=12) for words, value, _ in shown]
                name = Span(seat.name, Role.PLAYER, index, 14)
                rows.append((shown[0][1], (swatch(index), name, *cells)))
        return [row for _, row in sorted(rows, key=lambda row: -row[0])]

    def view(self) -> View:
        match, live, size = self.match, self.playing.live, self.session.size
        names = match.recording.names
        panel = [verdict(match.arena, names, self.prize), *map(line, story(match.arena, names))]
        for player, trouble in self.playing.bot_trouble.items():
            panel += wrapped(f"{names[player]} {trouble}", size.columns - 8, Role.WARNING)
        if self.playing.bot_trouble and not self.playing.networked:  # guests see this panel too
            panel += wrapped(f"Logs are in {self.playing.bot_logs}", size.columns - 8, Role.DIM)
        onward = "play again" if match.rules.solitary else self.onward
        keys = hints(
            f"Enter {onward}", "R replay", "Esc editor" if self.playing.trial else "Esc menu"
        )
        return View(
            match_status(match, size.columns),
            keys,
            (*panel, BLANK, *self.standings()),
            board=live.board if size.fits(live.board) else None,
            keep_clear=tuple(live.crashes),
        )


class RoundResult(Result):
    prize = "the round"
    onward = "next round"

    def go_on(self) -> None:
        self.session.next_round()

    def leave(self) -> Go:
        if not self.playing.networked:
            return super().leave()
        self.session.next_round()  # it cannot be saved, so one key does not end it
        return Go.PAUSE


class MatchResult(Result):
    prize = "the match"
    onward = "rematch"

    def go_on(self) -> None:
        self.session.rematch()
