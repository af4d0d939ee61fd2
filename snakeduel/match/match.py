"""A match: its seats, its score, and one round after another.

All that should come of a match, from a sound to a stored score, follows from the events that it
publishes. It knows nothing of ticks or keys, which go to its `round`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import GameMap
from snakeduel.arena.recording import Handover, Recording
from snakeduel.arena.rules import Rules
from snakeduel.match import events
from snakeduel.match.adjusting import adjusted
from snakeduel.match.config import MatchConfig, SavedMatch, SaveFile
from snakeduel.match.practice import Practice
from snakeduel.match.recap import Recap
from snakeduel.match.round import Round, new_recording
from snakeduel.text import short_names

Publish = Callable[["Match", events.MatchEvent], None]


def _unheard(match: Match, event: events.MatchEvent) -> None:
    """Ignore an event. This is the default for a match that has no followers."""


class Match:
    """One match: its seats, its score and its current round. Make one with `start` or `resume`.

    A rematch is a new Match. `rules`, `recording` and `arena` are those of the latest round.
    """

    def __init__(self, config: MatchConfig, publish: Publish) -> None:
        self.config = config
        self.scoring = config.scoring
        self.venue = config.venue
        self.seats = list(config.seats)
        self.had_handicap = config.had_handicap
        self.round_number = 1
        self.warm_up: Practice | None = None  # while the players are in it
        self.recaps: list[Recap] = []
        self.crowned: Sequence[int] = ()  # the side that won the last match between these two
        self._publish = publish

    @classmethod
    def start(cls, config: MatchConfig, game_map: GameMap, publish: Publish = _unheard) -> Match:
        match = cls(config, publish)
        match._open_round(new_recording(config.rules, game_map, config.seed, config.seats))
        publish(match, events.MatchStarted())
        publish(match, events.RoundStarted(match.recording))
        return match

    @classmethod
    def resume(
        cls,
        saved: SavedMatch,
        key: str = "",
        publish: Publish = _unheard,
        arena: Arena | None = None,
    ) -> Match:
        """Continue a saved match. Pass `arena` if the saved round has already been replayed."""
        match = cls(saved.config, publish)
        match._open_round(saved.recording, arena or saved.recording.play_through())
        match.round_number = saved.round
        match.recaps = list(saved.recaps)
        for seat, waiting in enumerate(saved.inputs):
            match.round.inputs.restore(seat, waiting)
        publish(match, events.MatchStarted(SaveFile(key, saved.is_kept, saved.identity)))
        if match.over:  # an older save may hold a match whose result could not be stored
            publish(match, events.MatchEnded())
        elif not match.arena.outcome:
            publish(match, events.RoundStarted(match.recording))
        return match

    def saved(self) -> SavedMatch:
        config = replace(self.config, seats=tuple(self.seats), had_handicap=self.had_handicap)
        inputs = [self.round.inputs.waiting(seat) for seat in range(len(self.seats))]
        score = self.scoring.score_in_words(self)
        return SavedMatch(
            config, self.round_number, self.recording, inputs, self.recaps, score=score
        )

    def _open_round(self, recording: Recording, arena: Arena | None = None) -> None:
        self.round = Round(
            recording,
            self.seats,
            self._hear,
            arena=arena,
            strict=self.config.strict,
            marks_respawns=self.has_people and self.venue.marks_respawns,
        )
        self.rules = recording.rules
        self.recording = recording
        self.arena = self.round.arena
        self.had_handicap |= any(seat.handicap_in_play for seat in self.seats)
        self.handicaps_in_round = [seat.handicap_in_play for seat in self.seats]

    def next_round(self, rules: Rules | None = None, game_map: GameMap | None = None) -> None:
        """Open the next round, by default with the rules and the map of the latest one."""
        rules = rules or self.rules
        game_map = game_map or self.recording.map
        self.round_number += 1
        self._open_round(new_recording(rules, game_map, self.next_seed, self.seats))
        self._publish(self, events.RoundStarted(self.recording))

    def _hear(self, event: events.MatchEvent) -> None:
        if isinstance(event, events.RoundEnded):
            self._score_round()
        self._publish(self, event)
        if isinstance(event, events.RoundEnded) and self.over:
            self._publish(self, events.MatchEnded())
        elif not self.arena.outcome and (losers := self.scoring.losers_now(self.arena)) is not None:
            for seat in losers:  # they forfeit, so that a replay ends the same way
                self.round.forfeit(seat)
            self.round.stop()

    def _score_round(self) -> None:
        for index, gain in enumerate(self.scoring.credit(self.arena)):
            self.change_seat(index, wins=self.seats[index].wins + gain)
        recap = Recap.of(self.recording, self.arena, self.round.falls)
        self.recaps.append(recap._replace(away=self.away))
        if self.adjusts and self.arena.outcome:
            self.seats[:] = adjusted(self.seats, self.arena.outcome.winners)

    def leave(self) -> None:
        self.in_play.pace.halt()
        self._publish(self, events.MatchLeft())

    @property
    def in_play(self) -> Round:
        """The round that people's keys steer."""
        return self.warm_up or self.round

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def shown_names(self) -> list[str]:
        """The names, cut to fit a screen and still all different."""
        return short_names(self.names)

    @property
    def adjusts(self) -> bool:
        """Whether the handicap moves towards whoever keeps losing."""
        return any(seat.handicap.adjusts for seat in self.seats)

    @property
    def is_cup(self) -> bool:
        return self.config.cup is not None

    @property
    def has_people(self) -> bool:
        return not all(seat.is_bot for seat in self.seats)

    @property
    def can_be_saved(self) -> bool:
        return self.venue.is_saved and self.has_people

    @property
    def next_seed(self) -> int:
        return self.recording.seed + 1

    @property
    def stand_ins(self) -> set[int]:
        """The seats in which a bot plays for someone who left."""
        pairs = enumerate(zip(self.seats, self.config.seats, strict=True))
        return {index for index, (now, at_first) in pairs if now.is_bot and not at_first.is_bot}

    @property
    def away(self) -> tuple[int, ...]:
        """The seats whose own players are not playing: empty ones, and those with a stand-in."""
        seats = enumerate(self.seats)
        return tuple(index for index, seat in seats if index in self.stand_ins or not seat.present)

    def lot(self, seat: int) -> float:
        """Return a random number that is fixed for this seat and round, to break ties."""
        return Random(f"lot {self.recording.seed} {seat}").random()

    @property
    def begun(self) -> bool:
        return self.arena.tick > 0 or self.round_number > 1

    @property
    def over(self) -> bool:
        return self.scoring.winners(self) is not None

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that have won the match. There are none until it is over, or in a draw."""
        return self.scoring.winners(self) or ()

    def change_seat(self, index: int, **changes: Any) -> None:
        """Change the fields of a seat, which keeps its player."""
        self.seats[index] = replace(self.seats[index], **changes)

    def reseat(self, index: int, **changes: Any) -> None:
        """Change who has a seat, between rounds. Finished rounds keep their names."""
        self.recaps = [r._replace(names=r.names or self.shown_names) for r in self.recaps]
        self.change_seat(index, **changes)
        if not self.arena.outcome:
            self.round.seat_changed(index)
        self._publish(self, events.Reseated(index))

    def hand_over(self, seat: int, name: str) -> None:
        """Give a seat to a newcomer in the middle of a round."""
        if not self.arena.outcome:
            earlier = self.seats[seat].name, self.arena.snakes[seat].points
            self.round.record(Handover(self.arena.tick, seat, name))
            self.change_seat(seat, name=name, earlier_points=0)
            self._publish(self, events.SeatHandedOver(seat, *earlier))
