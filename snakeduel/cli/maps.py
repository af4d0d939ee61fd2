"""`snakeduel maps` and its actions. Those that rename or remove a map are in own_maps.py."""

import json
import os
import random
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from snakeduel.arena.grid import MAX_PLAYERS, SCENERIES, GameMap
from snakeduel.cli import maps_help, options
from snakeduel.cli.own_maps import remove, rename, restore
from snakeduel.errors import UserError, report
from snakeduel.evening.own_maps import add_codes
from snakeduel.formats.maps.code import is_a_code, map_code
from snakeduel.formats.maps.legend import Legend
from snakeduel.formats.maps.native import format_map
from snakeduel.mapmaking import generator
from snakeduel.mapmaking.fairness import examine
from snakeduel.mapmaking.styles import STYLES
from snakeduel.mapmaking.surprise import daily_map
from snakeduel.mapmaking.symmetry import is_symmetric
from snakeduel.storage.files import write_text
from snakeduel.storage.map_library import read_map_file
from snakeduel.storage.store import DiskStore
from snakeduel.terminal_size import terminal_size
from snakeduel.text import counted, pad, printable

if TYPE_CHECKING:
    from snakeduel.bots.contests.map_trial import MapTrial

OUR_FORMAT = "a snakeduel map"
TRIAL_GAMES = 100


def configure(parser: ArgumentParser) -> None:
    options.describe(parser, maps_help.ABOUT, maps_help.EXAMPLES)
    actions = parser.add_subparsers(metavar="ACTION", title="actions")
    parser.set_defaults(action=_list, json=False)
    made = {}
    for action in _list, _show, _code, _check, _add, rename, remove, restore, _convert, _new, _edit:
        name = action.__name__.removeprefix("_")
        summary, about, examples = maps_help.ACTIONS[name]
        made[action] = actions.add_parser(name, help=summary)
        made[action].set_defaults(action=action)
        options.describe(made[action], about, examples)
    about = "the name of a map in the library, or the path of a map file"
    for action in (_show, _code, _convert, _edit):
        made[action].add_argument("map", metavar="NAME|FILE", help=about)
    made[_check].add_argument("maps", nargs="+", metavar="NAME|FILE", help=about)
    about = "the name of one of your own maps"
    made[rename].add_argument("map", metavar="NAME", help=about)
    made[remove].add_argument("maps", nargs="+", metavar="NAME", help=about)
    about = "the new name; put it in quotes if it has spaces"
    made[rename].add_argument("name", metavar="NEW_NAME", help=about)
    about = "the map to bring back; without it, the removed maps are listed"
    made[restore].add_argument("map", nargs="?", metavar="NAME", help=about)
    about = "the paths of map files, or a map's code, which starts with snakemap1"
    made[_add].add_argument("files", nargs="+", metavar="FILE|CODE", help=about)
    for action in (_check, _convert, _add):
        _add_legend_options(made[action])
    add = made[_check].add_argument
    add(
        "--play",
        action="store_true",
        help="also have bots play duel and brawl on the map, and show how each starting place "
        "scored and where snakes died",
    )
    add(
        "--games",
        type=options.between(1, 100_000),
        metavar="N",
        help=f"with --play, the number of games in each mode (default: {TRIAL_GAMES})",
    )
    made[_list].add_argument("--json", action="store_true", help="print the list as JSON")
    made[_check].add_argument("--json", action="store_true", help="print the report as JSON")
    for action in (_convert, _new):
        add = made[action].add_argument
        add("out", nargs="?", metavar="OUT", help="the file to write (default: print the map)")
        add("-o", "--output", metavar="OUT", help="another way to give OUT")
        add("--force", action="store_true", help="replace OUT if it exists")
    _add_generator_options(made[_new])
    options.add_display_options(made[_edit])


def _add_legend_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading another game's grid", maps_help.LEGEND).add_argument
    add(
        "--wall",
        default="",
        metavar="CHARS",
        help="the characters that stand for wall, as in --wall 'X*'",
    )
    add(
        "--floor",
        default="",
        metavar="CHARS",
        help="the characters that stand for floor; if the first is a dash, write it as in "
        "--floor=-o",
    )
    add(
        "--skip",
        type=options.between(0, 10**6),
        default=0,
        metavar="N",
        help="leave out the first N lines of the file (default: 0)",
    )
    add(
        "--level",
        type=options.between(1, 10**6),
        default=0,
        metavar="N",
        help="read only the Nth grid in the file, counting from 1",
    )


