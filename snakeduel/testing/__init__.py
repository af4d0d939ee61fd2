"""A kit for testing collision rules, ours or your own. docs/testing.md describes it.

`strategies` and `compare` need Hypothesis, which comes with the `testing` extra.
"""

from snakeduel.arena.position import position
from snakeduel.testing.comparing import compare
from snakeduel.testing.replays import write_replay

__all__ = ["compare", "position", "write_replay"]
