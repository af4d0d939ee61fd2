"""The awards of a finished match, such as "Biggest comeback". Each counts all of its rounds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from snakeduel.match.match import Match
from snakeduel.match.recap import Recap
from snakeduel.match.seat import leaders_of
from snakeduel.text import counted

MOST_AWARDS = 2
LEAST_TRAPS = 2
LEAST_KILLS = 3

Award = tuple[str, int, str]  # its name, who has it, and for what


def _comeback(recaps: Sequence[Recap], winner: int) -> Iterator[Award]:
    wins = Counter[int]()
    worst = (0, 0)
    for recap in recaps:
        wins.update([] if recap.winner is None else [recap.winner])
        score = wins[winner], max(wins.values(), default=0)
        worst = max(worst, score, key=lambda pair: pair[1] - pair[0])
    if worst[1] - worst[0] >= 2:
        yield "Biggest comeback", winner, f"from {worst[0]}-{worst[1]} down"


def _most(name: str, seats: Counter[int], noun: str, least: int) -> Iterator[Award]:
    (seat, count), (_, next_best), *_ = *seats.most_common(2), (0, 0), (0, 0)
    if count > next_best and count >= least:
        yield name, seat, f"with {counted(count, noun)}"


def _all_awards(match: Match, winner: int) -> Iterator[Award]:
    recaps = match.recaps
    teams = leaders_of(match.seats)
    falls = [pair for recap in recaps for pair in recap.deaths.items()]
    traps = Counter(fall.trapped_by for _, fall in falls if fall.trapped_by is not None)
    cuts = Counter(
        fall.culprit
        for seat, fall in falls
        if fall.killer and fall.culprit is not None and teams[fall.culprit] != teams[seat]
    )
    yield from _comeback(recaps, winner)
    yield from _most("Best trapper", traps, "trap", LEAST_TRAPS)
    yield from _most("Deadliest", cuts, "kill", LEAST_KILLS)


def awards(match: Match) -> list[Award]:
    """Return up to two awards for a match that has been won.

    There are none if a bot stands in for a guest, or if the match was continued from a save of
    version 1, which does not record the early rounds.
    """
    if not match.winners or len(match.recaps) != match.round_number or match.stand_ins:
        return []
    return list(islice(_all_awards(match, match.winners[0]), MOST_AWARDS))
