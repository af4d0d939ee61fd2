import os
import signal
from dataclasses import replace
from pathlib import Path

import pytest

from snakeduel import MODES, Arena, parse_map
from snakeduel.bots.contests import referee
from snakeduel.bots.messages import move_message, start_message
from snakeduel.bots.outside.player import OutsidePlayer
from tests.support.bots import EXAMPLE, battlesnake_server, on_each_move, script
from tests.support.terminal import is_running, moves_in, wait_until

YARD = parse_map("facing: right left\n#######\n#1....#\n#.###.#\n#....2#\n#######\n")
PATIENT_MS = 20_000
LIVE = ("play", "--countdown", 0, "--map", "pocket", "--player", "human", "--player")


@pytest.fixture
def against_normal(tmp_path):
    def play(spec, move_ms=PATIENT_MS, mode="trails", game_map=YARD):
        who = (0, 1), (spec, "normal"), ("Mine", "Normal")
        result = referee.play(referee.Fixture(1, *who, game_map, MODES[mode], 1, move_ms), tmp_path)
        return result.recording.moves[0].decode(), result.troubles[0]

    return play


def test_the_example_is_ten_lines_and_plays(against_normal):
    assert len((Path(__file__).parents[2] / "examples/bot.py").read_text().splitlines()) <= 10
    moves, trouble = against_normal(EXAMPLE)
    assert (moves[:5], trouble) == ("RRRRD", "")


def test_a_tron_bot_sees_itself_as_1_and_trails_as_walls(against_normal, tmp_path):
    source = (
        "import sys\n"
        "while size := sys.stdin.readline():\n"
        "    rows = [sys.stdin.readline() for _ in range(int(size.split()[1]))]\n"
        "    print(size + ''.join(rows), file=sys.stderr, flush=True)\n"
        "    print(3, flush=True)\n"
    )
    assert against_normal(script(tmp_path, source, "tron")) == ("DDD", "")
    first, second = (tmp_path / "bot.log").read_text().split("\n\n")[:2]
    assert first == "7 5\n#######\n#1    #\n# ### #\n#    2#\n#######"
    assert second.split("\n")[2][:2] + second.split("\n")[3][:2] == "###1"


@pytest.mark.parametrize(
    ("statement", "moves", "trouble"),
    [
        ("sys.exit(3)", "r", "crashed with status 3"),
        ("print('x' * 10**6, end='', flush=True)", "r", "flooded its output"),
        ("print('x\\n' * 10**4, flush=True)", "r", "flooded its output"),
        ("print('\\x1b[2J'); answer(turn, 'down')", "DDD", "answered '[2J', not a turn and a move"),
        ("sys.stderr.write('x' * 10**6); answer(turn, 'down')", "DDD", ""),
    ],
)
def test_a_bad_bot_forfeits_or_goes_on_with_the_reason(
    against_normal, tmp_path, statement, moves, trouble
):
    assert against_normal(on_each_move(tmp_path, statement)) == (moves, trouble)


@pytest.mark.parametrize("statement", ["pass", "time.sleep(60)", "answer(turn + 1, 'down')"])
def test_a_silent_bot_carries_straight_on(against_normal, tmp_path, monkeypatch, statement):
    monkeypatch.setattr(referee, "START_SECONDS", 0)
    moves, trouble = against_normal(on_each_move(tmp_path, statement), move_ms=10)
    assert (set(moves), trouble) == ({"R"}, "did not answer in time")


def test_a_bot_that_crashes_in_a_party_forfeits_whatever_its_points(tmp_path, monkeypatch):
    monkeypatch.setattr(referee, "MOST_TICKS", 12)
    lanes = parse_map(f"facing: right right\n1{'.' * 30}\n{'#' * 31}\n2{'#' * 30}")
    crashing = on_each_move(tmp_path, "answer(turn, 'right') if turn < 9 else sys.exit(1)")
    who = (0, 1), (crashing, "easy"), ("Mine", "Easy")
    rules = replace(MODES["party"], food=25)
    result = referee.play(referee.Fixture(1, *who, lanes, rules, 1, PATIENT_MS), tmp_path)
    replayed = result.recording.play_through()
    assert replayed.snakes[0].points > replayed.snakes[1].points
    assert (result.winner, replayed.outcome.winner) == (1, 1)


