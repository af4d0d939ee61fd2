"""The status line above the board: each player's figures, and the clock."""

from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from snakeduel.arena.arena import Arena
from snakeduel.arena.items.bonus import bonus_seconds_left
from snakeduel.arena.snake import Snake
from snakeduel.arena.stages.closing import next_closing_ms
from snakeduel.arena.stages.dash import SHORTEST_DASHER
from snakeduel.match.match import Match
from snakeduel.match.round import Bumps
from snakeduel.match.scoring import Figures, usual_scoring
from snakeduel.match.seat import Seat
from snakeduel.text import SHOWN_NAME_COLUMNS, clip, columns, minutes
from snakeduel.view.view import Line, Role, Span, line_columns, swatch

CLOSING_NOTICE_MS = 5000
_DASH = "dash"
_NO_DASH = "no dash"


class Wording(NamedTuple):
    """One level of detail for the status line. What does not fit is left out, never abbreviated."""

    name_columns: int
    most_figures: int  # 0 shows only the figure that decides the round, with no label


class _Player(NamedTuple):
    """All that the line says of one player."""

    seat: int
    name: str
    pips: str
    spare_lives: int
    bumps: Bumps | None
    action: str
    figures: Figures
    is_first_figure_vital: bool
    is_away: bool
    follows_a_mate: bool
    is_out: bool
    is_crowned: bool


# Tried in turn until the line fits.
_WORDINGS = [Wording(12, most) for most in (3, 2, 1, 0)] + [Wording(n, 0) for n in (8, 6, 0)]


def _action_of(arena: Arena, snake: Snake) -> str:
    """Return what the action key would do now, or "" if the match has no such key."""
    if not snake.alive:
        return ""
    if snake.holding or not arena.rules.dash:
        return snake.holding or ""
    is_ready = snake.length >= SHORTEST_DASHER and not snake.dash_left
    return _DASH if is_ready else _NO_DASH


def _action_spans(action: str, has_room: bool) -> list[Span]:
    if action in (_DASH, _NO_DASH):
        sign, role = (">>", Role.TITLE) if action == _DASH else ("--", Role.DIM)
        picture = Span(sign, role, width=3)
        word = Span(_DASH, role, width=5)
    else:
        picture = Span(action, Role.ITEM, width=3)
        word = Span(action, Role.TITLE, width=5)
    return [picture, word] if has_room else [picture]


def clock(arena: Arena) -> Span:
    rules = arena.rules
    text = minutes(arena.clock_ms)
    role = Role.TITLE
    if rules.time_limit:
        left_ms = rules.time_limit * 1000 - arena.clock_ms
        text = minutes(1000 * max(0, ceil(left_ms / 1000)))
        if left_ms <= 0 and not arena.outcome:
            text = "Sudden death"
    if rules.closing_after and next_closing_ms(arena) - arena.clock_ms <= CLOSING_NOTICE_MS:
        role = Role.WARNING
    return Span(f" {text}", role, width=len(text) + 3)


def status_line(
    arena: Arena,
    names: Sequence[str],
    width: int,
    seats: Sequence[Seat] = (),
    tallies: Sequence[str] = (),
    bumps: Mapping[int, Bumps] = {},
    crowned: Container[int] = (),
) -> Line:
    rules = arena.rules
    players = []
    scoring = usual_scoring(rules)
    is_vital = bool(scoring.is_solitary or rules.respawn_ticks or rules.health)
    lengths_matter = rules.food or len({snake.length for snake in arena.snakes} - {0}) > 1
    teams = [snake.team for snake in arena.snakes]
    for snake in sorted(arena.snakes, key=lambda snake: teams.index(snake.team)):
        name = names[snake.index]
        seat = seats[snake.index] if seats else None
        is_first = snake.team not in teams[: snake.index]
        is_away = bool(seat and not seat.present)
        if name and not (is_away and scoring.is_endless):
            wins = tallies[snake.index] if seat and is_first else ""
            earlier = seat.earlier_points if seat else 0
            shown = scoring.figures(arena, snake, earlier) if is_vital or lengths_matter else ()
            lives = snake.spare_lives
            action = _action_of(arena, snake)
            players.append(
                _Player(
                    snake.index,
                    name,
                    wins,
                    lives,
                    bumps.get(snake.index),
                    action,
                    shown,
                    is_vital,
                    is_away,
                    not is_first,
                    not (snake.alive or snake.returning or is_away),
                    snake.index in crowned,
                )
            )
    bonus = bonus_seconds_left(arena) if rules.bonus_every else None
    return _fullest_line(tuple(players), clock(arena), bonus, width)


