"""`snakeduel join`, which joins a game that another computer hosts."""

import time
from argparse import ArgumentParser, Namespace
from contextlib import closing

from snakeduel.app.game import Launch
from snakeduel.app.network import games_found, search_nearby
from snakeduel.cli import options
from snakeduel.errors import UserError
from snakeduel.settings.names import names_led_by
from snakeduel.text import listed
from snakeduel.ui.screens.guest import GuestScreen
from snakeduel.ui.screens.join import Join

SEARCH_SECONDS = 6
OTHERS_SECONDS = 0.5  # for a second game to answer after the first

ABOUT = """\
Join a game that someone has started with `snakeduel host`. The host's lobby
shows the address and the join code.

If you lose the connection, join again from the same computer with the same
name, and you get your seat back.
"""
EXAMPLES = """\
# Choose from the games on the local network, and then type the code.
snakeduel join
# Join at once, with two people at this keyboard.
snakeduel join 192.168.1.20 --code K7MQ2 --name Bo --name Cy
"""


def configure(parser: ArgumentParser) -> None:
    options.describe(parser, ABOUT, EXAMPLES)
    add = parser.add_argument
    add(
        "address",
        nargs="?",
        metavar="HOST[:PORT]",
        help="the host's address. Without it, you choose from the games that are found on the "
        "local network; with --code, there must be only one such game",
    )
    add(
        "--code",
        type=options.join_code,
        metavar="CODE",
        help="the join code that the host's lobby shows (default: the game asks for it)",
    )
    options.add_name_option(parser)
    options.add_display_options(parser)


def run(arguments: Namespace) -> int:
    launch = Launch()
    names = options.own_names(arguments) or launch.preferences.settings.names[:1]
    if arguments.code is None:
        launch.preferences.override({"names": names_led_by(names, launch.preferences.settings)})
        app = options.open_app(launch, arguments)
        app.machine.open(Join, arguments.address or "", len(names))
        return app.run()
    address = arguments.address or _the_game_nearby()
    app = options.open_app(launch, arguments)
    link = app.network.join(address, arguments.code, names, app.context.size)
    app.machine.open(GuestScreen, link)
    return app.run() or int(link.failed)


def _the_game_nearby() -> str:
    """Return the address of the only game on the local network, or raise UserError.

    If there are several games, the join code is not tried on each in turn, because that would give
    every host a guess at the code.
    """
    with closing(search_nearby()) as search:
        deadline = time.monotonic() + SEARCH_SECONDS
        while (left := deadline - time.monotonic()) > 0 and search.readers():
            search.wait(left)
            if games_found(search):
                deadline = min(deadline, time.monotonic() + OTHERS_SECONDS)
        games = games_found(search)
    if len(games) == 1:
        return games[0]
    if not games:
        raise UserError("no game was found nearby: give the address that the host's lobby shows")
    raise UserError(f"there are several games nearby, so give an address: {listed(games)}")
