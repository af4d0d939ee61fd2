"""What is kept of a hosted match, as guests come and go."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from snakeduel.formats.replays import format_replay, parse_replay
from snakeduel.storage.map_library import bundled_folder
from snakeduel.storage.store import DiskStore
from tests.support.driver import text_of
from tests.support.network import Network
from tests.support.strategies import directions


def points_of(net):
    return {s.name: k.points for s, k in zip(*seats_and_snakes(net), strict=True) if k.points}


def seats_and_snakes(net):
    return net.game.match.seats, net.game.match.arena.snakes


def test_a_restart_needs_no_map_file(tmp_path):
    (path := tmp_path / "own.map").write_bytes((bundled_folder() / "pocket.map").read_bytes())
    net = Network(mode="party", map=str(path), food=60)
    net.join("Ann")
    net.start()
    net.tick(10)
    points = points_of(net)
    path.unlink()
    net.game.press("space").choose("Restart match").press("enter")
    assert net.game.match.arena.tick == 0
    net.game.machine.close()
    assert net.game.store.scores().party_points == points != {}


def test_a_restart_that_fails_changes_nothing():
    net = Network()
    ann = net.join("Ann")
    net.start()
    net.tick(3)
    runner = net.game.match
    net.host.drop(net.peers[ann])
    assert "It takes two" in net.game.press("space").choose("Restart match").press("enter").text
    assert net.game.press("space").tick_until("Play").tick().match is runner
    assert (runner.arena.tick, runner.arena.outcome, net.game.store.replays()) == (4, None, [])


def test_points_that_cannot_be_stored_are_held_until_they_can():
    net = Network(mode="party", food=60)
    net.join("Ann")
    net.start()
    net.tick(10)
    points, store = points_of(net), net.game.store
    store.scores_path.mkdir(parents=True)
    assert "could not save" in net.game.press("space").choose("Finish and score").text
    store.scores_path.rmdir()
    net.game.machine.close()
    assert store.scores().party_points == points != {}


def test_a_newcomer_in_the_leaders_seat_does_not_win_the_replay():
    net = Network(mode="party", food=30)
    guests = {seat: net.join(f"Guest {seat}") for seat in range(1, 8)}
    net.start()
    net.tick(60)
    snakes = net.game.match.arena.snakes
    leader = max(snakes[1:], key=lambda snake: snake.points).index
    assert snakes[leader].points == max(snake.points for snake in snakes)
    net.host.drop(net.peers[guests[leader]])
    assert net.join("Newcomer").seats == [leader]
    played = net.game.press("space").choose("Finish and score").view.panel[0]
    viewer = net.game.press("r").tick(100).view
    assert viewer.panel[0][-1].text.split(" wins")[0] == played[-1].text.split(" wins")[0]
    assert "Newcomer wins" not in text_of(viewer)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 11), st.integers(0, 12), directions), min_size=12))
def test_as_guests_come_and_go_the_replay_and_the_scores_are_those_of_the_game(script):
    with tempfile.TemporaryDirectory() as folder:
        net = Network(store=DiskStore(Path(folder), Path(folder)), mode="party", food=30)
        net.start()
        here, earned = {}, 0
        for number, ticks, direction in script:
            before = sum(points_of(net).values())
            if number in here:
                net.host.drop(net.peers[here.pop(number)])
            else:
                here[number] = net.join(f"Guest {number}")
                here[number].turn(0, direction)
            earned += before - sum(points_of(net).values())  # by someone who lost their seat
            net.tick(ticks)
        runner = net.game.press("space").choose("Finish and score").match
        replayed = parse_replay(format_replay(runner.recording).encode()).play_through()
        assert replayed.outcome == runner.arena.outcome
        for snake, twin in zip(runner.arena.snakes, replayed.snakes, strict=True):
            assert (snake.body, snake.points) == (twin.body, twin.points)
        stored = net.game.store.scores().party_points
        assert sum(stored.values()) == earned + sum(points_of(net).values())
