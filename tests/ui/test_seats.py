"""Who plays: names, colours, teams and handicaps, and what three or more see."""

import json
import re
from itertools import combinations, product
from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakeduel import load_map
from snakeduel.arena.position import position
from snakeduel.arena.rules import MODES
from snakeduel.devices.themes import THEMES, rgb
from snakeduel.evening.starts import for_first_round, for_later_round
from snakeduel.formats.maps.native import parse_map
from snakeduel.mapmaking.spawns import with_spawns
from snakeduel.mapmaking.symmetry import are_teams_alike, is_symmetric
from snakeduel.match.config import MatchConfig
from snakeduel.match.falls import latest_falls
from snakeduel.match.match import Match
from snakeduel.match.person import COLOURS, Person
from snakeduel.match.scoring import Solo
from snakeduel.match.seat import Seat, own_colours
from snakeduel.storage.store import DiskStore
from snakeduel.view.commentary import SWAP_RULE, deaths_in_words, explanations
from snakeduel.view.view import Role
from tests.support.colour_vision import least_difference
from tests.support.driver import Driver, records
from tests.support.network import Network
from tests.support.screens import Emulated

FOUR = {"players": ("human",) * 4, "names": ("Ann", "Bo", "Cy", "Di"), "map": "arena"}


def crash(game, *keys):
    """Steer one player after another into the nearest wall."""
    for key in keys:
        alive = sum(snake.alive for snake in game.match.arena.snakes)
        game.press(key)
        while sum(snake.alive for snake in game.match.arena.snakes) == alive:
            game.tick()
    return game


def test_a_named_brawl_with_a_handicap_takes_at_most_17_presses():
    steps = (
        "right up up up up enter down enter",
        "enter down enter",
        "enter left enter home enter",
    )
    game = Driver().press(steps[0]).type("Ann").press(steps[1]).type("Bo").press(steps[2])
    assert len(" ".join(steps).split()) <= 17
    assert game.match.rules.name == "brawl"
    assert game.match.names == ["Ann", "Bo"] and game.match.adjusts


@pytest.mark.parametrize(("keys", "mode"), [("", "duel"), ("right", "brawl"), ("left", "solo")])
def test_three_modes_start_from_the_title(keys, mode):
    assert Driver().press(f"{keys} enter").match.rules.name == mode


def test_the_set_up_offers_seven_modes_and_any_that_the_settings_name():
    def modes(game):
        game.point_at("Mode")
        return {game.press("right").context.settings.mode for _ in MODES}

    assert modes(Driver().choose("Match set-up")) == set(MODES) - {"arcade", "battlesnake"}
    assert modes(Driver(mode="arcade").choose("Match set-up")) == set(MODES) - {"battlesnake"}
    assert "Mode" not in Driver().choose("Match set-up").choose("More options").text


def test_a_handicap_and_a_colour_follow_the_person():
    game = Driver(names=("Bo", "Ann", "Cy", "Di")).choose("Match set-up").point_at("Seat 1")
    game.press("right enter right enter enter enter")
    game = Driver(names=("Ann", "Bo", "Cy", "Di")).choose("Play")
    assert ([seat.handicap.lives for seat in game.match.seats], game.view.colours) == (
        [0, 1],
        (0, 2),
    )


def test_a_handicap_that_was_stored_by_seat_goes_to_whoever_had_that_seat():
    path = DiskStore().settings_path
    path.parent.mkdir(parents=True)
    path.write_text('names = ["Bo", "Ann"]\nlives = [1, 0]\n')
    Driver().choose("Match set-up").choose("Seat 1").choose("Ann")
    assert [(s.name, s.handicap.lives) for s in Driver().choose("Play").match.seats] == [
        ("Ann", 0),
        ("Bo", 1),
    ]


def test_a_bot_in_the_first_seat_leaves_the_second_person_their_name():
    game = Driver(**FOUR).choose("Match set-up").choose("Seat 1").choose("Ivy bot")
    game.point_at("Seat 3").press("delete y")
    assert game.choose("Start").match.names == ["Ivy bot", "Bo", "Di"]


@given(st.lists(st.sampled_from(("", *COLOURS)), min_size=1, max_size=8))
def test_no_two_seats_get_one_colour(wishes):
    colours = own_colours([Seat("", colour=wish) for wish in wishes])
    assert len(set(colours)) == len(wishes) and wishes[0] in ("", COLOURS[colours[0]])


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_any_two_colours_differ_with_each_kind_of_colour_blindness(theme):
    assert min(least_difference(rgb(a), rgb(b)) for a, b in combinations(theme.players, 2)) > 12
    assert len(set(theme.dressed((0, 8, 16, 1, 9, 17)).players[:6])) == 6


