import pytest

from snakeduel.arena.rules import MODES
from snakeduel.input.keys import Key
from snakeduel.settings.keysets import PRESETS
from snakeduel.view.board import Kind
from snakeduel.view.view import DisplaySize, Layout, Role, fitted, line
from tests.support.driver import Driver, records


def playing(**flags):
    return Driver(**flags).choose("Play")


def test_a_match_from_the_title_to_a_rematch():
    game = Driver(rounds=2, countdown=2)
    assert game.view.layout is Layout.TITLE
    game.choose("Play")
    assert "○○ Player 1" in game.text and game.text.endswith("\nRound 1")
    first_spawns = game.match.arena.map.spawns[:2]
    game.tick_until("Play").press("w").tick_until("RoundResult")
    assert "Player 2 wins the round" in game.text and "Player 1 hit a wall" in game.text
    assert [tile.owner for tile in game.view.board.tiles.values() if tile.kind is Kind.CRASH] == [0]
    game.press("enter")
    assert game.match.arena.map.spawns[:2] == first_spawns
    game.tick_until("Play").press("w").tick_until("MatchResult")
    assert "Player 2 wins 2 - 0" in game.text
    game.press("enter")
    assert (game.screen, [seat.wins for seat in game.match.seats]) == ("Countdown", [0, 0])
    assert records(game.store.scores()) == [("Player 2", "Player 1", 1, 0, 1)]


@pytest.mark.parametrize("pause", ["space", "p", "P", "escape"])
def test_turning_while_paused_does_nothing_and_resuming_counts_down(pause):
    game = playing().tick().press(pause)
    assert (game.screen, game.tick().machine.period) == ("Paused", None)
    game.press(f"s {pause}")
    assert game.screen == "Countdown"
    assert game.tick_until("Play").tick().moves() == ["RR", "LL"]


def test_the_pause_menu_waits_out_late_steering_only_when_two_share_the_keyboard():
    assert playing(patient=True).tick().press("space down").machine.screen.menu.cursor == 0
    alone = Driver(patient=True).choose("Play a bot")
    assert alone.tick().press("space down").machine.screen.menu.cursor == 1


def test_keys_pressed_as_the_round_ends_leave_the_result_up():
    game = playing(patient=True).press("w").tick_until("RoundResult")
    assert game.press("e / space w a s d up left p escape q").screen == "RoundResult"
    assert game.tick(20).machine.period is None


def test_restart_asks_before_it_wipes_the_score():
    game = playing().press("w").tick_until("RoundResult").press("enter").tick(2).press("space")
    assert game.choose("Restart match").match.seats[1].wins == 1
    game.press("y")
    assert (game.match.round_number, game.match.arena.tick, game.match.seats[1].wins) == (1, 0, 0)


def test_a_small_screen_pauses_and_says_what_it_needs():
    game = playing().tick()
    game.context.size = DisplaySize(30, 10, (15, 8), (30, 16))
    game.machine.interrupt()
    assert "38x12" in game.text
    assert game.press("space").screen == "Paused"
    game.context.size = DisplaySize()
    assert game.press("space").screen == "Countdown"


@pytest.mark.parametrize(("layout", "down"), [("azerty", "S"), ("dvorak", "o")])
def test_keyboard_presets(layout, down):
    up = PRESETS[layout][0][0]
    game = playing(keys=PRESETS[layout]).press(f"{down} {PRESETS[layout][0][3]}").tick(2)
    assert game.press(up).tick().moves()[0] == "DRU"


def test_a_window_steers_by_position_and_a_controller_by_its_number():
    game = playing()
    game.send(Key("z", "z", position="w"))
    game.send(Key("down", controller=1))
    assert game.tick().moves() == ["U", "D"]


def test_four_people_each_steer_their_own_snake():
    game = playing(players=("human",) * 4)
    assert game.press("w down i 5").tick().moves() == ["U", "D", "U", "D"]


