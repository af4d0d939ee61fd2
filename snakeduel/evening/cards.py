"""The games that the loser of a round or a match can pick from."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count, takewhile
from math import inf
from random import Random
from typing import NamedTuple

from snakeduel.arena.grid import GameMap
from snakeduel.arena.rules import Rules
from snakeduel.errors import UserError
from snakeduel.evening.evening import Evening
from snakeduel.evening.suitability import lack_of_room, misfit
from snakeduel.evening.twists import FEELS, TWISTS, mode_of
from snakeduel.mapmaking.spawns import with_spawns
from snakeduel.mapmaking.symmetry import is_symmetric
from snakeduel.match.match import Match
from snakeduel.match.seat import Seat, leaders_of
from snakeduel.view.view import DisplaySize

HAND = 3  # how many cards are shown at once
LEAST_FLOOR_FOR_A_TWIST = 350  # floor cells; the twists are tuned for maps of the usual size


class Card(NamedTuple):
    """A game on a map. The game is a mode, or a twist on one."""

    rules: Rules
    map: GameMap
    key: str  # what --map takes

    @property
    def title(self) -> str:
        return f"{self.rules.name.capitalize()} on {self.map.name}"


def pickers_of_round(match: Match) -> list[int]:
    """Return the seats of the side that went out first. After a draw there are none.

    Chance decides between sides that went out on the same tick.
    """
    leaders = leaders_of(match.seats)
    winner = match.recaps[-1].winner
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


def is_played_twice(game_map: GameMap, seats: Sequence[Seat]) -> bool:
    """Return whether a cup plays this map twice, with the sides swapped the second time.

    It does so when there are two players and the map gives them unequal starts.
    """
    return len(seats) == 2 and not is_symmetric(game_map, 2)


def has_a_second_leg_due(match: Match) -> bool:
    """Whether a cup's next round is the latest game again, with the sides swapped."""
    game_map = match.recording.map
    legs = sum(1 for _ in takewhile(lambda r: r.map == game_map.name, reversed(match.recaps)))
    return match.is_cup and legs == 1 and is_played_twice(game_map, match.seats)


def map_cards(
    evening: Evening,
    seats: Sequence[Seat],
    rules: Rules,
    seed: int,
    taken: Collection[str],
    can_swap_sides: bool = True,
) -> Iterator[Card]:
    """Yield a card for each map that suits these rules, unless its name is taken.

    A map with unequal starts suits only if it is starred, and the players can swap sides on it.
    """
    chooser = evening.map_chooser
    names = set(taken)
    for key, found in chooser.fitting(chooser.favourites_first(Random(f"{seed} {rules.name}"))):
        drawn = found.without_guess()
        may_be_unequal = can_swap_sides and key in chooser.starred
        if drawn.name not in names and _suits(drawn, seats, rules, chooser.size, may_be_unequal):
            names.add(drawn.name)
            with suppress(UserError):  # it may have no room for this many spawns
                yield Card(rules, with_spawns(drawn, len(seats)), key)


def _suits(
    game_map: GameMap, seats: Sequence[Seat], rules: Rules, size: DisplaySize, may_be_unequal: bool
) -> bool:
    floor = game_map.width * game_map.height - len(game_map.walls)
    if rules.name in TWISTS and floor < LEAST_FLOOR_FOR_A_TWIST:
        return False
    if may_be_unequal or len(seats) != 2:  # few maps are the same for each of three or more
        return not lack_of_room(game_map, len(seats), rules, size)
    return not misfit(game_map, seats, rules, size)


def fresh_card(
    evening: Evening,
    seats: Sequence[Seat],
    rules: Rules,
    seed: int,
    taken: Collection[str],
    can_swap_sides: bool = False,
) -> Card:
    """Return a card for these rules, on a map that the latest cups have not paired with them.

    If no map of the library will do, a random map is generated.
    """
    stale = {*taken, *(name for cup in evening.dealt for game, name in cup if game == rules.name)}
    if card := next(map_cards(evening, seats, rules, seed, stale, can_swap_sides), None):
        return card
    make = evening.map_chooser.round_map
    maps = (make("random", len(seats), each, []) for each in count(seed * HAND))
    return Card(rules, next(each for each in maps if each.name not in stale), "random")


def deal(evening: Evening, match: Match) -> list[Card]:
    """Return the cards for a cup's next round: three games that each feel different.

    Each is on a map that this cup has not played yet.
    """
    assert match.config.cup, "only a cup deals games"
    hand: dict[str, Card] = {}  # by feel
    taken = [recap.map for recap in match.recaps]
    # At match point the cup could end between the two legs of an unequal map.
    has_two_rounds = not match.scoring.at_match_point(match)
    for game in _games_in_turn(evening, match, match.config.cup.rules):
        feel = FEELS[mode_of(game)]
        if feel not in hand and len(hand) < HAND:
            rules = match.config.cup.rules[game]
            hand[feel] = fresh_card(
                evening, match.seats, rules, match.next_seed, taken, has_two_rounds
            )
            taken.append(hand[feel].map.name)
    cards = list(hand.values())
    Random(match.next_seed).shuffle(cards)
    return cards


def _games_in_turn(evening: Evening, match: Match, games: Iterable[str]) -> list[str]:
    """Return the games that may be dealt, with those that have been seen least first.

    A twist waits until everyone has met its mode.
    """
    people = [seat.name for seat in match.seats if seat.present and not seat.is_bot]

    def may_be_dealt(game: str) -> bool:
        mode = mode_of(game)
        is_known = game == mode or all(evening.lessons.has_met(name, mode) for name in people)
        return mode in FEELS and game != match.rules.name and is_known

    played = Counter(recap.mode for recap in match.recaps)
    dealt = Counter(game for cup in evening.dealt for game, _ in cup)
    rng = Random(match.next_seed)
    return sorted(filter(may_be_dealt, games), key=lambda g: (played[g], dealt[g], rng.random()))
