"""A round robin, spread over the cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from snakeduel.arena.grid import GameMap
from snakeduel.arena.rules import Rules
from snakeduel.bots.contests.ratings import rate
from snakeduel.bots.contests.referee import Fixture, GameResult, play


class GameSummary(NamedTuple):
    """What is kept of a result."""

    number: int
    entrants: tuple[int, ...]
    map: str
    seed: int
    ticks: int
    winner: int | None  # an entrant
    missed: list[int]
    troubles: list[str]

    @classmethod
    def of(cls, result: GameResult) -> "GameSummary":
        fixture = result.fixture
        winner = None if result.winner is None else fixture.entrants[result.winner]
        facts = fixture.map.name, fixture.seed, result.recording.ticks
        return cls(fixture.number, fixture.entrants, *facts, winner, result.missed, result.troubles)


class Standing(NamedTuple):
    """One entrant's row of the table. The fields are the keys of its JSON."""

    bot: str
    wins: int
    draws: int
    losses: int
    rating: int
    margin: int
    missed_moves: int
    trouble: str


def fixtures(
    specs: Sequence[str],
    names: Sequence[str],
    map_for: Callable[[int], GameMap],
    rules: Rules,
    games: int,
    seed: int,
    move_ms: int,
) -> Iterator[Fixture]:
    """`games` for each pair. Two in a row share a map and a seed, with the sides swapped."""
    number = 0
    for game in range(games):
        game_map = map_for(game // 2)
        for pair in combinations(range(len(specs)), 2):
            number += 1
            order = pair[::-1] if game % 2 else pair
            who = tuple(specs[i] for i in order), tuple(names[i] for i in order)
            yield Fixture(number, order, *who, game_map, rules, seed + game // 2, move_ms)


def play_all(
    schedule: Iterator[Fixture], jobs: int, log_folder: Path
) -> Generator[GameResult, None, None]:
    with multiprocessing.Pool(jobs, _start_worker) as pool:
        yield from pool.imap_unordered(partial(play, log_folder=log_folder), schedule)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends the pool
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def die_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=die_with_parent, daemon=True).start()


def standings(specs: Sequence[str], games: Sequence[GameSummary]) -> list[Standing]:
    points = [[0.0] * len(specs) for _ in specs]
    for game in games:
        for one, other in (game.entrants, game.entrants[::-1]):
            points[one][other] += 0.5 if game.winner is None else game.winner == one
    table = []
    for entrant, (spec, rating) in enumerate(zip(specs, rate(points), strict=True)):
        own = [(g, g.entrants.index(entrant)) for g in games if entrant in g.entrants]
        winners = [game.winner for game, _ in own]
        wins, draws = winners.count(entrant), winners.count(None)
        missed = sum(game.missed[seat] for game, seat in own)
        trouble = next(filter(None, (game.troubles[seat] for game, seat in own)), "")
        table.append(Standing(spec, wins, draws, len(own) - wins - draws, *rating, missed, trouble))
    return sorted(table, key=lambda standing: -standing.rating)
