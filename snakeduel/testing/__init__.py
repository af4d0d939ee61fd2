"""A kit for testing collision rules, ours or your own. docs/testing.md describes it.

Only `strategies` needs Hypothesis, which comes with the `testing` extra.
"""

from snakeduel.arena.position import position
from snakeduel.testing.comparing import Step, Tried, compare
from snakeduel.testing.replays import write_replay

__all__ = ["Step", "Tried", "compare", "position", "write_replay"]
