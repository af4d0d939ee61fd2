"""What can differ between modes, and the table of modes."""

from dataclasses import dataclass
from math import isqrt

from snakeduel.arena.grid import MAX_PLAYERS

MIN_TICK_MS = 20
MAX_TICK_MS = 1000
POINTS_PER_SPEED_LEVEL = 150
POINTS_PER_FOOD = 10
# The default pickups when `pickup_after` is set. Stored replays depend on this order.
ARCADE_PICKUPS = ("life", "scissors", "stone")

LIMITS = {
    "min_players": (1, MAX_PLAYERS),
    "max_players": (1, MAX_PLAYERS),
    "tick_ms": (MIN_TICK_MS, MAX_TICK_MS),
    "start_length": (1, 10_000),
    "grow_every": (0, 10_000),
    "food": (0, 10_000),
    "food_chance": (0, 100),
    "health": (0, 10_000),
    "respawn_ticks": (0, 10_000),
    "time_limit": (0, 86_400),
    "kill_points": (0, 10_000),
    "bonus_every": (0, 10_000),
    "bonus_seconds": (1, 3600),
    "speed_levels": (1, 100),
    "closing_after": (0, 86_400),
    "pickup_after": (0, 86_400),
    "landing_ms": (0, 10_000),
}


@dataclass(frozen=True)
class Rules:
    """The values that decide how a round is played. docs/rules.md describes each of them.

    `MODES` has the rules of the game's own modes. A Rules cannot be changed, so make a variant with
    `dataclasses.replace`:

    >>> from dataclasses import replace
    >>> from snakeduel import MODES, Rules
    >>> rules = replace(MODES["duel"], dash=True)
    >>> rules.dash, rules.grow_every
    (True, 5)

    Where a number's default is 0, that value turns its feature off. So under `Rules()`, snakes
    never grow and there is no food. A number that is out of range raises ValueError:

    >>> Rules(start_length=0)
    Traceback (most recent call last):
    ValueError: start_length must be a whole number from 1 to 10000
    """

    name: str = "custom"
    summary: str = ""
    default_map: str = "arena"
    min_players: int = 2
    max_players: int = MAX_PLAYERS
    tick_ms: int = 100
    start_length: int = 4
    grow_every: int = 0
    food: int = 0  # kept on the board at all times
    food_chance: int = 0  # the percent chance, on each tick, of one extra food
    longest_survives: bool = False  # when heads land on one cell
    health: int = 0  # ticks that a snake lasts without food
    # Whether a snake that starves or hits a wall or edge is still an obstacle on that tick.
    fallen_are_solid: bool = True
    respawn_ticks: int = 0
    time_limit: int = 0  # seconds of play
    kill_points: int = 0
    bonus_every: int = 0  # foods eaten for each bonus
    bonus_seconds: int = 8
    speed_levels: int = 1
    dash: bool = False
    closing_after: int = 0  # seconds of play, until the walls begin to close
    pickup_after: int = 0  # seconds without a pickup, until one appears
    official_setup: bool = False  # starts and food are placed as the Battlesnake engine does
    pickups: tuple[str, ...] = ()  # the names of those in play
    landing_ms: int = 0  # how long a pickup's cell is marked before it appears
    starts_armed: bool = False  # on its spawn, every snake holds the same pickup
    rivals_return: bool = False  # after a head-on crash that costs a handicap's spare life

    def __post_init__(self) -> None:
        for name, (low, high) in LIMITS.items():
            value = getattr(self, name)
            if not isinstance(value, int) or not low <= value <= high:
                raise ValueError(f"{name} must be a whole number from {low} to {high}")
        if isinstance(self.pickups, str) or not all(isinstance(n, str) for n in self.pickups):
            raise ValueError("pickups must be a list of names")
        implied = ARCADE_PICKUPS if self.pickup_after else ()
        object.__setattr__(self, "pickups", tuple(self.pickups) or implied)

    @property
    def endless(self) -> bool:
        return bool(self.respawn_ticks) and not self.time_limit

    @property
    def solitary(self) -> bool:
        return self.max_players == 1

    @property
    def last_alive_wins(self) -> bool:
        """Whether a round is won by outliving the others. Spare lives and cups need that."""
        return not self.respawn_ticks and not self.solitary

    @property
    def takes_closing(self) -> bool:
        """Whether closing walls can be turned on.

        In an endless match they would leave one snake, which would win whatever its points.
        """
        return not self.endless and not self.solitary

    def speed_level(self, points: int) -> int:
        return min(self.speed_levels, 1 + points // POINTS_PER_SPEED_LEVEL)

    def tick_ms_at(self, level: int) -> int:
        # Whole numbers only, so that every machine agrees. Level 10 is twice as fast as level 1.
        return max(MIN_TICK_MS, self.tick_ms * 9 // (8 + level))


def player_level(points: int) -> int:
    """Levels 2, 3, 4... come at 100, 300, 600... points."""
    return (1 + isqrt(1 + 8 * (points // 100))) // 2


MODES = {
    rules.name: rules
    for rules in (
        Rules("duel", "You keep growing. Last snake alive wins.", grow_every=5, rivals_return=True),
        Rules(
            "brawl",
            "Cut a rival down with a pickup. Aim just behind the head.",
            start_length=20,
            grow_every=2,
            dash=True,
            closing_after=25,
            pickup_after=3,
            pickups=("flip", "bite", "spit"),
            landing_ms=700,
            rivals_return=True,
        ),
        Rules(
            "trails",
            "Tails never move. Last snake alive wins.",
            start_length=1,
            grow_every=1,
            rivals_return=True,
        ),
        Rules(
            "feast",
            "Eat to grow. Head-on, the longer snake survives.",
            food=6,
            longest_survives=True,
            rivals_return=True,
        ),
        Rules(
            "arcade",
            "Dash, grab pickups, and outlast the closing walls.",
            food=6,
            longest_survives=True,
            dash=True,
            closing_after=45,
            pickup_after=8,
            rivals_return=True,
        ),
        Rules(
            "timed",
            "Be the longest when the clock runs out.",
            food=6,
            respawn_ticks=8,
            time_limit=90,
        ),
        Rules(
            "party",
            "No end: food and kills earn points and levels.",
            food=6,
            respawn_ticks=8,
            kill_points=50,
        ),
        Rules(
            "solo",
            "The classic: eat, speed up, catch the bonus.",
            min_players=1,
            max_players=1,
            tick_ms=130,
            food=1,
            bonus_every=8,
            speed_levels=10,
        ),
        Rules(
            "battlesnake",
            "Eat or starve. Head-on, the longer snake survives.",
            default_map="eleven",
            tick_ms=250,
            start_length=3,
            food=1,
            food_chance=15,
            longest_survives=True,
            health=100,
            fallen_are_solid=False,
            official_setup=True,
            rivals_return=True,
        ),
    )
}
"""The rules of each of the game's modes, by the mode's name.

>>> from snakeduel import MODES
>>> list(MODES)
['duel', 'brawl', 'trails', 'feast', 'arcade', 'timed', 'party', 'solo', 'battlesnake']
>>> MODES["feast"].food
6

These are the modes before any of the user's settings are applied. A match in the game may differ,
for example by having closing walls.
"""

VERSUS_MODES = [name for name, rules in MODES.items() if not rules.solitary]
# The settings that apply to each mode.
ADJUSTABLE = {
    "duel": ("grow_every", "closing", "dash"),
    "feast": ("food", "closing", "dash"),
    "arcade": ("food", "closing"),
    "timed": ("food", "time_limit"),
    "party": ("food",),
}
STARTING_TICK_MS = {"easy": 180, "normal": 130, "hard": 90}  # by difficulty, in a solitary mode
