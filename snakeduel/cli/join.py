"""snakeduel join"""

from argparse import ArgumentParser, Namespace

from snakeduel.app.game import App
from snakeduel.cli import options
from snakeduel.errors import report
from snakeduel.ui.screens.guest import Visit


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "To get a seat back after being dropped, join again under the same name."
    parser.add_argument("address", metavar="HOST[:PORT]", help="as the host's lobby shows it")
    parser.add_argument(
        "--code", required=True, type=options.join_code, metavar="C", help="the join code"
    )
    options.add_name_option(parser)
    options.add_display_options(parser)


def run(arguments: Namespace) -> int:
    app = App()
    session = app.session
    names = options.own_names(arguments) or session.settings.names[:1]
    display = options.open_display(arguments)
    session.size = display.size
    link = session.link = app.network.join(arguments.address, arguments.code, names)
    status = app.run(display, Visit)
    if link.ended:
        report(link.ended)
    return status or int(link.failed)
