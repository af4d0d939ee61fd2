"""The first screen: the logo, the main menu and the two menus under it."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from snakeduel.errors import UserError
from snakeduel.evening.match_setup import (
    adjusted_rules,
    as_a_cup,
    game_of,
    guess_about,
    map_choice,
    map_label,
    rules_of,
    seats_of,
    summary_of,
    versus_mode,
    wins_needed,
)
from snakeduel.formats.specs import LADDER, style_of
from snakeduel.input.keys import PASTE, Key
from snakeduel.match.seat import HUMAN, leaders_of, shown_colours
from snakeduel.text import columns, counted, short_name
from snakeduel.ui.menu import MenuItem, MenuScreen, cycled, mode_item
from snakeduel.ui.moves import (
    Continue,
    FindGame,
    Go,
    HostGame,
    Move,
    NewMatch,
    PickMap,
    ShowClimb,
    ShowHelp,
)
from snakeduel.view.board import Board
from snakeduel.view.view import BLANK, Layout, Line, Role, Span, View, line, scrolled

if TYPE_CHECKING:
    from snakeduel.arena.grid import GameMap
    from snakeduel.evening.store import StoredFile
    from snakeduel.settings.table import Settings
    from snakeduel.ui.context import Context
    from snakeduel.ui.demo import Demo
    from snakeduel.ui.rivalry import Standing

SAVES_LISTED = 4
LOOK_UP_SECONDS = 0.1  # after the first frame, so that a key which is already typed comes first
DEMO_TICK_MS = 125
DEMO_MS = 30_000  # the demo stops this long after the last key, so that an idle menu sleeps
DEMO_NEEDS = 78, 23  # columns and rows
NO_BOARD = Board(0, 0)
QUICK_GAMES = ("duel", "brawl", "solo")
THE_CUP = "The cup"
TODAY = "Today's map"


class Title(MenuScreen):
    """The main menu."""

    leaving = "Esc quit"
    value_columns = 12
    takes_paste = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._saves: list[StoredFile] = []
        self._chosen = 0
        self._has_been_shown = False
        self._games: tuple[str, ...] = QUICK_GAMES
        # These are looked up after the first frame, for the settings in `_shown_for`.
        self._shown_for: Settings | None = None
        self._demo: Demo | None = None
        self._map: GameMap | None = None
        self._standing: Standing | None = None
        self._idle_ms = 0
        self._news = ""

    @property
    def _has_room_for_demo(self) -> bool:
        size = self.context.size
        return size.columns >= DEMO_NEEDS[0] and size.rows >= DEMO_NEEDS[1]

    @property
    def period(self) -> int | None:
        is_playing = self._idle_ms < DEMO_MS and self._has_room_for_demo
        is_moving = is_playing and self._demo and self._demo.moves
        return DEMO_TICK_MS if is_moving else None

    @property
    def in_motion(self) -> bool:
        return False

    def tick(self, elapsed_ms: int) -> None:
        self._idle_ms += elapsed_ms
        if self._demo:
            self._demo.advance()

    @property
    def work_delay(self) -> float | None:
        return None if self._shown_for else LOOK_UP_SECONDS

    def work(self) -> None:
        self._look_up()

    @property
    def _coming(self) -> Settings:
        """The settings that Enter would play with. The cup's and today's map's rows change them."""
        settings = self.context.settings
        if self._label == THE_CUP:
            return as_a_cup(settings)
        return settings._replace(map="daily") if self._label == TODAY else settings

    @property
    def _label(self) -> str:
        return self.items()[self.menu.cursor].label

    def _look_up(self) -> None:
        from snakeduel.evening.scores import Scores
        from snakeduel.ui.demo import Demo
        from snakeduel.ui.rivalry import standing

        context = self.context
        settings = self._coming
        scores = Scores()
        seats = seats_of(settings)
        self._shown_for = settings
        self._map = None
        self._demo = None
        with suppress(UserError):  # starting a match reports the error
            scores = scores if self._is_first_time else context.store.scores(seats)
        self._standing = standing(context, scores)
        with suppress(UserError):
            self._map = context.coming_map(map_choice(settings), len(seats))
            rules = adjusted_rules(settings, context.preferences.flags)
            self._demo = Demo(rules, self._map, seats)

    @property
    def colours(self) -> tuple[int, ...]:
        return shown_colours(seats_of(self.context.settings))

    def shown(self) -> None:
        self._idle_ms = 0
        self._is_first_time = self.context.store.is_unused
        game = game_of(self.context.settings)
        self._games = QUICK_GAMES if game in QUICK_GAMES else (game, *QUICK_GAMES)
        known = self._saves if self._has_been_shown else None
        with self.context.notices.reporting_errors():
            self._saves = self.context.store.saves()
            self._chosen = 0
        if not self._has_been_shown and self._saves and self.context.store.was_left_in_a_match():
            self.menu.cursor = 1
        self._has_been_shown = True
        if known is not None and self._saves and self._saves[0].key not in dict(known):
            self.menu.cursor = 1  # on the match that has just been saved
        elif known is not None and self.menu.cursor and bool(known) != bool(self._saves):
            self.menu.cursor += 1 if self._saves else -1  # Continue has come or gone above it
        self.menu.cursor = min(self.menu.cursor, len(self.items()) - 1)
        if self._shown_for:
            self._look_up()

    def items(self) -> list[MenuItem]:
        settings = self.context.settings
        seats = seats_of(settings)
        sides = defaultdict(list)
        for leader, seat in zip(leaders_of(seats), seats, strict=True):
            sides[leader].append(short_name(seat.name))
        who = " v ".join(" + ".join(names) for names in sides.values())
        if columns(f"{who} on {map_label(settings, self._map)}") > self.context.size.columns - 4:
            who = counted(len(seats), "player")
        play = mode_item(self.context, self._games, "Play")
        items = [
            play._replace(choose=self._play, note=f"{who} on {map_label(settings, self._map)}")
        ]
        if self._saves:
            which = ""
            adjust = None
            if len(self._saves) > 1:
                which = f"{self._chosen + 1} of {len(self._saves)}"
                adjust = self._next_save
            items.append(MenuItem("Continue", self._continue, which, adjust, self._save.title))
        bot = LADDER[self.context.bot_level][0]
        about = style_of(self.context.bot_level)
        wins = counted(wins_needed(as_a_cup(settings)), "win")
        cup = f"{who if len(seats) > 1 else 'Two players'}, first to {wins}"
        return [
            *items,
            MenuItem(THE_CUP, self._play, note=cup),
            MenuItem(TODAY, self._play, note=f"{who} on the map that everyone has today"),
            MenuItem("Play a bot", self._play_bot, bot, self._next_level, about),
            MenuItem(
                "Gauntlet",
                ShowClimb,
                note="Stages that get harder, to play alone or as a team of two.",
            ),
            MenuItem(
                "Match set-up", Go.SETUP, note="Names, colours, teams, handicaps and all the modes."
            ),
            MenuItem(
                "Maps", partial(PickMap, starts_a_match=True), note="Play, draw or paste a map."
            ),
            MenuItem("Network game", Go.NETWORK, note="Host or join a game on your network."),
            MenuItem("More", Go.MORE, note="People and scores, replays, settings and help."),
        ]

    @property
    def _save(self) -> StoredFile:
        return self._saves[self._chosen]

    def _play(self) -> Move:
        return NewMatch(self._coming)

    def _continue(self) -> Move:
        saved = self.context.store.load_match(self._save.key)
        self.menu.cursor = 0
        return Continue(saved, self._save.key)

    def _play_bot(self) -> Move:
        """Start a match against a bot, without changing the saved settings."""
        usual = self.context.settings
        settings = usual._replace(
            mode=versus_mode(usual), players=(HUMAN, self.context.bot_level), team=()
        )
        return NewMatch(settings)

    def _next_level(self, by: int) -> None:
        self.context.bot_level = cycled(list(LADDER), self.context.bot_level, by)

    def _next_save(self, by: int) -> None:
        self._chosen = (self._chosen + by) % len(self._saves)

    def escape(self) -> None:
        self.confirm("Quit?", lambda: Go.QUIT)

    def _delete_save(self) -> None:
        self.context.store.drop_save(self._save.key)
        self.shown()

    def key(self, key: Key) -> Move | None:
        self._idle_ms = 0
        self._news = ""
        if key.name == PASTE:
            self._add_map(key.text)
        if key.name == "delete" and self.items()[self.menu.cursor].choose == self._continue:
            self.confirm("Delete this save?", self._delete_save, self._save.title)
        if key.name == "q" and not self.steering(key):
            return Go.QUIT
        move = super().key(key)
        if self._shown_for and self._shown_for != self._coming:
            self._look_up()
        return move

    def _add_map(self, text: str) -> None:
        from snakeduel.evening.own_maps import add_codes, news_of

        added, problems = add_codes(self.context.store.maps, text)
        for problem in problems:
            self.context.notices.add(problem)
        if added:
            self.context.preferences.change(map=added[0].key)
            self.menu.cursor = 0
            self._news = f"{news_of(added)} Enter plays {'the first' if added[1:] else 'it'}."
        if added and problems:  # a notice takes the place of the menu and its news
            self.context.notices.add(news_of(added), is_trouble=False)

    def _notes(self, note: Line) -> list[Line]:
        """Under Continue, list the saves around the chosen one. Other rows keep that much room."""
        count = min(SAVES_LISTED, len(self._saves))
        if self.items()[self.menu.cursor].choose != self._continue:
            is_lost = self._is_first_time and self._label != THE_CUP
            rule = " "
            remark = "On your own? Try the Gauntlet." if is_lost else " "
            if self._label in ("Play", THE_CUP, TODAY):
                rule = summary_of(game_of(self._coming))
                standing = self._standing.remark if self._standing else ""
                remark = self._news or guess_about(self._map) or standing or remark
            return [note, line(rule), line(remark, Role.TITLE), *[line(" ")] * (count - 3)]
        width = max(columns(save.title) for save in self._saves)
        rows: list[Line] = [
            (Span(save.title, Role.TEXT if save is self._save else Role.DIM, width=width),)
            for save in self._saves
        ]
        return [*scrolled(rows, self._chosen, count), *[line(" ")] * (3 - count)]

    def view(self) -> View:
        record = self._standing.record if self._standing else BLANK
        view = self.menu_view()._replace(header=record, layout=Layout.TITLE)
        rows = view.panel[:-2]
        notes = self._notes(view.panel[-1])
        if not self._has_room_for_demo:
            return view._replace(panel=(*rows, BLANK, *notes))
        board, glide_ms = (self._demo.board, DEMO_TICK_MS) if self._demo else (NO_BOARD, 0)
        return view._replace(panel=rows, caption=(*notes,), board=board, glide_ms=glide_ms)


class NetworkMenu(MenuScreen):
    """Hosting or joining."""

    title = "Network game"

    def items(self) -> list[MenuItem]:
        return [
            MenuItem("Host a game", self._host, note="Others on your network can then join."),
            MenuItem(
                "Join a game", FindGame, note="Games nearby are listed. You need the host's code."
            ),
            MenuItem("Back", Go.BACK),
        ]

    def _host(self) -> Move:
        return HostGame(self.context.network.host(self.context.settings.names))


class MoreMenu(MenuScreen):
    """The menu of people and scores, replays, settings and help."""

    title = "More"

    def items(self) -> list[MenuItem]:
        return [
            MenuItem(
                "People and scores",
                Go.PEOPLE,
                note="Each player's record against each rival, and the top tens.",
            ),
            MenuItem("Replays", Go.REPLAYS, note="Watch a recent round."),
            MenuItem("Settings", Go.SETTINGS, note="Keys, theme and sound."),
            MenuItem(
                "Help",
                partial(ShowHelp, rules_of(self.context.preferences)),
                note="The keys and the rules.",
            ),
            MenuItem("Back", Go.BACK),
        ]
