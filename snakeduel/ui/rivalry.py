"""The record between two sides, as the title and the page of people show it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import zip_longest
from typing import NamedTuple

from snakeduel.arena.snake import Cause
from snakeduel.evening.handicaps import handicapped
from snakeduel.evening.match_setup import rules_of, seats_of
from snakeduel.evening.scores import TOP, Scores
from snakeduel.match.result import RoundWin
from snakeduel.match.seat import Side
from snakeduel.text import clip
from snakeduel.ui.context import Context
from snakeduel.view.commentary import handicaps_in_words
from snakeduel.view.view import BLANK, Line, Role, Span

WAYS = {
    "trap": "by boxing in",
    Cause.CUT: "by cutting down",
    Cause.BODY: "by cutting off",
    Cause.HEAD_ON: "head-on",
    "": "on time or length",
}
OTHER_WAYS = "by a rival's slip"
COLUMN = 27


class Standing(NamedTuple):
    """All is empty until they have played."""

    record: Line = BLANK
    remark: str = ""


def standing(context: Context, scores: Scores) -> Standing:
    preferences = context.preferences
    seats = handicapped(seats_of(context.settings), rules_of(preferences), preferences, scores)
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
    run = f" · {rivalry.holder} won the last {abs(streak)}" if abs(streak) > 1 else ""
    record.append(Span(f"   in matches{run}", Role.DIM))
    return Standing(tuple(record), remark)


def _ways(rounds: Mapping[RoundWin, int], side: Side) -> list[str]:
    ways = Counter[str]()
    for win, count in rounds.items():
        if win.winner == side:
            ways[WAYS.get(win.way, OTHER_WAYS)] += count
    return [f"{count} {way}" for way, count in ways.most_common(3)]


def _best(rounds: Mapping[RoundWin, int], side: Side, fact: str) -> str:
    """Return the map or the mode on which a side is furthest ahead."""
    won, lost = Counter[str](), Counter[str]()
    for win, count in rounds.items():
        (won if win.winner == side else lost)[getattr(win, fact)] += count
    best = max(filter(None, won), key=lambda name: (won[name] - lost[name], won[name]), default="")
    return best and f"{clip(best, COLUMN - 10)}, {won[best]}-{lost[best]}"


def rivalry_page(scores: Scores, sides: tuple[Side, Side]) -> list[Line]:
    """Return a column for each side. `scores` are those of these two."""

    def row(label: str, texts: Iterable[str], role: Role = Role.TEXT) -> Line:
        cells = (Span(text, role, seat, COLUMN) for seat, text in enumerate(texts))
        return Span(label, Role.DIM, width=13), *cells

    def steps(side: Side) -> str:
        leads = (win.lead_in_steps * (1 if win.winner == side else -1) for win in latest)
        return " ".join(str(lead) if lead > 0 else "·" for lead in leads)

    rivalry, latest = scores.between(*sides), scores.latest[-TOP:]
    wins = {rivalry.one: str(rivalry.wins), rivalry.other: str(rivalry.losses)}
    if rivalry.holder and abs(rivalry.streak) > 1:
        wins[rivalry.holder] += f", and the last {abs(rivalry.streak)}"
    marks = (" ".join("●" if win.winner == side else "·" for win in latest) for side in sides)
    lines = [
        row("", map(str, sides), Role.PLAYER),
        row("Matches won", (wins[side] for side in sides), Role.TITLE),
        row("Tonight", (str(sum(win.winner == side for win in scores.tonight)) for side in sides)),
        row("Last ten", marks, Role.PLAYER),
    ]
    if any(win.lead_in_steps for win in latest):
        lines.append(row("Handicap", map(steps, sides)))
    ways = zip_longest(*(_ways(scores.rounds, side) for side in sides), fillvalue="")
    lines += [row("" if place else "Rounds won", pair) for place, pair in enumerate(ways)]
    for fact in ("map", "mode") if scores.rounds else ():
        lines.append(row(f"Best {fact}", (_best(scores.rounds, side, fact) for side in sides)))
    return lines
