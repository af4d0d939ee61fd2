"""Where each move leads from each screen.

The state is a stack of screens, of which the top one gets the keys and ticks. A screen never
names another. It returns a move, and this table says what follows:

    SomeScreen          takes its place
    Open(SomeScreen)    goes on top, and BACK from there returns to this one as it was

Three moves need no row: BACK closes the top screen, QUIT closes them all, and TICK_NOW, which only
a key can ask for, has the next tick come at once. The game ends when no screen is left. The screens
of a match replace one another, so BACK from any of them returns to whatever started the match.
"""

from collections.abc import Callable
from typing import NamedTuple

from snakeduel.evening.series import Series
from snakeduel.settings.table import Settings
from snakeduel.ui import moves
from snakeduel.ui.context import Context
from snakeduel.ui.editor.draft_choice import DraftChoice
from snakeduel.ui.editor.screen import Editor
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.moves import Go, Move
from snakeduel.ui.screen import Screen
from snakeduel.ui.screens.cards import Cards
from snakeduel.ui.screens.countdown import Countdown
from snakeduel.ui.screens.gauntlet import Climb, StageMatch, StageResult
from snakeduel.ui.screens.guest import GuestScreen
from snakeduel.ui.screens.help import Help
from snakeduel.ui.screens.join import Join
from snakeduel.ui.screens.key_settings import KeySettings
from snakeduel.ui.screens.key_test import KeyTest
from snakeduel.ui.screens.legend import LegendScreen
from snakeduel.ui.screens.loading import Loading
from snakeduel.ui.screens.lobby import GuestMenu, Lobby
from snakeduel.ui.screens.map_code import MapCode
from snakeduel.ui.screens.match_options import Options
from snakeduel.ui.screens.match_result import MatchResult
from snakeduel.ui.screens.names import Naming, SeatPicker, WaitingList
from snakeduel.ui.screens.paused import Missing, Paused
from snakeduel.ui.screens.people import People
from snakeduel.ui.screens.picker import Picker
from snakeduel.ui.screens.play import Play
from snakeduel.ui.screens.replays import KillReplay, Playlist, ReplayList, SlowReplay, Viewer
from snakeduel.ui.screens.result import RoundResult
from snakeduel.ui.screens.rivalry import RivalryScreen
from snakeduel.ui.screens.round_list import RoundList
from snakeduel.ui.screens.settings import SettingsMenu
from snakeduel.ui.screens.setup import Setup
from snakeduel.ui.screens.title import MoreMenu, NetworkMenu, Title
from snakeduel.ui.screens.warm_up import WarmUp


class Open(NamedTuple):
    """A screen that goes on top of the current one."""

    screen: Callable[..., Screen]


RESULTS: dict[type[LiveMatch], Callable[..., Screen]] = {
    LiveMatch: MatchResult,
    StageMatch: StageResult,
}


def opening(context: Context, live: LiveMatch) -> Screen:
    """Return a round's first screen: the warm-up if someone is new to the mode, or the countdown.

    There is no warm-up if the countdown is set to 0, since those players want to start at once.
    """
    warms_up = live.unaware_of(live.mode) and context.settings.countdown
    return WarmUp(context, live) if warms_up else Countdown(context, live)


def _first_screen(context: Context, settings: Settings) -> Screen:
    return opening(context, LiveMatch(context, Series.start(context, settings)))


def _result_of(context: Context, live: LiveMatch) -> Screen:
    return RESULTS[type(live)](context, live)


TRANSITIONS: dict[type[Screen], dict[Go | type[Move], Callable[..., Screen] | Open]] = {
    Title: {
        moves.NewMatch: Open(_first_screen),
        moves.Continue: Open(Loading),
        moves.ShowClimb: Open(Climb),
        Go.SETUP: Open(Setup),
        moves.PickMap: Open(Picker),
        Go.NETWORK: Open(NetworkMenu),
        Go.MORE: Open(MoreMenu),
    },
    Climb: {moves.Begin: Open(opening)},
    StageResult: {
        moves.Begin: opening,
        moves.CountDown: Countdown,
        moves.WatchCrash: Open(SlowReplay),
    },
    Loading: {moves.Pause: Paused, moves.RoundOver: RoundResult, moves.MatchOver: MatchResult},
    NetworkMenu: {moves.HostGame: Lobby, moves.FindGame: Join},
    MoreMenu: {
        Go.REPLAYS: Open(ReplayList),
        Go.PEOPLE: Open(People),
        Go.SETTINGS: Open(SettingsMenu),
        moves.ShowHelp: Open(Help),
    },
    Setup: {
        moves.NewMatch: _first_screen,
        moves.PickMap: Open(Picker),
        moves.PickPlayer: Open(SeatPicker),
        moves.MoreOptions: Open(Options),
    },
    Options: {Go.WAITING: Open(WaitingList)},
    SeatPicker: {},
    WaitingList: {},
    People: {},
    Naming: {},
    Lobby: {
        moves.ManageGuest: Open(GuestMenu),
        moves.NewMatch: Open(_first_screen),
        moves.PickMap: Open(Picker),
        moves.PickPlayer: Open(SeatPicker),
        moves.MoreOptions: Open(Options),
    },
    GuestMenu: {},
    Cards: {moves.PickMap: Open(Picker)},
    Join: {moves.JoinGame: Open(GuestScreen)},
    GuestScreen: {},
    MapCode: {},
    Picker: {
        moves.NewMatch: _first_screen,
        moves.ShowCode: Open(MapCode),
        moves.Edit: Open(Editor),
        moves.AskLegend: Open(LegendScreen),
    },
    LegendScreen: {},
    DraftChoice: {},
    Editor: {
        moves.OfferDrafts: Open(DraftChoice),
        moves.ShowCode: Open(MapCode),
        moves.CountDown: Open(Countdown),
        moves.AskLegend: Open(LegendScreen),
    },
    WarmUp: {moves.CountDown: Countdown, moves.Pause: Paused},
    Countdown: {moves.PlayOn: Play, moves.Pause: Paused, moves.AwaitGuests: Missing},
    Missing: {moves.CountDown: Countdown, moves.Pause: Paused},
    Play: {
        moves.Pause: Paused,
        moves.RoundOver: RoundResult,
        moves.MatchOver: _result_of,
        moves.CountDown: Countdown,
    },
    Paused: {
        moves.Begin: WarmUp,
        moves.CountDown: Countdown,
        moves.MatchOver: MatchResult,
        moves.ShowHelp: Open(Help),
    },
    RoundResult: {
        moves.Begin: opening,
        moves.PickCard: Open(Cards),
        moves.WatchCrash: Open(SlowReplay),
    },
    RoundList: {moves.Watch: Open(Viewer)},
    RivalryScreen: {},
    MatchResult: {
        moves.Begin: opening,
        moves.ShowRounds: Open(RoundList),
        moves.ShowRivalry: Open(RivalryScreen),
        moves.PickCard: Open(Cards),
        moves.Watch: Open(Viewer),
        moves.NamePlayers: Open(Naming),
        moves.WatchKill: Open(KillReplay),
        moves.WatchCrash: Open(SlowReplay),
    },
    ReplayList: {moves.Watch: Open(Viewer)},
    Viewer: {},
    Playlist: {},
    SlowReplay: {},
    KillReplay: {},
    SettingsMenu: {Go.KEYS: Open(KeySettings)},
    KeySettings: {Go.KEY_TEST: Open(KeyTest)},
    KeyTest: {},
    Help: {},
}
