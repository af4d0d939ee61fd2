"""The one kind of error that a user sees."""

import sys
from contextlib import suppress

from snakeduel.text import printable


class UserError(Exception):
    """Something the user can put right. It is shown as one line, never as a traceback."""


def reason(error: Exception) -> str:
    """Return the cause of an error in words, without an errno or a repeated path."""
    return getattr(error, "strerror", None) or str(error) or type(error).__name__


def report(message: str) -> None:
    """Print an error message on stderr, after the program's name."""
    with suppress(OSError):  # the terminal may have hung up
        print(f"snakeduel: {printable(message)}", file=sys.stderr, flush=True)


class AlreadyFinished(UserError):
    """A saved match was continued in two running games, and the other has already finished it."""
