"""A habit is a choice that one small game shows, and that the laws must then allow for.

To add one, write a function that returns its value, and give it a row in HABITS. The laws find
the value in `engine.habits`.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from snakeduel.arena.snake import path_of
from snakeduel.testing.games import Game
from snakeduel.testing.probing.rig import CannotPlay, Rig

ONE_TICK = "it is asked for one tick at a time"


class Habit(NamedTuple):
    """How to find out one habit of an engine, and what the report says about it.

    `find` returns the habit's value, or raises CannotPlay. In that case the report lists `subject`
    as not tried.
    """

    find: Callable[[Rig], str]
    # What the report says of each value that is worth a word. A question is put at its top.
    sentences: Mapping[str, str]
    subject: str = ""


def _into_itself(rig: Rig) -> list[Game]:
    """Return crashes into the last segment, and into one before it, as far as they fit."""
    games = []
    for picture in ">>v\n.1<", ">>v\n^1<\n^..":
        with suppress(CannotPlay):
            games.append(rig.pictured(picture, "U -"))
    if not games:
        raise CannotPlay("a snake that is long enough does not fit")
    return games


def _crash(rig: Rig) -> str:
    off_the_left = rig.game([rig.line(0, way=-1)], ["L D"])
    off_the_right = rig.game([rig.line(rig.size[0] - 1)], ["R D"])
    for game in off_the_left, off_the_right, *_into_itself(rig):
        first, *rest = rig.course(game)
        if first and rest == [None]:
            return "noticed late"
    return "noticed at once"


def _through_itself(rig: Rig) -> str:
    return "safe" if all(rig.course(game)[0] for game in _into_itself(rig)) else "fatal"


def _first_death(rig: Rig) -> str:
    off_the_left = rig.game([rig.line(0, way=-1)], ["L"])
    for game in *_into_itself(rig), off_the_left:
        bodies = rig.watch(game)[0].bodies
        if len(bodies) > 1 and not any(bodies):
            return "ends the game"
    return "is the snake's own"


def _dead_body(rig: Rig) -> str:
    """Return whether a dead snake's body is "gone" or stays "solid" on later ticks.

    The second snake dies on the first, which then turns into a cell where the second one lay.
    """
    if not rig.engine.play:
        raise CannotPlay(ONE_TICK)
    if rig.players == 1:
        raise CannotPlay("it plays one snake")
    game = rig.but(players=rig.engine.limits.players or 3).pictured(">>2.\n>>1.", "R U L", "D - -")
    frames = rig.watch(game)
    if len(frames) < 2 or frames[0].bodies[-1]:
        raise CannotPlay("its game ends there")
    return "gone" if len(frames) == 3 and frames[2].bodies[-2] else "solid"


def _meal(rig: Rig) -> str:
    if not rig.engine.tells_bodies:
        raise CannotPlay("who lives does not show it")
    course = rig.course(rig.game([rig.line()], ["R D D"], food=[(rig.length + 1, 1)]))
    bodies = [body for body in course if body]
    if any(len(body) > 1 and body[-1] == body[-2] for body in bodies):
        return "stacks the tail"
    has_grown = any(len(body) > rig.length for body in bodies)
    return "lengthens the snake" if has_grown or not bodies else "adds nothing"


def reverse_key_game(rig: Rig) -> Game:
    with_a_neck = rig.but(length=max(3, rig.length))
    return with_a_neck.game([with_a_neck.line()], ["L -"])


def _reverse_key(rig: Rig) -> str:
    if not rig.engine.tells_bodies:
        raise CannotPlay("who lives does not show it")
    game = reverse_key_game(rig)
    old = game.bodies_before[-1]
    if not (new := rig.course(game)[0]):
        return "fatal"
    if path_of(new)[:2] == [old[1], old[0]]:
        return "obeyed"
    if old[-1] in new[:2]:
        return "turns the snake round"
    return "ignored" if new[0] == (old[0][0] + 1, old[0][1]) else "against the law `moving`"


HABITS = {
    "crash": Habit(_crash, {"noticed late": "It notices a crash one tick late."}),
    "through-itself": Habit(
        _through_itself, {"safe": "A snake passes through its own body, and lives. Is that meant?"}
    ),
    "first-death": Habit(_first_death, {"ends the game": "The first death ends the game."}),
    "dead-body": Habit(
        _dead_body,
        {"solid": "A dead snake stays solid.", "gone": "A dead snake's cells become free."},
        "play after a death",
    ),
    "meal": Habit(
        _meal, {"adds nothing": "A snake that eats was not seen to grow. Is that meant?"}
    ),
    "reverse-key": Habit(
        _reverse_key,
        {
            "ignored": "A reverse key is ignored.",
            "fatal": "A reverse key is fatal.",
            "obeyed": "A reverse key is obeyed.",
            "turns the snake round": "A reverse key turns the snake round.",
        },
        "a reverse key",
    ),
}
