from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakeduel import Arena, load_map
from snakeduel.arena.grid import BY_WORD, GameMap
from snakeduel.arena.rules import MODES
from snakeduel.bots.built_in import endgame
from snakeduel.bots.built_in.chambers import CELL, usable
from snakeduel.bots.built_in.player import BuiltIn
from snakeduel.bots.built_in.terrain import Terrain
from snakeduel.bots.messages import move_message, start_message
from snakeduel.testing import position
from snakeduel.testing.strategies import maps, positions
from tests.support.driver import Driver
from tests.support.effort import quick_only
from tests.support.strategies import all_rules


@pytest.fixture(autouse=True)
def steady_clock(monkeypatch):
    """Each look at the clock takes a fixed time, so a search is the same on any machine."""
    looks = iter(range(10**12))
    for module in ("player", "endgame", "hard", "trails_search", "tails_search"):
        monkeypatch.setattr(
            f"snakeduel.bots.built_in.{module}.perf_counter", lambda: next(looks) / 20_000
        )


def seated(level, arena, you, seed=1):
    bot = BuiltIn(level)
    bot.reply(start_message(arena, you, 5, ["bot"] * len(arena.snakes), seed))
    return lambda ms=2: BY_WORD[bot.reply(move_message(arena, you, ms))["move"]]


def play_on(arena, levels, ticks, seed=1):
    bots = [seated(level, arena, you, seed) for you, level in enumerate(levels)]
    while not arena.outcome and arena.tick < ticks:
        arena.step([bot() if s.alive else None for bot, s in zip(bots, arena.snakes, strict=True)])
    return arena


@given(positions(all_rules), st.sampled_from(["normal", "hard"]))
def test_a_bot_takes_a_safe_move_whenever_there_is_one(arena, level):
    safe = move_message(arena, 0, 0)["safe"]
    arena.snakes[0].holding, arena.snakes[0].effects["bite_left"] = None, 0  # these open other ways
    assert seated(level, arena, 0)().word in (safe or BY_WORD)


@given(maps(), st.data())
def test_bitboards_agree_with_the_map_over_edges_and_portals(game_map, data):
    terrain, cell = Terrain(game_map), data.draw(st.sampled_from(game_map.spawns))
    around = terrain.bits(game_map.neighbours(cell)) & ~terrain.bit(cell)
    assert terrain.spread(terrain.bit(cell)) & terrain.floor & ~terrain.bit(cell) == around


@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 3)), min_size=3, max_size=8))
def test_the_endgame_finds_a_longest_path_and_chambers_never_undercount_it(walls):
    game_map = GameMap(5, 4, frozenset(walls - {(2, 1), (2, 2)}), wrap=False)

    def longest(cell, used):
        onward = (near for near in game_map.neighbours(cell) if near not in used)
        return max((1 + longest(near, used | {near}) for near in onward), default=0)

    terrain, best = Terrain(game_map), longest((2, 1), {(2, 1)})
    head = terrain.bit((2, 1))
    region = terrain.reach(head, terrain.floor ^ head)
    assert usable(terrain, head, region) >= CELL * best
    y, x = divmod(
        endgame.fill(terrain, head, region, [], Random(0), 1e9).bit_length() - 1, terrain.stride
    )
    assert 1 + longest((x, y), {(2, 1), (x, y)}) == best


@pytest.mark.parametrize(
    "level", quick_only(["easy", "normal", "hard", "level3", "level7"], "level3")
)
@pytest.mark.parametrize("mode", MODES)
def test_every_level_lasts_and_eats_in_every_mode(level, mode):
    game = Driver(mode=mode, map="wormholes", players=(level,) * MODES[mode].min_players)
    arena = game.choose("Play").match.arena
    # Where snakes can starve, a bot may leave food alone until it is hungry.
    play_on(arena, game.context.settings.players, 110 if mode == "battlesnake" else 50)
    assert arena.tick >= 15
    assert not arena.rules.food or max(snake.points for snake in arena.snakes) > 0


@pytest.mark.parametrize("levels", [("normal", "easy"), ("hard", "normal")])
def test_each_level_beats_the_one_below(levels):
    match = Driver(mode="trails", map="eleven").choose("Play").match
    winners = []
    for seed in range(6):
        arena = replace(match.recording, seed=seed).start()
        winners.append(play_on(arena, levels, 200).outcome.winner)
        match.recording.map = match.recording.map.with_sides_rotated(2, 1)
    assert winners.count(0) > winners.count(1)


