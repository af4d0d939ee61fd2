"""What is worth saying of a finished match. Every award is true of the whole of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from snakeduel.arena.recording import Recording
from snakeduel.match.config import Recap
from snakeduel.match.foresight import cells_within_reach
from snakeduel.match.match import Match
from snakeduel.match.seat import leaders_of
from snakeduel.text import counted

MOST_AWARDS = 2
TIGHT_SPOT = 10  # cells
ESCAPED_TICKS = 20  # a snake that lives this much longer has got away
MOST_TICKS_REPLAYED = 4000  # so that the result is not kept waiting

Award = tuple[str, int, str]  # its name, who has it, and for what


def _comeback(recaps: Sequence[Recap], winner: int) -> Iterator[Award]:
    wins, worst = Counter[int](), (0, 0)
    for recap in recaps:
        wins.update([] if recap.winner is None else [recap.winner])
        score = wins[winner], max(wins.values(), default=0)
        worst = max(worst, score, key=lambda pair: pair[1] - pair[0])
    if worst[1] - worst[0] >= 2:
        yield "Biggest comeback", winner, f"from {worst[0]}-{worst[1]} down"


def _most(name: str, seats: Counter[int], noun: str) -> Iterator[Award]:
    (seat, count), (_, next_best), *_ = *seats.most_common(2), (0, 0), (0, 0)
    if count > next_best:
        yield name, seat, f"with {counted(count, noun)}"


def _sole_best(entries: list[tuple[int, int, int]]) -> list[tuple[int, int, int]]:
    """Return the least of some (figure, seat, round), or none if another seat shares its figure."""
    best = sorted(entry for entry in entries if entry[0] == min(entries)[0])
    return best[:1] if len({seat for _, seat, _ in best}) == 1 else []


def _escapes(recording: Recording) -> Iterator[tuple[int, int]]:
    """Yield (free cells, seat) for each tight spot that a snake got out of."""
    arena = recording.start()
    spots: dict[int, list[tuple[int, int]]] = {}  # (tick, cells), for each seat's present life
    while recording.has_more(arena):
        recording.advance(arena)
        for snake in arena.snakes:
            mine = spots.setdefault(snake.index, [])
            if not snake.alive:
                mine.clear()
            elif (
                cells := cells_within_reach(arena, snake.body[0], TIGHT_SPOT) - 1
            ) < TIGHT_SPOT - 1:
                mine.append((arena.tick, cells))
            elif mine and arena.tick >= mine[-1][0] + ESCAPED_TICKS:
                yield min(cells for _, cells in mine), snake.index
                mine.clear()


def _narrowest_escape(recordings: Sequence[Recording]) -> Iterator[Award]:
    if sum(recording.ticks for recording in recordings) <= MOST_TICKS_REPLAYED:
        rounds = enumerate(recordings, 1)
        found = [(*escape, number) for number, each in rounds for escape in _escapes(each)]
        for cells, seat, number in _sole_best(found):
            room = counted(cells, "free cell") if cells else "no free cell"
            yield "Narrowest escape", seat, f"with {room} in round {number}"


def _all_awards(match: Match, winner: int) -> Iterator[Award]:
    recaps, teams = match.recaps, leaders_of(match.seats)
    falls = [pair for recap in recaps for pair in recap.deaths.items()]
    traps = Counter(fall.trapped_by for _, fall in falls if fall.trapped_by is not None)
    cuts = Counter(
        fall.culprit
        for seat, fall in falls
        if fall.killer and fall.culprit is not None and teams[fall.culprit] != teams[seat]
    )
    yield from _comeback(recaps, winner)
    yield from _most("Best trapper", traps, "trap")
    yield from _most("Deadliest", cuts, "kill")
    if len(match.recordings) == match.round_number:
        yield from _narrowest_escape(match.recordings)
    wins = [(recap.clock_ms, recap.winner, 0) for recap in recaps if recap.winner is not None]
    for clock_ms, seat, _ in _sole_best(wins):
        yield "Quickest win", seat, f"in {clock_ms / 1000:.1f} s"


def awards(match: Match) -> list[Award]:
    """A match from a save of version 1 has none, since its early rounds are not known."""
    if not match.winners or len(match.recaps) != match.round_number or match.stand_ins:
        return []
    return list(islice(_all_awards(match, match.winners[0]), MOST_AWARDS))
