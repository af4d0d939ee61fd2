"""The cup, its cards, and the results that lead to them."""

import json
from pathlib import Path

import pytest

from snakeduel import parse_map
from snakeduel.arena.rules import MODES
from snakeduel.devices.pixels.board_looks import BoardLooks
from snakeduel.devices.themes import THEMES
from snakeduel.evening.cards import deal
from snakeduel.evening.suitability import lack_of_room
from snakeduel.evening.twists import FEELS, TWISTS, mode_of
from snakeduel.formats.maps.code import map_code
from snakeduel.input.keys import PASTE, Key
from snakeduel.mapmaking.symmetry import is_symmetric
from snakeduel.match.practice import ready_mark
from snakeduel.storage import map_library
from snakeduel.storage.store import DiskStore
from snakeduel.view.still_life import trophy_of
from snakeduel.view.view import DisplaySize, Role
from tests.support.driver import Driver, marked_card, records
from tests.support.network import Network
from tests.support.screens import Emulated
from tests.support.ways import finished, play

NAMES = "Ann", "Bo", "Cy", "Di"


def cup(**flags):
    return Driver(names=NAMES, **flags).choose("The cup")


def knowing_every_game():
    DiskStore().add_lessons({(name.lower(), game) for name in NAMES for game in (*FEELS, *TWISTS)})


def game_in(match):
    return f"{match.rules.name.capitalize()} on {match.arena.map.name}"


def lose(game, seat):
    """Play a round, and go on to the cards if there are any."""
    play(game, seat)
    return game.press("enter") if game.screen == "RoundResult" else game


def test_the_cup_is_two_keys_from_the_title_and_enter_still_starts_the_duel():
    game = Driver().tick().press("down")
    assert "► The cup" in game.text and "whoever lost picks" in game.text
    assert game.press("enter").match.is_cup
    assert not Driver().press("enter").match.is_cup


@pytest.mark.parametrize(("loser", "own", "other"), [(0, "d e", "right /"), (1, "right /", "d e")])
def test_whoever_lost_picks_with_their_own_keys(loser, own, other):
    game = lose(cup(), loser)
    assert f"{NAMES[loser]} picks the next game" in game.text
    first = marked_card(game.view)
    assert marked_card(game.press(other).view) == first
    picked = marked_card(game.press(own.split()[0]).view)
    assert (
        picked != first
        and game.match.config.cup.rules[picked.split()[0].lower()].summary in game.text
    )
    assert game_in(game.press(own.split()[1]).match) == picked


def test_with_no_key_the_marked_card_is_moving_within_ten_seconds_of_the_crash():
    knowing_every_game()
    game = cup(countdown=3).tick_until("Play").press("w")
    game.patient, waited, marked = True, 0, ""
    game.tick_until("RoundResult")
    while game.screen != "Play" or not game.match.arena.tick:
        marked = marked_card(game.view) if game.screen == "Cards" else marked
        waited += game.machine.period
        game.tick()
    assert 9000 < waited < 10_000 and game_in(game.match) == marked


def test_a_cup_that_nobody_plays_comes_to_rest():
    game = cup(rounds=99).tick(3000)
    assert (game.screen, game.machine.period, game.match.round_number) == ("RoundResult", None, 3)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_cards_suit_the_players_and_no_map_comes_twice(players):
    game = cup(players=("human",) * players, rounds=99)
    game.context.size = size = DisplaySize(80, 24, (40, 22), (40, 22))
    match = game.match
    for _ in range(16):
        match.round.forfeit(0)
        match.round.stop()
        cards = game.machine.screen.live.series.hand()
        assert match.rules.name not in {card.rules.name for card in cards}
        assert len({FEELS[mode_of(card.rules.name)] for card in cards}) == 3
        for rules, game_map, _ in cards:
            assert rules.last_alive_wins and not lack_of_room(game_map, players, rules, size)
            assert players > 2 or is_symmetric(game_map, 2)
        game.machine.screen.live.next_round()
    assert len({recap.map for recap in match.recaps}) == 16


def test_starred_maps_are_dealt_more_often():
    def dealt(**flags):
        game, count = cup(**flags), 0
        for seed in range(30):
            game.match.recording.seed = seed
            count += any(card.key == "pillars" for card in deal(game.context, game.match))
        return count

    assert dealt(starred=("pillars",)) > 2 * dealt()


