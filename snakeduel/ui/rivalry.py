"""The record between two sides, as the title and the page of people show it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from snakeduel.arena.snake import Cause
from snakeduel.evening.handicaps import handicapped
from snakeduel.evening.match_setup import rules_of, seats_of
from snakeduel.evening.scores import TOP, Scores
from snakeduel.match.handicap import NONE
from snakeduel.match.result import RoundWin
from snakeduel.match.seat import Side
from snakeduel.text import clip, wrap
from snakeduel.ui.context import Context
from snakeduel.view.commentary import handicaps_in_words
from snakeduel.view.still_life import parade_of
from snakeduel.view.view import BLANK, Layout, Line, Role, Span, View, line, wrapped

WAYS = {
    "trap": "by boxing {rival} in",
    Cause.CUT: "by cutting {rival} down",
    Cause.BODY: "by cutting across {rival}'s path",
    Cause.HEAD_ON: "head-on",
}
LEAST_FOR_A_HABIT = 2  # rounds won in one way, or a lead on one map


class Standing(NamedTuple):
    """The title's two lines about the players: their record, and who has a handicap.

    `record` is blank unless there are two sides, and they have played one another.
    """

    record: Line = BLANK
    remark: str = ""


def standing(context: Context, scores: Scores) -> Standing:
    preferences = context.preferences
    seats = handicapped(seats_of(context.settings), rules_of(preferences), preferences, scores)
    sides = scores.sides_of(seats)
    remark = handicaps_in_words(seats)
    if len(sides) != 2 or not (rivalry := scores.between(*sides.values())).wins:
        return Standing(remark=remark)

    def seat_of(side: Side | None) -> int:
        return next(seat for seat, name in sides.items() if name == side)

    def named(side: Side) -> Span:
        return Span(str(side), Role.PLAYER, seat_of(side))

    one, other, wins, losses, streak, *_ = rivalry.seen_by(sides[min(sides)])
    record = [named(one), Span(f"   {wins} - {losses}   ", Role.TITLE), named(other)]
    run = f" · {rivalry.holder} won the last {abs(streak)}" if abs(streak) > 1 else ""
    record.append(Span(f"   in matches{run}", Role.DIM))
    return Standing(tuple(record), remark)


def _lead(won: int, lost: int, sides: Sequence[Side]) -> str:
    """Return words such as "3-1 to Ann", given what the first side has won and lost."""
    if won == lost:
        return f"level at {won}-{lost}"
    return f"{max(won, lost)}-{min(won, lost)} to {sides[won < lost]}"


def _lately(scores: Scores, sides: Sequence[Side]) -> str:
    rivalry = scores.between(*sides).seen_by(sides[0])
    tonight = [sum(win.winner == side for win in scores.tonight) for side in sides]
    sentences = []
    if 0 < sum(tonight) < rivalry.wins + rivalry.losses:
        sentences.append(f"Tonight it is {_lead(tonight[0], tonight[1], sides)}.")
    if rivalry.cups_won or rivalry.cups_lost:
        sentences.append(f"In cups it is {_lead(rivalry.cups_won, rivalry.cups_lost, sides)}.")
    if abs(rivalry.streak) > 1:
        sentences.append(f"{rivalry.holder} won the last {abs(rivalry.streak)} matches.")
    return " ".join(sentences)


def _favourite_way(rounds: Mapping[RoundWin, int], side: Side, rival: Side) -> str:
    ways = Counter[str]()
    for win, count in rounds.items():
        if win.winner == side:
            ways[WAYS.get(win.way, "by outlasting {rival}")] += count
    for way, count in ways.most_common(1):
        if count >= LEAST_FOR_A_HABIT:
            return f"{side} wins most rounds {way.format(rival=rival)}."
    return ""


def _strongest_ground(rounds: Mapping[RoundWin, int], side: Side) -> str:
    """Name the map or the game in which a side is furthest ahead, if there are several."""
    won = Counter[str]()
    lost = Counter[str]()
    for preposition, fact in ("on", "map"), ("at", "mode"):
        if len({getattr(win, fact) for win in rounds} - {""}) > 1:
            for win, count in rounds.items():
                if name := getattr(win, fact):
                    (won if win.winner == side else lost)[f"{preposition} {clip(name, 24)}"] += (
                        count
                    )
    for ground, lead in (won - lost).most_common(1):
        if lead >= LEAST_FOR_A_HABIT:
            return f"{side} is best {ground}, with {won[ground]} rounds to {lost[ground]}."
    return ""


def _handicap(scores: Scores, side: Side, rival: Side) -> str:
    """Say what a side gets now, and how that has changed over the latest matches."""
    leads = [win.lead_in_steps * (1 if win.winner == side else -1) for win in scores.latest[-TOP:]]
    adjusting = scores.handicaps.get(frozenset((side, rival)), {}).get(side, NONE)
    now = adjusting if adjusting.adjusts else NONE.at_step(max([0, *leads[-1:]]))
    most = NONE.at_step(max([0, *leads]))
    if most.step > now.step:
        return f"{side}'s handicap has fallen from {most} to {now}."
    return f"{side} gets {now}." if now else ""


def rivalry_page(scores: Scores, sides: Mapping[int, Side], columns: int) -> View:
    """Return the page of a rivalry: a large score and a few sentences.

    `sides` has the two sides, each keyed by the seat whose colour it is shown in.
    """
    (left, one), (right, other) = sides.items()
    rivalry = scores.between(one, other).seen_by(one)
    banner = (
        Span(f"{clip(str(one), 25)}  ", Role.PLAYER, left),
        Span(str(rivalry.wins), Role.LARGE, left),
        Span("  -  ", Role.TITLE),
        Span(str(rivalry.losses), Role.LARGE, right),
        Span(f"  {clip(str(other), 25)}", Role.PLAYER, right),
    )
    caption = [line("Matches won", Role.DIM)]
    caption += wrapped(_lately(scores, (one, other)), columns - 4, Role.TITLE)
    for seat, side, rival in (left, one, other), (right, other, one):
        habits = _favourite_way(scores.rounds, side, rival), _strongest_ground(scores.rounds, side)
        for sentence in filter(None, (*habits, _handicap(scores, side, rival))):
            caption += [(Span(part, Role.PLAYER, seat),) for part in wrap(sentence, columns - 4)]
    if not any(win.lead_in_steps for win in scores.latest[-TOP:]):
        helped = sum(win.with_handicap for win in scores.latest[-TOP:])
        if helped:
            caption.append(line(f"A handicap was in play in {helped} of their latest matches."))
    crowned = [seat for seat, side in sides.items() if side == rivalry.holder]
    board = parade_of(list(sides), crowned)
    return View(board=board, layout=Layout.RESULT, banner=banner, caption=tuple(caption))
