"""Reading a map in whichever format it has."""

from dataclasses import replace
from pathlib import PurePath

from snakeduel.arena.grid import PLAYER_DIGITS, GameMap
from snakeduel.errors import UserError
from snakeduel.formats.maps.foreign import foreign_reader, is_a_broken_tron_map
from snakeduel.formats.maps.grids import Grid, grids_in, without_padding
from snakeduel.formats.maps.legend import Legend, drawn_with, meanings_in, with_spawns_inside
from snakeduel.formats.maps.native import map_from_lines
from snakeduel.formats.maps.plain_grid import plain_grid
from snakeduel.formats.maps.questions import (
    as_argument,
    grids_to_ask_about,
    may_be_ours,
    question_about,
    with_doubts,
)
from snakeduel.formats.maps.source import MapError, SourceLine, reading, with_guess
from snakeduel.mapmaking.spawns import with_facing, with_first_spawns, with_spawns
from snakeduel.text import counted, label


def read_any_map(
    content: str | bytes, source: str, legend: Legend | None = None, action: str = "check"
) -> GameMap:
    """Read a map in any known format. A map without a name is named after its file.

    An error or a warning may suggest a command with --wall and --floor. `action` is the action of
    `snakeduel maps` that the suggestion names.
    """
    path = PurePath(source)
    legend = legend or Legend()
    command = f"snakeduel maps {action} {as_argument(source)}"
    with reading(content, source) as all_lines:
        lines = [line for line in all_lines if line.number > legend.skip]
        if not any(line.text.strip() for line in lines):
            raise MapError(f"nothing is left after skipping {counted(legend.skip, 'line')}")
        if legend.level:
            return with_guess(read_level(lines, legend, path, command), content, source)
        try:
            game_map = _read_whole(lines, legend, path)
        except MapError as error:
            grids = grids_to_ask_about(lines, path)
            question = question_about(lines, grids, legend, command) if grids else None
            if not grids or (not question and is_a_broken_tron_map(lines)):
                raise
            if may_be_ours(lines, path) and not any(legend):
                error.cause += f". If it is another game's, {question.cause}" if question else ""
                raise
            game_map = read_level(lines, legend, path, command)
        else:
            game_map = with_doubts(game_map, lines, legend, path, command)
        return with_guess(game_map, content, source)


def read_level(
    lines: list[SourceLine], legend: Legend, path: PurePath, command: str = ""
) -> GameMap:
    """Read one of the file's grids, and leave out the other lines.

    Raise MapError if the legend leaves open which grid is meant, or what a character means.
    """
    grids = grids_in(lines)
    if legend.level > len(grids):
        found = counted(len(grids), "grid")
        raise MapError(f"there is no level {legend.level}, because the file has {found}")
    if question := question_about(lines, grids, legend, command):
        raise question
    level = legend.level or 1
    grid = grids[level - 1]
    game_map = with_spawns_inside(drawn_with(meanings_in(grid, legend), grid), grid)
    warnings = game_map.warnings
    if grid.leaves_out(lines):
        warnings = f"the grid is {grid.place}, and the other lines are left out", *warnings
    name = label(f"{path.stem} {level}" if grids[1:] else path.stem)
    read_as = f"a grid, by {legend.flags}" if any(legend) else "a grid"
    game_map = replace(game_map, name=name, warnings=warnings, read_as=read_as, is_foreign=True)
    return _with_a_rival(game_map)


def _read_whole(lines: list[SourceLine], legend: Legend, path: PurePath) -> GameMap:
    """Read all of the lines as one map.

    If the legend names the walls, every line is a row of the grid, even a blank line.
    """
    if not legend.wall:
        floor = str.maketrans(dict.fromkeys(legend.floor, "."))
        game_map = any_map_from([SourceLine(n, text.translate(floor)) for n, text in lines], path)
        return replace(game_map, is_foreign=True) if any(legend) else game_map
    texts = dict(lines)
    numbers = range(lines[0].number, lines[-1].number + 1)
    grid = Grid(without_padding([SourceLine(n, texts.get(n, "")) for n in numbers]))
    usual = {digit: digit for digit in PLAYER_DIGITS} | dict.fromkeys(". ", ".")
    game_map = drawn_with(usual | legend.meanings(), grid)
    read_as = f"a grid, by {legend.flags}"
    return _with_a_rival(replace(game_map, name=label(path.stem), read_as=read_as, is_foreign=True))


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
