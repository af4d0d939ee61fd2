"""One game between two bots, with no display and no tick: each move waits only for its answer."""

from typing import NamedTuple

from snakeduel.arena.grid import GameMap
from snakeduel.arena.outcome import Outcome
from snakeduel.arena.recording import Recording
from snakeduel.arena.rules import Rules
from snakeduel.arena.snake import Snake
from snakeduel.bots.contests.contestants import contestant_for
from snakeduel.bots.contests.entrants import Entrant
from snakeduel.bots.messages import bare_move_message, end_message, start_message
from snakeduel.match.config import MatchConfig
from snakeduel.match.falls import Fall
from snakeduel.match.handicap import Handicap
from snakeduel.match.match import Match
from snakeduel.match.seat import Seat
from snakeduel.text import SHOWN_NAME_COLUMNS, clip, unique_name

MOST_TICKS = 5000  # a game is stopped here, and the most points win


class Fixture(NamedTuple):
    """One game to be played: who, where and by which rules."""

    number: int
    entrants: tuple[Entrant, ...]  # in the order of the spawns
    map: GameMap
    rules: Rules
    seed: int
    move_ms: int
    lives: tuple[int, ...] = (0, 0)


class GameResult(NamedTuple):
    """How a game went, with its recording."""

    fixture: Fixture
    recording: Recording
    outcome: Outcome
    clock_ms: int
    deaths: list[Fall | None]  # this and the rest are by seat
    snakes: list[Snake]  # as they ended
    troubles: list[str]


def _seat_names(fixture: Fixture) -> list[str]:
    names: list[str] = []
    for entrant in fixture.entrants:
        names.append(unique_name(clip(entrant.name, SHOWN_NAME_COLUMNS).strip(), names))
    return names


def play(fixture: Fixture) -> GameResult:
    names = _seat_names(fixture)
    entrants = fixture.entrants
    move_ms = fixture.move_ms
    seats = tuple(
        Seat(name, entrant.spec, handicap=Handicap(lives=lives))
        for name, entrant, lives in zip(names, entrants, fixture.lives, strict=True)
    )
    match = Match.start(MatchConfig(fixture.rules, seats, fixture.seed), fixture.map)
    arena = match.arena
    match.recording.move_ms = move_ms
    players = [contestant_for(entrant) for entrant in entrants]
    try:
        for you, player in enumerate(players):
            start = start_message(arena, you, move_ms, names, fixture.seed)
            player.begin(start, f"game {fixture.number}")
        while not arena.outcome:
            bare = bare_move_message(arena, 0, move_ms)
            # One after the other, so that each has a core to itself while it thinks.
            for you, player in enumerate(players):
                if arena.snakes[you].alive and player.running:
                    move = player.decide(arena, {**bare, "you": you})
                    match.round.command(
                        you, move, bool(move) and player.dash, bool(move) and player.use
                    )
                if not player.running:
                    match.round.forfeit(you)
                    # The later seats are told of the forfeit on this same tick.
                    bare = bare_move_message(arena, 0, move_ms)
            match.round.step()
            if arena.tick >= MOST_TICKS:
                match.round.stop()
    finally:
        for you, player in enumerate(players):
            player.finish(end_message(arena, you))
    return GameResult(
        fixture,
        match.recording,
        arena.outcome,
        arena.clock_ms,
        [snake.death and match.round.falls[snake.index] for snake in arena.snakes],
        arena.snakes,
        [player.trouble for player in players],
    )
