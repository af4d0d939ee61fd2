"""The --help texts of `snakeduel maps` and of each of its actions."""

from typing import NamedTuple

ABOUT = """\
Work with maps. The library holds the maps that come with the game, your own
maps, and any levels of nsnake and GNOME Nibbles that are installed. With no
ACTION, this lists the library.
"""
EXAMPLES = """\
snakeduel maps show pocket                    # print a map
snakeduel maps new --style caves caves.map    # generate a map
snakeduel maps add caves.map                  # put it in your library
snakeduel maps check --help                   # read about an action
"""
LEGEND = """\
These flags say how to read a grid from another game. If a grid has
characters that could be wall or floor, the error message lists them.
"""


class ActionHelp(NamedTuple):
    """An action's line in `snakeduel maps --help`, and the texts of its own --help."""

    summary: str
    about: str
    examples: str


ACTIONS = {
    "list": ActionHelp(
        "list the maps in the library",
        "List the maps in the library, each with its key, its size, its number of\n"
        "players and its name. The key is what --map and the other actions take. The\n"
        "last line names the folder for your own maps.",
        "snakeduel maps list\nsnakeduel maps list --json",
    ),
    "show": ActionHelp(
        "print a map as text",
        "Print a map as the text of a .map file. In the grid, # is wall, a dot is\n"
        "floor, a digit is where that player starts, a pair of letters is a portal, and\n"
        "[ and ] are doors.",
        "snakeduel maps show pocket\nsnakeduel maps show pocket > my-pocket.map",
    ),
    "code": ActionHelp(
        "print a map as one line, to share in a chat",
        "Print a map as a code: one line of letters and digits that you can paste into\n"
        "a chat. Whoever gets the code adds the map with `snakeduel maps add CODE`, or\n"
        "pastes the code on the game's title screen.",
        "snakeduel maps code pocket",
    ),
    "check": ActionHelp(
        "report a map's size, fairness and problems",
        "Report each map's size, where its snakes start, whether those starts are fair,\n"
        "and any problems, such as a sealed room. The exit status is 1 if a map cannot\n"
        "be read. A warning does not change the status.",
        "snakeduel maps check caves.map pocket\nsnakeduel maps check pocket --play --games 10",
    ),
    "add": ActionHelp(
        "add map files or a shared code to your library",
        "Check map files, or a code from `snakeduel maps code`, and add a copy of each\n"
        "map to your library. A file may also be another game's level. No map in the\n"
        "library is ever overwritten.",
        "snakeduel maps add caves.map\n"
        "# Add the second level of a Sokoban pack, in which . $ and @ are floor.\n"
        "snakeduel maps add pack.txt --level 2 --floor '.$@'",
    ),
    "rename": ActionHelp(
        "rename one of your own maps",
        "Rename one of your own maps, and its file. The map keeps its scores, and its\n"
        "star if you have starred it.",
        'snakeduel maps rename my-map "The Den"',
    ),
    "remove": ActionHelp(
        "take your own maps out of the library",
        "Take your own maps out of the library. Their files are moved to the folder\n"
        "maps/removed, so `snakeduel maps restore` can bring them back.",
        "snakeduel maps remove the-den",
    ),
    "restore": ActionHelp(
        "bring back a removed map, or list the removed maps",
        "Bring back a map that you have removed, or list the removed maps.",
        "snakeduel maps restore            # list them\nsnakeduel maps restore the-den",
    ),
    "convert": ActionHelp(
        "turn another game's level into a .map file",
        "Turn another game's level into a .map file. This reads levels of nsnake, GNOME\n"
        "Nibbles and the 2010 Tron contest, and any other grid of characters.",
        "snakeduel maps convert level.nsnake level.map\n"
        "snakeduel maps convert maze.txt maze.map --wall X --floor o",
    ),
    "new": ActionHelp(
        "generate a random map",
        "Generate a random map whose walls are symmetric, and whose floor is all\n"
        "connected. To put the map in your library, give its file to `snakeduel maps\n"
        "add`.",
        "snakeduel maps new\n"
        "snakeduel maps new --style caves --players 4 --seed 7 --doors caves.map",
    ),
    "edit": ActionHelp(
        "draw or change a map in the editor",
        "Open a map in the editor, which works like a paint program. In the editor, ?\n"
        "lists the keys. If there is no such map yet, you start a new one. A map that\n"
        "comes with the game is saved as a copy.",
        "snakeduel maps edit pocket     # change a copy of a bundled map\n"
        "snakeduel maps edit den.map    # draw a new map in this folder",
    ),
}
