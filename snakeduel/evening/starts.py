"""Who starts where, so that a match is fair even on a map that is not."""

from collections.abc import Sequence
from itertools import combinations, islice, permutations
from math import dist

from snakeduel.arena.grid import GameMap
from snakeduel.mapmaking.symmetry import are_teams_alike, is_symmetric
from snakeduel.match.seat import Seat, teams_of

MOST_ARRANGEMENTS = 24  # all those of four players


def for_first_round(game_map: GameMap, seats: Sequence[Seat]) -> GameMap:
    """Return the map with its spawns ordered so that the teams start equally, if they can.

    Of the fair orders, it picks the one that puts team-mates closest together.
    """
    teams = teams_of(seats)
    if len({teams.count(team) for team in teams}) != 1:
        return game_map

    def spread(arranged: GameMap) -> float:
        pairs = combinations(zip(teams, arranged.spawns, strict=False), 2)
        return sum(dist(one, other) for (team, one), (theirs, other) in pairs if team == theirs)

    orders = islice(permutations(range(len(teams))), MOST_ARRANGEMENTS)
    closest_first = sorted(map(game_map.with_spawns_in_order, orders), key=spread)
    return next((each for each in closest_first if are_teams_alike(each, teams)), game_map)


def for_later_round(game_map: GameMap, seats: Sequence[Seat], turns: int) -> GameMap:
    """Return the map for a later round, on which the players may have changed spawns.

    If the starts are equal, everyone keeps their spawn. If not, the spawns rotate by `turns` among
    the players or the teams, so that each gets a turn at the better start.
    """
    teams = teams_of(seats)
    if not teams:
        is_fair = is_symmetric(game_map, len(seats))
        return game_map if is_fair else game_map.with_sides_rotated(len(seats), turns)
    if are_teams_alike(game_map, teams):
        return game_map
    in_line = sorted(range(len(teams)), key=teams.__getitem__)
    step = turns * min(map(teams.count, teams))  # so that equal teams change places whole
    order = [in_line[(in_line.index(seat) + step) % len(teams)] for seat in range(len(teams))]
    return game_map.with_spawns_in_order(order)
