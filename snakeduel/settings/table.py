"""Every setting, with its allowed values, its flag and its row in a menu. See docs/files.md."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from snakeduel.arena.grid import MAX_PLAYERS
from snakeduel.arena.rules import MAX_TICK_MS, MIN_TICK_MS, MODES, STARTING_TICK_MS
from snakeduel.match.handicap import BUMPS, MOST_HANDICAP_LIVES
from snakeduel.match.limits import MOST_WINS
from snakeduel.match.person import COLOURS, People, with_choices
from snakeduel.match.seat import HUMAN
from snakeduel.settings import readers as read
from snakeduel.settings.keysets import PRESETS, Keyset
from snakeduel.text import minutes

# The values of the `map` setting that are not the name of a map file.
SPECIAL_MAPS = {
    "random": "A fresh map each round.",
    "daily": "Today's map, which is the same for everyone.",
    "shuffle": "Another map from the library each round.",
    "fit": "An open room that fills the screen.",
}
CHANGING_MAPS = ("random", "shuffle")
PICTURES = ("auto", "kitty", "sixel", "off")
THEMES = ("night", "paper", "neon", "contrast")


_TICKS = (1000, 750, 500, 350, 250, 200, 160, 130, 115, 0, 100, 85, 70, 55, 40, 30, 20)


class Flag(NamedTuple):
    """A setting's command-line flag, which is named after the setting.

    A flag whose `metavar` is empty takes no value, and turns its setting on.
    """

    metavar: str
    help: str
    commands: tuple[str, ...] = ("play", "host")
    repeats: bool = False  # the setting is a list, and each use of the flag adds an entry


class Row(NamedTuple):
    """A setting's row in a menu."""

    label: str
    note: str
    steps: Sequence[Any] = (False, True)  # the values that Left and Right cycle through
    show: Callable[[Any], str] = str
    is_general: bool = False  # it is on the Settings screen, and not part of a match's set-up


class Setting:
    """How one setting is read, and its flag and its menu row if it has them."""

    def __init__(
        self, reader: Callable[[object], Any], flag: Flag | None = None, row: Row | None = None
    ) -> None:
        self.read = reader
        self.flag = flag
        self.row = row


def _switch(label: str, note: str, flag: Flag | None = None, is_general: bool = False) -> Setting:
    row = Row(label, note, show=lambda on: "on" if on else "off", is_general=is_general)
    return Setting(read.switch, flag, row)


