"""snakeduel verify"""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import asdict

from snakeduel.cli import cases, options
from snakeduel.errors import UserError
from snakeduel.formats.specs import check_spec, command_of
from snakeduel.storage.store import DiskStore
from snakeduel.testing.comparing import CHECKS, compare
from snakeduel.testing.outside_engine import OutsideEngine
from snakeduel.testing.situations import SITUATIONS
from snakeduel.text import printable


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "The status is 0 if the engine agrees in every case, and 1 if not."
    add = parser.add_argument
    about = 'reads a case from each line, and prints {"bodies": [...]}; quote it if it has flags'
    add("engine", nargs="+", metavar="COMMAND", help=about)
    cases.configure(parser)
    about = f"skip the cases with this situation; may be repeated: {', '.join(SITUATIONS)}"
    add("--ignore", action="append", default=[], choices=SITUATIONS, metavar="NAME", help=about)
    add("--check", choices=CHECKS, default=CHECKS[0], help="survival compares only who lives")
    about = "seconds for each answer; default: 5"
    add("--timeout", type=options.between(1, 3600), default=5, metavar="S", help=about)


def run(arguments: Namespace) -> int:
    words = arguments.engine
    command = (
        words if len(words) > 1 else command_of(check_spec(f"cmd:{words[0].removeprefix('cmd:')}"))
    )
    engine = OutsideEngine(command, arguments.timeout, DiskStore().log_folder / "verify.log")
    try:
        with closing(engine):
            compare(
                engine.step,
                arguments.mode,
                cases=arguments.count,
                ignore=arguments.ignore,
                check=arguments.check,
                **asdict(cases.limits_of(arguments)),
            )
    except (AssertionError, UserError) as error:
        if notes := getattr(error, "__notes__", ()):  # it failed on one case
            for line in "\n".join([f"snakeduel: {error}", *notes]).splitlines():
                print(printable(line), file=sys.stderr)
        else:
            print(f"{str(error)[0].upper()}{str(error)[1:]}")
        return 1
    print("The engine agrees with our rules in every case that was tried.")
    return 0
