"""blessed, set up so that it neither reads the keyboard nor writes to the screen."""

from __future__ import annotations

import io
import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from blessed import Terminal


def describe_terminal(kind: str | None = None) -> Terminal:
    """Return blessed's description of this kind of terminal, or by default of the one in $TERM."""
    from blessed import Terminal

    class QuickTerminal(Terminal):
        """A Terminal that skips the 12 ms that blessed spends on patterns for its text layout.

        blessed has no public way to skip that. If blessed renames the method below, the only harm
        is that the game starts more slowly.
        """

        def _Terminal__init__capabilities(self) -> None:
            pass

    # With NO_COLOR, blessed would also blank the alternate screen and the cursor controls.
    no_colour = os.environ.pop("NO_COLOR", "")
    try:
        # Given a stream that is not the terminal, blessed sends the terminal no questions. Each
        # question would block until it timed out.
        term = QuickTerminal(kind, stream=io.StringIO(), force_styling=True)
    finally:
        if no_colour:
            os.environ["NO_COLOR"] = no_colour
    if no_colour:
        term.number_of_colors = 0
    # GNU screen passes COLORTERM on, but before version 5 it garbles 24-bit colours.
    if (kind or os.environ.get("TERM", "")).startswith("screen") and "TMUX" not in os.environ:
        term.number_of_colors = min(term.number_of_colors, 256)
    return term
