"""The table in transitions.py agrees with the screens' own code."""

import ast
import inspect
import sys
import textwrap

import pytest

from snakeduel.ui import moves
from snakeduel.ui.moves import Go
from snakeduel.ui.screens.play import Play
from snakeduel.ui.screens.replays import Playlist
from snakeduel.ui.screens.title import Title
from snakeduel.ui.screens.warm_up import WarmUp
from snakeduel.ui.transitions import RESULTS, TRANSITIONS, Open

EVERYWHERE = {Go.BACK, Go.QUIT, Go.TICK_NOW}
CARRYING = {move for move in vars(moves).values() if hasattr(move, "_fields")}


def moves_in(code):
    """The moves named in a class or function, and in the screens' functions that it calls."""
    found, names = set(), vars(sys.modules[code.__module__])
    for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(code)))):
        match node:
            case ast.Attribute(ast.Name("Go"), member):
                found.add(Go[member])
            case ast.Name(name) if inspect.isclass(names.get(name)) and names[name] in CARRYING:
                found.add(names[name])
            case ast.Name(name) if is_helper(names.get(name)) and names[name] is not code:
                found |= moves_in(names[name])
    return found


def is_helper(value):
    return inspect.isfunction(value) and value.__module__.startswith("snakeduel.ui.")


def targets(screen):
    return {move: t.screen if isinstance(t, Open) else t for move, t in TRANSITIONS[screen].items()}


@pytest.mark.parametrize("screen", TRANSITIONS)
def test_the_table_has_every_move_that_a_screen_can_return_and_no_other(screen):
    ours = [base for base in screen.__mro__ if base.__module__.startswith("snakeduel")]
    assert set().union(*map(moves_in, ours)) - EVERYWHERE == set(TRANSITIONS[screen])


@pytest.mark.parametrize("screen", [screen for screen in TRANSITIONS if TRANSITIONS[screen]])
def test_each_move_carries_what_its_screen_takes(screen):
    for move, target in targets(screen).items():
        _context, *taken = inspect.signature(target).parameters
        assert taken == list(getattr(move, "_fields", ()))


def test_the_table_reaches_every_screen_from_the_title():
    reached = [Title, Playlist, WarmUp]  # `replay FOLDER` and `opening` lead to the last two
    for screen in reached:
        led_to = {t for t in targets(screen).values() if inspect.isclass(t)}
        reached += led_to.union(RESULTS.values() if screen is Play else ()) - set(reached)
    assert set(reached) == set(TRANSITIONS)
