"""Positions drawn as text.

A digit is a head. An arrow is a segment, pointing at the next one towards the head. `*` is food.
"""

import re
from dataclasses import replace

from snakeduel import MODES, Arena, Direction
from snakeduel.arena.grid import BY_LETTER, GameMap, Portal

ARROWS = dict(zip("^>v<", Direction, strict=True))
STILL = replace(MODES["duel"], grow_every=0)


def position(picture, rules=STILL, wrap=False, seed=0):
    marks = {(x, y): c for y, row in enumerate(picture.split()) for x, c in enumerate(row)}
    width, height = (max(axis) + 1 for axis in zip(*marks, strict=True))

    def where(mark):
        return [cell for cell, c in marks.items() if c == mark]

    portals = tuple(Portal(c, *where(c)) for c in sorted(set(re.findall("[A-Z]", picture))))
    game_map = GameMap(width, height, frozenset(where("#")), portals=portals, wrap=wrap)
    behind = {game_map.step(cell, ARROWS[c]): cell for cell, c in marks.items() if c in ARROWS}
    bodies = [where(digit) for digit in "12345678" if where(digit)]
    for body in bodies:
        while body[-1] in behind:
            body.append(behind[body[-1]])
    return Arena(game_map, rules, seed, bodies=bodies, food=where("*"))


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
