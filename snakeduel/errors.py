"""The one kind of error that a user sees."""


class UserError(Exception):
    """Something the user can put right. It is shown as one line, never as a traceback."""


def reason(error: Exception) -> str:
    """Return the cause of an error in words, without an errno or a repeated path."""
    return getattr(error, "strerror", None) or str(error) or type(error).__name__