def match_status(match: Match, width: int) -> Line:
    tallies = [match.scoring.tally(seat) for seat in match.seats]
    bumps = match.round.bumps
    return status_line(
        match.arena, match.shown_names, width, match.seats, tallies, bumps, match.crowned
    )


@lru_cache(maxsize=16)  # most ticks leave the line unchanged; each guest's width needs an entry
def _fullest_line(players: tuple[_Player, ...], time: Span, bonus: int | None, width: int) -> Line:
    """Return the most detailed line that fits.

    Fixed widths mean that only changed digits redraw.
    """
    for wording in _WORDINGS:
        names = _shortened(tuple(player.name for player in players), wording.name_columns)
        groups = [_player_spans(*pair, wording) for pair in zip(players, names, strict=True)]
        gaps = [n for n, player in enumerate(players) if not player.follows_a_mate][1:]
        middle = (len(groups) + 1) // 2
        groups.insert(min(gaps, key=lambda gap: abs(gap - middle), default=len(groups)), [time])
        if bonus is not None:
            groups.append([Span(f"bonus {bonus}" if bonus else "", Role.WARNING, width=8)])
        spans = tuple(span for group in groups for span in group)
        if line_columns(spans) <= width:
            break
    return spans


@lru_cache(maxsize=32)
def _player_spans(player: _Player, name: str, wording: Wording) -> list[Span]:
    def in_colour(text: str) -> list[Span]:
        return [Span(text, Role.PLAYER, player.seat, columns(text) + 1)] if text else []

    spans = in_colour("+" if player.follows_a_mate else player.pips)
    if player.is_out:
        spans += Span("dazed", Role.ITEM, width=3), Span(name, Role.DIM, width=columns(name) + 1)
    else:
        spans += swatch(player.seat), *in_colour(name)
    if player.is_crowned and wording.name_columns >= SHOWN_NAME_COLUMNS:
        spans.append(Span("crown", Role.ITEM, width=3))
    if player.is_away:
        return [*spans, Span("away", Role.DIM, width=5)]
    if player.bumps:
        left, used = player.bumps
        marks = "◆" * left + "◇" * used
        spans.append(Span(marks, {0: Role.DIM, 1: Role.WARNING}.get(left, Role.TITLE), width=4))
        if wording.name_columns >= SHOWN_NAME_COLUMNS and left < 2:
            words = "last bump " if left else "no bumps "
            spans.append(Span(words, Role.WARNING if left else Role.DIM))
    if lives := player.spare_lives:
        hearts = "♥" * lives if lives <= 3 else f"♥{lives}"
        spans.append(Span(hearts, Role.WARNING, width=len(hearts) + 1))
    if player.action:
        spans += _action_spans(player.action, has_room=wording.name_columns >= SHOWN_NAME_COLUMNS)
    least_figures = 1 if player.is_first_figure_vital else 0
    for measure, value in player.figures[: max(wording.most_figures, least_figures)]:
        if wording.most_figures:
            label = f"{measure.label} "
            spans.append(Span(label, Role.DIM, width=len(label), right=True))
        spans.append(Span(str(value), width=max(measure.digits, len(str(value))) + 1))
    return spans


@lru_cache(maxsize=32)
def _shortened(names: tuple[str, ...], width: int) -> list[str]:
    """Shorten names to `width`, dropping whole words first.

    A final number is kept, since it may be all that tells two names apart.
    """
    shorter = []
    for name in names:
        words = name.split()
        number = words[-1] if len(words) > 1 and words[-1].isdigit() else ""
        forms = name, f"{words[0]} {number}".strip(), f"{name[0]}{number}" if number else name
        fitting = (form for form in forms if columns(form) <= width)
        shorter.append(next(fitting, clip(name, width - 1) + "…") if width else "")
    return shorter


class MatchStatus:
    """A match's status line. Most ticks leave it as it was, and this finds that out cheaply."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._made_from: list[object] = []
        self._line: Line = ()

    def line(self, width: int) -> Line:
        match = self._match
        arena = self._match.arena
        facts: list[object] = [width, arena, arena.outcome, *match.seats, *match.round.bumped]
        # A clock that counts down rounds up, and the bonus has its own seconds.
        seconds = (-arena.clock_ms if arena.rules.time_limit else arena.clock_ms) // 1000
        facts += seconds, bonus_seconds_left(arena)
        facts += [(s.length, s.returning, s.points, s.health, s.spare_lives) for s in arena.snakes]
        if match.round.has_action_key:
            facts += [_action_of(arena, snake) for snake in arena.snakes]
        if facts != self._made_from:
            self._made_from = facts
            self._line = match_status(match, width)
        return self._line
