"""The first screen: the logo, the main menu and the two menus under it."""

from snakeduel.formats.specs import LEVELS
from snakeduel.input.keys import Key
from snakeduel.lineup.match_setup import map_label, seats_of, versus_mode
from snakeduel.lineup.ports import StoredFile
from snakeduel.match.config import HUMAN
from snakeduel.picture.view import View
from snakeduel.text import short_name
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.menu import MenuItem, MenuScreen, cycled
from snakeduel.ui.moves import Continue, CountDown, Go, HostGame, Move, PickMap


class Title(MenuScreen):
    """The main menu."""

    leaving = ""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._saves: list[StoredFile] = []
        self._chosen = 0
        self._deleting = self._has_been_shown = False
        self._level = "normal"

    def shown(self) -> None:
        known = self._saves if self._has_been_shown else None
        with self.context.notices.reporting_errors():
            self._saves, self._chosen = self.context.store.saves(), 0
        self._has_been_shown = True
        if known is not None and self._saves and self._saves[0].key not in dict(known):
            self.cursor = 1  # on the match that has just been saved
        elif known is not None and self.cursor and bool(known) != bool(self._saves):
            self.cursor += 1 if self._saves else -1  # Continue has come or gone above it
        self.cursor = min(self.cursor, len(self.items()) - 1)

    def items(self) -> list[MenuItem]:
        settings = self.context.settings
        names = [short_name(seat.name) for seat in seats_of(settings)]
        who = " v ".join(names) if len(names) < 3 else f"{len(names)} players"
        summary = f"{settings.mode.title()} · {map_label(settings)} · {who}"
        items = [MenuItem("Play", self._play, note=summary)]
        if self._saves:
            label, adjust = "Continue", None
            if len(self._saves) > 1:
                label, adjust = f"Continue {self._chosen + 1}/{len(self._saves)}", self._next_save
            note = "Delete again removes this save." if self._deleting else self._save.title
            items.append(MenuItem(label, self._continue, "", adjust, note))
        bot_note = "Left and Right choose how well it plays."
        return [
            *items,
            MenuItem(
                f"Play a bot: {self._level:6}", self._play_bot, "", self._next_level, bot_note
            ),
            MenuItem("Match set-up", Go.SETUP, note="Who plays, the mode, the map and the speed."),
            MenuItem("Maps", PickMap, note=f"Pick or draw a map. Now: {map_label(settings)}."),
            MenuItem("Network game", Go.NETWORK, note="Host or join one on your network."),
            MenuItem("More", Go.MORE, note="Scores, replays, people, settings and help."),
            MenuItem("Quit", Go.QUIT),
        ]

    @property
    def _save(self) -> StoredFile:
        return self._saves[self._chosen]

    def _play(self) -> Move:
        return CountDown(LiveMatch.start(self.context))

    def _continue(self) -> Move:
        saved = self.context.store.load_match(self._save.key)
        self.cursor = 0
        return Continue(saved, self._save.key)

    def _play_bot(self) -> Move:
        """Start a match against a bot, without changing the saved settings."""
        usual = self.context.settings
        players, lives = (HUMAN, self._level), usual.lives[:1]
        settings = usual._replace(mode=versus_mode(usual), players=players, lives=lives)
        return CountDown(LiveMatch.start(self.context, settings=settings))

    def _next_level(self, by: int) -> None:
        self._level = cycled(LEVELS, self._level, by)

    def _next_save(self, by: int) -> None:
        self._chosen = (self._chosen + by) % len(self._saves)

    def escape(self) -> None:
        self.cursor = len(self.items()) - 1

    def key(self, key: Key) -> Move | None:
        deleting = key.name == "delete" and self.items()[self.cursor].choose == self._continue
        if deleting and self._deleting:
            self.context.store.drop_save(self._save.key)
            self.shown()
        self._deleting = deleting and not self._deleting
        if key.name == "q" and not self.steering(key):
            return Go.QUIT
        return super().key(key)

    def view(self) -> View:
        return self.menu_view()._replace(logo=True)


class NetworkMenu(MenuScreen):
    """Hosting or joining."""

    title = "Network game"

    def items(self) -> list[MenuItem]:
        return [
            MenuItem("Host a game", self._host, note="Others on your network can then join."),
            MenuItem("Join a game", Go.JOIN, note="You need the host's address and code."),
            MenuItem("Back", Go.BACK),
        ]

    def _host(self) -> Move:
        return HostGame(self.context.network.host(self.context.settings.names))


class MoreMenu(MenuScreen):
    """The menu of scores, replays, people, settings and help."""

    title = "More"

    def items(self) -> list[MenuItem]:
        return [
            MenuItem(
                "Scores", Go.SCORES, note="Head-to-head records, solo top tens and party points."
            ),
            MenuItem("Replays", Go.REPLAYS, note="Watch a recent round."),
            MenuItem("People", Go.PEOPLE, note="Rename someone, or merge two names."),
            MenuItem("Settings", Go.SETTINGS, note="Keys, theme and sound."),
            MenuItem("Help", Go.HELP, note="The keys and the rules."),
            MenuItem("Back", Go.BACK),
        ]