def _add_generator_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--style",
        choices=STYLES,
        default="pillars",
        help="the pattern of the walls (default: %(default)s)",
    )
    add(
        "--size",
        type=_size,
        default=generator.DEFAULT_SIZE,
        metavar="WxH",
        help="the width and height in cells, from 12x10 to 512x512; more than four players need at "
        "least 20x16 (default: 38x20)",
    )
    add(
        "--players",
        type=options.between(1, MAX_PLAYERS),
        default=2,
        metavar="N",
        help=f"the number of starting places, from 1 to {MAX_PLAYERS} (default: 2)",
    )
    add(
        "--doors",
        action="store_true",
        help="put doors, which open and shut every few seconds, through some of the walls",
    )
    add(
        "--scenery",
        choices=SCENERIES,
        default="",
        help="the look of the walls and floor, which does not affect play (default: the plain "
        "look)",
    )
    about = "the same seed and flags always give the same map (default: a random seed)"
    options.add_seed_option(parser, about)


def _size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(\d{1,9})[xX×](\d{1,9})", text)):
        raise ArgumentTypeError(f"must look like 38x20, not {text!r}")
    return int(found[1]), int(found[2])


def run(arguments: Namespace) -> int:
    return int(arguments.action(arguments) or 0)


def _legend(arguments: Namespace) -> Legend | None:
    legend = Legend(arguments.wall, arguments.floor, arguments.skip, arguments.level)
    return legend if any(legend) else None


def _trials(game_map: GameMap, games: int) -> list["MapTrial"]:
    from snakeduel.bots.contests.map_trial import try_map

    return try_map(game_map, games, options.cores())


def _facts(game_map: GameMap) -> dict[str, object]:
    return {
        "name": game_map.name,
        "author": game_map.author,
        "width": game_map.width,
        "height": game_map.height,
        "edges": "wrap" if game_map.wrap else "solid",
        "walls": len(game_map.walls),
        "portals": len(game_map.portals),
        "doors": len(game_map.doors),
        "scenery": game_map.scenery,
        "spawns": game_map.spawns,
        "facing": [direction.word for direction in game_map.facing],
    }


def _list(arguments: Namespace) -> None:
    library = DiskStore().maps
    # Each map is dropped from memory once it has been listed, since a library can be large.
    entries = library.entries()
    if arguments.json:
        rows = []
        for entry in entries:
            found = entry.loaded
            facts = (
                _facts(found)
                if isinstance(found, GameMap)
                else {"name": entry.key, "error": str(found)}
            )
            entry.forget()
            rows.append({"key": entry.key, "group": entry.group, **facts})
        print(json.dumps(rows))
        return
    group = ""
    for entry in entries:
        if entry.group != group:
            print(group := entry.group)
        found = entry.loaded
        key = printable(entry.key)
        entry.forget()
        if isinstance(found, GameMap):
            size = f"{found.width}x{found.height}"
            players = counted(len(found.spawns), "player")
            about = f"{size:8}{players:11}{found.name}"
            about += f" ({found.guess})" if found.guess else ""
        else:
            about = f"broken: {found}"
        print(f"  {pad(key, 20) if len(key) < 20 else key + ' '}{printable(about)}")
    print(f"Your own maps go in {printable(str(library.own_folder))}")


def _named(choice: str, legend: Legend | None = None, action: str = "check") -> GameMap:
    if choice == "daily":
        return daily_map(date.today())
    return DiskStore().maps.find(choice, legend, action)


def _to_print(choice: str) -> GameMap:
    if (game_map := _named(choice)).guess:
        report(f"{choice}: {game_map.guess}")
        _say_what_is_left_out(choice, game_map)
    return game_map


def _say_what_is_left_out(source: object, game_map: GameMap) -> None:
    certain = game_map.without_guess()
    if certain != game_map or certain.notes != game_map.notes:
        report(
            f"{source}: text that depends on the guessed encoding is left out, and the map is "
            f"named {certain.name}"
        )


def _show(arguments: Namespace) -> None:
    print(format_map(_to_print(arguments.map)), end="")


def _code(arguments: Namespace) -> None:
    print(map_code(_to_print(arguments.map)))


def _check(arguments: Namespace) -> int:
    """Report on each map. A broken map does not stop the others from being checked."""
    is_one = len(arguments.maps) == 1
    if arguments.games and not arguments.play:
        report("--games has no effect without --play")
    documents: list[dict[str, object]] = []
    for choice in arguments.maps:
        try:
            game_map = _named(choice, _legend(arguments))
        except UserError as error:
            if is_one:
                raise
            report(str(error))
            documents.append({"file": choice, "error": str(error)})
            continue
        heading = {} if is_one else {"file": choice, "read_as": game_map.read_as or OUR_FORMAT}
        trials = _trials(game_map, arguments.games or TRIAL_GAMES) if arguments.play else []
        if arguments.json:
            played = {"play": [trial.as_json() for trial in trials]} if trials else {}
            documents.append({**heading, **_findings(game_map), **played})
        else:
            text = "\n\n".join([_report(game_map), *map(str, trials)])
            print(text if is_one else f"{'file:':10}{printable(choice)}\n{text}\n")
    if arguments.json:
        print(json.dumps(documents[0] if is_one else documents))
    return int(any("error" in document for document in documents))


