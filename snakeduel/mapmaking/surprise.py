"""The maps that `random` and `daily` give: a style, scenery, a name, and sometimes more."""

from dataclasses import replace
from datetime import date
from functools import lru_cache
from itertools import product
from random import Random

from snakeduel.arena.chance import below, pick
from snakeduel.arena.grid import SCENERIES, GameMap, Portal
from snakeduel.mapmaking.generator import DEFAULT_SIZE, generate, motions_of, with_short_cuts

# How often each style is picked. Mazes are rare, because a player who presses keys late soon dies
# in one. `make bench` has the figures.
SHARES = {"pillars": 20, "rooms": 9, "caves": 8, "maze": 1}
NOUNS = {
    "pillars": ("Temple", "Orchard", "Plaza", "Ruins", "Forum", "Grove"),
    "rooms": ("Manor", "Halls", "Keep", "Cellars", "Gallery", "Vaults"),
    "caves": ("Grotto", "Hollow", "Burrow", "Canyon", "Den", "Lagoon"),
    "maze": ("Maze", "Tangle", "Warren"),
}
ADJECTIVES = (
    *("Amber", "Crooked", "Dusty", "Echoing", "Forgotten", "Golden", "Hidden", "Hissing"),
    *("Lonely", "Mossy", "Restless", "Silent", "Sleepy", "Sunken", "Twisted", "Windy"),
)
DOOR_CHANCE = 0.3
PORTAL_CHANCE = 0.2


def random_map(width: int, height: int, players: int, seed: int) -> GameMap:
    rng = Random(seed)
    style = pick(rng, [name for name, share in SHARES.items() for _ in range(share)])
    tries = [generate(style, width, height, players, below(rng, 10**6)) for _ in range(3)]
    made = min(tries, key=lambda each: len(each.walls))  # crowded ones end rounds too soon
    made = made if style == "pillars" else _eased(_eased(made))
    if rng.random() < DOOR_CHANCE:
        made = with_short_cuts(made, below(rng, 10**6))
    if style == "pillars" and rng.random() < PORTAL_CHANCE:  # elsewhere they cut rounds short
        made = _with_portals(made, rng)
    name = f"{pick(rng, ADJECTIVES)} {pick(rng, NOUNS[style])}"
    return replace(made, name=name, scenery=pick(rng, SCENERIES))


@lru_cache(maxsize=1)
def daily_map(day: date) -> GameMap:
    """Return the map for this day. Its name includes the date, so each day has its own top ten."""
    made = random_map(*DEFAULT_SIZE, 4, day.toordinal())
    return replace(made, name=f"{made.name} {day}")


def _eased(game_map: GameMap) -> GameMap:
    """Take the ends off walls, which widens each gap, and fill in nooks that have no way out."""
    inside = set(product(range(1, game_map.width - 1), range(1, game_map.height - 1)))
    ends = {cell for cell in game_map.walls & inside if len(game_map.neighbours(cell)) >= 3}
    nooks = {cell for cell in inside - game_map.walls if len(game_map.neighbours(cell)) <= 1}
    return replace(game_map, walls=game_map.walls - ends | nooks.difference(game_map.spawns))


def _with_portals(game_map: GameMap, rng: Random) -> GameMap:
    """Join opposite places that are in the open, and in nobody's way at the start."""
    starts = zip(game_map.spawns, game_map.facing, strict=True)
    taken = game_map.doors.union(*({start[0], *game_map.run(*start)} for start in starts))
    around = list(product(range(-2, 3), repeat=2))
    places = [
        (x, y)
        for x, y in product(range(game_map.width // 2 - 2), range(game_map.height // 2 - 1))
        if all(game_map.is_floor((x + dx, y + dy)) for dx, dy in around) and (x, y) not in taken
    ]
    motions = motions_of(game_map.width, game_map.height, len(game_map.spawns))
    if not places or len(motions) > 4:
        return game_map
    place = pick(rng, places)
    ends = [motion.cell(place) for motion in motions]  # each is followed by its opposite
    if not taken.isdisjoint(ends):
        return game_map
    pairs = (sorted(ends[n : n + 2], key=lambda cell: cell[::-1]) for n in range(0, len(ends), 2))
    return replace(
        game_map, portals=tuple(Portal(n, *two) for n, two in zip("AB", pairs, strict=False))
    )