def test_a_team_wins_together_and_has_a_record_of_its_own(command):
    game = Driver(**FOUR, team=(1, 1, 2, 2), rounds=1).choose("Play")
    assert game.view.colours == (0, 8, 1, 9) and "Ann + Bo" in game.text
    crash(game, "k", "8")
    assert "Ann and Bo win 1 - 0" in game.text
    assert records(game.store.scores()) == [("Ann+Bo", "Cy+Di", 1, 0, 1)]
    (row,) = json.loads(command("scores", "--json")[1])["head_to_head"]
    assert (row["one"], row["members"]) == (
        "Ann\tBo",
        {"one": ["Ann", "Bo"], "other": ["Cy", "Di"]},
    )
    replay = game.store.load_replay(game.store.replays()[0].key)
    assert (replay.play_through().outcome.winners, replay.colours) == ((0, 1), (0, 8, 1, 9))


def test_teams_and_colours_are_saved():
    Driver(**FOUR, team=(0, 1, 0, 1), color=("pink", "green")).choose("Play").tick().machine.close()
    live = Driver().choose("Continue").machine.screen.live
    for match in live.match, live.rematch().match:
        assert (match.recording.teams, match.recording.colours) == ([0, 1, 0, 1], (3, 2, 11, 10))


def test_one_team_is_not_a_match(command):
    assert "nobody to play against" in command("play", "--team", 1, "--team", 1)[2]
    assert "3 times, for 2 seats" in command("play", *["--team", "1"] * 3)[2]
    assert "must differ" in command("play", "--color", "pink", "--color", "Pink")[2]


@pytest.mark.parametrize("teams", [(0, 0, 1, 1), (0, 1, 0, 1), (0, 1, 1, 0)])
def test_teams_start_alike_or_change_places(teams):
    seats = [Seat("", team=team) for team in teams]
    for entry in DiskStore().maps.entries():
        if is_symmetric(game_map := with_spawns(entry.loaded, 4), 4):
            assert are_teams_alike(for_first_round(game_map, seats), teams), entry.key
    lopsided = parse_map("edges: solid\n1.2..3.\n4......\n......#")
    swapped = for_later_round(lopsided, seats, 1)
    first, second = ([n for n in range(4) if teams[n] == team] for team in (0, 1))
    assert {lopsided.spawns[n] for n in first} == {swapped.spawns[n] for n in second}


@pytest.mark.parametrize(
    ("rounds", "rows"),
    [
        (
            2,
            [
                "1 Di survived",
                "2 Cy ran off the edge",
                "3 Bo ran into Di",
                "4 Ann hit a wall",
            ],
        ),
        (1, ["1 Di 0:00 out: Ann, Bo, Cy"]),
    ],
)
def test_four_see_the_order_and_who_got_whom(tmp_path, rounds, rows):
    header = "edges: solid\nfacing: right up right right\n"
    (tmp_path / "m.map").write_text(header + "1#..3...\n4.......\n........\n.2......")
    game = Driver(**FOUR | {"map": str(tmp_path / "m.map")}, rounds=rounds).choose("Play").tick(4)
    assert [row for row in game.text.splitlines() if row in rows] == rows


def test_the_first_finished_match_offers_names_and_keeps_its_result_under_them():
    game = Driver(rounds=1).choose("Play").press("w").tick_until("MatchResult").tick(20)
    game.choose("Name the players").type("Ann").press("enter").type("ann").press("enter")
    assert "already in this match" in game.text
    game.press("backspace backspace backspace").type("Bo").press("enter")
    assert records(game.store.scores()) == [("Bo", "Ann", 1, 0, 1)]
    assert "Bo v Ann: 1-0 tonight" in game.text and game.choose("Rematch").match.names == [
        "Ann",
        "Bo",
    ]


def test_the_offer_does_not_block_and_is_made_once():
    game = Driver(rounds=1).choose("Play").press("w").tick_until("MatchResult")
    assert "N keeps" not in game.press("enter w").tick_until("MatchResult").text


