"""snakeduel host"""

from argparse import ArgumentParser, Namespace

from snakeduel.app.game import App
from snakeduel.arena.rules import MODES
from snakeduel.cli import options
from snakeduel.errors import UserError
from snakeduel.ui.lobby import DEFAULT_PORT
from snakeduel.ui.match_setup import SPECIAL_MAPS
from snakeduel.ui.screens.lobby import Lobby


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "Traffic is not encrypted: host only on a network that you trust."
    add = parser.add_argument
    add("--bind", default="", metavar="ADDR", help="the address to listen on; default: all")
    port = options.between(0, 65535)
    add("--port", type=port, default=DEFAULT_PORT, metavar="N", help="default: %(default)s")
    add("--code", type=options.join_code, metavar="C", help="the join code; default: a random one")
    options.add_name_option(parser)
    options.add_match_options(parser)
    options.add_display_options(parser)


def run(arguments: Namespace) -> int:
    if arguments.mode and MODES[arguments.mode].solitary:
        raise UserError(f"{arguments.mode} is for one player, so it cannot be hosted")
    app = App(arguments.seed)
    session, names = app.session, options.own_names(arguments)
    session.override(options.match_flags(arguments, session.settings))
    session.override({"names": (*names, *session.settings.names[len(names) :])})
    if arguments.map and arguments.map not in SPECIAL_MAPS:
        app.store.maps.find(arguments.map)
    app.record_to(arguments.record)
    display = options.open_display(arguments)
    session.lobby = app.network.host(arguments.bind, arguments.port, arguments.code or "")
    session.lobby.people = len(names) or 1
    return app.run(display, Lobby)