class Settings(NamedTuple):
    """Every setting, declared once for the file, the command line and the menus."""

    mode: Annotated[
        str,
        Setting(
            read.one_of(MODES),
            Flag("MODE", f"the rules to play by: {', '.join(MODES)} (default: duel)"),
        ),
    ] = "duel"
    cup: Annotated[
        bool,
        Setting(
            read.switch,
            Flag(
                "",
                "play a cup: a match in which the loser of each round picks the next round's "
                "mode and map",
            ),
        ),
    ] = False
    # An empty `map` means the mode's default map, and a `tick` of 0 means the mode's own speed.
    map: Annotated[
        str,
        Setting(
            read.text,
            Flag(
                "NAME|FILE",
                "the map: a name from `snakeduel maps list`, the path of a map file, random (a "
                "new map each round), daily (today's map), shuffle (another map from the "
                "library each round) or fit (an open room that fills the screen) (default: "
                "arena, or eleven in battlesnake)",
            ),
        ),
    ] = ""
    starred: Annotated[tuple[str, ...], Setting(read.starred_maps)] = ()
    players: Annotated[tuple[str, ...], Setting(read.players)] = (HUMAN, HUMAN)
    tick: Annotated[
        int,
        Setting(
            read.number(MIN_TICK_MS, MAX_TICK_MS, or_zero=True),
            Flag(
                "MS",
                f"the milliseconds between moves, from {MIN_TICK_MS} to {MAX_TICK_MS}, so a "
                "smaller number is faster; 0 is the mode's own speed (default: 0, which is "
                "100 ms in most modes)",
            ),
            Row("Speed", "The time between moves. Right is faster.", _TICKS, "{} ms a move".format),
        ),
    ] = 0
    rounds: Annotated[
        int,
        Setting(
            read.number(1, MOST_WINS, or_zero=True),
            Flag(
                "N",
                "the number of rounds that a player must win to win the match, from 1 to "
                f"{MOST_WINS} (default: 3, or 5 in a cup)",
            ),
            Row(
                "Rounds",
                "Sides swap between rounds where the spawns differ.",
                (1, 2, 3, 4, 5, 7, 10),
            ),
        ),
    ] = 0  # 0 means 3 wins, or 5 in a cup
    countdown: Annotated[
        float,
        Setting(
            read.number(0, 10, fractions=True),
            Flag(
                "SECONDS",
                "the length of the countdown before each round, up to 10; 0 starts at once "
                "(default: 3)",
            ),
        ),
    ] = 3
    difficulty: Annotated[
        str,
        Setting(
            read.one_of(STARTING_TICK_MS),
            Flag(
                "|".join(STARTING_TICK_MS),
                "the starting speed in the mode solo (default: normal)",
                ("play",),
            ),
            Row("Difficulty", "Sets the starting speed.", list(STARTING_TICK_MS)),
        ),
    ] = "normal"
    grow_every: Annotated[
        int,
        Setting(
            read.number(0, 99),
            row=Row(
                "Growth",
                "How fast the snakes grow.",
                (0, 2, 3, 4, 5, 7, 10, 20),
                lambda moves: f"every {moves} moves" if moves else "off",
            ),
        ),
    ] = MODES["duel"].grow_every
    food: Annotated[
        int,
        Setting(
            read.number(1, 99),
            row=Row("Food", "How much is on the board.", (1, 2, 3, 4, 6, 10, 20)),
        ),
    ] = MODES["feast"].food
    time_limit: Annotated[
        int,
        Setting(
            read.number(10, 3600),
            row=Row(
                "Time limit",
                "The length of a round.",
                (30, 60, 90, 120, 180, 300),
                lambda seconds: minutes(1000 * seconds),
            ),
        ),
    ] = MODES["timed"].time_limit
    closing: Annotated[
        int,
        Setting(
            read.number(0, 3600),
            Flag(
                "SECONDS",
                "how long a round lasts before the walls start to close in, up to 3600; 0 is "
                "never. Not for party or solo (default: 45 in duel, feast and arcade, 25 in "
                "brawl, and never in other modes)",
            ),
            Row(
                "Walls close",
                "Then the board shrinks by a ring every 3 seconds.",
                (0, 15, 30, 45, 60, 90, 120),
                lambda seconds: f"after {seconds} s" if seconds else "never",
            ),
        ),
    ] = MODES["arcade"].closing_after
    dash: Annotated[
        bool,
        _switch(
            "Dash",
            "A key gives a burst of speed, for some length.",
            Flag(
                "",
                "in duel or feast, let a player's action key give a burst of speed, which "
                "costs some length",
            ),
        ),
    ] = False
    team: Annotated[
        tuple[int, ...],
        Setting(
            read.teams,
            Flag(
                "N",
                "a seat's team number; repeat it for each seat. Seats with the same number win "
                "together, so --team 1 --team 1 --team 2 is two against one (default: no "
                "teams)",
                ("play",),
                repeats=True,
            ),
        ),
    ] = ()
    people: Annotated[People, Setting(read.people)] = ()
    catch_up: Annotated[
        bool,
        Setting(
            read.switch,
            Flag(
                "",
                "adjust the handicap between rounds: a player who keeps losing gets bumps, and "
                "then spare lives",
            ),
        ),
    ] = False
    strict: Annotated[
        bool,
        _switch(
            "Strict lock",
            "No grace for a late key, and no second turn within one move.",
            Flag(
                "",
                "turn off two aids to steering: the short wait for a late key before a crash, "
                "and keeping a second quick key for the next move",
            ),
            is_general=True,
        ),
    ] = False
    instant_turns: Annotated[
        bool, _switch("Instant turns", "In solo, a key moves you at once.", is_general=True)
    ] = False
    theme: Annotated[
        str, Setting(read.one_of(THEMES), row=Row("Theme", "The colours.", THEMES, is_general=True))
    ] = THEMES[0]
    pictures: Annotated[
        str,
        Setting(
            read.one_of(PICTURES),
            Flag(
                "|".join(PICTURES),
                "how a terminal draws the board: as pictures by the kitty or sixel graphics "
                "protocol, or with characters (off); auto uses pictures in terminals that are "
                "known to draw them well (default: auto)",
                ("display",),
            ),
            Row(
                "Pictures",
                "How a terminal draws the board. Auto asks it.",
                PICTURES,
                is_general=True,
            ),
        ),
    ] = PICTURES[0]
    volume: Annotated[
        int,
        Setting(
            read.number(0, 100),
            row=Row("Volume", "M mutes.", range(0, 101, 10), "{}%".format, is_general=True),
        ),
    ] = 50
    mute: Annotated[bool, Setting(read.switch)] = False
    bell: Annotated[
        bool, _switch("Bell", "Ring the terminal's bell where there is no sound.", is_general=True)
    ] = False
    names: Annotated[tuple[str, ...], Setting(read.check_names)] = read.DEFAULT_NAMES
    # People queued to take a loser's seat.
    waiting: Annotated[tuple[str, ...], Setting(read.waiting_names)] = ()
    keys: Annotated[tuple[Keyset, ...], Setting(read.keysets)] = PRESETS["qwerty"]
    # Each player's action key. Where an entry is empty or missing, the game chooses the key.
    dash_keys: Annotated[tuple[str, ...], Setting(read.dash_keys)] = ()