def _findings(game_map: GameMap) -> dict[str, object]:
    verdict = examine(game_map)
    return {
        **_facts(game_map),
        "symmetric": verdict.symmetric,
        "territories": verdict.territories,
        "terminal": terminal_size(game_map.width, game_map.height),
        "warnings": verdict.warnings,
    }


def _report(game_map: GameMap) -> str:
    verdict = examine(game_map)
    starts = zip(game_map.spawns, game_map.facing, strict=True)
    facts = {
        **_facts(game_map),
        "spawns": "; ".join(f"{x},{y} facing {way.word}" for (x, y), way in starts),
        "facing": "",
        "doors": f"{len(game_map.doors)}, which change every {game_map.door_seconds} s"
        if game_map.doors
        else "",
        "fairness": verdict.verdict,
        "terminal": "{}x{}".format(*terminal_size(game_map.width, game_map.height)),
        "read as": game_map.read_as or OUR_FORMAT,
    }
    rows = (*facts.items(), *(("warning", text) for text in verdict.warnings))
    return "\n".join(printable(f"{key + ':':10}{value}") for key, value in rows if value != "")


def _say_added(name: str, key: str, is_new: bool) -> None:
    print(printable(f"{name}: {'added' if is_new else 'already there'} as {key}"))


def _add(arguments: Namespace) -> int:
    library = DiskStore().maps
    status = 0
    if is_a_code(code := " ".join(arguments.files)) and not os.path.exists(arguments.files[0]):
        # The words are joined again because a shell splits a code that has been wrapped over lines.
        added, problems = add_codes(library, code)
        for each in added:
            _say_added(each.name, each.key, each.is_new)
        for problem in problems:
            report(problem)
        return int(bool(problems))
    for path in map(Path, arguments.files):
        try:
            game_map = read_map_file(path, _legend(arguments), "add")
            key, is_new = library.install(path, game_map)
        except UserError as error:
            report(str(error))
            status = 1
        else:
            _say_added(str(path), key, is_new)
            for warning in game_map.warnings:
                report(f"{path}: {warning}")
            _say_what_is_left_out(path, game_map)
    return status


def _write(game_map: GameMap, arguments: Namespace) -> None:
    out = arguments.output or arguments.out
    if arguments.out not in (None, out):
        report(f"{arguments.out} is not written, because -o names another file")
    if not out or out == "-":
        print(format_map(game_map), end="")
    elif os.path.isfile(out) and os.path.getsize(out) and not arguments.force:
        raise UserError(f"{out} exists: add --force to replace it")
    else:
        write_text(Path(out), format_map(game_map))


def _convert(arguments: Namespace) -> None:
    game_map = _named(arguments.map, _legend(arguments), "convert")
    out = arguments.output or arguments.out
    source = DiskStore().maps.source(arguments.map)
    if game_map.guess and out and source and os.path.realpath(out) == os.path.realpath(source[0]):
        raise UserError(f"{out} is not replaced, because {game_map.guess}")
    _write(game_map, arguments)
    for warning in game_map.warnings:
        report(f"{arguments.map}: {warning}")
    _say_what_is_left_out(arguments.map, game_map)


def _new(arguments: Namespace) -> None:
    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    width, height = arguments.size
    game_map = generator.generate(arguments.style, width, height, arguments.players, seed)
    if arguments.doors and not (game_map := generator.with_short_cuts(game_map, seed)).doors:
        report("this map has no wall thin enough for a door: try another --style or --seed")
    game_map = replace(game_map, scenery=arguments.scenery)
    _write(game_map, arguments)
    if arguments.players > 1 and not is_symmetric(game_map, arguments.players):
        report(
            f"the walls are symmetric, but the {arguments.players} starting places are not all "
            "alike; they are alike for 2 or 4 players, and for 8 on a square map"
        )


def _edit(arguments: Namespace) -> int:
    from snakeduel.app.game import Launch
    from snakeduel.ui.editor.screen import Editor

    app = options.open_app(Launch(), arguments)
    app.machine.open(Editor, arguments.map)
    return app.run()
