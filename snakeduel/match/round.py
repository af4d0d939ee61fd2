"""One round: an arena, its recording, and the ticks that move it.

Whatever changes the arena is first written into the recording, so a replay ends exactly as the
round did. A round knows nothing of the score, or of where it is played.
"""

from collections.abc import Callable, Container, Mapping, Sequence
from random import Random
from typing import NamedTuple

from snakeduel.arena.arena import Arena
from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.grid import Direction, GameMap
from snakeduel.arena.items import has_action_key
from snakeduel.arena.recording import Forfeit, Recording, RespawnMark, SeatChange
from snakeduel.arena.rules import Rules
from snakeduel.arena.stages.respawn import safe_place
from snakeduel.match.events import Counted, MatchEvent, RoundEnded, Stepped
from snakeduel.match.falls import Fall, fall_of, latest_falls
from snakeduel.match.inputs import Inputs
from snakeduel.match.pace import Pace, Phase
from snakeduel.match.seat import Seat, shown_colours, teams_of

# The ticks from a death until its respawn is marked. After that, a key chooses the snake's first
# move. The delay keeps a key that came too late to save the snake from choosing that move.
MARKING_TICKS = 2
MOST_HURRIED_TICKS = 3000  # a skipped round is stopped after this many, and the most points win


class Bumps(NamedTuple):
    """One seat's bumps, in one round."""

    left: int
    used: int


def new_recording(rules: Rules, game_map: GameMap, seed: int, seats: Sequence[Seat]) -> Recording:
    """Return the start of a round, with the seats' teams, colours and spare lives."""
    lives = [seat.handicap.lives for seat in seats]
    return Recording(
        game_map.without_guess(),
        rules,
        seed,
        [seat.name for seat in seats],
        spare_lives=lives if any(lives) and rules.last_alive_wins else [],
        teams=teams_of(seats),
        colours=shown_colours(seats),
    )