def test_a_bot_picks_from_the_seed_and_after_a_draw_the_game_does():
    picks = [lose(cup(players=("human", "easy")), 1) for _ in range(2)]
    assert "bot picks the next game" in picks[0].text
    assert len({game_in(game.press("right").tick_until("Play").match) for game in picks}) == 1
    assert "A draw" in cup(map="pocket").tick_until("Cards").text


def test_of_three_or_of_teams_the_side_that_went_out_first_picks():
    game = cup(players=("human",) * 4, team=(1, 2, 1, 2))
    game.tick().match.round.forfeit(1)
    assert "Bo and Di pick the next game" in lose(game, 3).text


def test_a_cup_is_saved_after_each_round_and_counts_in_the_rivalry():
    game = lose(lose(cup(rounds=3), 1).press("enter"), 0)
    cards, second = game.view.panel, game_in(game.match)
    again = Driver(names=NAMES)
    assert "Cup: " in again.point_at("Continue").text
    assert again.press("enter enter").view.panel == cards
    lose(lose(again.press("enter"), 1).press("enter"), 1)
    assert "Ann wins 3 - 1" in again.text and "Ann wins the cup!" in again.text
    assert records(again.store.scores()) == [("Ann", "Bo", 1, 0, 1)]
    assert second.lower() in again.choose("Watch a round").text.lower()
    assert again.choose("Round 1").screen == "Viewer"
    page = Driver().choose("People and scores").person("Bo").text
    assert "Ann 1 - 0 Bo\n" in page and "In cups it is 1-0 to Ann." in page
    again.store.rename("Bo", "Zed")
    assert again.store.scores().rivalries[0].cups_won == 1
    rounds = again.store.scores().rounds
    assert sum(rounds.values()) == 4 and {str(win.winner) for win in rounds} == {"Ann", "Zed"}


def test_a_save_with_a_damaged_earlier_round_goes_on_without_that_replay():
    game = lose(lose(cup(rounds=3), 1).press("enter"), 1)
    path = Path(game.store.saves()[0].key)
    document = json.loads(path.read_text())
    document["recaps"][0]["replay"]["moves"] = ["?", "?"]
    path.write_text(json.dumps(document))
    again = Driver(names=NAMES).choose("Continue")
    assert "An earlier round of this save cannot be watched: move 1 of" in again.text
    assert "Ann wins 3 - 0" in lose(again.press("enter enter"), 1).text
    assert again.choose("Watch a round").choose("Round 1").screen == "RoundList"
    assert again.choose("Round 2").screen == "Viewer"


def test_a_continued_cup_keeps_its_speed_and_starts_again_with_its_first_mode():
    lose(cup(tick=300, rounds=3), 1).press("enter").tick().machine.close()
    game = lose(Driver().choose("Continue").press("space"), 1).press("enter")
    assert game.match.rules.tick_ms == 300
    assert lose(game, 1).choose("Rematch").match.rules.name == "duel"


def test_on_a_small_screen_the_marked_card_is_named():
    game, terminal = lose(cup(), 0), Emulated(60, 20)
    terminal.show(game.view)
    shown = "\n".join(terminal.screen.display)
    assert shown.count(marked_card(game.view)) == 1
    game.machine.close()
    assert len(game.machine.exit_messages) == 1


def test_a_rematch_with_no_handicap_has_none_even_if_one_was_set_by_hand():
    game = play(Driver(names=NAMES, lives=(0, 1), catch_up=True, rounds=1).choose("Play"), 1)
    assert not game.choose("Rematch, with no handicap").match.had_handicap


def test_after_a_match_the_loser_picks_from_cards_or_from_the_whole_list():
    game = play(Driver(names=NAMES, rounds=1).choose("Play"), 0).choose("Ann picks a map")
    seen = {marked_card(game.press("d").view) for _ in range(6)}
    picked = marked_card(game.view)
    assert len(seen) == 6 and game.press("e").match.arena.map.name == picked
    play(game, 0).choose("Ann picks a map").press("tab")
    before = game.text
    assert "Filter" not in game.press("s").text and game.text != before
    assert game.type("pocket").press("enter").match.arena.map.name == "Pocket"


