"""`snakeduel host`, which opens a lobby for guests on other computers."""

from argparse import ArgumentParser, Namespace

from snakeduel.arena.rules import VERSUS_MODES
from snakeduel.cli import options
from snakeduel.errors import UserError
from snakeduel.evening.lobby.state import DEFAULT_PORT, DEFAULT_SSH_PORT
from snakeduel.settings.names import names_led_by
from snakeduel.settings.table import choices_by_seat
from snakeduel.ui.screens.lobby import Lobby

ABOUT = """\
Host a game for other computers on the local network. This opens a lobby,
which shows your address and a join code. Guests give that code to `snakeduel
join`, and you start the match once they are in.

A flag lasts for this run only. Whatever you leave out comes from your
settings, so the defaults below hold until you change them in the menus.
"""
EXAMPLES = """\
snakeduel host --name Ann
# Also admit guests who have only an ssh client.
snakeduel host --ssh --mode party
"""


def configure(parser: ArgumentParser) -> None:
    options.describe(parser, ABOUT, EXAMPLES)
    add = parser.add_argument
    add(
        "--bind",
        default="",
        metavar="ADDR",
        help="listen only on this address of your computer (default: all of its addresses)",
    )
    port = options.between(0, 65535)
    add(
        "--port",
        type=port,
        default=DEFAULT_PORT,
        metavar="N",
        help="the TCP port to listen on, or 0 for any free port (default: %(default)s)",
    )
    add(
        "--code",
        type=options.join_code,
        metavar="CODE",
        help="the join code that guests must give, of 1 to 32 characters; spaces and letter case "
        "do not count (default: a random code)",
    )
    add(
        "--ssh",
        nargs="?",
        type=port,
        const=DEFAULT_SSH_PORT,
        metavar="PORT",
        help="also admit guests who connect with a plain ssh client, and give the join code as "
        f"their password; PORT is {DEFAULT_SSH_PORT} if you leave it out",
    )
    options.add_name_option(parser)
    options.add_match_options(parser, "host")
    options.add_display_options(parser)


def run(arguments: Namespace) -> int:
    launch = options.match_launch(arguments)
    preferences = launch.preferences
    names = options.own_names(arguments)
    flags = options.match_flags(arguments, preferences.settings, needs_rivals=True)
    if flags["mode"] not in VERSUS_MODES:
        raise UserError(f"{flags['mode']} is for one player, so it cannot be hosted")
    preferences.override(flags)
    preferences.override({"names": names_led_by(names, preferences.settings)})
    if choice := flags.get("map"):
        options.check_map(launch, choice)
    app = options.open_app(launch, arguments)
    address = arguments.bind, arguments.port
    lobby = app.network.host(preferences.settings.names, *address, arguments.code or "")
    lobby.people = len(names) or 1
    lobby.flagged = choices_by_seat(flags)
    try:
        if arguments.ssh is not None:
            app.network.let_ssh_in(True, arguments.ssh)
    except UserError:
        app.network.hang_up()
        raise
    app.machine.open(Lobby, lobby)
    return app.run()
