"""Guests are people: they keep their seats, and everyone knows who is here."""

import re

import pytest

from snakeduel import Direction
from snakeduel.errors import UserError
from snakeduel.view.board import Kind
from tests.support.driver import Driver, text_of
from tests.support.network import Network


def party(*keyboards):
    net = Network(mode="party")
    guests = [net.join(*names) for names in keyboards]
    net.start()
    for snake in net.game.match.arena.snakes[1:3]:
        snake.points = 100 * snake.index
    return net, *guests


def after_a_round(*names, **flags):
    """The host loses the first round at once."""
    net = Network(map="arena", **flags)
    guests = [net.join(name) for name in names]
    net.start()
    for guest in guests[1:]:
        guest.turn(0, Direction.UP)
    net.game.press("w")
    while net.game.screen != "RoundResult":
        net.tick()
    while not net.game.machine.gate.is_seen:
        net.tick()
    return net, *guests


def owners(view):
    return {tile.owner for tile in view.board.tiles.values() if tile.kind is Kind.HEAD}


def test_a_dropped_guest_gets_its_seat_and_points_back_in_any_letter_case():
    net = Network(mode="party")
    ann = net.join("Ann")
    net.start()
    snake = net.game.match.arena.snakes[1]
    snake.points = 120
    net.drop(ann)
    net.tick(12)
    assert not snake.alive
    assert net.join("Bo").seats == [2]
    again = net.join("aNN")
    net.tick(2)
    assert (again.names, again.seats, snake.alive, snake.points) == (["Ann"], [1], True, 120)


def test_a_namesake_stays_put_when_the_other_leaves():
    net = Network(mode="party")
    first, second = (net.join("Sam") for _ in range(2))
    net.start()
    net.drop(first)
    assert (second.names, second.seats, second.ended) == (["Sam 2"], [2], "")
    assert net.join("Sam").seats == [1]


def test_one_of_two_at_a_keyboard_comes_back_alone():
    net, pair = party(["Bo", "Cy"])
    net.drop(pair)
    assert net.join("cy").seats == [2]
    assert net.join("Di", "Bo").seats == [3, 1]


def test_a_frozen_guest_who_joins_again_has_the_seat_within_two_seconds():
    net, old = party(["Bo"])
    net.frozen.add(old)
    new = net.join("Bo")
    net.wait(2)
    assert (new.names, new.seats, net.peers[old].finished) == (["Bo"], [1], True)
    assert net.game.match.arena.snakes[1].points == 100


def test_a_silent_guest_is_noticed_within_ten_seconds_and_an_idle_one_stays():
    net = Network()
    idle, silent = net.join("Ann"), net.join("Bo")
    net.frozen.add(silent)
    net.wait(9.5)
    assert "Bo left" in net.game.text and "Bo left" in text_of(idle.view)
    net.wait(60)
    assert [net.peers[guest].finished for guest in (idle, silent)] == [False, True]


def test_a_host_that_was_stopped_blames_nobody():
    net, bo = party(["Bo"])
    net.now += 600
    net.wait(10)
    assert not bo.ended


@pytest.mark.parametrize(("answer", "name", "seat"), [(True, "Sam", 1), (False, "Sam 2", 2)])
def test_a_namesake_at_another_computer_is_asked(answer, name, seat):
    net, sam = party(["Sam"])
    net.drop(sam)
    other = net.join("Sam", address="10.0.0.3")
    assert (other.namesake, other.seats) == ("Sam", [None])
    other.claim(answer)
    net.exchange()
    assert (other.namesake, other.names, other.seats) == ("", [name], [seat])


def test_the_question_lapses_when_the_one_who_left_comes_back():
    net, sam = party(["Sam"])
    net.drop(sam)
    other = net.join("Sam", address="10.0.0.3")
    other.claim(True)
    net.frozen = net.stalled = {other}  # so that its answer is late
    assert net.join("Sam").seats == [1]
    net.frozen.clear()
    net.exchange()
    assert (other.names, other.seats) == (["Sam 2"], [2])


