"""How a match is scored, saved and left, decided once from its rules, its venue and its seats."""

from enum import Enum, auto
from typing import NamedTuple

from snakeduel.arena.rules import Rules


class Venue(Enum):
    """Where a match is played."""

    LOCAL = auto()
    TRIAL = auto()  # to try out a map in the editor
    NETWORK = auto()
    GAUNTLET = auto()


class Table(Enum):
    """The part of the scores that a result goes into."""

    WINS = auto()
    SOLO = auto()
    PARTY = auto()
    STARS = auto()


class Exit(Enum):
    """A way out of a match that is not over."""

    FINISH = auto()  # end it now, and score it
    SAVE = auto()
    ABANDON = auto()  # also removes its save
    LEAVE = auto()  # there is nothing to save
    QUIT = auto()


class MatchKind(NamedTuple):
    """All that differs between kinds of match, outside the arena."""

    # Scoring
    table: Table | None  # None if the result is not stored
    has_rivals: bool
    has_rounds: bool
    is_open_ended: bool  # it lasts until the players finish it, and they may come and go
    counts_as_played: bool  # its rounds add to the map's play count
    # Saving
    can_be_saved: bool
    stores_points_as_it_goes: bool  # because it has no save to fall back on
    # Leaving
    exits: tuple[Exit, ...]
    returns_to: str  # "menu" or "editor", for the key hints
    is_hosted: bool  # guests see it, and leaving ends it for them too
    can_change_map: bool
    moves_on_by_itself: bool  # from one round to the next, as nobody is there to press Enter


def kind_of(rules: Rules, venue: Venue, has_people: bool) -> MatchKind:
    is_trial, is_hosted = venue is Venue.TRIAL, venue is Venue.NETWORK
    table = Table.SOLO if rules.solitary else Table.PARTY if rules.endless else Table.WINS
    if venue is Venue.GAUNTLET:
        table = Table.STARS
    can_be_saved = venue is Venue.LOCAL and has_people  # a save could not bring guests back
    exits = [Exit.FINISH] if rules.endless else []
    exits += [Exit.SAVE, Exit.ABANDON] if can_be_saved else [Exit.LEAVE]
    return MatchKind(
        table=table if has_people and not is_trial else None,
        has_rivals=table is not Table.SOLO,
        has_rounds=table is Table.WINS,
        is_open_ended=rules.endless,
        counts_as_played=not is_trial,
        can_be_saved=can_be_saved,
        stores_points_as_it_goes=is_hosted and rules.endless,
        exits=tuple(exits) if is_trial else (*exits, Exit.QUIT),
        returns_to="editor" if is_trial else "menu",
        is_hosted=is_hosted,
        can_change_map=venue in (Venue.LOCAL, Venue.NETWORK),
        moves_on_by_itself=not has_people,
    )
