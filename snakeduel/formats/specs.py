"""A SPEC says who plays a seat: a person, a built-in bot, a command or a URL.

Examples are `human`, `level3`, `cmd:python3 bot.py` and `http://localhost:8000`.
"""

import re
import shlex
from collections.abc import Sequence
from pathlib import PurePath

from snakeduel.errors import UserError
from snakeduel.match.seat import HUMAN
from snakeduel.text import SHOWN_NAME_COLUMNS, clip, excerpt, is_same_name, player_name

# The ladder of built-in bots, weakest first, with each one's name and style.
LADDER = {
    "level1": ("Noodle", "daydreams, and wanders about"),
    "level2": ("Ivy", "clings to the walls"),
    "level3": ("Gobble", "goes for every crumb and pickup"),
    "level4": ("Ziggy", "never goes straight for long"),
    "level5": ("Fang", "hunts your head"),
    "level6": ("Warden", "holds the middle"),
    "level7": ("Boa", "looks ahead, and squeezes you out of room"),
    "level8": ("Mamba", "sees as far ahead as time allows"),
}
USUAL_LEVEL = "level4"
LEVELS = ("easy", "normal", "hard", *LADDER)
COMMAND_PREFIXES = ("cmd:", "tron:")
HIDDEN_PASSWORD = "***"
_PASSWORD = re.compile(r"(\w+://[^/:]*+):[^/]*@")
LONGEST_SPEC = 65_536
BATTLESNAKE_MS = 500  # the official time for a move
SPEC_HELP = (
    "human, easy, normal, hard, level1 to level8, cmd:COMMAND, tron:COMMAND or a Battlesnake URL"
)
BOT_HELP = (
    "a built-in bot (easy, normal, hard, or level1 to level8 from weakest to strongest), "
    "cmd:COMMAND for your own program, tron:COMMAND for a bot from the 2010 Tron contest, or the "
    "URL of a Battlesnake server"
)


def is_url(spec: str) -> bool:
    return spec.lower().startswith(("http://", "https://"))


def is_command(spec: str) -> bool:
    return spec.startswith(COMMAND_PREFIXES)


def command_of(spec: str) -> list[str]:
    """Split the command of a cmd: or tron: SPEC into words. No shell is involved."""
    try:
        words = shlex.split(spec.partition(":")[2])
    except ValueError as error:
        raise UserError(f"the player {excerpt(spec)} cannot be read: {error}") from None
    if not words or "\0" in spec:
        raise UserError(f"the player {excerpt(spec)} needs a command after the colon")
    return words


def _server_name(url: str) -> str:
    from urllib.parse import urlsplit

    try:
        parts = urlsplit(url)
        if parts.hostname:  # servers on one machine differ only by their ports
            return f"Port {parts.port}" if parts.port else parts.hostname
    except ValueError:
        pass
    raise UserError(f"the player {excerpt(without_password(url))} is not a usable URL")


def check_spec(spec: str) -> str:
    if len(spec) > LONGEST_SPEC:
        raise UserError(f"the player {excerpt(spec)} is over {LONGEST_SPEC:,} characters long")
    if spec.strip().lower() in (HUMAN, *LEVELS):
        return spec.strip().lower()
    if not is_outside(spec):
        raise UserError(f"unknown player {excerpt(spec)}: use {SPEC_HELP}")
    bot_name(spec)
    return spec


def _name_for_records(text: str) -> str:
    """Return the name that a bot's record is stored under, cut to the width that is shown."""
    return clip(player_name(text), SHOWN_NAME_COLUMNS).strip()


def bot_name(spec: str) -> str:
    if spec in LEVELS:
        return f"{LADDER[spec][0] if spec in LADDER else spec.title()} bot"
    if is_url(spec):
        return _name_for_records(_server_name(spec))
    return _name_for_records(_script(spec).stem) or "Bot"


def style_of(level: str) -> str:
    """Return a sentence about a bot of the ladder, or "" for any other."""
    if level not in LADDER:
        return ""
    name, style = LADDER[level]
    return f"Level {level.removeprefix('level')}: {name} {style}."


def is_bot_name(name: str) -> bool:
    return any(is_same_name(name, bot_name(level)) for level in LEVELS)


def _script(spec: str) -> PurePath:
    words = command_of(spec)
    return PurePath(next((word for word in words[1:] if "." in word or "/" in word), words[0]))


def name_among(spec: str, specs: Sequence[str]) -> str:
    """Return a bot's name in a match between these SPECs.

    A program is named after its file. If two files have one name, as alice/bot.py and bo/bot.py do,
    each program is named after its folder.
    """
    name = bot_name(spec)
    if not is_command(spec):
        return name
    namesakes = [other for other in specs if is_command(other) and bot_name(other) == name]
    if len({_script(other).parent.name for other in namesakes}) == 1:
        return name
    return _name_for_records(_script(spec).parent.name) or name


def is_outside(spec: str) -> bool:
    return is_url(spec) or is_command(spec)


def without_password(spec: str) -> str:
    return with_password(spec, HIDDEN_PASSWORD)


def with_password(spec: str, password: str) -> str:
    """Return the SPEC with another password, if it is a URL that has one."""
    found = _PASSWORD.match(spec) if is_url(spec) else None
    return f"{found[1]}:{password}@{spec[found.end() :]}" if found else spec


def lacks_password(spec: str) -> bool:
    return is_url(spec) and f":{HIDDEN_PASSWORD}@" in spec
