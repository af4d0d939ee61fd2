import os
import re
import signal
from dataclasses import replace
from pathlib import Path

import pytest

from snakeduel import MODES, Arena, load_map, parse_map
from snakeduel.bots.contests import contestants, referee
from snakeduel.bots.messages import move_message, start_message
from snakeduel.bots.outside import log
from snakeduel.bots.outside.player import OutsidePlayer
from tests.support.bots import EXAMPLE, on_each_move, refereed, script
from tests.support.terminal import is_running, moves_in, wait_until

YARD = parse_map("facing: right left\n#######\n#1....#\n#.###.#\n#....2#\n#######\n")
PATIENT_MS = 20_000
LIVE = ("play", "--countdown", 0, "--map", "pocket", "--player", "human", "--player")


@pytest.fixture
def against_normal(tmp_path):
    def play(spec, move_ms=PATIENT_MS, mode="trails", game_map=YARD):
        result = refereed(tmp_path, (spec, "normal"), game_map, MODES[mode], move_ms)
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
    first, second = re.sub(
        r"(?m)^game 1, turn \d+: ", "", (tmp_path / "bot.log").read_text()
    ).split("\n\n")[:2]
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


@pytest.mark.parametrize("statement", ["pass", "time.sleep(60)", "answer(turn + 99, 'down')"])
def test_a_silent_bot_carries_straight_on(against_normal, tmp_path, monkeypatch, statement):
    monkeypatch.setattr(contestants, "START_SECONDS", 0)
    monkeypatch.setattr(contestants, "LATE_SECONDS", 0.01)
    moves, trouble = against_normal(on_each_move(tmp_path, statement), move_ms=10)
    assert (set(moves), trouble) == ({"R"}, "did not answer in time")


def test_a_bot_that_crashes_in_a_party_forfeits_whatever_its_points(tmp_path, monkeypatch):
    monkeypatch.setattr(referee, "MOST_TICKS", 12)
    lanes = parse_map(f"facing: right right\n1{'.' * 30}\n{'#' * 31}\n2{'#' * 30}")
    crashing = on_each_move(tmp_path, "answer(turn, 'right') if turn < 9 else sys.exit(1)")
    rules = replace(MODES["party"], food=25)
    result = refereed(tmp_path, (crashing, "easy"), lanes, rules)
    replayed = result.recording.play_through()
    assert replayed.snakes[0].points > replayed.snakes[1].points
    assert (result.outcome.winner, replayed.outcome.winner) == (1, 1)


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
    arena, bot = Arena(YARD, MODES["trails"]), OutsidePlayer(spec, tmp_path / "bot.log")
    bot.begin(start_message(arena, 0, 10, ["a", "b"], 0), "game")
    bot.ask(move_message(arena, 0, 10))
    arena.step([None, None])
    bot.ask(move_message(arena, 0, 10))
    gate.write_text("go")
    wait_until(lambda: bot.answered, bot.listen)
    bot.close()
    assert bot.move.word == "right"


def test_a_bot_that_skips_answers_is_asked_the_very_next_turn(tmp_path):
    spec = on_each_move(tmp_path, "print(turn, file=sys.stderr); turn < 2 or answer(turn, 'down')")
    arena, bot = Arena(YARD, MODES["trails"]), OutsidePlayer(spec, tmp_path / "bot.log")
    bot.begin(start_message(arena, 0, 10, ["a", "b"], 0), "game")
    for _ in range(3):
        bot.ask(move_message(arena, 0, 10))
        wait_until(lambda: bot.log.last_line == str(arena.tick), bot.process.copy_log)
        arena.step([None, None])
    wait_until(lambda: bot.answered, bot.listen)
    bot.close()
    assert bot.move.word == "down"


def test_a_late_answer_costs_one_move_and_is_in_the_log_and_the_replay(tmp_path, monkeypatch):
    ask, late_ms = referee.bare_move_message, {2: 1}
    monkeypatch.setattr(contestants, "LATE_SECONDS", 20)
    monkeypatch.setattr(
        referee,
        "bare_move_message",
        lambda arena, you, ms: ask(arena, you, late_ms.get(arena.tick, ms)),
    )
    spec = on_each_move(tmp_path, "time.sleep(0.3 * (turn == 2)); answer(turn, 'right')")
    assert refereed(tmp_path, (spec, "normal"), YARD, MODES["trails"]).recording.missed == {0: [2]}
    logged = (tmp_path / "bot.log").read_text()
    assert logged == "game 1, turn 2: [snakeduel] did not answer in time\n"


def test_logs_are_apart_hold_no_escapes_and_keep_what_came_before_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(log, "LARGEST_LOG", 30)
    paths = log.log_paths(tmp_path, ["a b", "A-b", "../"])
    assert [path.name for path in paths] == ["a-b.log", "a-b.2.log", "bot.log"]
    written = log.BotLog(paths[0])
    for data in (b"one\x1b[2J\ntw", b"o\n", b"three"):
        written.add_stderr(data)
    written.end_stderr()
    assert (tmp_path / "a-b.old").read_text() == ", turn 0: one[2J\n, turn 0: two\n"
    assert paths[0].read_text() == ", turn 0: three\n"


def test_the_seed_that_a_bot_is_sent_does_not_foretell_the_food():
    for seed in range(20):
        arena = Arena(load_map("arena"), MODES["feast"], seed)
        sent = start_message(arena, 0, 10, ["a", "b"], seed)["seed"]
        assert Arena(arena.map, arena.rules, sent).food != arena.food


def test_safe_has_no_move_that_starves():
    arena = Arena(YARD, MODES["battlesnake"], food=[(1, 2)])
    arena.snakes[0].health = arena.snakes[1].health = 1
    assert [move_message(arena, you, 0)["safe"] for you in (0, 1)] == [["down"], []]


def test_the_search_example_beats_the_first(tmp_path):
    specs = EXAMPLE.replace("bot.py", "search_bot.py"), EXAMPLE
    result = refereed(tmp_path, specs, load_map("eleven"), MODES["battlesnake"])
    assert (result.outcome.winner, result.troubles) == (0, ["", ""])


def test_the_docs_define_every_field_of_the_protocol():
    arena = Arena(YARD, MODES["arcade"])
    start = start_message(arena, 0, 10, ["a", "b"], 0)
    fields = {*start, *start["map"], *start["snakes"][0], *move_message(arena, 0, 10), "winner"}
    docs = (Path(__file__).parents[2] / "docs/bots.md").read_text()
    rows = "".join(line for line in docs.splitlines() if line.startswith("|"))
    assert {field for field in fields if f"`{field}`" not in rows} == set()


def test_bots_play_a_live_round_and_can_be_watched(launch, tmp_path):
    bots = ("--player", "hard", "--player", EXAMPLE, "--mode", "trails", "--map", "eleven")
    game = launch(
        "play", "--countdown", 0, "--tick", 80, "--seed", 1, *bots, "--record", tmp_path / "round"
    )
    game.expect("Next round soon").quit()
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
