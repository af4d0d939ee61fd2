"""The entry point: it parses the command line, runs the command, and reports any error."""

import errno
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from snakeduel import __version__
from snakeduel.cli.options import Parser, add_display_options, describe
from snakeduel.errors import UserError, reason, report

COMMANDS_BY_USER = {
    "commands for players": {
        "play": "start a match at once, without the menu",
        "gauntlet": "play a series of ever harder stages, alone or as a pair",
        "host": "host a game for other computers on the local network",
        "join": "join a game that someone hosts on the local network",
        "scores": "print the high scores and the head-to-head records",
        "replay": "watch a recorded round, print its result, or make a GIF of it",
    },
    "commands for people who draw maps": {
        "maps": "list, show, check, add, convert, generate and edit maps"
    },
    "commands for people who write bots or snake engines": {
        "tournament": "play bots against each other with no display, and rank them",
        "verify": "find bugs in your snake engine, or compare its rules with ours",
        "cases": "print test cases for a snake engine, with our results, as JSON",
    },
}
COMMANDS = {name: about for group in COMMANDS_BY_USER.values() for name, about in group.items()}
EXAMPLES = """\
snakeduel                     # open the menu
snakeduel play                # start a match for two people at once
snakeduel play --cup          # play a different game in every round
snakeduel --display window    # open the menu in a desktop window
"""

_OUTPUT_ERRORS = errno.EPIPE, errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO


def _parser(words: Sequence[str]) -> Parser:
    about = "A snake game for two players on one keyboard.\nWith no command, it opens the menu."
    for users, group in COMMANDS_BY_USER.items():
        about += f"\n\n{users}:" + "".join(f"\n  {name:12}{text}" for name, text in group.items())
    parser = Parser(prog="snakeduel")
    describe(parser, about, EXAMPLES)
    parser.add_argument("--version", action="version", version=f"snakeduel {__version__}")
    add_display_options(parser, with_defaults=True)
    about = "one of the commands above; `snakeduel COMMAND --help` explains it"
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", help=about)
    for name in COMMANDS if words else ():  # the menu starts sooner without these parsers
        command = commands.add_parser(name)
        if name in words:
            import_module(f"snakeduel.cli.{name}").configure(command)
    return parser


def _implies_play(words: Sequence[str]) -> bool:
    """Return whether the words have no command, but have a flag that the menu does not take.

    For example, `snakeduel --mode solo` is short for `snakeduel play --mode solo`.
    """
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
        report("could not write the output: standard output is closed")
        return 1
    if sys.platform == "win32" and not {"cases", "--version"} & set(words):
        report("the game does not run directly on Windows: install WSL, and run it there")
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
