"""Reading a map in whichever format it has, and saying how to go on if that is in doubt."""

import re
import shlex
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath

from snakeduel.arena.grid import GameMap
from snakeduel.errors import UserError
from snakeduel.formats.maps.foreign import foreign_reader
from snakeduel.formats.maps.legend import (
    Legend,
    after_skipping,
    census,
    legend_to_offer,
    more_than_one_grid,
    read_by_legend,
)
from snakeduel.formats.maps.native import map_from_lines
from snakeduel.formats.maps.plain_grid import plain_grid
from snakeduel.formats.maps.source import MapError, SourceLine, reading, with_guess
from snakeduel.mapmaking.spawns import with_facing, with_first_spawns, with_spawns
from snakeduel.text import counted, label

_OWN_HEADER = re.compile(r"\s*+(edges|facing)\s*+[:=]", re.IGNORECASE)


def read_any_map(
    content: str | bytes, source: str, legend: Legend | None = None, action: str = "check"
) -> GameMap:
    """Read a map in any known format. A map without a name is named after its file.

    An error or a warning may offer a legend, as a `snakeduel maps` command with this `action`.
    """
    path = PurePath(source)

    def offer(found: Legend) -> str:
        return f"{found.in_words}: snakeduel maps {action} {shlex.quote(source)} {found.flags}"

    with reading(content, source) as lines:
        try:
            game_map = by_legend(lines, legend, path) if legend else any_map_from(lines, path)
        except MapError as error:
            if several := more_than_one_grid(after_skipping(lines, legend or Legend())):
                raise several from None
            if legend and (skip := _lines_before_grid(lines, legend, path, error.line)):
                error.cause = f"this line is no row of the grid: leave it out with --skip {skip}"
            elif not legend and (found := legend_for(lines, path)):
                error.cause += f". To read it as a plain grid, {offer(found)}"
            elif not legend and is_a_strange_grid(lines, path):
                error.cause += f". Give --wall and --floor its characters: {census(lines)}"
            raise
        warnings = (*game_map.warnings, *_doubts(game_map, lines, path, legend))
        found = legend_for(lines, path) if warnings and not legend else None
        if found and (other := read_by_legend(lines, found)).walls != game_map.walls:
            size = f"{other.width}x{other.height} with {counted(len(other.walls), 'wall')}"
            warnings = (*warnings[:-1], f"{warnings[-1]}. To read it as {size}, {offer(found)}")
            game_map = replace(game_map, is_doubtful=True)
        return with_guess(replace(game_map, warnings=warnings), content, source)


def _lines_before_grid(lines: list[SourceLine], legend: Legend, path: PurePath, blamed: int) -> int:
    """If the blamed line is above the grid and the rest can be read, return how many to skip."""
    filled = [line for line in lines if line.text.strip()]
    width = len(filled[-1].text.rstrip())
    skip = next(line.number for line in filled if len(line.text.rstrip()) == width) - 1
    with suppress(MapError):
        if 0 < blamed <= skip and by_legend(lines, legend._replace(skip=skip), path):
            return skip
    return 0


def _names_its_format(lines: list[SourceLine], path: PurePath) -> bool:
    is_ours = any(_OWN_HEADER.match(line.text) for line in lines)
    return is_ours or path.suffix.lower() in (".nsnake", ".gnl")


def legend_for(lines: list[SourceLine], path: PurePath) -> Legend | None:
    return None if _names_its_format(lines, path) else legend_to_offer(lines)


def is_a_strange_grid(lines: list[SourceLine], path: PurePath) -> bool:
    return not _names_its_format(lines, path) and bool(census(lines))


def _doubts(
    game_map: GameMap, lines: list[SourceLine], path: PurePath, legend: Legend | None
) -> list[str]:
    """Return warnings for a grid that was not drawn for this game, nor for one that we know."""
    if not (game_map.read_as or legend) or foreign_reader(lines, path.suffix.lower()):
        return []
    doubts = [f"the two {letter} are taken for a portal" for letter, _, _ in game_map.portals[:1]]
    # A row of spaces can part two blocks of one grid.
    is_whole = legend or game_map.height > sum(bool(line.text.strip()) for line in lines)
    several = None if is_whole else more_than_one_grid(lines)
    return [*doubts, several.cause] if several else doubts


def by_legend(lines: list[SourceLine], legend: Legend, path: PurePath) -> GameMap:
    if legend.wall:
        game_map = _with_a_rival(read_by_legend(lines, legend))
        return replace(game_map, name=label(path.stem), is_foreign=True)
    floor = str.maketrans(dict.fromkeys(legend.floor, "."))
    kept = [SourceLine(n, text.translate(floor)) for n, text in after_skipping(lines, legend)]
    return replace(any_map_from(kept, path), is_foreign=True)


def any_map_from(lines: list[SourceLine], path: PurePath) -> GameMap:
    if reader := foreign_reader(lines, path.suffix.lower()):
        game_map = _with_a_rival(replace(reader(lines), is_foreign=True))
    else:
        try:
            game_map = map_from_lines(lines)
        except MapError:
            if not (plain := plain_grid(lines)):
                raise
            game_map = _with_a_rival(replace(plain, is_foreign=True))
        else:
            game_map = game_map if game_map.spawns else _with_a_rival(game_map)
    return game_map if game_map.name else replace(game_map, name=label(path.stem))


def _with_a_rival(game_map: GameMap) -> GameMap:
    if not game_map.spawns:
        read_as = f"{game_map.read_as or 'a grid with no spawns'}; two spawns are added"
        game_map = replace(with_first_spawns(game_map), read_as=read_as)
    try:
        return with_spawns(with_facing(game_map), 2)
    except UserError:
        raise MapError("there is no room for two snakes") from None
