"""Short ways to play a position and to say how it ended."""

from dataclasses import replace

from snakeduel import MODES
from snakeduel.arena.grid import BY_LETTER

STILL = replace(MODES["duel"], grow_every=0)


def play(arena, *ticks):
    """Step the arena. Each tick is one letter of UDLR for each snake, as in play(arena, "UL")."""
    for letters in ticks:
        arena.step([BY_LETTER[letter] for letter in letters])
    return arena


def fates(arena):
    """Return a word for each snake, as in "- body1": the second snake ran into the first.

    A living snake is `-`. A dead one is the cause, and then the culprit's number as it is drawn.
    """
    words = []
    for snake in arena.snakes:
        cause, culprit = snake.death or ("-", None)
        words.append(f"{cause}{'' if culprit is None else culprit + 1}")
    return " ".join(words)
