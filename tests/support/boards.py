"""Short ways to play a position and to say how it ended."""

from dataclasses import replace

from snakeduel import MODES
from snakeduel.arena.grid import BY_LETTER

STILL = replace(MODES["duel"], grow_every=0)


def play(arena, *ticks):
    """Each tick is a letter of UDLR for each snake."""
    for letters in ticks:
        arena.step([BY_LETTER[letter] for letter in letters])
    return arena


def fates(arena):
    """`-` for a living snake. Otherwise the cause, and the culprit as drawn."""
    words = []
    for snake in arena.snakes:
        cause, culprit = snake.death or ("-", None)
        words.append(f"{cause}{'' if culprit is None else culprit + 1}")
    return " ".join(words)
