"""Who is in a contest: their names, their logs, and a check that their programs exist."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from snakeduel.bots.outside.log import log_paths
from snakeduel.errors import UserError
from snakeduel.formats.specs import check_spec, command_of, is_command, name_among
from snakeduel.match.seat import HUMAN
from snakeduel.text import MAX_NAME_COLUMNS, columns, printable, unique_name

MOST_ENTRANTS = 64


class Entrant(NamedTuple):
    """A bot in a contest."""

    name: str
    spec: str
    log: Path


def split_entry(entry: str) -> tuple[str, str]:
    """Return the NAME, which may be empty, and the SPEC of a word such as NAME=SPEC."""
    name, equals, spec = entry.partition("=")
    if not equals or ":" in name:
        return "", check_spec(entry)
    name = " ".join(printable(name).split())
    if not 1 <= columns(name) <= MAX_NAME_COLUMNS or len(name) > 2 * MAX_NAME_COLUMNS:
        raise UserError(f"the name before = must be 1 to {MAX_NAME_COLUMNS} columns wide")
    return name, check_spec(spec)


def entrants_of(entries: Sequence[tuple[str, str]], log_folder: Path) -> list[Entrant]:
    specs = [spec for _, spec in entries]
    if not 2 <= len(specs) <= MOST_ENTRANTS or HUMAN in specs:
        raise UserError(
            f"a tournament is for 2 to {MOST_ENTRANTS} bots, and no human can enter. "
            "List the bots before any --map"
        )
    taken: list[str] = []
    for name, _ in entries:
        if name and unique_name(name, taken) != name:
            raise UserError(f"two entrants are named {name!r}")
        taken.append(name)
    names = []
    for name, spec in entries:
        names.append(name or unique_name(name_among(spec, specs), taken))
        taken.append(names[-1])
    return list(map(Entrant, names, specs, log_paths(log_folder, names)))


def check_program_exists(entrant: Entrant) -> None:
    if is_command(entrant.spec) and not shutil.which(program := command_of(entrant.spec)[0]):
        advice = ": make it executable, or put python3 before it" if os.path.isfile(program) else ""
        raise UserError(f"{entrant.name} cannot start: {program} is not a program{advice}")
