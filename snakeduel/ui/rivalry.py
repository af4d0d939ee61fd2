"""The record of the two sides who are about to play, as the title shows it."""

from typing import NamedTuple

from snakeduel.lineup.match_setup import rules_of, seats_of
from snakeduel.match.side import Side
from snakeduel.picture.commentary import help_in_words
from snakeduel.picture.view import BLANK, Line, Role, Span, line_columns
from snakeduel.ports.scores import Scores
from snakeduel.ui.context import Context


class Standing(NamedTuple):
    """All is empty until they have played."""

    record: Line = BLANK
    remark: str = ""


def standing(context: Context, scores: Scores) -> Standing:
    settings = context.settings
    seats = seats_of(settings)
    if rules_of(context.preferences).takes_handicaps:
        seats = scores.with_help(seats, settings.catch_up)[0]
    sides = scores.sides_of(seats)
    if len(sides) != 2 or not (rivalry := scores.between(*sides.values())).wins:
        return Standing(remark=help_in_words(seats))

    def seat_of(side: Side | None) -> int:
        return next(seat for seat, name in sides.items() if name == side)

    def named(side: Side) -> Span:
        return Span(str(side), Role.PLAYER, seat_of(side))

    (one, other, wins, losses, streak), latest = rivalry, scores.last_ten(rivalry)
    if seat_of(one) > seat_of(other):
        one, other, wins, losses = other, one, losses, wins
    record = [named(one), Span(f"   {wins} - {losses}   ", Role.TITLE), named(other)]
    letters = [
        Span("WL"[win.winner != one] + "*" * win.with_help, Role.PLAYER, seat_of(win.winner))
        for win in latest
    ]
    extras = [[Span(f"   {one}'s results: ", Role.DIM), *letters]] if letters else []
    if abs(streak) > 1:
        extras.append([Span(f"   {abs(streak)} in a row", Role.PLAYER, seat_of(rivalry.holder))])
    for extra in extras:
        if line_columns((*record, *extra)) <= context.size.columns:
            record += extra
    note = "* with help" if any(win.with_help for win in latest) else ""
    remark = " · ".join(filter(None, (help_in_words(seats), note)))
    return Standing(tuple(record), remark)
