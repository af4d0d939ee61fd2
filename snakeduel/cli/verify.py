"""`snakeduel verify`, which tests another snake engine through its adapter."""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing, redirect_stdout
from io import StringIO

from snakeduel.cli import cases, options
from snakeduel.errors import UserError
from snakeduel.formats.specs import check_spec, command_of
from snakeduel.storage.store import DiskStore
from snakeduel.testing.cases import USUAL_CASES
from snakeduel.testing.comparing import compare
from snakeduel.testing.engine import CHECKS
from snakeduel.testing.examining import examine
from snakeduel.testing.outside_engine import OutsideEngine
from snakeduel.testing.situations import SITUATIONS
from snakeduel.text import printable

ABOUT = """\
Test the rules of your own snake engine, which can be in any language. COMMAND
runs a small adapter that you write: it reads one test case from each line of
its input, as JSON, plays the case on your engine, and prints the result as
one line of JSON. docs/testing.md shows how to write one.

With --laws, this looks for bugs that are wrong under any rules, such as two
living snakes on one cell. Without --laws, it reports where your engine
differs from our rules. The exit status is 0 if the engine passes, and 1 if it
does not.
"""
EXAMPLES = """\
# Look for bugs, whatever rules the engine has.
snakeduel verify "python3 examples/adapter.py" --laws
# Compare your engine with our duel, on boards with nothing but snakes.
snakeduel verify "node my_engine.js" --plain --ignore swap
"""


def configure(parser: ArgumentParser) -> None:
    options.describe(parser, ABOUT, EXAMPLES)
    add = parser.add_argument
    add(
        "engine",
        nargs="+",
        metavar="COMMAND",
        help="the command that runs your adapter; put it in quotes if it has flags of its own",
    )
    add(
        "--laws",
        action="store_true",
        help="check the laws that hold for every snake engine, and do not compare with our rules",
    )
    add(
        "--food",
        type=options.between(0, 9),
        metavar="N",
        help="with --laws, put exactly N pieces of food on each board, from 0 to 9",
    )
    add("--json", action="store_true", help="with --laws, print the report as JSON")
    cases.add_case_options(parser, with_laws=True)
    add(
        "--ignore",
        action="append",
        default=[],
        choices=SITUATIONS,
        metavar="NAME",
        help="without --laws, skip the cases in which this situation arises; repeat the flag to "
        f"skip several. The situations are {', '.join(SITUATIONS)}",
    )
    add(
        "--check",
        choices=CHECKS,
        default=CHECKS[0],
        help="what to look at in each answer: every cell of the snakes' bodies, or only which "
        "snakes survive (default: %(default)s)",
    )
    add(
        "--timeout",
        type=options.between(1, 3600),
        default=5,
        metavar="SECONDS",
        help="how long to wait for each answer; the first answer gets 10 seconds more (default: "
        "%(default)s)",
    )


def run(arguments: Namespace) -> int:
    words = arguments.engine
    command = (
        words if len(words) > 1 else command_of(check_spec(f"cmd:{words[0].removeprefix('cmd:')}"))
    )
    engine = OutsideEngine(command, arguments.timeout, DiskStore().log_folder / "verify.log")
    if (arguments.json or arguments.food is not None) and not arguments.laws:
        raise UserError(f"{'--json' if arguments.json else '--food'} works only with --laws")
    if arguments.ignore and arguments.laws:
        raise UserError(
            "--ignore cannot be used with --laws, because the laws hold in every situation"
        )
    try:
        with closing(engine):
            return _examine(engine, arguments) if arguments.laws else _compare(engine, arguments)
    except ValueError as error:
        raise UserError(str(error)) from None
    except (AssertionError, UserError) as error:
        notes = getattr(error, "__notes__", [])
        if notes or arguments.json:  # the run failed before it reached a verdict
            for line in "\n".join([f"snakeduel: {error}", *notes]).splitlines():
                print(printable(line), file=sys.stderr)
        else:
            _say(str(error))
        return 1


def _say(text: str) -> None:
    print(text[0].upper() + text[1:])


def _compare(engine: OutsideEngine, arguments: Namespace) -> int:
    chosen = {"ignore": arguments.ignore, "check": arguments.check}
    chosen["cases"] = arguments.count or USUAL_CASES
    with redirect_stdout(StringIO()) as coverage:
        compare(engine.step, arguments.mode, **chosen, **cases.limits_of(arguments))
    print("The engine agrees with our rules in every case that was tried.")
    print(coverage.getvalue(), end="")
    return 0


def _examine(engine: OutsideEngine, arguments: Namespace) -> int:
    limits = cases.limits_of(arguments)
    findings = examine(engine.step, arguments.count, arguments.check, engine.play, **limits)
    _say(json.dumps(findings._asdict()) if arguments.json else findings.report)
    return 0 if findings.is_sound else 1
