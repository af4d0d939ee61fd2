"""Putting a round into words: the status line, and who hit what."""

from collections.abc import Sequence
from functools import lru_cache

from snakeduel.arena.arena import Arena
from snakeduel.arena.match import Match, Seat
from snakeduel.arena.outcome import Ending
from snakeduel.arena.rules import player_level
from snakeduel.arena.snake import Cause, Snake
from snakeduel.arena.stages.bonus import bonus_seconds_left
from snakeduel.text import clip, columns, minutes
from snakeduel.ui.view import Line, Role, Span, line, line_columns, swatch

_DEATHS = {
    Cause.WALL: "{name} hit a wall",
    Cause.EDGE: "{name} ran off the edge",
    Cause.SELF: "{name} ran into their own body",
    Cause.BODY: "{name} ran into {culprit}",
    Cause.HEAD_ON: "{name} lost head-on to {culprit}",
    Cause.STARVED: "{name} starved",
    Cause.LEFT: "{name} left the game",
}
_ENDINGS = {
    Ending.TIME: "Time is up: the longest snake wins",
    Ending.FULL: "The board is full",
    Ending.STOPPED: "The most points win",
}

# Ever shorter labels, the value, and the columns kept for the value.
Figure = tuple[tuple[str, str, str], int, int]
_WINS, _LENGTH, _LEVEL = ("wins", "wins", "W"), ("length", "len", ""), ("level", "lvl", "L")
# Columns for a name, which label, and how many figures: tried in turn until the line fits.
_WORDINGS = ((12, 0, 3), (12, 1, 3), (12, 2, 3), (6, 2, 3), (0, 2, 3), (0, 2, 2), (0, 2, 1))


def latest_deaths(arena: Arena, names: Sequence[str]) -> list[str]:
    """One sentence for each crash of the latest tick."""
    sentences = []
    for snake in arena.snakes:
        if snake.death and snake.since == arena.tick:
            cause, culprit = snake.death
            if culprit is not None and arena.snakes[culprit].death == (Cause.HEAD_ON, snake.index):
                one, other = sorted((snake.index, culprit))
                sentences.append(f"{names[one]} and {names[other]} crashed head-on")
            else:
                rival = "" if culprit is None else names[culprit]
                sentences.append(_DEATHS[cause].format(name=names[snake.index], culprit=rival))
    return list(dict.fromkeys(sentences))


def story(arena: Arena, names: Sequence[str]) -> list[str]:
    ending = (
        [_ENDINGS[arena.outcome.reason]]
        if arena.outcome and arena.outcome.reason in _ENDINGS
        else []
    )
    return latest_deaths(arena, names) + ending


def verdict(arena: Arena, names: Sequence[str], prize: str) -> Line:
    winner = arena.outcome.winner if arena.outcome else None
    if winner is not None:
        return swatch(winner), Span(f"{names[winner]} wins {prize}", Role.PLAYER, winner)
    return line("Game over" if len(names) == 1 else "A draw", Role.TITLE)


def figures(arena: Arena, snake: Snake, seat: Seat | None) -> tuple[Figure, ...]:
    rules = arena.rules
    length = _LENGTH, len(snake.body), 3
    if rules.solitary:
        level = rules.speed_level(snake.points)
        return (("score", "score", ""), snake.points, 5), (_LEVEL, level, 2), length
    if rules.endless:
        level = player_level(snake.points + (seat.earlier_points if seat else 0))
        return (("points", "pts", ""), snake.points, 4), (_LEVEL, level, 2)
    wins = ((_WINS, seat.wins, 1),) if seat else ()
    health = ((("health", "hp", "+"), snake.health, 3),) if rules.health else ()
    return (*wins, length, *health)


def clock(arena: Arena) -> str:
    if not arena.rules.time_limit:
        return minutes(arena.clock_ms)
    left = arena.rules.time_limit * 1000 - arena.clock_ms
    return minutes(left + 999) if left > 0 or arena.outcome else "Sudden death"


def status(arena: Arena, names: Sequence[str], seats: Sequence[Seat] | None, width: int) -> Line:
    players = []
    for snake in arena.snakes:
        seat = seats[snake.index] if seats else None
        if names[snake.index] and (seat is None or seat.present or not arena.rules.endless):
            players.append((snake.index, names[snake.index], figures(arena, snake, seat)))
    return _status_line(tuple(players), clock(arena), bonus_seconds_left(arena), width)


def match_status(match: Match, width: int) -> Line:
    return status(match.arena, match.recording.names, match.seats, width)


@lru_cache(maxsize=16)  # most ticks change nothing in it, at the width of each guest
def _status_line(
    players: tuple[tuple[int, str, tuple[Figure, ...]], ...], time: str, bonus: int, width: int
) -> Line:
    """The fullest wording that fits. Widths are fixed, so a change redraws only its digits."""
    for name_width, brevity, most in _WORDINGS:
        groups, wordy = [], brevity < 2
        for index, name, shown in players:
            name = _shortened(name, name_width)
            group = [swatch(index), Span(name, Role.PLAYER, index, columns(name) + bool(name))]
            if len(shown) > most:  # the wins decide nothing until the round is over
                shown = tuple(figure for figure in shown if figure[0] != _WINS)[:most]
            for labels, value, digits in shown:
                label = f" {labels[brevity]} " if wordy else labels[brevity]
                group.append(Span(label, Role.DIM, width=len(label) * wordy, right=True))
                group.append(Span(str(value), width=max(digits, len(str(value))) + (not wordy)))
            groups.append(group)
        middle = [Span(f" {time}", Role.TITLE, width=len(time) + (4 if name_width else 2))]
        groups.insert((len(groups) + 1) // 2, middle)
        if len(players) == 1:
            groups.append([Span(f"bonus {bonus}" if bonus else "", Role.WARNING, width=8)])
        spans = tuple(span for group in groups for span in group)
        if line_columns(spans) <= width:
            break
    return spans


def _shortened(name: str, width: int) -> str:
    """It keeps a final number, which may be all that tells two names apart."""
    if width and columns(name) > width and name[-1].isdigit():
        return f"{clip(name, width - 2).rstrip()} {name[-1]}"
    return clip(name, width)
