"""The end of a round. No steering key moves on, so a late one cannot hide the result."""

from abc import abstractmethod
from itertools import groupby
from math import inf
from operator import attrgetter

from snakeduel.input.keys import PAUSE_KEYS, Key
from snakeduel.lobby.state import Wish
from snakeduel.match.scoring import LENGTH
from snakeduel.picture.commentary import (
    death_in_words,
    explanations,
    handicap_news,
    match_point,
    verdict,
)
from snakeduel.picture.effects import FRAME_MS, Burst
from snakeduel.picture.view import BLANK, Line, Role, Span, View, hints, line, swatch, wrapped
from snakeduel.text import columns, minutes
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.moves import CountDown, Go, Move, Pause, WatchCrash
from snakeduel.ui.screens.match_screen import MatchScreen

# Esc is also the pause key, so for this long after a round ends it does not leave the match.
SETTLE_MS = 400
NEXT_ROUND_MS = 2000  # from when the result is shown


class ResultScreen(MatchScreen):
    """Who won and why, over the board as it ended."""

    prize = ""
    onward = ""

    def __init__(self, context: Context, live: LiveMatch) -> None:
        super().__init__(context, live)
        self.waited_ms = 0
        self._has_replayed = False
        self._kept_as = ""
        self.burst = Burst(live.picture)

    @property
    def is_still(self) -> bool:
        return self.burst.is_over and self.waited_ms >= SETTLE_MS

    @property
    def period(self) -> int | None:
        return None if self.is_still else FRAME_MS

    def tick(self, elapsed_ms: int) -> None:
        self.waited_ms += elapsed_ms
        self.burst.advance()

    @property
    def offers(self) -> tuple[Wish, ...]:
        """Guests get one replay of each result, so that they cannot hold the match up."""
        return (Wish.ONWARD,) if self._has_replayed else (Wish.ONWARD, Wish.REPLAY)

    def refreshed(self) -> Move | None:
        wishes = self.take_wishes(Wish.ONWARD, "for a rematch" if self.match.over else "to go on")
        if Wish.REPLAY in wishes and Wish.REPLAY in self.offers:
            self._has_replayed = True
            return WatchCrash(self.live, asked_by=wishes[Wish.REPLAY])
        return None

    @abstractmethod
    def go_on(self) -> Move: ...

    def leave(self) -> Move:
        self.live.leave()
        return Go.BACK

    def key(self, key: Key) -> Move | None:
        if key.name == "enter":
            return self.go_on()
        if self.is_for_steering(key):
            return None
        if "r" in (key.name, key.position):  # on Colemak, the key that types R steers
            return WatchCrash(self.live)
        if self.waited_ms < SETTLE_MS:
            return None
        if key.name == "g" and not key.is_repeat:
            self.context.gifs.make(
                self.match.recording, self.match.arena.tick, self.context.settings.theme
            )
        if key.name == self._keeping_key and self.keeping_hint:
            self._kept_as = self.context.store.maps.keep(self.match.recording.map)
        if key.name == "escape" or (key.name == "q" and not self.match.venue.offers_more):
            return self.leave()
        if key.name == "q" and not self.match.venue.leaving_warning:
            return Go.QUIT
        if key.name == "q":
            self.confirm("Quit?", lambda: Go.QUIT, self.match.venue.leaving_warning)
        return None

    def standings(self) -> list[Line]:
        match = self.match
        if match.scoring.is_solitary:
            return self._solo_score()
        if len(match.seats) != 2 or match.scoring.is_endless:
            return self._table()
        score = Span("  {} - {}  ".format(*match.scoring.scores(match)), Role.TITLE)
        return [
            (
                Span(match.shown_names[0], Role.PLAYER, 0),
                score,
                Span(match.shown_names[1], Role.PLAYER, 1),
            )
        ]

    def _solo_score(self) -> list[Line]:
        arena = self.match.arena
        snake = arena.snakes[0]
        lines = [
            line(f"Score {snake.points} · length {len(snake.body)} · {minutes(arena.clock_ms)}")
        ]
        if rank := self.context.records.rank_of(self.match):
            lines.append(line(f"Number {rank} in the top ten", Role.TITLE))
        elif self.match.had_handicap:
            lines.append(line("A run with a handicap does not enter the top ten", Role.DIM))
        return lines

    def _table(self) -> list[Line]:
        match, rows = self.match, []
        for index in match.scoring.standings(match):
            seat, snake = match.seats[index], match.arena.snakes[index]
            if seat.present or snake.points or seat.wins:
                shown = match.scoring.figures(match.arena, snake, seat.earlier_points)[:2]
                cells = [Span(f"{measure.label} {value}", width=12) for measure, value in shown]
                if tally := match.scoring.tally(seat):
                    cells = [Span(tally, Role.PLAYER, index, 7), cells[-1]]
                if not seat.present and shown[-1][0] is LENGTH:
                    cells[-1] = Span("away", Role.DIM, width=12)
                name = Span(match.shown_names[index], Role.PLAYER, index, 14)
                rows.append((swatch(index), name, *cells))
        return rows

    @property
    def shows_places(self) -> bool:
        match = self.match
        return len(match.seats) > 2 and not match.rules.respawn_ticks

    def _fate(self, seat: int) -> str:
        names = self.match.shown_names
        words = death_in_words(seat, self.match.round.falls[seat], names)
        return words.removeprefix(f"{names[seat]} ")

    def _places(self) -> list[Line]:
        """Return a row for each player, the last to go out first, with who or what got them."""
        match, names = self.match, self.match.shown_names
        snakes = [s for s in match.arena.snakes if match.seats[s.index].present]
        lasted = {s: inf if s.alive or s.returning else s.since for s in snakes}
        fates = {s: "survived" if lasted[s] == inf else self._fate(s.index) for s in snakes}
        width = max(map(columns, fates.values()))
        name_width = max(map(columns, names)) + 2
        # A team is placed by whichever of its players lasted longest.
        best = {s.team: max(lasted[mate] for mate in snakes if mate.team == s.team) for s in snakes}
        in_order = sorted(snakes, key=lambda s: (-best[s.team], s.team, -lasted[s]))
        rows: list[Line] = []
        for team, mates in groupby(in_order, key=attrgetter("team")):
            place = str(1 + sum(ticks > best[team] for ticks in best.values()))
            for snake in mates:
                seat = snake.index
                wins = match.scoring.tally(match.seats[seat]) if place else ""
                name = Span(names[seat], Role.PLAYER, seat, name_width)
                cells = Span(wins, Role.PLAYER, seat, 7), Span(fates[snake], width=width)
                rows.append((Span(place, Role.DIM, width=2), swatch(seat), name, *cells))
                place = ""  # it and the wins are the team's, and so are shown once
        return rows

    def troubles(self) -> list[Line]:
        width, lines = self.context.size.columns - 8, []
        for seat, trouble in self.match.round.troubles.items():
            lines += wrapped(f"{self.match.shown_names[seat]} {trouble}", width, Role.WARNING)
        if lines and not self.match.venue.is_shown_to_guests:
            lines += wrapped(f"Logs are in {self.context.store.log_folder}", width, Role.DIM)
        return lines

    def lines(self) -> list[Line]:
        arena, names = self.match.arena, self.match.shown_names
        headline = verdict(arena, names, self.prize, self.match.winners)
        told = ([] if self.shows_places else self.deaths) + explanations(arena, names)
        table = self._places() if self.shows_places else self.standings()
        return [headline, *map(line, told), *self.troubles(), BLANK, *table]

    @property
    def other_keys(self) -> tuple[str, ...]:
        return (
            "R replay",
            self.keeping_hint or "G GIF",
            f"Esc {self.match.venue.way_back}",
        )

    @property
    def _keeping_key(self) -> str:
        """It is K, unless someone steers with that."""
        free = (letter for letter in "kbvx" if not self.is_for_steering(Key.typed(letter)))
        return next(free, "k")

    @property
    def keeping_hint(self) -> str:
        if self.match.config.map_choice not in ("random", "daily"):
            return ""
        return (
            f"kept as {self._kept_as}" if self._kept_as else f"{self._keeping_key.upper()} keep map"
        )

    def footer(self) -> Line:
        return hints(f"Enter {self.onward}", *self.other_keys)

    @property
    def is_showing_the_death(self) -> bool:
        return not self.burst.is_over

    def view(self) -> View:
        picture = self.live.picture
        if self.is_showing_the_death and self.board_fits:
            told = line(" · ".join(self.deaths), Role.WARNING)
            return View(self.header(), told, board=picture.board)
        return View(
            self.header(),
            self.footer(),
            (*self.lines(), *self.guest_news()),
            board=picture.board if self.board_fits else None,
            keep_clear=(*picture.crashes, *sorted(picture.pocket)[:: 1 + len(picture.pocket) // 8]),
        )


class RoundResult(ResultScreen):
    """The end of a round that leaves the match open."""

    prize = "the round"
    onward = "next round"

    def __init__(self, context: Context, live: LiveMatch) -> None:
        super().__init__(context, live)
        match = self.match
        is_watched = (match.round.was_played and not match.round.troubles) or not match.has_people
        self._left_ms = NEXT_ROUND_MS if is_watched else None  # None waits for a key

    @property
    def is_still(self) -> bool:
        return super().is_still and self._left_ms is None

    def tick(self, elapsed_ms: int) -> None:
        if self._left_ms is not None and self.burst.is_over:
            self._left_ms -= elapsed_ms
        super().tick(elapsed_ms)

    def after_tick(self) -> Move | None:
        if self._left_ms is None or self._left_ms > 0:
            return None
        self._left_ms = None  # once, even if the next map cannot be read
        return self.go_on()

    def interrupted(self) -> None:
        self._left_ms = None

    def refreshed(self) -> Move | None:
        move = super().refreshed()
        if move or self.live.absences.missing:
            self.interrupted()
        return move

    def key(self, key: Key) -> Move | None:
        if self.live.controls.actor(key) is not None:
            return self.go_on() if self.burst.is_over and not key.is_repeat else None
        move = super().key(key)
        if move or (
            key.name in (*PAUSE_KEYS, "g", self._keeping_key) and not self.is_for_steering(key)
        ):
            self.interrupted()
        return move

    def footer(self) -> Line:
        if self._left_ms is None:
            return super().footer()
        return hints("Next round soon", "Enter now", "Space hold", *self.other_keys)

    def lines(self) -> list[Line]:
        lines, point = super().lines() + handicap_news(self.match), match_point(self.match)
        return [*lines, line(point, Role.TITLE)] if point else lines

    def go_on(self) -> Move:
        self.live.next_round()
        return CountDown(self.live)

    def leave(self) -> Move:
        if not self.match.venue.leaving_warning:
            return super().leave()
        self.live.next_round()  # the pause menu then asks before leaving
        return Pause(self.live)
