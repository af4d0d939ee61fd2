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
    subject: str
    # What the report says of each value that is worth a word. A question is put at its top.
    sentences: Mapping[str, str]


def _into_itself(rig: Rig) -> list[Game]:
    """Return crashes into the last segment, and into one before it, as far as they fit."""
    games = []
    for length in dict.fromkeys(max(least, rig.length) for least in (5, 7)):
        body = [(2, 2), (3, 2), (3, 1), (2, 1), *((1, y) for y in range(1, length - 3))]
        with suppress(CannotPlay):
            games.append(rig.game([body], ["U -"]))
    return games


def _crashes(rig: Rig) -> list[Game]:
    """Return each kind of crash that fits. In each, the last snake crashes on the first tick."""
    games = _into_itself(rig)
    for bodies, keys in (
        ([rig.line(0, way=-1)], ["L D"]),
        ([rig.line(rig.size[0] - 1)], ["R D"]),
        ([[(x, y + 1) for x, y in rig.line()], rig.line()], ["R D", "D -"]),
    ):
        with suppress(CannotPlay):
            games.append(rig.game(bodies, keys))
    return games


def _crash(rig: Rig) -> str:
    for game in _crashes(rig):
        first, *rest = rig.course(game)
        if first and rest == [None]:
            return "noticed late"
    return "noticed at once"


def _through_itself(rig: Rig) -> str:
    if not (games := _into_itself(rig)):
        raise CannotPlay("a snake that is long enough does not fit")
    return "safe" if all(rig.course(game)[0] for game in games) else "fatal"


def _first_death(rig: Rig) -> str:
    for game in _crashes(rig):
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
    "crash": Habit(
        _crash, "when it notices a crash", {"noticed late": "It notices a crash one tick late."}
    ),
    "through-itself": Habit(
        _through_itself,
        "a crash into a snake's own body",
        {"safe": "A snake passes through its own body, and lives. Is that meant?"},
    ),
    "first-death": Habit(
        _first_death,
        "whether a death ends the game",
        {"ends the game": "The first death ends the game."},
    ),
    "dead-body": Habit(
        _dead_body,
        "play after a death",
        {"solid": "A dead snake stays solid.", "gone": "A dead snake's cells become free."},
    ),
    "meal": Habit(
        _meal,
        "whether a snake grows",
        {"adds nothing": "A snake that eats was not seen to grow. Is that meant?"},
    ),
    "reverse-key": Habit(
        _reverse_key,
        "a reverse key",
        {
            "ignored": "A reverse key is ignored.",
            "fatal": "A reverse key is fatal.",
            "obeyed": "A reverse key is obeyed.",
            "turns the snake round": "A reverse key turns the snake round.",
        },
    ),
}