@pytest.mark.parametrize("key", ["enter", "escape", "space", "e", "down"])
def test_no_key_leaves_a_result_before_it_has_been_seen(key):
    game = Driver(patient=True, rounds=1).choose("Play").press("w").tick_until("MatchResult")
    while game.machine.period:
        assert game.press(key).screen in ("MatchResult", "KillReplay")
        game.tick(1 if game.machine.period else 0)
    appeared_at = game.now
    while game.now < appeared_at + 0.53:
        assert game.press(key).screen == "MatchResult" and not game.view.footer
    assert "► Rematch" in game.wait(0.1).text and game.view.footer


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_the_longest_usual_result_shows_all_of_its_menu(size):
    game = cup()
    for loser in (1, 1, 1, 1, 0, 0, 0, 0, 0):
        lose(game, loser)
        game.press("enter" if game.screen == "Cards" else "")
    terminal = Emulated(*size)
    terminal.show(game.view)
    shown = "\n".join(terminal.screen.display)
    assert all(text in shown for text in ("comeback", "wins the cup", "Rematch", "rivalry", "Menu"))


def test_the_title_plays_the_chosen_mode_on_the_chosen_map_or_on_todays():
    game = Driver(mode="feast", map="pocket").tick(3)
    assert MODES["feast"].summary in game.text
    shown = game.view.board
    assert "food" in {tile.item for tile in shown.tiles.values()}
    assert (shown.width, shown.height) == (20, 12)
    today = game.point_at("Today's map").view.board
    walls = {cell for cell, tile in today.tiles.items() if tile.kind.name == "WALL"}
    assert game.press("enter").match.arena.map.walls == walls
    assert game.context.settings.map == "pocket"


@pytest.mark.parametrize("way", ["Play", "Maps"])
def test_a_pasted_code_is_added_named_shown_and_one_key_from_play(way):
    drawn = parse_map("name: Den\n\n##########\n#1......2#\n#........#\n##########\n")
    game = Driver().tick().point_at(way).press("enter" if way == "Maps" else "")
    game.send(Key(PASTE, map_code(drawn)))
    assert "Den is now in your maps" in game.text and game.view.board.width == 10
    assert way == "Play" or game.text.index("Your maps") < game.text.index("Something new")
    assert game.press("enter").match.arena.map.name == "Den"


def test_a_pause_leads_back_to_the_warm_up():
    game = Driver(patient=True, countdown=1).choose("Play").tick(3)
    game.machine.interrupt()
    assert game.screen == "Paused" and game.wait().press("space").screen == "WarmUp"
    assert game.press("enter space").wait().press("space").screen == "Countdown"


@pytest.mark.parametrize("rows", ["#1......2#", "#1..##..2#\n#...##...#"])
def test_each_player_can_reach_a_mark_in_the_warm_up(rows):
    game_map = parse_map(f"##########\n{rows}\n##########\n")
    mark = ready_mark(game_map, 2)
    assert all(mark & game_map.distances([spawn]).keys() for spawn in game_map.spawns)


def test_a_pair_in_the_gauntlet_keep_their_own_colours():
    game = Driver().choose("Gauntlet").press("right enter")
    assert (game.view.colours or (0, 1))[:2] == (0, 1) and game.match.recording.teams[:2] == [0, 0]


@pytest.mark.parametrize("progress", [0, 0.25, 0.5, 0.75, 1])
def test_a_held_pickup_keeps_one_cell_behind_a_gliding_head(progress):
    game = Driver(patient=True, countdown=1, mode="brawl", map="arena").choose("Play")
    board = game.tick(2).view.board
    board.changes.clear()
    looks = BoardLooks(board, THEMES["night"])
    head = game.tick().match.warm_up.arena.snakes[0].body[0]
    looks.update(progress)
    pieces = [(x, look.piece) for (x, _), look in looks.looks.items() if look.piece]
    places = {x + piece.badge_at for x, piece in pieces if piece.badge_at is not None}
    tail = game.match.warm_up.arena.snakes[0].body[-1]  # which shows a flip too
    assert {x for x in places if tail[0] < x < board.width / 2} == {head[0] - 2 + progress}


def test_a_deal_reads_only_a_few_maps_however_many_are_unsuitable(own_maps, monkeypatch):
    for number in range(300):
        (own_maps / f"m{number}.map").write_text(f"name: M{number}\n\n#1.2#\n")
    game, read = play(cup(), 0), []
    reader = map_library.read_map_file
    monkeypatch.setattr(map_library, "read_map_file", lambda p: read.append(p) or reader(p))
    assert game.press("enter").screen == "Cards" and 3 <= len(read) < 60