def test_a_stranger_with_the_default_name_does_not_get_a_dropped_guests_seat():
    net = Network(mode="party")
    first = net.join("Player 1")
    net.start()
    net.drop(first)
    assert net.join("Player 1", address="10.0.0.3").seats == [2]
    assert net.join("Player 1").seats == [1]


@pytest.mark.parametrize("keys", ["", "space", "space space"], ids=["play", "pause", "countdown"])
def test_everyone_is_told_who_left_and_who_came_back(keys):
    net = Network(map="arena")
    ann, bo = net.join("Ann"), net.join("Bo")
    net.start()
    net.tick()
    net.game.press(keys)
    net.drop(bo)
    assert "Bo left" in net.game.text and "Bo left" in text_of(ann.view)
    net.join("Bo")
    assert "Bo came back" in net.game.text and "Bo came back" in text_of(ann.view)


def test_the_host_waits_and_the_round_starts_when_they_are_back():
    net, ann, bo = after_a_round("Ann", "Bo")
    net.drop(bo)
    assert "Bo left" in net.game.text and "Bo left" in text_of(ann.view)
    assert net.game.press("enter enter enter").tick(5).screen == "Missing"
    net.exchange()
    assert "Round 2 is waiting\nBo left" in text_of(ann.view)
    assert net.join("Bo").seats == [2]
    assert net.game.screen == "Countdown"


def test_a_guest_who_leaves_during_the_countdown_is_waited_for_too():
    net = Network(countdown=3)
    ann = net.join("Ann")
    net.start()
    net.drop(ann)
    assert net.game.screen == "Missing"
    assert net.game.choose("Back to the lobby").screen == "Lobby"


def test_a_bot_keeps_the_seat_and_its_wins_until_they_are_back_between_rounds():
    net, ann = after_a_round("Ann")
    net.drop(ann)
    match = net.game.press("enter").choose("Seat a bot").tick_until("Play").tick().match
    assert (match.names[1], match.seats[1].wins) == ("Normal bot", 1)
    assert match.recording.names == match.names
    again = net.join("Ann")
    assert (again.names, again.seats) == (["Ann"], [None])
    net.game.press("w").tick_until("RoundResult").press("enter")
    net.exchange()
    assert (again.seats, match.names[1], match.seats[1].wins) == ([1], "Ann", 2)


def test_going_on_without_them_takes_their_snake_away_until_they_are_back():
    net, ann, bo = after_a_round("Ann", "Bo", lives=(0, 0, 2))
    net.drop(bo)
    net.game.press("enter").choose("Go on without them")
    net.exchange()
    assert owners(ann.view) == {0, 1}
    bo = net.join("Bo")
    assert (owners(ann.view), bo.seats) == ({0, 1, 2}, [2])
    net.drop(bo)
    match = net.game.choose("Go on without them").tick_until("Play").press("w").match
    while not match.arena.outcome:
        net.tick()
    assert match.arena.outcome.winner == 1


def test_guests_watch_the_slow_replay_with_the_host():
    net, ann = after_a_round("Ann")
    net.game.press("r")
    boards = set()
    while net.game.machine.period:
        net.tick()
        assert net.in_step(ann)
        boards.add(frozenset(ann.view.board.tiles.items()))
    assert len(boards) > 3
    assert text_of(ann.view).endswith("Slow replay")


@pytest.mark.parametrize("mode", ["duel", "party"])
def test_a_new_match_waits_for_nobody_when_seats_have_moved_up(mode):
    net = Network(mode=mode)
    ann, bo = net.join("Ann"), net.join("Bo")
    net.start()
    net.tick(2)
    net.drop(ann)
    net.game.press("space").choose("Restart match").press("y")
    net.tick()
    assert (net.game.screen, bo.seats) == ("Play", [1])


def test_who_is_missing_is_told_whatever_the_latest_news():
    net, ann = after_a_round("Ann")
    net.drop(ann)
    net.join("Anna", address="10.0.0.9")
    assert "Ann left · Anna joined" in net.game.press("enter").text


def test_a_round_that_a_bot_won_stays_its_own_when_the_guest_returns():
    net, ann = after_a_round("Ann")
    net.drop(ann)
    net.game.press("enter").choose("Seat a bot")
    net.game.tick_until("Play").press("w").tick_until("RoundResult")
    again = net.join("Ann")
    assert "Normal bot wins the round" in net.game.text
    net.game.press("enter")
    net.tick()
    assert (net.game.match.names[1], again.seats) == ("Ann", [1])