def test_a_record_is_cleared_after_asking():
    Driver(**FOUR | {"players": ("human",) * 2}, rounds=1).choose("Play").press("w").tick_until(
        "MatchResult"
    )
    game = Driver().choose("People and scores").person("Bo")
    assert "Clear the record of Bo?" in game.choose("Clear the record").text
    assert game.press("down up enter").store.scores().rivalries
    scores = game.press("y").store.scores()
    assert (scores.rivalries, scores.people) == ([], ["Ann"])


def test_help_in_the_pause_menu_is_for_the_mode_being_played():
    game = Driver(mode="feast").choose("Play").press("space").choose("Help")
    assert "Feast: " in game.text and SWAP_RULE in game.text and "spit" not in game.text
    assert game.press("escape").screen == "Paused"


@pytest.mark.parametrize("mode", MODES)
def test_help_explains_the_direction_lock_and_fits_an_ordinary_terminal(mode):
    view = Driver(mode=mode, dash=True).choose("Help").view
    terminal = Emulated(80, 24)
    terminal.show(view)
    shown = "\n".join(terminal.screen.display)
    for words in "turn only once", "second quick key is remembered", "straight back is ignored":
        assert words in shown
    assert all(span.text in shown for row in view.panel for span in row if span.role != Role.ITEM)


def test_the_result_explains_a_swap_that_the_longer_snake_lost():
    arena = position(">>>>12<<<", MODES["feast"])
    arena.step([None, None])
    assert SWAP_RULE in explanations(arena, ["Ann", "Bo"])


def test_the_result_tells_a_door_from_a_wall():
    arena = position(">1[.\n>2#.", MODES["duel"])
    arena.step([None, None])
    names = ["Ann", "Bo"]
    assert deaths_in_words(latest_falls(arena), names) == ["Ann hit a door", "Bo hit a wall"]


def test_the_first_countdown_explains_the_mode():
    text = Driver(names=FOUR["names"], mode="feast", countdown=3).choose("Play").text
    assert MODES["feast"].summary in text


def test_one_alone_has_hjkl_and_a_fourth_needs_no_number_pad():
    assert Driver(mode="solo").choose("Play").press("k").tick().press("h").tick().moves() == ["UL"]
    assert Driver().choose("Play").press("k").tick().moves() == ["R", "L"]
    assert Driver(**FOUR).choose("Play").press("t").tick().moves()[3] == "U"


def test_everyones_best_solo_score_is_kept():
    store = DiskStore()
    for name, points in [("Bo", 10), ("Bo", 20), *[("Ann", 100)] * 11]:
        match = Match.start(
            MatchConfig(MODES["solo"], (Seat(name),), scoring=Solo("")), load_map("arena")
        )
        match.arena.snakes[0].points = points
        match.round.stop()
        store.record_result(store.result_of(match, ""))
    assert [(row.name, row.score) for row in store.scores().solo] == [("Ann", 100)] * 10 + [
        ("Bo", 20)
    ]


def test_a_question_mark_leads_to_help():
    assert "Help" in Driver().choose("Play").press("?").text


def test_a_lobby_with_guests_asks_before_it_closes():
    network = Network()
    network.join("Bo")
    assert "guests will be disconnected" in network.game.press("escape").text
    assert network.game.press("y").screen == "Title"


def test_a_teams_wins_lead_its_part_of_the_status_line():
    game = Driver(players=("human",) * 3, team=(1, 1, 2), names=("Ann", "Bo", "Cy", "Di"))
    header = game.choose("Play").text.splitlines()[0]
    assert re.match(r"○○○ Ann [^○]*\+ Bo [^○]*○○○ Cy", header), header


def test_the_menu_says_who_would_play_if_there_is_room():
    game = Driver(players=("human", "human", "easy"), team=(1, 1, 2))
    assert "Player 1 + Player 2 v Easy bot on" in game.text
    assert "8 players on" in Driver(players=("normal",) * 8).text


def test_a_flag_for_one_person_is_not_stored_with_a_change_to_another():
    game = Driver(lives=(2, 0)).choose("Match set-up").point_at("Seat 2").press("right enter")
    assert game.store.load_settings()[0].people == (Person("Player 2", colour="green"),)
    assert [seat.handicap.lives for seat in game.choose("Start").match.seats] == [2, 0]


@pytest.mark.parametrize("theme", THEMES.values())
def test_a_team_mates_shade_is_nearer_their_own_colour_than_any_other(theme):
    for own, shade in product(range(8), (8, 16)):
        mate = rgb(theme.dressed((own + shade,)).players[0])
        distances = [dist(mate, rgb(colour)) for colour in theme.players]
        assert 0 < distances[own] == min(distances)
