"""snakeduel join"""

from argparse import ArgumentParser, Namespace

from snakeduel.app.game import Launch
from snakeduel.cli import options
from snakeduel.ui.screens.guest import GuestScreen


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "To get a seat back after being dropped, join again with the same name."
    parser.add_argument("address", metavar="HOST[:PORT]", help="as the host's lobby shows it")
    parser.add_argument(
        "--code", required=True, type=options.join_code, metavar="C", help="the join code"
    )
    options.add_name_option(parser)
    options.add_display_options(parser)


def run(arguments: Namespace) -> int:
    launch = Launch()
    names = options.own_names(arguments) or launch.preferences.settings.names[:1]
    app = options.open_app(launch, arguments)
    link = app.network.join(arguments.address, arguments.code, names, app.context.size.columns)
    app.machine.open(GuestScreen, link)
    return app.run() or int(link.failed)
