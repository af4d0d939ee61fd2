"""The editor, opened on a small map of the user's own."""

from snakeduel.ui.editor.screen import Editor
from tests.support.driver import Driver

ROOM = "; my note\nname: Den\nauthor: Me\nedges: wrap ; why\n\n"
ROOM += "#########\n#1......#\n#.......#\n#......2#\n#########\n"


def editing(choice, store=None):
    game = Driver(store)
    game.machine.open(Editor, str(choice))
    return game, game.machine.stack[1].document


def kill(game):
    """End a game as `kill -9` would: nothing more is written, and its locks go."""
    game.store.drafts.close()