def test_a_cup_is_first_to_five_announces_its_last_round_and_ends_on_a_trophy():
    game = cup(countdown=1)
    for loser in (0, 1) * 4:
        lose(game.tick_until("Play"), loser).press("enter")
    assert "The final round: its winner takes the cup!" in game.text
    assert "Bo wins 5 - 4" in lose(game.tick_until("Play"), 0).text
    assert game.view.board.tiles == trophy_of([1]).tiles


def test_the_result_of_a_plain_match_offers_a_cup():
    game = play(Driver(names=NAMES).choose("Play"), 0, 1, 0, 1, 0)
    match = game.choose("Play a cup: a new game every round").match
    assert match.is_cup and match.scoring.aim() == "first to 5 wins"


def test_no_game_is_dealt_twice_in_three_cups():
    knowing_every_game()
    game, seen = cup(), []
    for _ in range(3):
        seen.append(game_in(game.match))
        for loser in (0, 1) * 4:
            seen += [card.title for card in lose(game, loser).machine.screen.live.series.hand()]
            game.press("enter")
        lose(game, 0).choose("Rematch")
    assert len(seen) == len(set(seen)) == 75
    assert {title.split()[0].lower() for title in seen} == {*FEELS, *TWISTS}


@pytest.mark.parametrize(
    ("flags", "rule", "value"),
    [({"tick": 200}, "tick_ms", 200), ({"closing": 9}, "closing_after", 9)],
)
def test_a_flag_wins_over_a_twist(flags, rule, value):
    games = cup(**flags).match.config.cup.rules
    duels = [rules for name, rules in games.items() if mode_of(name) == "duel"]
    assert len(duels) > 2 and {getattr(rules, rule) for rules in duels} == {value}


@pytest.mark.parametrize(("size", "pictures"), [((80, 24), 1), ((130, 36), 3)])
def test_a_card_shows_its_map_as_it_is_played_and_its_game_moves(size, pictures):
    game = cup()
    game.context.size = DisplaySize(*size, (size[0], 2 * size[1] - 4), (size[0], 2 * size[1] - 4))
    board = lose(game, 0).view.board
    before = dict(board.tiles)
    assert len(board.panes or [board]) == pictures
    assert game.tick(3).view.board.tiles != before
    if pictures == 1:
        walls = {cell for cell, tile in board.tiles.items() if tile.kind.name == "WALL"}
        played = game.press("enter").match.arena.map
        assert (walls, board.scenery) == (played.walls, game.view.board.scenery)


def test_the_rivalry_is_one_choice_from_a_result_and_each_score_has_its_players_colour():
    game = Driver(names=NAMES, rounds=1).choose("Play")
    for loser in (0, 1, 1):
        play(game, loser).press("enter")
    view = play(game, 1).choose("The rivalry").view
    assert [(span.text, span.player) for span in view.banner if span.role is Role.LARGE] == [
        ("3", 0),
        ("1", 1),
    ]
    assert "Ann won the last 3 matches." in game.text
    assert game.press("enter").screen == "MatchResult"


@pytest.mark.parametrize("size", [(80, 24), (130, 36)])
def test_a_guest_sees_the_cards_as_the_host_does(size):
    net = Network(cup=True)
    net.game.context.size = DisplaySize(*size, *[(size[0], 2 * size[1] - 4)] * 2)
    guest = net.join("Bo")
    net.start()
    lose(net.game, 1)
    net.tick(2)
    ours, theirs = net.game.view, guest.view
    assert marked_card(theirs) == marked_card(ours)
    assert (theirs.board.tiles, theirs.board.panes) == (ours.board.tiles, ours.board.panes)


def test_an_action_key_chooses_on_a_result():
    game = play(Driver(names=NAMES, rounds=1).choose("Play"), 0)
    assert game.press("/").screen == "Play"


def test_a_replay_is_listed_with_who_won_and_how():
    assert finished().view
    assert "Player 2 won in 0:00: Player 1 hit a wall" in Driver().choose("Replays").text


def test_starting_says_what_to_do_if_a_guest_could_not_see_the_map():
    net = Network(map="arena")
    net.join("Bo", size=DisplaySize(30, 10, (15, 8), (30, 16)))
    assert "Pick a smaller map" in net.game.choose("Start").text
