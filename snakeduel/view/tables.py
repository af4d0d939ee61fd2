"""The tables on the result screens."""

from itertools import groupby
from math import inf
from operator import attrgetter

from snakeduel.match.match import Match
from snakeduel.match.recap import Recap
from snakeduel.match.seat import leaders_of
from snakeduel.text import clip, columns, minutes
from snakeduel.view.commentary import death_in_words, deaths_in_words
from snakeduel.view.view import Line, Role, Span, swatch

WINNER_COLUMNS = 20
GAME_COLUMNS = 22


def has_places(match: Match) -> bool:
    return len(match.seats) > 2 and match.rules.last_alive_wins


def places(match: Match) -> list[Line]:
    """Return a row for each player, the last to go out first, with who or what got them."""
    names = match.shown_names

    def fate(seat: int) -> str:
        return death_in_words(seat, match.round.falls[seat], names).removeprefix(f"{names[seat]} ")

    snakes = [s for s in match.arena.snakes if match.seats[s.index].present]
    lasted = {s: inf if s.alive or s.returning else s.since for s in snakes}
    fates = {s: "survived" if lasted[s] == inf else fate(s.index) for s in snakes}
    width = max(map(columns, fates.values()))
    name_width = max(map(columns, names)) + 2
    # A team is placed by whichever of its players lasted longest.
    best = {s.team: max(lasted[mate] for mate in snakes if mate.team == s.team) for s in snakes}
    in_order = sorted(snakes, key=lambda s: (-best[s.team], s.team, -lasted[s]))
    rows: list[Line] = []
    for team, mates in groupby(in_order, key=attrgetter("team")):
        place = str(1 + sum(ticks > best[team] for ticks in best.values()))
        for snake in mates:
            name = Span(names[snake.index], Role.PLAYER, snake.index, name_width)
            cells = swatch(snake.index), name, Span(fates[snake], width=width)
            rows.append((Span(place, Role.DIM, width=2), *cells))
            place = ""  # it is the team's, and so is shown once
    return rows


def standings(match: Match) -> list[Line]:
    """Return a row for each player of a match that is won on points, the best first."""
    rows: list[Line] = []
    for index in match.scoring.standings(match):
        seat = match.seats[index]
        snake = match.arena.snakes[index]
        if seat.present or snake.points:
            shown = match.scoring.figures(match.arena, snake, seat.earlier_points)
            cells = [Span(f"{measure.label} {value}", width=12) for measure, value in shown]
            name = Span(match.shown_names[index], Role.PLAYER, index, 14)
            rows.append((swatch(index), name, *cells))
    return rows


def _round_texts(match: Match, number: int, recap: Recap) -> tuple[str, ...]:
    names = recap.names or match.shown_names
    leaders = leaders_of(match.seats)
    who = "draw"
    if recap.winner is not None:
        mates = [seat for seat, side in enumerate(leaders) if side == leaders[recap.winner]]
        who = clip(" + ".join(names[seat] for seat in mates), WINNER_COLUMNS)
    game = f"{recap.mode} on {recap.map}" if match.config.cup and recap.mode else ""
    how = ", ".join(deaths_in_words(recap.deaths, names))
    if has_places(match):
        how = f"out: {', '.join(names[seat] for seat in recap.deaths)}"
    return str(number), who, minutes(recap.clock_ms), clip(game, GAME_COLUMNS), how


def round_rows(match: Match, width: int) -> list[Line]:
    """Return a row for each round: its number, winner, time, game if that varies, and end."""
    first = match.round_number + 1 - len(match.recaps)
    table = [_round_texts(match, *pair) for pair in enumerate(match.recaps, first)]
    widths = [max(map(columns, column)) + 2 * any(column) for column in zip(*table, strict=True)]
    widths[-1:] = [min(last, max(1, width - sum(widths[:-1]))) for last in widths[-1:]]
    rows = []
    for texts, recap in zip(table, match.recaps, strict=True):
        winner = Role.DIM if recap.winner is None else Role.PLAYER
        cells = zip(texts, (Role.DIM, winner, Role.DIM, Role.DIM, Role.TEXT), widths, strict=True)
        rows.append(tuple(Span(text, role, recap.winner or 0, n) for text, role, n in cells if n))
    return rows
