"""What a match is played with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import GameMap
from snakeduel.arena.recording import Recording
from snakeduel.arena.rules import Rules
from snakeduel.arena.snake import Death
from snakeduel.match.inputs import WaitingInputs
from snakeduel.match.kind import Venue
from snakeduel.match.stars import Challenge

HUMAN = "human"
REMOTE = "remote"
MOST_WINS = 99
MOST_HANDICAP = 3
CATCH_UP_GAP = 2
COLOURS = ("blue", "orange", "green", "pink", "yellow", "grey", "violet", "brown")
SHADES = 3  # team-mates have shades of one colour: plain, light and dark
SHADED_COLOURS = SHADES * len(COLOURS)
SEEDS = 10**15  # too many for a bot to find the seed by brute force from the food that it sees


@dataclass(frozen=True)
class Seat:
    """One player's place in a match."""

    name: str
    spec: str = HUMAN  # HUMAN, REMOTE, or a bot
    wins: int = 0  # rounds won
    present: bool = True
    earlier_points: int = 0  # from other matches; they count towards a party level
    lives: int = 0  # spare lives in each round
    team: int | None = None
    colour: int | None = None  # the one that this player has chosen, as an index into COLOURS

    @property
    def is_bot(self) -> bool:
        return self.spec not in (HUMAN, REMOTE)


def teams_of(seats: Sequence[Seat]) -> list[int]:
    """Number each seat's team by its first seat, or return an empty list if all play alone."""
    given = [seat.team for seat in seats]
    teams = [index if team is None else given.index(team) for index, team in enumerate(given)]
    return teams if len(set(teams)) < len(teams) else []


def leaders_of(seats: Sequence[Seat]) -> Sequence[int]:
    """For each seat, the first seat of its team. Without teams, each seat leads itself."""
    return teams_of(seats) or range(len(seats))


def own_colours(seats: Sequence[Seat]) -> list[int]:
    """Give each seat a different colour: the chosen one, or its usual one, or any that is left."""
    colours: dict[int, int] = {}
    usual, every = range(len(seats)), ([colour] * len(seats) for colour in range(len(COLOURS)))
    for wishes in ([seat.colour for seat in seats], usual, *every):
        for index, wish in enumerate(wishes):
            if wish is not None and index not in colours and wish not in colours.values():
                colours[index] = wish
    return [colours[index] for index in usual]


def shown_colours(seats: Sequence[Seat]) -> tuple[int, ...]:
    """Return `View.colours` for these seats. A team has shades of its first player's colour."""
    teams = leaders_of(seats)
    leaders = sorted(set(teams))
    leading = own_colours([seats[leader] for leader in leaders])
    colours = tuple(
        leading[leaders.index(team)] + len(COLOURS) * (teams[:index].count(team) % SHADES)
        for index, team in enumerate(teams)
    )
    return () if colours == tuple(range(len(seats))) else colours


@dataclass(frozen=True)
class MatchConfig:
    """The settings of a match, fixed before its first round."""

    rules: Rules
    seats: tuple[Seat, ...]
    seed: int = 0  # of the first round; each round adds 1
    wins_needed: int = 1
    strict: bool = False  # the direction locks remember no second turn
    map_choice: str = ""  # a map's name or path, or random, shuffle or fit
    difficulty: str = ""  # names the table that a solo score goes in
    venue: Venue = Venue.LOCAL
    catch_up: bool = False  # whoever trails by CATCH_UP_GAP rounds has one more spare life
    challenge: Challenge | None = None  # in the Gauntlet
    waiting: tuple[Seat, ...] = ()  # the people who take the losers' seats afterwards

    def new_round(self, game_map: GameMap, seed: int, seats: Sequence[Seat]) -> Recording:
        return Recording(
            game_map,
            self.rules,
            seed,
            [seat.name for seat in seats],
            spare_lives=self.spare_lives(seats),
            teams=teams_of(seats),
            colours=shown_colours(seats),
        )

    def spare_lives(self, seats: Sequence[Seat]) -> list[int]:
        """Return each seat's spare lives for the next round, or an empty list if nobody has any."""
        behind = max(seat.wins for seat in seats) - CATCH_UP_GAP
        lives = [seat.lives + (self.catch_up and seat.wins <= behind) for seat in seats]
        return lives if any(lives) and self.rules.takes_handicaps else []


class Recap(NamedTuple):
    """How one round went."""

    winner: int | None
    clock_ms: int
    deaths: Mapping[int, Death] = {}  # by seat, in the order of going out
    names: Sequence[str] = ()  # the names at the time, set only if a seat has since changed hands

    @classmethod
    def of(cls, arena: Arena) -> "Recap":
        winner = arena.outcome.winner if arena.outcome else None
        out = sorted((s for s in arena.snakes if not s.returning), key=lambda snake: snake.since)
        return cls(winner, arena.clock_ms, {s.index: s.death for s in out if s.death})


class SavedMatch(NamedTuple):
    """A match part of the way through. The seats of its `config` have their wins so far."""

    config: MatchConfig
    round: int
    recording: Recording
    inputs: Sequence[WaitingInputs]  # for each seat
    recaps: Sequence[Recap] = ()  # of the latest rounds
    is_kept: bool = False  # it was saved on purpose, so the limit on saves never removes it
    points: Sequence[int] = ()  # for the list of saves to show, in a match without rounds
    identity: str = ""  # the same in every save of one match, so that it is scored only once


class SaveFile(NamedTuple):
    """Where a match is saved. The other fields are as in SavedMatch."""

    key: str = ""
    is_kept: bool = False
    identity: str = ""