@pytest.mark.parametrize("level", ["easy", "normal", "hard", "level3", "level7"])
@pytest.mark.long
def test_a_bot_plays_another_line_under_another_seed(level):
    def line(seed):
        return str(play_on(Arena(load_map("arena"), MODES["duel"]), [level] * 2, 16, seed))

    assert len({line(seed) for seed in range(6)}) >= 4
    assert line(1) == line(1)


@pytest.mark.long
def test_two_normal_bots_do_not_mirror_each_other_into_draws():
    arenas = [Arena(load_map("arena"), MODES["duel"]) for _ in range(6)]
    games = [play_on(arena, ["normal"] * 2, 999, seed) for seed, arena in enumerate(arenas)]
    assert sum(game.outcome.winner is None for game in games) < 2


def test_normal_prefers_one_room_to_more_cells_in_dead_ends():
    arena = position(
        """
        ###############
        #.#.#.#v#######
        #.#.#.#v#....##
        #......1.....##
        #.#.#.###....##
        #.#.#.#######2#
        #############^#
        ###############""",
        MODES["trails"],
    )
    assert {seated("normal", arena, 0, seed)().word for seed in range(5)} == {"right"}


def brawl_answer(text):
    arena, bot = position(text, replace(MODES["brawl"], grow_every=0)), BuiltIn("normal")
    bot.reply(start_message(arena, 0, 5, ["bot", "rival"], 1))
    return bot.reply(move_message(arena, 0, 5))


@pytest.mark.parametrize(
    ("picture", "holding", "move"),
    [
        ("......... >>>>>>2.. ....>1... .........", "bite", "up"),
        ("......... >>1...... ......2.. ......^.. ......^..", "spit", "right"),
        ("....##### ...>>>>1# ....##### ......... >2.......", "flip", "right"),
    ],
)
def test_it_uses_a_pickup_at_its_moment(picture, holding, move):
    assert brawl_answer(f"{picture}\nsnake 1: holding {holding}") == {"move": move, "use": True}


@pytest.mark.parametrize("holding", MODES["brawl"].pickups)
def test_it_keeps_a_pickup_until_then(holding):
    picture = "..>>1...... ........... ........... ........... ........... ......>>2.."
    assert not brawl_answer(f"{picture}\nsnake 1: holding {holding}").get("use")


def test_it_steps_out_of_the_path_of_a_drop_even_for_a_pickup():
    picture = "............ .>>>1.~..... ............ >2..........\ndrops: 11 1 left by 2 for 21"
    assert brawl_answer(picture)["move"] != "right"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_does_not_shut_in_a_team_mate(level):
    picture = "######.... #>>2...... ######1... ......^... .......... >3........"
    arena = position(picture + "\nsnake 2: team 0", MODES["trails"])
    assert all(seated(level, arena, 0, seed)().word != "up" for seed in range(5))


def test_a_bot_does_not_attack_a_team_mate():
    picture = "......... >>>>>>2.. ....>1... ......... >3......."
    assert not brawl_answer(f"{picture}\nsnake 1: holding bite\nsnake 2: team 0").get("use")


def test_normal_keeps_out_of_a_corridor_that_a_rival_is_entering():
    arena = position("#.###.# >1...2< #.###.# .......", MODES["trails"])
    assert all(seated("normal", arena, 0, seed)().word != "right" for seed in range(5))


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(("clock_ms", "move"), [(3000, "right"), (3800, "left")])
def test_a_bot_goes_for_a_door_only_if_it_will_be_in_time(level, clock_ms, move):
    picture = "......1...]....... ######^####....... ######^####....... ######^####......2"
    arena = position(f"{picture}\nclock_ms: {clock_ms}", MODES["trails"])
    assert seated(level, arena, 0)().word == move


def test_a_released_bot_is_told_of_a_shut_door_as_of_a_wall():
    message = move_message(position(">1[. >2].\nclock_ms: 3500"), 0, 1)
    assert (message["new_walls"], message["closing"]) == ([(2, 0)], [(2, 1)])
    assert "right" not in message["safe"]
