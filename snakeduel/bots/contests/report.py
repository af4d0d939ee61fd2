"""A contest's results, as lines to read and as JSON. docs/bots.md defines the keys."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from snakeduel.arena.stages.dash import DASH_TICKS
from snakeduel.bots.contests.entrants import Entrant
from snakeduel.bots.contests.schedule import Contest
from snakeduel.bots.contests.standings import Game, Standing, distinct, standings
from snakeduel.formats.specs import LEVELS, without_password
from snakeduel.text import columns, counted, pad
from snakeduel.view.commentary import deaths_in_words

MOST_LOSSES = 3  # the most lost games listed for each entrant


def as_json(contest: Contest, games: Sequence[Game], lost: Sequence[int]) -> dict[str, object]:
    return {
        "mode": contest.rules.name,
        "seed": contest.seed,
        "move_ms": contest.move_ms,
        "distinct_games": len(distinct(games)),
        "unplayed_games": lost,
        "standings": [_standing_json(row) for row in standings(contest.entrants, games)],
        "games": [_game_json(game) for game in games],
    }


def _standing_json(row: Standing) -> dict[str, object]:
    return {
        "name": row.entrant.name,
        "bot": without_password(row.entrant.spec),
        **row.tally._asdict(),
        "rating": row.rating.value,
        "margin": row.rating.margin,
        "distinct_games": row.distinct_games,
        "marred_games": row.games_with_failures,
        "missed_moves": row.missed_moves,
        "trouble": row.trouble,
        "log": str(row.entrant.log),
        "against": {rival.name: tally._asdict() for rival, tally in row.against.items()},
    }


def _game_json(game: Game) -> dict[str, object]:
    return {
        "number": game.number,
        "names": [side.entrant.name for side in game.sides],
        "bots": [without_password(side.entrant.spec) for side in game.sides],
        "map": game.map,
        "seed": game.seed,
        "ticks": game.ticks,
        "winner": game.outcome.winner,
        "ending": game.outcome.reason,
        "deaths": [side.death and side.death.document() for side in game.sides],
        "forfeits": [side.trouble if side.forfeited else None for side in game.sides],
        "missed_moves": [side.missed_moves for side in game.sides],
        "replay": game.replay,
    }


def as_lines(contest: Contest, games: Sequence[Game]) -> Iterator[str]:
    table = standings(contest.entrants, games)
    yield f"{'Rating':>6} {'±95%':>6}{'Wins':>7}{'Draws':>7}{'Losses':>7}  Bot"
    for row in table:
        flag = "*" if row.games_with_failures else " "
        counts = "".join(f"{count:7}" for count in row.tally)
        yield f"{row.rating.value:6}{flag}{row.rating.margin:6}{counts}  {row.entrant.name}"
    if failures := sum(game.has_bot_failure for game in games):
        yield f"* rests on missed moves or forfeits, in {counted(failures, 'game')}"
    yield ""
    yield from _cross_table(table)
    yield ""
    for row in table:
        if row.trouble:
            yield f"{row.entrant.name} {row.trouble} (moves missed: {row.missed_moves})"
            yield from _log_line(row.entrant)
    yield (
        f"{counted(len(games), 'game')} of {contest.rules.name}, {len(distinct(games))} distinct, "
        f"{contest.move_ms} ms a move, seed {contest.seed}"
    )
    if kept := [game for game in games if game.replay]:
        yield f"Game {kept[0].number} is {kept[0].replay}, and the rest follow it"
        yield from _losses(table, kept)


def _losses(table: Sequence[Standing], games: Sequence[Game]) -> Iterator[str]:
    """Yield the games that each outside bot lost, and its log, to help its author debug it."""
    for entrant in (row.entrant for row in table if row.entrant.spec not in LEVELS):
        lost = [game for game in games if _has_lost(entrant, game)]
        if lost:
            yield f"{entrant.name} lost {counted(len(lost), 'game')}:"
            yield from (f"  {_loss_in_words(entrant, game)}" for game in lost[:MOST_LOSSES])
            if len(lost) > MOST_LOSSES:
                yield f"  and {len(lost) - MOST_LOSSES} more"
            yield from _log_line(entrant)


def _log_line(entrant: Entrant) -> list[str]:
    return [f"  its log is {entrant.log}"] if entrant.log.exists() else []


def _loss_in_words(entrant: Entrant, game: Game) -> str:
    seat = [side.entrant for side in game.sides].index(entrant)
    side = game.sides[seat]
    names = [each.entrant.name for each in game.sides]
    how = "it had fewer points or was shorter"
    if side.forfeited:
        how = "it forfeited"
    elif side.death:
        how = deaths_in_words({seat: side.death}, names)[0]
    is_dashing = bool(side.dashes) and side.dashes[-1] >= game.ticks - DASH_TICKS
    place = f"{PurePath(game.replay or '').stem} on turn {game.ticks - 1}"
    return f"{place}: {how}{', during a dash' if is_dashing else ''}"


def _has_lost(entrant: Entrant, game: Game) -> bool:
    winner = game.outcome.winner
    return winner is not None and game.sides[1 - winner].entrant == entrant


def _cross_table(table: Sequence[Standing]) -> Iterator[str]:
    rows = [["Won-drawn-lost", *(f"v {rank}" for rank in range(1, len(table) + 1))]]
    for rank, row in enumerate(table, 1):
        tallies = (row.against.get(rival.entrant) for rival in table)
        cells = ["-".join(map(str, tally)) if tally else "." for tally in tallies]
        rows.append([f"{rank:2} {row.entrant.name}", *cells])
    name_width = max(columns(name) for name, *_ in rows)
    cell_width = 2 + max(len(cell) for _, *cells in rows for cell in cells)
    for name, *cells in rows:
        yield pad(name, name_width) + "".join(cell.rjust(cell_width) for cell in cells)