@pytest.mark.parametrize("mode", ["duel", "party"])
@pytest.mark.parametrize("choice", ["random", "shuffle"])
def test_the_map_that_guests_see_is_the_one_that_is_played(mode, choice):
    net = Network(mode=mode, map=choice)
    ann = net.join("Ann")
    for _ in range(3):
        seen = ann.game_map
        net.start()
        assert net.game.match.recording.map.walls == seen.walls
        net.game.press("space").choose("Leave").press("y")
        net.exchange()


def test_a_guest_cannot_take_a_bots_name():
    assert Network().join("hard BOT").names == ["hard BOT 2"]


def test_a_guests_handicap_colour_and_team_are_theirs_and_not_the_seats():
    net = Network()
    ann, _ = net.join("Ann"), net.join("Bo", address="10.0.0.3")
    net.game.point_at("Seat 2").press("right enter right enter right enter enter enter")
    net.game.point_at("Seat 3").press("left enter")
    net.start()
    net.tick()
    match = net.game.match
    assert ([seat.handicap.lives for seat in match.seats], match.recording.teams) == (
        [0, 1, 1],
        [0, 1, 1],
    )
    assert ann.view.colours == net.game.view.colours == (0, 3, 11)
    assert [seat.handicap.lives for seat in Driver().choose("Play").match.seats] == [0, 0]


def test_guests_see_that_it_is_paused_but_not_the_hosts_menu():
    net, ann = party(["Ann"])
    net.game.press("space")
    net.exchange()
    assert "Paused" in text_of(ann.view) and "Resume" not in text_of(ann.view)


def test_a_stand_in_takes_neither_a_guests_rounds_nor_a_record():
    net, ann = after_a_round("Ann", rounds=2)
    net.drop(ann)
    net.game.press("enter").choose("Seat a bot")
    text = net.game.tick_until("Play").press("w").tick_until("MatchResult").text
    assert "\n1 Ann " in text and "\n2 Normal bot " in text
    assert net.game.store.scores().rivalries == []


def test_whoever_the_match_goes_on_without_is_shown_as_away():
    net, ann, _ = after_a_round("Ann", "Bo")
    net.drop(ann)
    header = net.game.press("enter").choose("Go on without them").text.split("\n")[0]
    assert re.search("[●○]+ Ann away", header)


def test_a_new_match_for_fewer_has_the_maps_own_spawns():
    net, ann, _ = after_a_round("Ann", "Bo")
    net.game.press("enter")
    net.drop(ann)
    net.game.press("escape").choose("Restart match").press("y")
    assert net.game.match.recording.map.spawns[:2] == net.game.store.maps.find("arena").spawns[:2]


def test_a_party_never_waits_for_the_scores_while_snakes_move(monkeypatch):
    net, _ = party(["Ann"])
    waited = []

    def locked_by_another_game(result, waits=True):
        waited.append(waits)
        raise UserError("database is locked")

    monkeypatch.setattr(net.game.store, "record_result", locked_by_another_game)
    net.tick(35)
    net.join("Bo", address="10.0.0.5")
    assert waited == [False, False]


def test_someone_who_joined_twice_comes_back_to_the_seat_and_not_to_the_bench():
    net = Network()
    seated = net.join("Bo")
    net.start()
    watching = net.join("Bo")
    assert watching.seats == [None]
    net.drop(seated)
    net.drop(watching)
    assert net.join("Bo").seats == [1]


def test_a_team_cannot_go_on_against_nobody():
    net = Network(map="arena")
    _, cy = net.join("Bo"), net.join("Cy")
    net.game.context.lobby.teams.update({"Player 1": 1, "Bo": 1})
    net.start()
    net.drop(cy)
    text = net.game.tick_until("RoundResult").tick(10).press("enter").text
    assert "Seat a bot" in text and "Go on without them" not in text


def test_someone_with_no_name_is_called_guest():
    assert Network().join("\x1b").names == ["Guest"]