class Round:
    """One round in play: its arena, its recording, the players' waiting inputs and its pace.

    The snakes stand still until `count_down` is called. A round never changes once it has an
    outcome.
    """

    def __init__(
        self,
        recording: Recording,
        seats: Sequence[Seat],
        report: Callable[[MatchEvent], None] = lambda event: None,
        *,
        arena: Arena | None = None,
        strict: bool = False,
        marks_respawns: bool = False,
    ) -> None:
        """Set up a round from its recording.

        `seats` is the match's own list, so the round sees changes to it. To continue a round, pass
        as `arena` the position that its recording has reached.
        """
        self.recording = recording
        self.arena = arena or recording.start()
        self._seats = seats
        self._report = report
        self._strict = strict
        self._marks_respawns = marks_respawns
        self.has_action_key = has_action_key(recording.rules)
        self.inputs = Inputs(self.arena, strict)
        self._note_seats()
        self.pace = Pace(self.arena, self._bots)
        self.away: Container[int] = ()  # seats whose snakes stay off the board for now
        self.falls = {s.index: fall_of(self.arena, s) for s in self.arena.snakes if s.death}
        self.troubles: dict[int, str] = {}  # each bot's problem, worded to follow its name
        self.bumped: list[int] = []  # the seats that a bump turned on the latest tick
        self.was_played = False  # a person has pressed a key in this round
        self._moved_bots: set[int] = set()

    def _note_seats(self) -> None:
        self._bots = frozenset(index for index, seat in enumerate(self._seats) if seat.is_bot)
        self._people = [index for index, seat in enumerate(self._seats) if not seat.is_bot]
        bumps = (seat.handicap_in_play.bumps for seat in self._seats)
        self._bumps = {seat: count for seat, count in enumerate(bumps) if count}

    @property
    def bumps(self) -> dict[int, Bumps]:
        """The bumps left and used, for each seat that has bumps in this round."""
        used = self.inputs.bumps_used
        return {seat: Bumps(count - used[seat], used[seat]) for seat, count in self._bumps.items()}

    @property
    def latest_falls(self) -> dict[int, Fall]:
        """The deaths of the latest tick, by seat."""
        fallen = (s.index for s in self.arena.snakes if s.death and s.since == self.arena.tick)
        return {seat: self.falls[seat] for seat in fallen}

    @property
    def first_moves(self) -> Mapping[int, Direction]:
        """The way in which each snake that is about to come back will set off."""
        return self.inputs.first_moves

    @property
    def only_bots_play_on(self) -> bool:
        """Whether the round will reach an outcome that no person can change."""
        for snake in self.arena.snakes:
            if snake.index not in self._bots and (snake.alive or snake.returning):
                return False
        return not self.arena.rules.endless

    def count_down(self, milliseconds: int) -> None:
        """Set the snakes off after this long, once the bots have answered."""
        if not self.arena.outcome:
            self.pace.count_down(milliseconds)
            self._count(0)

    def _count(self, elapsed_ms: int) -> None:
        self.pace.count(elapsed_ms)
        if self.pace.seconds_left or self.pace.phase is Phase.PLAYING:
            self._report(Counted(self.pace.seconds_left))

    def tick(self, elapsed_ms: int) -> list[Event]:
        """Let time pass, and return what happened on the board. It is safe in a signal handler."""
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
        """Move the snakes, unless a person is about to crash: then wait once for a late key."""
        held_ms, self.pace.held_ms = self.pace.held_ms, 0
        if not (held_ms or self._strict) and any(map(self.inputs.is_late, self._people)):
            self.pace.held_ms = elapsed_ms
            return []
        self.bumped = [seat for seat, most in self._bumps.items() if self.inputs.bump(seat, most)]
        return self.step(held_ms or elapsed_ms)

    def step(self, elapsed_ms: int | None = None) -> list[Event]:
        """Move the snakes at once, with no grace. A referee that has no timer calls this."""
        arena = self.arena
        if arena.outcome:
            return []
        elapsed_ms = arena.tick_ms if elapsed_ms is None else elapsed_ms
        moves, dashers, users = self.inputs.take()
        absent = [
            snake.index
            for snake in arena.snakes
            if snake.forfeited or not self._seats[snake.index].present or snake.index in self.away
        ]
        for seat in self._bots - self._moved_bots:
            if arena.snakes[seat].alive and seat not in absent:
                self.recording.missed.setdefault(seat, []).append(arena.tick)
        self.recording.append(moves, elapsed_ms, absent, dashers, users)
        happened = arena.step(moves, elapsed_ms=elapsed_ms, absent=absent, dash=dashers, use=users)
        self.pace.awaited_bots = set(self._bots)
        self._moved_bots = set()
        self.inputs.follow(happened)
        if any(event.what is EventKind.DIED for event in happened):
            self.falls |= latest_falls(arena)
        if self._marks_respawns:
            self._mark_respawns()
        has_ended = bool(arena.outcome)  # the match may yet stop it, on hearing of the step
        self._report(Stepped(happened))
        if has_ended:
            self._end()
        return happened

    def _mark_respawns(self) -> None:
        """Settle early where each dead snake will come back, so that its player can see it."""
        arena = self.arena
        for snake in arena.snakes:
            is_due = snake.returning and arena.tick == snake.since + MARKING_TICKS
            if is_due and self._seats[snake.index].present and not arena.outcome:
                rng = Random(f"{arena.seed} {arena.tick} {snake.start}")
                if place := safe_place(arena, snake.start, rng):
                    self.record(RespawnMark(arena.tick, snake.index, *place[0]))
                    self.inputs.first_moves[snake.index] = place[1]

    def stop(self) -> None:
        """End the round now, unless it has ended. The snake with the most points wins."""
        if not self.arena.outcome:
            self.recording.stopped = True
            self.arena.stop()
            self._end()

    def _end(self) -> None:
        self.pace.halt()
        self._report(RoundEnded(self.recording, self.arena))

    def steer(self, seat: int, direction: Direction) -> bool:
        """Take a person's steering key, and return whether it was taken.

        In a countdown it chooses the first move. A pause ignores it.
        """
        if self.pace.phase is Phase.HALTED:
            return False
        self.was_played = True
        if self.pace.phase is Phase.COUNTDOWN:
            return self.inputs.aim(seat, direction)
        return self.inputs.turn(seat, direction)

    def press_action(self, seat: int) -> None:
        """Take one press of a person's action key, which counts only while the snakes move."""
        if self.pace.phase is Phase.PLAYING:
            self.was_played = True
            self.inputs.press_action(seat)

    def command(
        self, seat: int, move: Direction | None, dash: bool = False, use: bool = False
    ) -> None:
        """Take a bot's move, or None for an invalid answer. Unlike a key, it can reverse."""
        self.pace.awaited_bots.discard(seat)
        if move:
            self.inputs.force(seat, move)
            self._moved_bots.add(seat)
        if dash:
            self.inputs.dash(seat)
        if use:
            self.inputs.use(seat)

    def forfeit(self, seat: int) -> None:
        """Put a seat out of this round, so that it cannot win whatever its points."""
        self.pace.awaited_bots.discard(seat)
        if not self.arena.outcome and not self.arena.snakes[seat].forfeited:
            self.record(Forfeit(self.arena.tick, seat))

    def seat_changed(self, index: int) -> None:
        """Take note that someone else has a seat. Call it only before the first move."""
        self._note_seats()
        self.recording.names[index] = self._seats[index].name
        self.inputs.forget(index)
        self.pace.awaited_bots.discard(index)
        self.pace.awaited_bots |= self._bots & {index}

    def record(self, change: SeatChange) -> None:
        """Make a change between two ticks, in a way that a replay repeats."""
        self.recording.seat_changes.append(change)
        change.apply(self.arena)
