"""Making outside text safe to show, and measuring it in terminal columns."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

MAX_NAME_COLUMNS = 32
SHOWN_NAME_COLUMNS = 12  # in a match, where several names share a line
# Characters that count as printable but show nothing: fillers, joiners and variation selectors.
_UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
MAX_LABEL = 80


def printable(text: str) -> str:
    """Return the text without control characters, which could drive a terminal or reorder a line.

    A tab or a line break becomes a space.
    """
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else "" for c in text)


def spelt_out(text: str) -> str:
    """Return the text with each non-ASCII or control character as an escape, so none is hidden."""
    return text.encode("unicode_escape").decode()


def columns(text: str) -> int:
    """Return the number of terminal columns that the text takes. A wide character takes two."""
    if text.isascii():
        return len(text)
    import wcwidth

    return wcwidth.width(text)


def clip(text: str, width: int) -> str:
    """Return the longest start of the text that fits in `width` columns."""
    if text.isascii():
        return text[: max(0, width)]
    import wcwidth

    return wcwidth.clip(text, 0, max(0, width), fillchar="")


def wrap(text: str, width: int) -> list[str]:
    import wcwidth

    return wcwidth.wrap(text, max(2, width), break_on_hyphens=False)


def pad(text: str, width: int, right: bool = False) -> str:
    text = clip(text, width)
    gap = " " * (width - columns(text))
    return gap + text if right else text + gap


def player_name(text: str) -> str:
    """Return the text cleaned up and cut to fit as a player's name, or "" if none of it shows."""
    composed = unicodedata.normalize("NFC", printable(text[:200]))
    # The slice bounds a name made of combining marks, which take no columns.
    name = clip(" ".join(composed.split()), MAX_NAME_COLUMNS)[:40].strip()
    return name if columns(folded(name)) else ""


def folded(name: str) -> str:
    """Return the form in which names are compared: without letter case or unseen characters."""
    return " ".join(_UNSEEN.sub("", name).split()).casefold()


@lru_cache(maxsize=64)
def short_name(name: str) -> str:
    """Shorten a long name for display, keeping the start of its last word to tell names apart.

    >>> short_name("Alexandra Brown")
    'Alexandr… Br'
    """
    if columns(name) <= SHOWN_NAME_COLUMNS:
        return name
    *first, last = name.split()
    ending = f"… {clip(last, 2)}" if first else "…"
    return clip(name, SHOWN_NAME_COLUMNS - columns(ending)).rstrip() + ending


def short_names(names: Iterable[str]) -> list[str]:
    """Cut the names of one match for showing, and number any that would then look the same."""
    shown: list[str] = []
    for name in names:
        short = short_name(name)
        shown.append(short if short == name else unique_name(short, shown))
    return shown


def excerpt(text: str) -> str:
    """Quote outside text in a message, without letting it fill the screen."""
    return repr(text if len(text) <= 60 else f"{text[:60]}…")


def is_default_name(name: str) -> bool:
    return name.startswith("Player ") and name[-1].isdigit()


def is_same_name(one: str, other: str) -> bool:
    return folded(one) == folded(other)


def spelling_among(known: Iterable[str], name: str) -> str:
    """Return the name as it is spelt in `known`, whatever its letter case, or else as it is."""
    return next((other for other in known if is_same_name(other, name)), name)


def unique_name(name: str, taken: list[str]) -> str:
    """Return the name if it is not taken, and otherwise the name with a number.

    >>> unique_name("Ann", ["ann", "Bo"])
    'Ann 2'
    """
    candidates = (f"{clip(name, SHOWN_NAME_COLUMNS - 2)} {n}" for n in range(2, len(taken) + 3))
    if is_default_name(name):
        candidates = (f"Player {n}" for n in range(1, len(taken) + 2))
    lowered = {folded(other) for other in taken}
    return next(c for c in (name, *candidates) if folded(c) not in lowered)


_LOOK_ALIKES = str.maketrans("·←↑→↓‹›►—–…×•●○♥★☆◆◇", "-<^>v<>>--~x**.+*.o_")


def to_ascii(text: str) -> str:
    """Return the nearest ASCII text of the same width."""
    if text.isascii():
        return text
    nearest = []
    for character in text.translate(_LOOK_ALIKES):
        base = unicodedata.normalize("NFD", character)[0]
        nearest.append(base if base.isascii() else "?" * columns(character))
    return "".join(nearest)


def minutes(milliseconds: int) -> str:
    seconds = milliseconds // 1000
    return f"{seconds // 60}:{seconds % 60:02}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(words: Sequence[str]) -> str:
    """Return the words as in "Ann, Bo and Cy"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def label(text: str) -> str:
    """Return outside text as one short line that is safe to show."""
    return " ".join(printable(text[: 4 * MAX_LABEL]).split())[:MAX_LABEL].strip()
