"""snakeduel, with no command."""

from argparse import Namespace

from snakeduel.app.game import App
from snakeduel.cli import options
from snakeduel.ui.screens.title import Title


def run(arguments: Namespace) -> int:
    return App().run(options.open_display(arguments), Title)
