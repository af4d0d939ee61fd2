"""The Gauntlet, as players meet it. `make solve` finds the keys in solutions.json."""

import json
from pathlib import Path

import pytest

from snakeduel.arena.grid import Direction
from snakeduel.errors import UserError
from snakeduel.gauntlet.stages import parse_stages, stages
from snakeduel.match.result import Player, Result, StageRecord
from snakeduel.storage.score_tables import add_stage, changing, known_as
from snakeduel.storage.store import DiskStore
from snakeduel.ui.screens.countdown import Countdown
from snakeduel.ui.screens.gauntlet import StageMatch
from tests.support.driver import Driver
from tests.support.effort import quick_only
from tests.support.opponents import InProcessBots

SOLUTIONS = json.loads(Path(__file__).with_name("solutions.json").read_text())
KEYS = dict(zip("ULDR", "wasd", strict=True)), {way.letter: way.word for way in Direction}
NAMES = "Ann", "Bo", "Cy", "Di"


def climbing(names=NAMES):
    game = Driver(names=names)
    game.followers[-1] = InProcessBots()
    return game.choose("Gauntlet")


def play_solution(game):
    match = game.machine.screen.live
    keys = SOLUTIONS[f"{match.stage.name} for {len(match.people)}"]
    for letters in zip(*keys, strict=True):
        for person, letter in enumerate(letters):
            game.press(KEYS[person].get(letter.upper(), "")).press("e/"[person] * letter.islower())
        game.tick()
    return game


def started(number, people=1):
    game = climbing()
    stage = stages()[number - 1]
    game.machine.open(Countdown, StageMatch(game.context, stage, NAMES[:people]))
    return game


@pytest.mark.parametrize("people", [1, 2])
@pytest.mark.parametrize(
    "stage", quick_only(stages(), *stages()[::6]), ids=lambda stage: stage.name
)
def test_keys_alone_win_three_stars(stage, people):
    game = play_solution(started(stage.number, people))
    assert f"{stage.name} ★★★" in game.text
    assert game.store.scores().climb_of(NAMES[:people])[stage.name].stars == 3
    replayed = game.store.load_replay(game.store.replays()[0].key).play_through()
    assert replayed.outcome == game.match.arena.outcome


def test_there_are_four_chapters_that_end_with_a_boss_and_no_name_twice():
    chapters = {stage.chapter: stage for stage in stages()}
    assert len(chapters) == 4 and all(last.lives for last in chapters.values())
    assert len({stage.name for stage in stages()}) == len(stages())
    assert {len(stage.conditions) for stage in stages()} == {2}


def test_the_conditions_show_beforehand_and_a_win_leads_on():
    game = climbing()
    assert "Eat 6" in game.text and "Finish within 14 s" in game.text
    assert play_solution(game.press("enter")).press("enter").machine.screen.live.stage.number == 2


def test_stars_open_later_stages_past_one_that_is_not_won():
    game = climbing().press("down down")
    assert "It opens at 1 star" in game.text and game.press("enter").screen == "Climb"
    play_solution(game.press("home enter")).tick(20).press("escape")
    assert game.press("down down enter").machine.screen.live.stage.number == 4


def test_one_key_retries_after_a_loss_or_in_mid_play_and_a_loss_gives_nothing():
    game = started(4).tick_until("StageResult")
    assert "Not this time" in game.text and not game.store.scores().stages
    assert game.press("enter").match.arena.tick == 0
    assert game.tick(3).press("backspace").match.arena.tick == 0


def test_a_stage_is_lost_when_its_time_runs_out():
    stage = next(stage for stage in stages() if stage.name == "Open water")
    game = started(stage.number)
    game.match.arena.clock_ms = 1000 * stage.goal.within - 1
    assert "Time ran out" in game.tick().text


def test_a_pair_has_its_own_stars_which_follow_a_rename_and_go_with_a_cleared_record(command):
    store = play_solution(started(1, people=2)).store
    assert not store.scores().climb_of(["Ann"])
    store.rename("Ann", "Zed")
    listing = json.loads(
        command("gauntlet", "--list", "--json", "--name", "bo", "--name", "Zed")[1]
    )
    first = [listing[0][key] for key in ("number", "name", "goal", "stars")]
    assert first == [1, "First bites", "Eat 12", 3]
    store.clear_record("Bo")
    assert not store.scores().stages


def test_merging_two_people_keeps_the_better_of_each_result():
    store = DiskStore()
    with changing(store.scores_path) as book:
        for name, stars, play_ms in (("Ann", 3, 900), ("Anne", 1, 500)):
            add_stage(book, [known_as(book, name)], "Hairpins", stars, play_ms)
    store.rename("Anne", "Ann")
    assert store.scores().stages == [("Ann", "", "Hairpins", 3, 500)]


@pytest.mark.parametrize("line", ['opponents = ["hard"]', "goal = { fly = 1 }", "colour = 1"])
def test_a_wrong_stage_is_named(line):
    text = f'[[stage]]\nchapter = "C"\nname = "N"\nadvice = ""\nmap = "arena"\nstars = []\n{line}'
    with pytest.raises(UserError, match=r"stages\.toml: stage 1"):
        parse_stages(text)


def test_stars_that_were_won_unnamed_can_be_brought_along():
    game = Driver()
    game.store.record_result(
        Result([Player("Player 1")], stages=[StageRecord("Player 1", "", "A", 2, 9)])
    )
    game.choose("Match set-up").choose("Seat 1").type("Ann").press("enter")
    assert "Player 1 has 2 stars" in game.text
    assert game.press("enter").store.scores().climb_of(["Ann"])["A"].stars == 2


def test_the_replay_of_a_failed_stage_says_so():
    game = Driver().choose("Gauntlet").press("enter").tick_until("StageResult")
    assert game.store.replays()[0].title.endswith(f"{stages()[0].name} failed")
