"""A way to each screen, by the name of its class."""

from pathlib import Path

from snakeduel.ui.moves import MatchOver, RoundOver
from snakeduel.ui.screens.guest import GuestScreen
from snakeduel.ui.screens.replays import Playlist
from tests.support.driver import Driver
from tests.support.editing import editing, kill
from tests.support.network import Network

NAMES = "Ann", "Bo", "Cy", "Di"


def play(game, *losers):
    """Play a round for each of `losers`, in which that seat forfeits and the round is stopped."""
    for loser in losers:
        if game.screen == "RoundResult":
            game.press("enter")
        game.tick().match.round.forfeit(loser)
        game.match.round.stop()
        game.machine._follow(
            (MatchOver if game.match.over else RoundOver)(game.machine.screen.live)
        )
        game.tick()
    return game


def choosing(*labels, **flags):
    game = Driver(**flags)
    for label in labels:
        game.choose(label)
    return game


def finished():
    return choosing("Play", rounds=1).press("w").tick_until("MatchResult")


def with_a_guest():
    net = Network()
    return net, net.join("Bo")


def guest_screen():
    game = Driver()
    game.machine.open(GuestScreen, with_a_guest()[1])
    return game


def missing():
    net, guest = with_a_guest()
    net.start()
    play(net.game, 0)
    net.drop(guest)
    return net.game.press("enter")


def draft_choice():
    kill(editing("")[0].press("space").tick())
    return editing("")[0]


def legend():
    (path := Path.home() / "grid.txt").write_text("wwwwww\nw----w\nw----w\nwwwwww\n")
    return editing(path)[0]


def loading():
    choosing("Play", players=("human", "cmd:true")).tick().machine.close()
    game = Driver()
    game.store.chosen_bots.has = lambda spec: False
    return game.choose("Continue")


def playlist():
    game = finished()
    game.machine.open(Playlist, [file.key for file in game.store.replays()])
    return game


WAYS = {
    "Title": Driver,
    "Climb": lambda: choosing("Gauntlet"),
    "StageResult": lambda: choosing("Gauntlet").press("enter").tick_until("StageResult"),
    "Loading": loading,
    "NetworkMenu": lambda: choosing("Network game"),
    "MoreMenu": lambda: choosing("More"),
    "Setup": lambda: choosing("Match set-up"),
    "Options": lambda: choosing("Match set-up", "More options"),
    "SeatPicker": lambda: choosing("Match set-up", "Seat 1"),
    "WaitingList": lambda: choosing("Match set-up", "Waiting"),
    "People": lambda: choosing("People and scores"),
    "Naming": lambda: finished().choose("Name the players"),
    "Lobby": lambda: choosing("Host a game"),
    "GuestMenu": lambda: with_a_guest()[0].game.choose("Seat 2"),
    "Cards": lambda: play(choosing("Play", cup=True), 0).press("enter"),
    "Join": lambda: choosing("Join a game"),
    "GuestScreen": guest_screen,
    "MapCode": lambda: choosing("Maps").press("="),
    "Picker": lambda: choosing("Maps"),
    "LegendScreen": legend,
    "DraftChoice": draft_choice,
    "Editor": lambda: choosing("Draw a new map"),
    "WarmUp": lambda: choosing("Play", patient=True, countdown=1),
    "Countdown": lambda: choosing("Play", countdown=1),
    "Missing": missing,
    "Play": lambda: choosing("Play"),
    "Paused": lambda: choosing("Play").press("space"),
    "RoundResult": lambda: play(choosing("Play"), 0),
    "MatchResult": finished,
    "RoundList": lambda: play(choosing("The cup", rounds=1), 0).choose("Watch a round"),
    "RivalryScreen": lambda: finished().choose("The rivalry"),
    "ReplayList": lambda: choosing("Replays"),
    "Viewer": lambda: finished().choose("Round 1"),
    "Playlist": playlist,
    "SlowReplay": lambda: finished().press("r"),
    "KillReplay": lambda: (
        choosing("Play", patient=True, rounds=1).press("w").tick_until("KillReplay")
    ),
    "SettingsMenu": lambda: choosing("Settings"),
    "KeySettings": lambda: choosing("Settings", "Keys"),
    "KeyTest": lambda: choosing("Settings", "Keys", "Key test"),
    "Help": lambda: choosing("Help"),
}
