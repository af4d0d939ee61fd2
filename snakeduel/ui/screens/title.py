"""The first screen: the logo and the main menu."""

from snakeduel.ui.context import Context
from snakeduel.ui.keys import Key
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.match_setup import map_label, player_specs, seats_for
from snakeduel.ui.menu import MenuItem, MenuScreen
from snakeduel.ui.moves import (
    CountDown,
    Edit,
    Go,
    HostGame,
    MatchOver,
    Move,
    Pause,
)
from snakeduel.ui.ports import StoredFile
from snakeduel.ui.view import View


class Title(MenuScreen):
    """The main menu."""

    leaving = ""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._saves: list[StoredFile] = []
        self._chosen = 0
        self._deleting = False

    def shown(self) -> None:
        with self.context.notices.reporting_errors():
            self._saves, self._chosen = self.context.store.saves(), 0
        self.cursor = min(self.cursor, len(self.items()) - 1)

    def items(self) -> list[MenuItem]:
        settings = self.context.settings
        names = [seat.name for seat in seats_for(player_specs(settings), settings.names)]
        who = " v ".join(names) if len(names) < 3 else f"{len(names)} players"
        summary = f"{settings.mode.title()} · {map_label(settings)} · {who}"
        items = [MenuItem("Play", self._play, note=summary)]
        if self._saves:
            label, adjust = "Continue", None
            if len(self._saves) > 1:
                label, adjust = f"Continue {self._chosen + 1}/{len(self._saves)}", self._next_save
            note = "Delete again removes this save." if self._deleting else self._save.title
            items.append(MenuItem(label, self._continue, "", adjust, note))
        return [
            *items,
            MenuItem("Match set-up", Go.SETUP, note="Mode, map, players, bots and speed."),
            MenuItem("Host a game", self._host, note="Play with others on your network."),
            MenuItem("Join a game", Go.JOIN, note="You need the host's address and code."),
            MenuItem("Maps", Go.MAPS, note=f"Pick where to play. Now: {map_label(settings)}."),
            MenuItem("Map editor", self._draw, note="Draw a map of your own."),
            MenuItem("Scores", Go.SCORES, note="Top tens, rivalries and party levels."),
            MenuItem("Replays", Go.REPLAYS, note="Watch a recent round."),
            MenuItem("Settings", Go.SETTINGS, note="Names, keys, rules, theme and sound."),
            MenuItem("Help", Go.HELP, note="The keys and the rules."),
            MenuItem("Quit", Go.QUIT),
        ]

    @property
    def _save(self) -> StoredFile:
        return self._saves[self._chosen]

    def _play(self) -> Move:
        return CountDown(LiveMatch.start(self.context))

    def _continue(self) -> Move:
        match = LiveMatch.resume(self.context, self._save.key)
        self.cursor = 0
        return MatchOver(match) if match.runner.over else Pause(match)

    def _host(self) -> Move:
        return HostGame(self.context.network.host(self.context.settings.names))

    def _next_save(self, by: int) -> None:
        self._chosen = (self._chosen + by) % len(self._saves)

    def _draw(self) -> Move:
        return Edit()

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
