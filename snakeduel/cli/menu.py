"""snakeduel, with no command."""

from argparse import Namespace

from snakeduel.app.game import App, Launch
from snakeduel.cli import options
from snakeduel.ui.screens.title import Title


def run(arguments: Namespace) -> int:
    app = App(Launch(), options.open_display(arguments))
    app.machine.open(Title)
    return app.run()