DEFAULTS = Settings()
SETTINGS: dict[str, Setting] = {
    name: hint.__metadata__[0] for name, hint in Settings.__annotations__.items()
}


# The flags, and keys of the file, that list a value for each seat in order, as in `--lives 0
# --lives 2`. Each comes with the name of the person's setting that it sets.
BY_SEAT = {
    "lives": (
        "lives",
        Setting(
            read.list_of(read.number(0, MOST_HANDICAP_LIVES), MAX_PLAYERS),
            Flag(
                "N",
                f"a seat's spare lives in each round, from 0 to {MOST_HANDICAP_LIVES}; repeat "
                "it for each seat (default: 0)",
                repeats=True,
            ),
        ),
    ),
    "bumper": (
        "bumper",
        Setting(
            read.list_of(read.one_of(("on", "off")), MAX_PLAYERS),
            Flag(
                "on|off",
                f"give a seat {BUMPS} bumps in each round, each of which turns the snake aside "
                "when it would crash; repeat it for each seat (default: off)",
                ("play",),
                True,
            ),
        ),
    ),
    "color": (
        "colour",
        Setting(
            read.colours,
            Flag(
                "NAME",
                "the colour of a seat's snake; repeat it for each seat. The colours are "
                f"{', '.join(COLOURS)} (default: in that order)",
                ("play",),
                repeats=True,
            ),
        ),
    ),
}
# Keys of older files, with a [name, value] pair for each person.
BY_NAME = {"handicaps": "lives", "favourite_colours": "colour"}
FLAGGED = SETTINGS | {key: setting for key, (_, setting) in BY_SEAT.items()}


def choices_by_seat(given: Mapping[str, Any]) -> dict[int, dict[str, Any]]:
    """Return each seat's choices from the flags or keys in BY_SEAT.

    For example, {"lives": (0, 2)} gives {0: {"lives": 0}, 1: {"lives": 2}}.
    """
    choices: dict[int, dict[str, Any]] = {}
    for key, (choice, _) in BY_SEAT.items():
        for seat, value in enumerate(given.get(key, ())):
            choices.setdefault(seat, {})[choice] = value
    return choices


def with_seat_choices(people: People, names: Sequence[str], given: Mapping[str, Any]) -> People:
    """Return `people` with each seat's choices in `given` applied to the person in that seat."""
    for seat, choices in choices_by_seat(given).items():
        if seat < len(names):
            people = with_choices(people, names[seat], choices)
    return people
