"""What is kept of a hosted match, as guests come and go."""

from snakeduel.storage.map_library import bundled_folder
from tests.support.driver import text_of
from tests.support.network import Network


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
    net.game.press("space").choose("Restart match").press("y")
    assert net.game.match.arena.tick == 0
    net.game.machine.close()
    assert net.game.store.scores().party_points == points != {}


def test_a_restart_that_fails_changes_nothing():
    net = Network()
    ann = net.join("Ann")
    net.start()
    net.tick(3)
    match = net.game.match
    net.drop(ann)
    assert "It takes two" in net.game.press("space").choose("Restart match").press("y").text
    assert net.game.press("space").tick_until("Play").tick().match is match
    assert (match.arena.tick, match.arena.outcome, net.game.store.replays()) == (4, None, [])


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


def test_a_host_that_is_killed_has_stored_all_but_the_last_seconds():
    net = Network(mode="party", food=60)
    net.join("Ann")
    net.start()
    arena, earlier = net.game.match.arena, {}
    while arena.clock_ms < 10_000:
        net.tick()
        earlier = earlier if arena.clock_ms > 7000 else points_of(net)
    stored = net.game.store.scores().party_points
    assert all(0 < earlier[name] <= stored[name] for name in ("Player 1", "Ann"))
    points = points_of(net)
    net.game.machine.close()
    assert net.game.store.scores().party_points == points


def test_a_newcomer_in_the_leaders_seat_does_not_win_the_replay():
    net = Network(mode="party", food=30)
    guests = {seat: net.join(f"Guest {seat}") for seat in range(1, 8)}
    net.start()
    net.tick(60)
    snakes = net.game.match.arena.snakes
    leader = max(snakes[1:], key=lambda snake: snake.points).index
    assert snakes[leader].points == max(snake.points for snake in snakes)
    net.drop(guests[leader])
    assert net.join("Newcomer").seats == [leader]
    played = net.game.press("space").choose("Finish and score").view.banner
    viewer = net.game.press("r").tick(100).view
    assert viewer.panel[0][-1].text.split(" wins")[0] == played[0].text.split(" wins")[0]
    assert "Newcomer wins" not in text_of(viewer)
