"""The one state machine of the screens.

The state is a stack of screens, of which the top one gets the keys and ticks. A screen never
names another. It returns a Go, and this table says what follows:

    SomeScreen          takes its place
    Open(SomeScreen)    goes on top, and BACK from there returns to this one as it was

Two moves work everywhere: BACK closes the top screen, and QUIT closes them all. The game ends
when none is left. The screens of a match replace one another, so BACK from any of them returns
to whatever started the match.
"""

from typing import NamedTuple

from snakeduel.errors import UserError
from snakeduel.ui.keys import Key
from snakeduel.ui.screen import Go, Screen
from snakeduel.ui.screens.editor import Editor
from snakeduel.ui.screens.guest import Join, Visit
from snakeduel.ui.screens.help import Help
from snakeduel.ui.screens.lobby import Lobby
from snakeduel.ui.screens.paused import Paused
from snakeduel.ui.screens.picker import Picker
from snakeduel.ui.screens.play import Countdown, Play
from snakeduel.ui.screens.replays import ReplayList, SlowReplay, Viewer
from snakeduel.ui.screens.results import MatchResult, RoundResult
from snakeduel.ui.screens.scores import ScoreTables
from snakeduel.ui.screens.settings import SettingsMenu
from snakeduel.ui.screens.setup import Setup
from snakeduel.ui.screens.title import Title
from snakeduel.ui.session import Session
from snakeduel.ui.view import BLANK, Role, View, line, wrapped

MOST_NOTICES = 3


class Open(NamedTuple):
    screen: type[Screen]


TRANSITIONS: dict[type[Screen], dict[Go, type[Screen] | Open]] = {
    Title: {
        Go.START: Open(Countdown),
        Go.CONTINUE: Open(Paused),
        Go.SETUP: Open(Setup),
        Go.HOST: Open(Lobby),
        Go.JOIN: Open(Join),
        Go.MAPS: Open(Picker),
        Go.EDIT: Open(Editor),
        Go.SETTINGS: Open(SettingsMenu),
        Go.SCORES: Open(ScoreTables),
        Go.REPLAYS: Open(ReplayList),
        Go.HELP: Open(Help),
    },
    Setup: {Go.START: Countdown, Go.MAPS: Open(Picker)},
    Lobby: {Go.START: Open(Countdown), Go.MAPS: Open(Picker)},
    Join: {Go.START: Open(Visit)},
    Visit: {},
    Picker: {Go.EDIT: Open(Editor)},
    Editor: {Go.START: Open(Countdown)},
    Countdown: {Go.PLAY: Play, Go.PAUSE: Paused},
    Play: {Go.PAUSE: Paused, Go.ROUND_OVER: RoundResult, Go.MATCH_OVER: MatchResult},
    Paused: {Go.RESUME: Countdown, Go.START: Countdown, Go.MATCH_OVER: MatchResult},
    RoundResult: {Go.START: Countdown, Go.PAUSE: Paused, Go.WATCH: Open(SlowReplay)},
    MatchResult: {Go.START: Countdown, Go.WATCH: Open(SlowReplay)},
    ReplayList: {Go.WATCH: Open(Viewer)},
    Viewer: {},
    SlowReplay: {},
    SettingsMenu: {},
    ScoreTables: {},
    Help: {},
}


class Machine:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.stack: list[Screen] = []

    def open(self, screen: type[Screen] = Title) -> None:
        self.stack.append(screen(self.session))
        self.follow(self.screen.shown())

    @property
    def screen(self) -> Screen:
        return self.stack[-1]

    @property
    def period(self) -> int | None:
        return self.screen.period if self.stack else None

    def follow(self, go: Go | None) -> None:
        while go:
            if go is Go.QUIT:
                self.close()
            elif go is Go.BACK:
                self.stack.pop()
            elif isinstance(target := TRANSITIONS[type(self.screen)][go], Open):
                self.stack.append(target.screen(self.session))
            else:
                self.stack[-1] = target(self.session)
            go = self.screen.shown() if self.stack else None

    def close(self) -> None:
        """End the game, letting each open screen save what it holds."""
        while self.stack:
            try:
                self.session.farewells.append(self.stack.pop().closing())
            except UserError as error:
                self.session.farewells.append(str(error))

    def key(self, key: Key) -> None:
        if not self.stack:
            return
        session = self.session
        if self.screen.shows_notices:
            session.notices.clear()
        session.do_chores()  # a result is stored before a key can start another match
        with session.surviving():
            if key.name == "m" and not self.screen.takes_text:
                session.change(mute=not session.settings.mute)
                session.announce("Sound off" if session.settings.mute else "Sound on")
            else:
                self.follow(self.screen.key(key))

    def tick(self, elapsed_ms: int) -> None:
        if self.stack:
            self.follow(self.screen.tick(elapsed_ms))

    def interrupt(self) -> None:
        if self.stack:
            self.follow(self.screen.interrupted())

    def view(self) -> View:
        view = self.screen.view()
        notices = self.session.notices
        if not notices or not self.screen.shows_notices:
            return view
        width = self.session.size.columns - 6
        lines = [
            row for text in notices[:MOST_NOTICES] for row in wrapped(text, width, Role.WARNING)
        ]
        if len(notices) > MOST_NOTICES:
            lines.append(line(f"and {len(notices) - MOST_NOTICES} more", Role.WARNING))
        if view.preview:
            return view._replace(panel=tuple(lines), board=None, preview=False, caption=())
        panel = (*view.panel, BLANK, *lines) if view.panel else tuple(lines)
        return view._replace(panel=panel, focus=len(panel) - 1, logo=view.logo and len(lines) < 2)
