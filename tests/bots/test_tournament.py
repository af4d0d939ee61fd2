import json
import signal
import subprocess

from snakeduel.bots.contests.ratings import rate
from tests.support.bots import EXAMPLE
from tests.support.terminal import SNAKEDUEL, replay_of, wait_until


def tournament(*words):
    words = [*SNAKEDUEL, "tournament", "--mode", "trails", "--json", *map(str, words)]
    return subprocess.Popen(words, stdout=subprocess.PIPE, start_new_session=True)


def test_a_round_robin_swaps_sides_and_keeps_replays_that_agree(tmp_path):
    maps = "--map", "pocket", "eleven", "--move-time", 20_000
    run = tournament("easy", "normal", EXAMPLE, *maps, "--games", 4, "--replays", tmp_path)
    result = json.loads(run.communicate()[0])
    games, standings = result["games"], result["standings"]
    assert (run.returncode, len(games)) == (0, 12)
    assert {row["bot"] for row in standings} == {"easy", "normal", EXAMPLE}
    assert {row["wins"] + row["draws"] + row["losses"] for row in standings} == {8}
    played = {(*game["bots"], game["map"], game["seed"]) for game in games}
    assert played == {(b, a, game_map, seed) for a, b, game_map, seed in played}
    for game in games:
        arena = replay_of(tmp_path / f"game-{game['number']:04}.replay").play_through()
        assert (arena.tick, arena.outcome.winner) == (game["ticks"], game["winner"])


def test_ctrl_c_keeps_the_results_so_far(tmp_path):
    run = tournament("easy", "normal", "--games", 100_000, "--replays", tmp_path / "kept")
    wait_until(lambda: len(list(tmp_path.glob("kept/*.replay"))) > 1)
    run.send_signal(signal.SIGINT)
    assert 1 < len(json.loads(run.communicate()[0])["games"]) < 100_000
    assert run.returncode == 130


def test_three_wins_in_four_is_191_points_and_more_games_are_more_certain():
    strong, weak = rate([[0, 3000], [1000, 0]])
    assert abs(strong.value - weak.value - 191) <= 1
    assert 0 < strong.margin < rate([[0, 30], [10, 0]])[0].margin


def test_an_earlier_runs_replays_stay(tmp_path):
    (kept := tmp_path / "game-0001.replay").write_text("earlier")
    tournament("easy", "easy", "--games", 1, "--replays", tmp_path).communicate()
    assert kept.read_text() == "earlier" and (tmp_path / "game-0002.replay").exists()
