"""The one owner of a match, from its first round to its last.

Keys, bots and guests steer through it, and seats change through it. Whatever changes the arena is
first written into the round's recording, so a replay ends exactly as the round did. Everything
that should come of a match, from a sound to a stored score, follows from the events it publishes.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random

from snakeduel.arena.arena import Arena
from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.grid import Direction, GameMap
from snakeduel.arena.items import has_action_key
from snakeduel.arena.recording import Forfeit, Handover, Landing, Recording, SeatChange
from snakeduel.arena.stages.respawn import safe_place
from snakeduel.match import events
from snakeduel.match.config import MatchConfig, Recap, SavedMatch, SaveFile, Venue
from snakeduel.match.falls import Fall, fall_of, latest_falls
from snakeduel.match.help import Help, caught_up, help_of
from snakeduel.match.inputs import Inputs
from snakeduel.match.pace import Pace, Phase
from snakeduel.match.practice import Practice, warm_up_rules
from snakeduel.match.seat import Seat
from snakeduel.text import short_names

LANDING_TICKS = 2  # after a death, so that the key that came too late does not choose the way
MOST_HURRIED_TICKS = 3000  # a skipped round is stopped after this many, and the most points win

Publish = Callable[["MatchRunner", events.MatchEvent], None]


def _unheard(runner: MatchRunner, event: events.MatchEvent) -> None:
    """Ignore an event. This is the default for a match that has no followers."""


class MatchRunner:
    """A match in progress. Make one with `start` or `resume`; a rematch is a new one."""

    def __init__(
        self, config: MatchConfig, recording: Recording, arena: Arena, publish: Publish
    ) -> None:
        self.config = config
        self.rules, self.scoring = config.rules, config.scoring
        self.is_hosted = config.venue is Venue.NETWORK
        self.is_trial = config.venue is Venue.TRIAL
        self.has_action_key = has_action_key(config.rules)
        self.has_catch_up = config.catch_up and config.rules.takes_handicaps
        self.had_help = config.had_help
        self.seats = list(config.seats)
        self.round = 1
        self.practice: Practice | None = None
        self.recaps: list[Recap] = []
        self.recordings: list[Recording] = []  # of the rounds that have ended since it was opened
        self._publish = publish
        self._load_round(recording, arena)

    @classmethod
    def start(
        cls, config: MatchConfig, game_map: GameMap, publish: Publish = _unheard
    ) -> MatchRunner:
        recording = config.new_round(game_map, config.seed, config.seats)
        runner = cls(config, recording, recording.start(), publish)
        publish(runner, events.MatchStarted())
        publish(runner, events.RoundStarted(runner.recording))
        return runner

    @classmethod
    def resume(
        cls,
        saved: SavedMatch,
        key: str = "",
        publish: Publish = _unheard,
        arena: Arena | None = None,
    ) -> MatchRunner:
        """Continue a saved match. Pass `arena` if the saved round has already been replayed."""
        arena = arena or saved.recording.play_through()
        runner = cls(saved.config, saved.recording, arena, publish)
        runner.round, runner.recaps = saved.round, list(saved.recaps)
        for seat, waiting in enumerate(saved.inputs):
            runner._inputs.restore(seat, waiting)
        publish(runner, events.MatchStarted(SaveFile(key, saved.is_kept, saved.identity)))
        if runner.over:  # an older save may hold a match whose result could not be stored
            publish(runner, events.MatchEnded())
        elif not runner.arena.outcome:
            publish(runner, events.RoundStarted(runner.recording))
        return runner

    def saved(self) -> SavedMatch:
        config = replace(self.config, seats=tuple(self.seats), had_help=self.had_help)
        inputs = [self._inputs.waiting(seat) for seat in range(len(self.seats))]
        score = self.scoring.score_in_words(self)
        return SavedMatch(config, self.round, self.recording, inputs, self.recaps, score=score)

    def _note_seats(self) -> None:
        self._bots = frozenset(index for index, seat in enumerate(self.seats) if seat.is_bot)
        self._people = [index for index, seat in enumerate(self.seats) if not seat.is_bot]
        self.has_people = bool(self._people)
        bumpers = {seat: help_of(self.seats[seat]).bumper for seat in self._people}
        self._bumpers = {seat: kind == "far" for seat, kind in bumpers.items() if kind != "off"}
        # A stage of the Gauntlet is the same game every time, so that it can be learned.
        self._marks_landings = self.has_people and self.config.venue is not Venue.GAUNTLET
        self.can_be_saved = self.has_people and self.config.venue is Venue.LOCAL

    # Rounds

    def _load_round(self, recording: Recording, arena: Arena) -> None:
        self.recording, self.arena = recording, arena
        self._note_seats()
        self._inputs = Inputs(arena, self.config.strict)
        self.locks = self._inputs.locks
        self.pace = Pace(arena, self._bots)
        self.troubles: dict[int, str] = {}  # each bot's problem, worded to follow its name
        self._moved_bots: set[int] = set()
        self.falls = {s.index: fall_of(arena, s) for s in arena.snakes if s.death}  # the latest
        self.had_help |= any(help_of(seat) != Help() for seat in self.seats)
        self.help_moved: dict[int, int] = {}  # by the round's result, in steps for each seat
        self.bumped: list[int] = []  # the seats whose bumper turned them on the latest tick
        self.was_played = False  # a person has pressed a key in this round

    def next_round(self, game_map: GameMap) -> None:
        self.round += 1
        recording = self.config.new_round(game_map, self.next_seed, self.seats)
        self._load_round(recording, recording.start())
        self._publish(self, events.RoundStarted(self.recording))

    def stop(self) -> None:
        """End the round early. The snake with the most points wins."""
        if not self.arena.outcome:
            self.recording.stopped = True
            self.arena.stop()
            self._end_round()

    def _end_round(self) -> None:
        self.pace.halt()
        gains = zip(self.seats, self.scoring.credit(self.arena), strict=True)
        self.seats = [replace(seat, wins=seat.wins + gain) for seat, gain in gains]
        self.recordings.append(self.recording)
        if self.has_catch_up and self.arena.outcome:
            before = [seat.catch_up for seat in self.seats]
            self.seats = caught_up(self.seats, self.arena.outcome.winners)
            self.help_moved = {n: seat.catch_up - before[n] for n, seat in enumerate(self.seats)}
        self.recaps.append(Recap.of(self.arena, self.falls))
        self._publish(self, events.RoundEnded(self.recording, self.arena))
        if self.over:
            self._publish(self, events.MatchEnded())

    def leave(self) -> None:
        self.pace.halt()
        self._publish(self, events.MatchLeft())

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def shown_names(self) -> list[str]:
        return short_names(self.names)

    @property
    def latest_falls(self) -> dict[int, Fall]:
        """The deaths of the latest tick, by seat."""
        fallen = (s.index for s in self.arena.snakes if s.death and s.since == self.arena.tick)
        return {seat: self.falls[seat] for seat in fallen}

    @property
    def next_seed(self) -> int:
        return self.recording.seed + 1

    @property
    def stand_ins(self) -> set[int]:
        """The seats in which a bot plays for someone who left."""
        return {index for index in self._bots if not self.config.seats[index].is_bot}

    @property
    def begun(self) -> bool:
        return self.arena.tick > 0 or self.round > 1

    @property
    def over(self) -> bool:
        return self.scoring.winners(self) is not None

    @property
    def winners(self) -> tuple[int, ...]:
        return self.scoring.winners(self) or ()

    @property
    def winner(self) -> int | None:
        return next(iter(self.winners), None)

    # Time

    def warm_up(self) -> Practice:
        rules, teams = warm_up_rules(self.rules), self.recording.teams
        arena = Arena(self.arena.map, rules, self.arena.seed, len(self.seats), teams=teams)
        self.pace.phase, self.practice = Phase.WARM_UP, Practice(arena, self._people)
        return self.practice

    def count_down(self, milliseconds: int) -> None:
        if not self.arena.outcome:
            self.pace.count_down(milliseconds)
            self._count(0)

    def _count(self, elapsed_ms: int) -> None:
        self.pace.count(elapsed_ms)
        if self.pace.seconds_left or self.pace.phase is Phase.PLAYING:
            self._publish(self, events.Counted(self.pace.seconds_left))

    def tick(self, elapsed_ms: int) -> list[Event]:
        """Called from the signal handler. Return what happened on the board."""
        pace = self.pace
        if pace.phase is Phase.COUNTDOWN:
            self._count(elapsed_ms)
        elif pace.phase is Phase.PLAYING and pace.hurried_since is None:
            return self._play(elapsed_ms)
        elif pace.phase is Phase.PLAYING and pace.has_waited_for_bots(elapsed_ms):
            happened = self.step()
            if self.arena.tick >= (pace.hurried_since or 0) + MOST_HURRIED_TICKS:
                self.stop()
            return happened
        return []

    def _play(self, elapsed_ms: int) -> list[Event]:
        """Grace: if anyone is about to crash, all wait a moment. The round's clock does not."""
        held_ms, self.pace.held_ms = self.pace.held_ms, 0
        if not (held_ms or self.config.strict) and any(map(self._inputs.is_late, self._people)):
            self.pace.held_ms = elapsed_ms
            return []
        self.bumped = [seat for seat, far in self._bumpers.items() if self._inputs.bump(seat, far)]
        return self.step(held_ms or elapsed_ms)

    @property
    def only_bots_play_on(self) -> bool:
        for snake in self.arena.snakes:
            if snake.index not in self._bots and (snake.alive or snake.returning):
                return False
        return not self.rules.endless

    def step(self, elapsed_ms: int | None = None) -> list[Event]:
        """Move the snakes by one tick.

        The tournament referee has no timer, and calls this directly.
        """
        arena = self.arena
        if arena.outcome:
            return []
        elapsed_ms = arena.tick_ms if elapsed_ms is None else elapsed_ms
        moves, dashers, users = self._inputs.take()
        absent = [s.index for s in arena.snakes if s.forfeited or not self.seats[s.index].present]
        for seat in self._bots - self._moved_bots:
            if arena.snakes[seat].alive and seat not in absent:
                self.recording.missed.setdefault(seat, []).append(arena.tick)
        self.recording.append(moves, elapsed_ms, absent, dashers, users)
        happened = arena.step(moves, elapsed_ms=elapsed_ms, absent=absent, dash=dashers, use=users)
        self.pace.awaited_bots, self._moved_bots = set(self._bots), set()
        self._inputs.follow(happened)
        if any(event.what is EventKind.DIED for event in happened):
            self.falls |= latest_falls(arena)
        if self._marks_landings:
            self._choose_landings()
        self._publish(self, events.Stepped(happened))
        if arena.outcome:
            self._end_round()
        elif (losers := self.scoring.losers_now(arena)) is not None:
            for seat in losers:  # they forfeit, so that a replay ends the same way
                self.forfeit(seat)
            self.stop()
        return happened

    def _choose_landings(self) -> None:
        """Settle early where each dead snake will come back, so that its player can see it."""
        arena = self.arena
        for snake in arena.snakes:
            is_due = snake.returning and arena.tick == snake.since + LANDING_TICKS
            if is_due and self.seats[snake.index].present and not arena.outcome:
                rng = Random(f"{arena.seed} {arena.tick} {snake.start}")
                if place := safe_place(arena, snake.start, rng):
                    self._change_seat(Landing(arena.tick, snake.index, *place[0]))
                    self._inputs.first_moves[snake.index] = place[1]

    @property
    def first_moves(self) -> Mapping[int, Direction]:
        """The way in which each snake that is about to come back will set off."""
        return self._inputs.first_moves

    # Steering

    def steer(self, seat: int, direction: Direction) -> None:
        """Pass a local or remote person's turn to their direction lock."""
        self.was_played |= self.pace.phase in (Phase.COUNTDOWN, Phase.PLAYING)
        if self.practice and self.pace.phase is Phase.WARM_UP:
            self.practice.inputs.turn(seat, direction)
            self.practice.steered.add(seat)
        elif self.pace.phase is Phase.PLAYING:
            self._inputs.turn(seat, direction)
        elif self.pace.phase is Phase.COUNTDOWN:
            self._inputs.aim(seat, direction)

    def press_action(self, seat: int) -> None:
        """Pass on one press of a local or remote person's action key."""
        if self.practice and self.pace.phase is Phase.WARM_UP:
            self.practice.inputs.press_action(seat)
        elif self.pace.phase is Phase.PLAYING:
            self.was_played = True
            self._inputs.press_action(seat)

    def command(
        self, seat: int, move: Direction | None, dash: bool = False, use: bool = False
    ) -> None:
        """Apply a bot's move, or None for an invalid answer.

        Unlike a key, it can reverse a snake.
        """
        self.pace.awaited_bots.discard(seat)
        if move:
            self.locks[seat].turns = [move]
            self._moved_bots.add(seat)
        if dash:
            self._inputs.dash(seat)
        if use:
            self._inputs.use(seat)

    # Seats

    def set_present(self, seat: int, present: bool) -> None:
        """An absent player's snake leaves the board, and keeps its points."""
        self.seats[seat] = replace(self.seats[seat], present=present)

    def set_earlier_points(self, seat: int, points: int) -> None:
        self.seats[seat] = replace(self.seats[seat], earlier_points=points)

    def note_trouble(self, seat: int, trouble: str) -> None:
        self.troubles[seat] = trouble

    def forfeit(self, seat: int) -> None:
        """Put a seat out of this round, so that it cannot win whatever its points."""
        self.pace.awaited_bots.discard(seat)
        if not self.arena.outcome and not self.arena.snakes[seat].forfeited:
            self._change_seat(Forfeit(self.arena.tick, seat))

    def reseat(self, index: int, seat: Seat) -> None:
        """Change who has a seat, between rounds. It counts from the next one to be played."""
        self.recaps = [
            recap._replace(names=recap.names or self.shown_names) for recap in self.recaps
        ]
        self.seats[index] = seat
        self._note_seats()
        if not self.arena.outcome:
            self.recording.names[index] = seat.name
            self._inputs.forget(index)
            if seat.is_bot:
                self.pace.awaited_bots.add(index)
            else:
                self.pace.awaited_bots.discard(index)
        self._publish(self, events.Reseated(index))

    def rename(self, index: int, name: str) -> None:
        self.seats[index] = replace(self.seats[index], name=name)
        self.recording.names[index] = name
        self._publish(self, events.Reseated(index))

    def hand_over(self, seat: int, name: str) -> None:
        """Give a seat to a newcomer in the middle of a round."""
        if not self.arena.outcome:
            earlier = self.seats[seat].name, self.arena.snakes[seat].points
            self._change_seat(Handover(self.arena.tick, seat, name))
            self.seats[seat] = replace(self.seats[seat], name=name, earlier_points=0)
            self._publish(self, events.SeatHandedOver(seat, *earlier))

    def _change_seat(self, change: SeatChange) -> None:
        self.recording.seat_changes.append(change)
        change.apply(self.arena)
