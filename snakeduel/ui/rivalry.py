"""The record of the two sides who are about to play, as the title shows it."""

from typing import NamedTuple

from snakeduel.lineup.handicaps import handicapped
from snakeduel.lineup.match_setup import rules_of, seats_of
from snakeduel.match.handicap import handicaps_in_words
from snakeduel.match.side import Side
from snakeduel.picture.view import BLANK, Line, Role, Span
from snakeduel.ports.scores import Scores
from snakeduel.ui.context import Context


class Standing(NamedTuple):
    """All is empty until they have played."""

    record: Line = BLANK
    remark: str = ""


def standing(context: Context, scores: Scores) -> Standing:
    preferences = context.preferences
    seats = handicapped(
        seats_of(context.settings), rules_of(preferences), preferences, scores
    ).seats
    sides, remark = scores.sides_of(seats), handicaps_in_words(seats)
    if len(sides) != 2 or not (rivalry := scores.between(*sides.values())).wins:
        return Standing(remark=remark)

    def seat_of(side: Side | None) -> int:
        return next(seat for seat, name in sides.items() if name == side)

    def named(side: Side) -> Span:
        return Span(str(side), Role.PLAYER, seat_of(side))

    one, other, wins, losses, streak = rivalry
    if seat_of(one) > seat_of(other):
        one, other, wins, losses = other, one, losses, wins
    record = [named(one), Span(f"   {wins} - {losses}   ", Role.TITLE), named(other)]
    if abs(streak) > 1:
        record.append(Span(f"   {rivalry.holder} won the last {abs(streak)}", Role.DIM))
    return Standing(tuple(record), remark)