@pytest.mark.parametrize("mode", MODES)
def test_every_mode_is_in_the_menu_with_its_explanation(mode):
    game = Driver(mode=mode).choose("Match set-up").point_at("Mode")
    assert MODES[mode].summary in game.press("right left").text
    assert game.choose("Start").tick().match.rules.name == mode


def test_the_last_set_up_is_one_key_away_but_a_flag_is_not_kept():
    game = Driver(rounds=7).choose("Match set-up").point_at("Mode").press("right right")
    game.choose("Seat 2").choose("Ivy bot").choose("Map").type("pocket").press("enter")
    match = Driver().press("enter").match
    assert (match.rules.name, match.arena.map.name) == ("brawl", "Pocket")
    assert ([seat.spec for seat in match.seats], match.scoring.wins_needed) == (
        ["human", "level2"],
        3,
    )


@pytest.mark.parametrize("choice", ["random", "shuffle"])
def test_a_changing_map_changes_each_round(choice):
    game = playing(map=choice, mode="trails")
    first = game.match.arena.map
    game.tick_until("RoundResult").press("enter")
    assert game.match.arena.map.walls != first.walls


def test_fit_fills_the_screen():
    game_map = playing(map="fit").match.arena.map
    assert (game_map.width, game_map.height) == (40, 22)


def test_solo_hints_and_double_speed():
    game = playing(mode="solo", difficulty="easy")
    assert "cannot reverse" in game.press("left").text
    assert "X steers nobody" in game.press("x").text
    assert (game.machine.period, game.press("tab").machine.period) == (180, 90)
    assert game.press("s").tick().press("right").tick().moves() == ["DR"]
    assert not game.send(Key("up")).asked_for_a_tick


def test_instant_turns_ask_for_a_tick_at_once():
    assert playing(mode="solo", instant_turns=True).send(Key("down")).asked_for_a_tick


def test_continue_resumes_paused_with_the_same_food_to_come():
    whole, saved = playing(mode="party"), playing(mode="party")
    for game in (whole, saved):
        game.tick(40).press("s")
    saved.press("space").choose("Save and menu")
    resumed = Driver().choose("Continue")
    assert resumed.screen == "Paused"
    resumed.press("space").tick_until("Play")
    for _ in range(300):
        assert resumed.tick().view.board.tiles.keys() >= whole.tick().match.arena.food
    assert resumed.moves() == whole.moves()
    assert [s.body for s in resumed.match.arena.snakes] == [
        s.body for s in whole.match.arena.snakes
    ]


def test_a_finished_match_leaves_no_save_behind():
    playing(rounds=1).tick().press("space").choose("Save and menu")
    game = Driver().choose("Continue").press("space").tick_until("Play").press("w")
    game.tick_until("MatchResult").tick(5).press("escape")
    assert "Continue" not in game.text


def test_one_key_replays_the_last_seconds_slowly():
    game = playing().tick(22).press("w").tick_until("RoundResult")
    last = game.match.arena.tick
    assert f"Replay {last - 20}/{last}" in game.press("r").text
    assert game.machine.period == 400
    assert "Player 1 hit a wall" in game.tick(20).text
    assert game.press("escape").screen == "RoundResult"


def test_the_viewer_pauses_steps_seeks_and_changes_speed():
    assert "wins" in playing().tick(14).press("w").tick_until("RoundResult").text
    game = Driver().choose("Replays").press("enter").tick(5)
    at_five = dict(game.view.board.tiles)
    assert "Replay 4/20 Paused" in game.press("left").text
    assert game.machine.period is None
    assert game.press("right").view.board.tiles == at_five
    assert "Replay 10/20" in game.press("5").text
    assert game.press("space up").machine.period == 50


def test_a_second_enter_does_not_cost_the_score_and_the_replay_knows_the_winner():
    game = playing(mode="party", map="pocket").tick(400)
    points = [snake.points for snake in game.match.arena.snakes]
    game.press("space").point_at("Finish and score").press("enter enter")
    assert sum(game.store.scores().party_points.values()) == sum(points) > 0
    replayed = game.store.load_replay(game.store.replays()[0].key).play_through()
    assert replayed.outcome.winners == tuple(n for n in (0, 1) if points[n] > points[1 - n])