def test_a_missing_program_forfeits(against_normal):
    assert "could not start no-such-bot" in against_normal("cmd:no-such-bot; echo")[1]


@pytest.mark.parametrize("kind", ["cmd", "tron"])
def test_a_late_answer_is_never_taken_for_the_next_turn(tmp_path, kind):
    gate = tmp_path / "gate"
    os.mkfifo(gate)
    wait = f"'waited' in globals() or (waited := open({str(gate)!r}).read())"
    spec = on_each_move(tmp_path, f"{wait}; answer(turn, 'right' if turn else 'down')")
    if kind == "tron":
        source = f"import os, time\n{wait}\nfor move in 3, 2:\n    [input() for _ in range(6)]\n"
        spec = script(tmp_path, source + "    print(move, flush=True)\ninput()", kind)
    arena, bot = Arena(YARD, MODES["trails"]), OutsidePlayer(spec, tmp_path)
    bot.begin(start_message(arena, 0, 10, ["a", "b"], 0))
    bot.ask(move_message(arena, 0, 10))
    arena.step([None, None])
    bot.ask(move_message(arena, 0, 10))
    gate.write_text("go")
    wait_until(lambda: bot.answered, bot.listen)
    bot.close()
    assert bot.move.word == "right"


def test_a_battlesnake_server_is_spoken_to_in_its_own_terms(against_normal):
    game_map = parse_map("edges: solid\n" + "....1\n" + ".....\n" * 3 + "2....\n")
    with battlesnake_server(lambda _: b'{"move": "down"}') as (url, requests):
        moves, trouble = against_normal(url, mode="battlesnake", game_map=game_map)
        wait_until(lambda: requests[-1][0] == "/end")
    assert (set(moves), trouble) == ({"D"}, "")
    assert [path for path, _ in requests] == ["/", "/start", *["/move"] * len(moves), "/end"]
    first, second = requests[2][1], requests[3][1]
    assert first.keys() == {"game", "turn", "board", "you"}
    assert (first["you"]["body"], first["you"]["health"]) == ([{"x": 4, "y": 4}] * 3, 100)
    assert (second["turn"], second["you"]["head"]) == (1, {"x": 4, "y": 3})


def test_a_server_that_talks_nonsense_or_is_gone_carries_straight_on(against_normal):
    with battlesnake_server(lambda _: b"<html>") as (url, _):
        assert against_normal(url) == ("RRRRR", "answered '<html>', not a move")
    assert against_normal(url) == ("RRRRR", "could not be reached: Connection refused")


def test_bots_play_a_live_round_and_can_be_watched(launch, tmp_path):
    bots = ("--player", "hard", "--player", EXAMPLE, "--mode", "trails", "--map", "eleven")
    game = launch(
        "play", "--countdown", 0, "--tick", 80, "--seed", 1, *bots, "--record", tmp_path / "round"
    )
    game.expect("Enter next round").quit()
    assert all(len(set(moves)) > 1 for moves in moves_in(tmp_path / "round"))


def test_a_crash_is_shown_and_its_stderr_is_logged(launch, tmp_path, home):
    game = launch(*LIVE, on_each_move(tmp_path, "raise KeyError('oops')"))
    game.expect("Player 1 wins", "forfeits: it crashed with status 1")
    assert b"oops" not in game.output
    assert "oops" in (home / "data/snakeduel/logs/bot.log").read_text()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_no_child_outlives_the_game(launch, tmp_path, number):
    pids = tmp_path / "pids"
    statement = (
        f"child = subprocess.Popen(['sleep', '600']); "
        f"print(os.getpid(), child.pid, file=open({str(pids)!r}, 'w'), flush=True); time.sleep(600)"
    )
    game = launch(*LIVE, on_each_move(tmp_path, statement))
    game.until(lambda: pids.exists() and pids.read_text())
    children = pids.read_text().split()
    assert all(map(is_running, children))
    game.process.send_signal(number)
    game.until(lambda: not any(map(is_running, children)))
