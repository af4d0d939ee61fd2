import json
import re
import signal
import subprocess
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from snakeduel import load_map
from snakeduel.arena.rules import MODES
from snakeduel.bots.contests.ratings import rate
from snakeduel.bots.contests.starts import varied_starts
from snakeduel.formats.maps.native import parse_map
from snakeduel.mapmaking.symmetry import is_symmetric
from snakeduel.match.falls import fall_of
from snakeduel.ui.screens.replays import Playlist, Viewer
from tests.support.bots import EXAMPLE, on_each_move, refereed, script
from tests.support.driver import Driver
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
        arena = replay_of(Path(game["replay"])).play_through()
        assert (arena.tick, arena.outcome.winner) == (game["ticks"], game["winner"])
        assert [s.death and fall_of(arena, s).document() for s in arena.snakes] == game["deaths"]


def test_ctrl_c_keeps_the_results_so_far(tmp_path):
    run = tournament("easy", "normal", "--games", 100_000, "--replays", tmp_path / "kept")
    wait_until(lambda: len(list(tmp_path.glob("kept/*.replay"))) > 2)
    run.send_signal(signal.SIGINT)
    assert 1 < len(json.loads(run.communicate()[0])["games"]) < 100_000
    assert run.returncode == 130


def test_three_wins_in_four_is_191_points_and_more_games_are_more_certain():
    strong, weak = rate([[0, 3000], [1000, 0]])
    assert abs(strong.value - weak.value - 191) <= 1
    assert 0 < strong.margin < rate([[0, 30], [10, 0]])[0].margin


@pytest.fixture
def contest(command):
    def run(*words):
        status, output, error = command("tournament", "--json", "--seed", 1, "--jobs", 1, *words)
        return json.loads(output) if output else (status, error)

    return run


PATIENT = "--move-time", 20_000, "--mode", "trails", "--map", "pocket"


def test_an_earlier_runs_replays_stay_and_each_game_names_its_file(contest, tmp_path):
    (kept := tmp_path / "game-0010.replay").write_text("earlier")
    (game,) = contest("easy", "easy", "--games", 1, "--replays", tmp_path)["games"]
    assert (kept.read_text(), game["replay"]) == ("earlier", str(tmp_path / "game-0011.replay"))


@pytest.mark.long
def test_bots_that_use_no_chance_play_different_games_and_repeats_add_no_certainty(
    contest, tmp_path
):
    first, last = (
        on_each_move(tmp_path, f"answer(turn, (state['safe'] or ['up'])[{which}])", name)
        for which, name in ((0, "first"), (-1, "last"))
    )
    varied = contest(first, last, *PATIENT, "--games", 12)
    repeated = contest(first, last, *PATIENT, "--games", 12, "--drawn-starts")
    once = contest(first, last, *PATIENT, "--games", 2)
    assert varied["distinct_games"] >= 10 and repeated["distinct_games"] <= 2
    margins = [result["standings"][0]["margin"] for result in (varied, repeated, once)]
    assert margins[0] < margins[1] == margins[2]


@pytest.mark.parametrize("name", ["arena", "torus", "wormholes", "corridors"])
def test_varied_starts_differ_and_are_as_fair_as_the_map(name):
    starts = list(islice(varied_starts(load_map(name), Random(1)), 40))
    assert len(set(starts)) == 40 and all(is_symmetric(start, 2) for start in starts)


def test_it_says_which_maps_are_left_out(command):
    words = "tournament", "easy", "easy", "--mode", "trails", "--map", "pocket", "eleven", "torus"
    assert "leaves out torus; --games 6" in command(*words, "--games", 4)[2]


def test_entrants_have_a_name_and_a_log_each_marked_by_game(contest, tmp_path):
    specs = []
    for owner in ("alice", "bob"):
        (tmp_path / owner).mkdir()
        statement = f"print('{owner}', file=sys.stderr); answer(turn, 'up')"
        specs.append(on_each_move(tmp_path / owner, statement))
    rows = contest(*specs, "Team Rocket Science=easy", *PATIENT, "--games", 2)["standings"]
    logs = {row["name"]: Path(row["log"]) for row in rows}
    assert logs.keys() == {"alice", "bob", "Team Rocket Science"}
    assert "game 1, turn 0: bob" in logs["bob"].read_text()
    assert "alice" not in logs["bob"].read_text()
    assert rows[0]["against"]["bob"] == {"wins": 2, "draws": 0, "losses": 0}


def test_a_bad_entrant_is_refused_before_the_first_game(contest, tmp_path):
    status, error = contest("easy", "Ann=" + script(tmp_path, "def broken(:"))
    assert status == 1 and "Ann crashed with status 1: SyntaxError: invalid syntax" in error
    assert "two entrants are named 'ann'" in contest("Ann=easy", "ann=hard")[1]
    assert "1 to 32 columns" in contest("=easy", "hard")[1]
    assert "no-such is not a program" in contest("cmd:no-such a=b", "hard")[1]


def test_a_rating_that_rests_on_a_forfeit_is_flagged(command, contest, tmp_path):
    quitter = "Quitter=" + on_each_move(tmp_path, "sys.exit(4) if turn else answer(turn, 'up')")
    lines = command("tournament", quitter, "easy", *PATIENT, "--games", 2)[1].splitlines()
    assert [line[6] for line in lines[1:3]] == ["*", "*"]
    assert lines[6].split() == ["1", "Easy", "bot", ".", "2-0-0"]
    game = contest(quitter, "easy", *PATIENT, "--games", 2)["games"][0]
    assert game["forfeits"] == ["crashed with status 4", None]


