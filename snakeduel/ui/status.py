"""The status line above the board: each player's figures, and the clock."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from snakeduel.arena.arena import Arena
from snakeduel.arena.rules import player_level
from snakeduel.arena.snake import Snake
from snakeduel.arena.stages.bonus import bonus_seconds_left
from snakeduel.match.config import Seat
from snakeduel.match.runner import MatchRunner
from snakeduel.text import clip, columns, minutes
from snakeduel.ui.view import Line, Role, Span, line_columns, swatch


class Measure(NamedTuple):
    """Something that is counted for each player, with ever shorter labels."""

    full: str
    short: str
    letter: str
    digits: int  # columns kept for the value, so that the line does not shift as it grows


WINS = Measure("wins", "wins", "W", 1)
LENGTH = Measure("length", "len", "", 3)
LEVEL = Measure("level", "lvl", "L", 2)
SCORE = Measure("score", "score", "", 5)
POINTS = Measure("points", "pts", "", 4)
HEALTH = Measure("health", "hp", "+", 3)

Figures = tuple[tuple[Measure, int], ...]


class Wording(NamedTuple):
    """One way to write the line."""

    name_columns: int
    label: str  # a field of Measure
    most_figures: int


class _Player(NamedTuple):
    """All that the line says of one player."""

    seat: int
    name: str
    figures: Figures


# Tried in turn until the line fits.
_WORDINGS = (
    Wording(12, "full", 3),
    Wording(12, "short", 3),
    Wording(12, "letter", 3),
    Wording(6, "letter", 3),
    Wording(0, "letter", 3),
    Wording(0, "letter", 2),
    Wording(0, "letter", 1),
)


def figures(arena: Arena, snake: Snake, seat: Seat | None) -> Figures:
    """The one that ranks the players comes first. A replay has no seats."""
    rules = arena.rules
    if rules.solitary:
        level = rules.speed_level(snake.points)
        return (SCORE, snake.points), (LEVEL, level), (LENGTH, len(snake.body))
    if rules.endless:
        earlier = seat.earlier_points if seat else 0
        return (POINTS, snake.points), (LEVEL, player_level(snake.points + earlier))
    found = [(WINS, seat.wins)] if seat else []
    found.append((LENGTH, len(snake.body)))
    if rules.health:
        found.append((HEALTH, snake.health))
    return tuple(found)


def clock(arena: Arena) -> str:
    if not arena.rules.time_limit:
        return minutes(arena.clock_ms)
    left_ms = arena.rules.time_limit * 1000 - arena.clock_ms
    if left_ms <= 0 and not arena.outcome:
        return "Sudden death"
    return minutes(1000 * max(0, ceil(left_ms / 1000)))


def status_line(
    arena: Arena, names: Sequence[str], seats: Sequence[Seat] | None, width: int
) -> Line:
    players = []
    for snake, name in zip(arena.snakes, names, strict=True):
        seat = seats[snake.index] if seats else None
        dropped_out = seat and not seat.present and arena.rules.endless
        if name and not dropped_out:
            players.append(_Player(snake.index, name, figures(arena, snake, seat)))
    bonus = bonus_seconds_left(arena) if arena.rules.bonus_every else 0
    return _fullest_line(tuple(players), clock(arena), bonus, width)


def match_status(runner: MatchRunner, width: int) -> Line:
    return status_line(runner.arena, runner.names, runner.seats, width)


@lru_cache(maxsize=16)  # most ticks change nothing in it, at the width of each guest
def _fullest_line(players: tuple[_Player, ...], time: str, bonus: int, width: int) -> Line:
    """Widths are fixed, so a change redraws only its digits."""
    for wording in _WORDINGS:
        groups = [_player_spans(player, wording) for player in players]
        margin = 4 if wording.name_columns else 2
        middle = (len(groups) + 1) // 2
        groups.insert(middle, [Span(f" {time}", Role.TITLE, width=len(time) + margin)])
        if len(players) == 1:
            groups.append([Span(f"bonus {bonus}" if bonus else "", Role.WARNING, width=8)])
        spans = tuple(span for group in groups for span in group)
        if line_columns(spans) <= width:
            break
    return spans


def _player_spans(player: _Player, wording: Wording) -> list[Span]:
    spans = [swatch(player.seat)]
    if name := _shortened(player.name, wording.name_columns):
        spans.append(Span(name, Role.PLAYER, player.seat, columns(name) + 1))
    shown = player.figures
    if len(shown) > wording.most_figures:  # the wins decide nothing until the round is over
        shown = tuple(figure for figure in shown if figure[0] != WINS)[: wording.most_figures]
    for measure, value in shown:
        digits = max(measure.digits, len(str(value)))
        if wording.label == "letter":
            spans += Span(measure.letter, Role.DIM), Span(str(value), width=digits + 1)
        else:
            label = f" {getattr(measure, wording.label)} "
            spans.append(Span(label, Role.DIM, width=len(label), right=True))
            spans.append(Span(str(value), width=digits))
    return spans


def _shortened(name: str, width: int) -> str:
    """It keeps a final number, which may be all that tells two names apart."""
    if width and columns(name) > width and name[-1].isdigit():
        return f"{clip(name, width - 2).rstrip()} {name[-1]}"
    return clip(name, width)
