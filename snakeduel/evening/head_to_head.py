"""The record between two sides, in words."""

from snakeduel.evening.scores import Scores
from snakeduel.match.seat import Side


def record_in_words(scores: Scores, one: Side, other: Side) -> str:
    """Return words such as "Ann v Bo: 2-0 tonight · 7-5 in all · Ann has 3 in a row"."""
    rivalry = scores.between(one, other)
    if not rivalry.wins:
        return f"The first match between {one} and {other}"
    wins = {rivalry.one: rivalry.wins, rivalry.other: rivalry.losses}
    pairs = [(win.winner, win.loser) for win in scores.tonight]
    in_all = wins[one], wins[other]
    tonight = pairs.count((one, other)), pairs.count((other, one))
    cups = rivalry.seen_by(one).cups_won, rivalry.seen_by(one).cups_lost
    parts = (
        "{}-{} tonight".format(*tonight) if any(tonight) else "",
        "{}-{} in all".format(*in_all) if in_all != tonight else "",
        "{}-{} in cups".format(*cups) if any(cups) and cups != in_all else "",
        f"{rivalry.holder} has {abs(rivalry.streak)} in a row" if abs(rivalry.streak) > 1 else "",
    )
    return f"{one} v {other}: {' · '.join(filter(None, parts))}"
