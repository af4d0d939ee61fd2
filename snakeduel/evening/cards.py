"""The games that the loser of a round or a match can pick from."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from itertools import count
from math import inf
from random import Random
from typing import NamedTuple

from snakeduel.arena.grid import GameMap
from snakeduel.arena.rules import MODES, Rules
from snakeduel.errors import UserError
from snakeduel.evening.evening import Evening
from snakeduel.evening.match_setup import adjusted_rules
from snakeduel.evening.suitability import lack_of_room, misfit
from snakeduel.mapmaking.spawns import with_spawns
from snakeduel.match.match import Match
from snakeduel.match.seat import leaders_of
from snakeduel.settings.table import Settings

HAND = 3  # cards in sight
CUP_MODES = [name for name, rules in MODES.items() if rules.last_alive_wins]


class Card(NamedTuple):
    """A mode on a map."""

    rules: Rules
    map: GameMap
    key: str  # what --map takes


def pickers_of_round(match: Match) -> list[int]:
    """Return the seats of the side that went out first. After a draw there are none.

    Chance decides between sides that went out on the same tick.
    """
    leaders, winner = leaders_of(match.seats), match.recaps[-1].winner
    if winner is None:
        return []
    out_at: dict[int, float] = {}  # the tick on which each side lost its last snake
    for snake in match.arena.snakes:
        side = leaders[snake.index]
        if side != leaders[winner] and match.seats[snake.index].present:
            is_out = not snake.alive and not snake.returning
            out_at[side] = max(out_at.get(side, 0), snake.since if is_out else inf)
    loser = min(out_at, key=lambda side: (out_at[side], match.lot(side)), default=None)
    return [seat for seat, side in enumerate(leaders) if side == loser]


def map_cards(evening: Evening, match: Match, rules: Rules, taken: Sequence[str]) -> Iterator[Card]:
    """Yield a card for each map that suits these rules, unless its name is taken.

    Few maps are the same for each of three or more, so only two are promised equal starts.
    """
    chooser, seats, names = evening.map_chooser, match.seats, set(taken)
    rng = Random(f"{match.next_seed} {rules.name}")
    entries = chooser.favourites_first(rng)
    if rules.official_setup and not match.over:
        entries = [entry for entry in entries if entry.key == rules.default_map]
    for key, found in chooser.fitting(entries):
        drawn = found.without_guess()
        if drawn.name in names or lack_of_room(drawn, len(seats), rules, chooser.size):
            continue
        if len(seats) != 2 or not misfit(drawn, seats, rules, chooser.size):
            names.add(drawn.name)
            with suppress(UserError):  # it may have no room for this many spawns
                yield Card(rules, with_spawns(drawn, len(seats)), key)


def cup_rules(settings: Settings, flags: Container[str]) -> dict[str, Rules]:
    """Return the rules of each mode in a cup that starts with these settings."""
    return {mode: adjusted_rules(settings._replace(mode=mode), flags) for mode in CUP_MODES}


def cup_cards(evening: Evening, match: Match) -> list[Card]:
    """Deal other modes than the last round's, on maps that this match has not had."""
    assert match.config.cup, "only a cup deals modes"
    all_rules = match.config.cup.rules
    modes = [mode for mode in CUP_MODES if mode != match.rules.name]
    Random(match.next_seed).shuffle(modes)
    taken, cards = [recap.map for recap in match.recaps], list[Card]()
    for mode in modes:
        rules = all_rules[mode]
        card = next(map_cards(evening, match, rules, taken), None)
        if card or not rules.official_setup:
            cards.append(card or _fresh_card(evening, match, rules, taken))
            taken.append(cards[-1].map.name)
        if len(cards) == HAND:
            break
    return cards


def _fresh_card(evening: Evening, match: Match, rules: Rules, taken: Sequence[str]) -> Card:
    make, players = evening.map_chooser.round_map, len(match.seats)
    maps = (make("random", players, seed, []) for seed in count(match.next_seed * HAND))
    return Card(rules, next(each for each in maps if each.name not in taken), "random")
