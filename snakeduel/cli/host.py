"""snakeduel host"""

from argparse import ArgumentParser, Namespace

from snakeduel.app.game import App, Launch
from snakeduel.arena.rules import MODES
from snakeduel.cli import options
from snakeduel.errors import UserError
from snakeduel.formats.settings import names_led_by
from snakeduel.lineup.lobby import DEFAULT_PORT
from snakeduel.lineup.map_choice import SPECIAL_MAPS
from snakeduel.lineup.match_setup import versus_mode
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
    launch = Launch(arguments.seed, arguments.record)
    preferences, names = launch.preferences, options.own_names(arguments)
    arguments.mode = arguments.mode or versus_mode(preferences.settings)
    preferences.override(options.match_flags(arguments, preferences.settings))
    preferences.override({"names": names_led_by(names, preferences.settings)})
    if arguments.map and arguments.map not in SPECIAL_MAPS:
        launch.store.maps.find(arguments.map)
    app = App(launch, options.open_display(arguments))
    address = arguments.bind, arguments.port
    lobby = app.network.host(preferences.settings.names, *address, arguments.code or "")
    lobby.people = len(names) or 1
    app.machine.open(Lobby, lobby)
    return app.run()
