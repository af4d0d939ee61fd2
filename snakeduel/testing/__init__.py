"""A kit for testing collision rules, ours or your own. docs/testing.md describes it.

Only `strategies` needs Hypothesis, which comes with the `testing` extra.
"""

from snakeduel.arena.position import position
from snakeduel.testing.comparing import Tried, compare
from snakeduel.testing.engine import Step
from snakeduel.testing.examining import check_games, check_laws
from snakeduel.testing.rearranging import mirrored, reordered, turned
from snakeduel.testing.replays import write_replay

__all__ = [
    "Step",
    "Tried",
    "check_games",
    "check_laws",
    "compare",
    "mirrored",
    "position",
    "reordered",
    "turned",
    "write_replay",
]