def test_shuffle_passes_over_a_map_with_no_room(home):
    (folder := home / "data/snakeduel/maps").mkdir(parents=True)
    (folder / "cell.map").write_text("#####\n#1#.#\n#####\n")
    game, names = playing(map="shuffle"), set()
    for _ in range(20):
        names.add(game.match.arena.map.name)
        game.machine.screen.live.next_round()
    assert "cell" not in names and len(names) > 12


def test_leaving_between_rounds_saves_and_a_save_can_be_chosen_and_deleted():
    playing(mode="trails").tick().press("space").choose("Save and menu")
    game = playing().press("w").tick_until("RoundResult").tick(5).press("escape")
    assert "‹ 2 of 2 ›" in game.point_at("Continue").press("right").text
    assert "Trails" in game.text
    assert len(game.press("delete").store.saves()) == 2
    match = game.press("y").choose("Continue").match
    assert (match.round_number, match.seats[1].wins, len(game.store.saves())) == (2, 1, 1)


def test_a_crowded_status_line_keeps_what_decides_the_round():
    game = playing(mode="timed", map="torus", players=("easy",) * 8)
    assert game.text.splitlines()[0] == "○○○ 4 ○○○ 4 ○○○ 4 ○○○ 4 1:30 ○○○ 4 ○○○ 4 ○○○ 4 ○○○ 4"
    assert playing(mode="battlesnake", players=("easy",) * 4).text.count("100") == 4


@pytest.mark.parametrize(
    ("players", "line"),
    [
        (("human", "easy", "human"), "○○○ Ann ○○○ Easy bot 0:00 ○○○ Christabelle"),
        (
            ("human", "easy", "human", "normal"),
            "○○○ Ann ○○○ Easy bot 0:00 ○○○ Christabelle ○○○ Normal bot",
        ),
        (("easy",) * 5, "○○○ Easy bot ○○○ Easy 2 ○○○ Easy 3 0:00 ○○○ Easy 4 ○○○ Easy 5"),
    ],
)
def test_a_status_line_for_many_is_plain(players, line):
    game = playing(players=players, names=("Ann", "Christabelle", "C", "D"))
    assert game.text.splitlines()[0] == line


def played_on(tmp_path, text, ticks, **flags):
    (tmp_path / "m.map").write_text(text)
    return Driver(map=str(tmp_path / "m.map"), **flags).choose("Play").tick(ticks).text


@pytest.mark.parametrize("gap", [0, 1, 2])
@pytest.mark.parametrize("order", ["12", "21"])
def test_head_on_is_a_draw_whoever_is_first(tmp_path, gap, order):
    facing = "right left" if order == "12" else "left right"
    row = f"..{order[0]}{'.' * gap}{order[1]}.."
    screen = played_on(tmp_path, f"facing: {facing}\n{row}\n", 1 + gap // 2)
    assert "A draw" in screen and "crashed head-on" in screen


def test_driving_into_a_flank_loses(tmp_path):
    screen = played_on(tmp_path, "facing: right down\n...2..\n1.....\n" + "......\n" * 3, 3)
    assert "Player 1 ran into Player 2" in screen and "Player 2 wins" in screen


def test_filling_the_board_ends_the_round(tmp_path):
    assert "The board is full" in played_on(tmp_path, "1.\n", 1, mode="solo")


def test_a_narrow_footer_loses_whole_hints_and_keeps_the_way_out():
    game = Driver().choose("Maps")
    game.context.size = DisplaySize(40, 20)
    assert game.text.endswith("\nEnter play · → star · Esc back")
    question = line("Are you Bo? Y takes that seat · N is someone new", Role.WARNING)
    assert fitted(question, 40) == question


def test_only_a_notice_of_trouble_looks_like_a_warning():
    game = Driver().press("m")
    game.context.notices.add("The disk is full")
    roles = {line[0].text: line[0].role for line in game.view.panel}
    assert (roles["Sound off"], roles["The disk is full"]) == (Role.TITLE, Role.WARNING)
