"""`snakeduel` with no command, which opens the menu."""

from argparse import Namespace

from snakeduel.app.game import Launch
from snakeduel.cli import options
from snakeduel.ui.screens.title import Title


def run(arguments: Namespace) -> int:
    app = options.open_app(Launch(), arguments)
    app.machine.open(Title)
    return app.run()
