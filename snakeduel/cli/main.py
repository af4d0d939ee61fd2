"""The entry point."""

import errno
import io
import os
import signal
import sys
from argparse import RawTextHelpFormatter
from collections.abc import Sequence
from importlib import import_module

from snakeduel import __version__
from snakeduel.cli.options import Parser, add_display_options
from snakeduel.errors import UserError, reason, report

COMMANDS_BY_USER = {
    "for players": {
        "play": "start a match at once; try play --cup",
        "gauntlet": "climb the Gauntlet's stages, alone or as a pair",
        "host": "host a game on the local network",
        "join": "join a game on the local network",
        "scores": "print the score tables",
        "replay": "watch recorded rounds, print their results, or make a GIF",
    },
    "for people who draw maps": {"maps": "list, show, check, add, convert, generate and edit maps"},
    "for people who write bots or engines": {
        "tournament": "play bots against each other, with no display",
        "verify": "check your own engine's rules against ours",
        "cases": "print test cases for the rules, with their results, as JSON lines",
    },
}
COMMANDS = {name: about for group in COMMANDS_BY_USER.values() for name, about in group.items()}

_OUTPUT_ERRORS = errno.EPIPE, errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO


def _parser(words: Sequence[str]) -> Parser:
    about = "A snake game for two players on one keyboard.\nWith no command, it opens the menu."
    for users, group in COMMANDS_BY_USER.items():
        about += f"\n\n{users}:" + "".join(f"\n  {name:12}{text}" for name, text in group.items())
    parser = Parser(prog="snakeduel", description=about, formatter_class=RawTextHelpFormatter)
    parser.add_argument("--version", action="version", version=f"snakeduel {__version__}")
    add_display_options(parser, with_defaults=True)
    commands = parser.add_subparsers(
        dest="command", metavar="COMMAND", help="each has its own --help"
    )
    for name, summary in COMMANDS.items() if words else ():  # the menu starts sooner without them
        command = commands.add_parser(name, description=f"{summary[0].upper()}{summary[1:]}.")
        if name in words:
            import_module(f"snakeduel.cli.{name}").configure(command)
    return parser


def _implies_play(words: Sequence[str]) -> bool:
    """Return whether there is no command, but a flag that the menu does not take."""
    if not words or COMMANDS.keys() & set(words):
        return False
    menu = Parser(prog="snakeduel", add_help=False)
    menu.add_argument("-h", "--help", "--version", action="store_true")
    add_display_options(menu)
    others = menu.parse_known_args(words)[1]
    return bool(others) and others[0].startswith("--")


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else list(argv)
    sys.stderr = sys.stderr or io.StringIO()  # it is None after `2>&-`
    if sys.stdout is None:
        report("could not write the output: it is closed")
        return 1
    if sys.platform == "win32" and not {"cases", "--version"} & set(words):
        report("it does not run on Windows itself: install WSL, and run it there")
        return 1
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # names in any script, under any locale
    try:
        return _run(words)
    except UserError as error:
        report(str(error))
        return 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except OSError as error:
        if error.filename or error.errno not in _OUTPUT_ERRORS:
            raise
        # Redirect stdout, or Python would try to flush it again at exit and print an error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno == errno.EPIPE:  # as with `| head`
            return 128 + signal.SIGPIPE
        report(f"could not write the output: {reason(error)}")
        return 1


def _run(words: Sequence[str]) -> int:
    try:
        if _implies_play(words):
            words = ["play", *words]
        arguments = _parser(words).parse_args(words)
        status: int = import_module(f"snakeduel.cli.{arguments.command or 'menu'}").run(arguments)
        return status
    finally:
        sys.stdout.flush()