@pytest.mark.parametrize(("deaths", "played", "unplayed"), [(1, [1, 2], []), (2, [2], [1])])
def test_a_game_whose_worker_is_killed_is_played_again_or_reported(
    contest, tmp_path, deaths, played, unplayed
):
    (count := tmp_path / "count").write_text("")
    killer = on_each_move(
        tmp_path,
        f"""if turn == 1 and os.path.getsize({str(count)!r}) < {deaths}:
            print(file=open({str(count)!r}, 'a'), flush=True); os.kill(os.getppid(), 9)
        answer(turn, state['safe'][0] if state['safe'] else 'up')""",
    )
    result = contest(killer, "easy", *PATIENT, "--games", 2)
    assert ([game["number"] for game in result["games"]], result["unplayed_games"]) == (
        played,
        unplayed,
    )


@pytest.mark.parametrize("mode", ["battlesnake", "arcade"])
def test_a_replay_gives_back_the_very_messages_that_a_seat_was_sent(
    contest, command, tmp_path, mode
):
    heard = tmp_path / "heard"
    source = f"""import json, sys
for line in sys.stdin:
    state = json.loads(line)
    print(line, end="", file=open({str(heard)!r}, "w" if "map" in state else "a"), flush=True)
    if "safe" in state:
        print(json.dumps({{"turn": state["turn"], "move": "left"}}), flush=True)"""
    flags = "--mode", mode, "--move-time", 20_000, "--games", 2, "--replays", tmp_path
    path = contest("Ann=" + script(tmp_path, source), "easy", *flags)["games"][1]["replay"]
    lines = heard.read_text().splitlines(keepends=True)
    assert command("replay", path, "--messages", "ann")[1] == "".join(lines)
    assert command("replay", path, "--messages", 2, "--turn", 0)[1] == "".join(lines[:2])
    assert "its last was turn" in command("replay", path, "--messages", 2, "--turn", 999)[2]
    assert "1 is Easy bot, 2 is Ann" in command("replay", path, "--messages", 3)[2]
    body = command("replay", path, "--messages", 2, "--turn", 0, "--protocol", "battlesnake")[1]
    assert json.loads(body)["you"]["name"] == "Ann"


def test_missed_moves_are_marked_in_the_viewer():
    game = Driver(players=("human", "easy")).choose("Play").tick(2).press("w")
    game.tick_until("RoundResult")
    game.machine.open(Viewer, game.store.load_replay(game.store.replays()[0].key))
    assert "Easy bot missed turn 1" in game.press("x x").text
    assert "Easy bot missed 8 moves, the last on turn 7" in game.press("end").text


def test_a_folder_plays_one_game_after_another_and_passes_over_a_damaged_one(
    contest, command, tmp_path
):
    contest("easy", "easy", *PATIENT, "--games", 4, "--replays", tmp_path)
    assert len(json.loads(command("replay", tmp_path, "--json")[1])) == 4
    (tmp_path / "game-0002.replay").write_text("{")
    game = Driver()
    game.machine.open(Playlist, sorted(map(str, tmp_path.glob("*.replay"))))
    assert "game-0001 1/4" in game.press("end").text
    assert "game-0003 2/3" in game.tick().text
    assert "game-0002.replay" in game.context.notices.messages[0]
    assert "game-0001" in game.press("b b").text
    assert game.press("n n n end").machine.period is None


def test_an_entrant_is_told_which_games_it_lost_and_can_ask_for_the_last_turn(command, tmp_path):
    straight_on = on_each_move(tmp_path, "answer(turn, 'up')")
    words = f"Me={straight_on}", "normal", *PATIENT, "--games", 2, "--replays", tmp_path
    game, turn = re.search(
        r"Me lost 2 games:\s+(\S+) on turn (\d+)", command("tournament", *words)[1]
    ).groups()
    for seat in "Me", "normal":
        asked = command("replay", tmp_path / f"{game}.replay", "--messages", seat, "--turn", turn)
        assert json.loads(asked[1].splitlines()[-1])["turn"] == int(turn)


def test_a_json_bot_can_use_what_it_holds(tmp_path):
    answer = '{"turn": turn, "move": "right", "use": True}'
    bot = on_each_move(tmp_path, f"print(json.dumps({answer}), flush=True)")
    rules = replace(MODES["brawl"], pickups=("spit",), landing_ms=0, grow_every=0, start_length=2)
    game = refereed(tmp_path, [bot, bot], parse_map("edges: wrap\n1.....2....."), rules)
    assert game.recording.uses and "cut" in [death and death.cause for death in game.deaths]


def test_every_broken_entrant_is_named(command):
    status, _, error = command("tournament", "A=cmd:no-such-one", "easy", "B=cmd:no-such-other")
    assert status == 1 and "A cannot start" in error and "B cannot start" in error


def test_a_loss_has_its_cause_and_its_dash_and_no_log_that_is_not_there(command, tmp_path):
    answer = '{"turn": turn, "move": "up", "dash": True}'
    bot = on_each_move(tmp_path, f"print(json.dumps({answer}), flush=True)")
    flags = "--mode", "brawl", "--games", 2, "--jobs", 1, "--move-time", 20_000, "--seed", 1
    output = command("tournament", f"Up={bot}", "normal", *flags, "--replays", tmp_path / "r")[1]
    assert "Up hit a wall, during a dash" in output and "its log" not in output
    result = json.loads(command("replay", tmp_path / "r/game-0001.replay", "--json")[1])
    assert (
        result["deaths"][0] == {"cause": "wall", "culprit": None, "trapped_by": None}
        and result["dashes"][0]
    )
