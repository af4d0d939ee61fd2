"""Engines that take keys: the sound ones pass with no flags, and each planted bug is named."""

import json
import re
import sys
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings

from snakeduel import MODES
from snakeduel.formats.replays import parse_replay
from snakeduel.testing import check_games, check_laws, mirrored, strategies, write_replay
from tests.support.effort import examples, first_quick
from tests.testing.test_laws import engine

ADAPTER = Path(__file__).parents[2] / "examples/adapter.py"


def game(*traits, size=None, players=range(1, 5)):
    """By default the last key wins, a reverse key is ignored, and growth comes at once."""
    rng = Random(2)

    def steered(heading, queue, keys):
        if "queued" in traits or "bad queue" in traits:
            for key in keys:
                last = queue[-1] if queue and "queued" in traits else heading
                queue += [key] * (key not in (last, last.opposite))
            return queue.pop(0) if queue else heading
        way = heading
        for key in keys:
            against = way if "keys" in traits else heading
            way = key if key is not against.opposite or "reverses" in traits else way
        return way

    def play(arena, keys):
        width, height = size or (arena.map.width, arena.map.height)
        assert len(arena.snakes) in players
        bodies, ways = [list(s.body) for s in arena.snakes], [s.heading for s in arena.snakes]
        queues, owed = [[] for _ in bodies], [0] * len(bodies)
        food = [min(arena.food)] if "one food" in traits else [*arena.food]
        cells = [(x, y) for x in range(width) for y in range(height)]
        for tick in keys:
            ways = [steered(*each) for each in zip(ways, queues, tick, strict=True)]
            old, solid = bodies, []
            heads = [(b[0][0] + w.dx, b[0][1] + w.dy) for b, w in zip(old, ways, strict=True)]
            heads = [(x % width if "wraps x" in traits else x, y) for x, y in heads]
            meals = [head in food and "never grows" not in traits for head in heads]
            grows, owed = (owed, meals) if "late" in traits else (meals, owed)
            bodies = [[h, *(b if g else b[:-1])] for h, b, g in zip(heads, old, grows, strict=True)]
            for body, before in zip(bodies, old, strict=True):
                solid.append(body[1 : len(before) if "tail" in traits else None])

            def lives(me, heads=heads, old=old, solid=solid):
                own = [] if "ghost" in traits else solid[me][2 * ("neck" in traits) :]
                others = [c for n in range(len(old)) if n != me for c in (heads[n], *solid[n])]
                return heads[me] in cells and heads[me] not in own + others

            alive = list(map(lives, range(len(old))))
            alive = [all(alive)] * len(alive) if "first death" in traits else alive
            taken = {cell for body in bodies for cell in body if "food" not in traits}
            free = [cell for cell in cells if cell not in taken]
            food = [rng.choice(free) if cell in heads else cell for cell in food]
            yield {
                "bodies": [b if a else None for b, a in zip(bodies, alive, strict=True)],
                "food": food,
            }
            if not all(alive):
                return

    return play


SOUND = [
    ("first death", {"first-death": "ends the game", "reverse-key": "ignored"}),
    ("queued", {"reverse-key": "ignored", "growth": "at once"}),
    ("late", {"growth": "later, if at all"}),
    ("wraps x", {"edges": "wrap from side to side"}),
    ("reverses", {"reverse-key": "fatal"}),
    ("one food", {"growth": "at once"}),
]


@pytest.mark.parametrize(("trait", "choices"), first_quick(1, SOUND))
def test_a_sound_engine_passes_with_no_flags(trait, choices):
    assert check_games(game(trait), cases=examples(600) + 20).items() >= choices.items()


BUGS = [
    (["keys"], "keys"),
    (["bad queue"], "keys"),
    (["food"], "food"),
    (["late", "tail"], "overlap"),
    (["reverses", "neck"], "moving"),
]


@pytest.mark.parametrize(("traits", "law"), first_quick(1, BUGS))
def test_a_planted_bug_is_named_by_its_law(traits, law):
    with pytest.raises(AssertionError, match=rf"breaks 1 law in .*: {law}\.") as failure:
        check_games(game(*traits), cases=examples(300))
    assert "Start" in str(failure.value) and "Tick 1" in str(failure.value)


def test_a_single_player_on_a_fixed_board_is_told_only_what_was_seen(capsys):
    check_games(game("one food", size=(14, 11), players=[1]), cases=40)
    report, not_tried = capsys.readouterr().out.split("Not tried:")
    assert "Heads" not in report and "mode" not in report and "rival" not in report
    assert all(words in not_tried for words in ("than 14x11", "than 1 snake", "only one", "walls"))


@pytest.mark.parametrize(("trait", "words"), [("ghost", "its own body"), ("never grows", "grow")])
def test_an_odd_choice_passes_and_comes_first_as_a_question(capsys, trait, words):
    check_games(game(trait, "reverses", players=[1]), cases=40)
    first = capsys.readouterr().out.splitlines()[0]
    assert words in first and first.endswith("?")


def test_the_kit_finds_how_many_players_it_takes_and_a_flag_wins():
    assert check_games(game(players=[2]), cases=40)["head-on-equal"] == "fatal"
    with pytest.raises(AssertionError, match="your engine does not play walls"):
        check_laws(engine(), walls=True, cases=80)


def test_an_engine_that_plays_nothing_is_told_the_flags():
    with pytest.raises(AssertionError) as failure:
        check_games(game(players=[7]))
    assert "--players N" in failure.value.__notes__[0]


@pytest.mark.long
def test_the_example_has_its_bug_found_even_behind_a_banner(command, tmp_path):
    source = f"print('Hello from a library'); import sys; sys.path[0] = {str(ADAPTER.parent)!r}\n"
    (script := tmp_path / "noisy.py").write_text(source + "import adapter")
    status, output, _ = command("verify", sys.executable, script, "--laws", "--json")
    findings = json.loads(output)
    assert (status, findings["broken"]) == (1, ["keys"]) and "20x15" in findings["not_tried"][0]
    docs = (ADAPTER.parents[1] / "docs/testing.md").read_text()
    assert findings["report"].split("\n\narena")[0].split("\n\nNot tried")[0] in docs


def test_most_games_last_and_some_have_dashes_and_uses(tmp_path):
    lengths, actions = [], set()

    @settings(max_examples=40)
    @given(strategies.games("duel"), strategies.games("brawl", actions=True))
    def play(duel, brawl):
        (arena, ticks), path = brawl, tmp_path / "game.replay"
        lengths.append(len(duel[1]))
        write_replay(path, arena, ticks)
        for moves in ticks:
            arena.step(moves, **moves.actions)
            actions.update(name for name, players in moves.actions.items() if players)
        assert str(parse_replay(path.read_bytes()).play_through()) == str(arena)

    play()
    assert sorted(lengths)[len(lengths) // 2] >= 10 and actions == {"dash", "use"}


@given(strategies.games(MODES["trails"], actions=True) | strategies.games("duel", actions=True))
def test_a_whole_game_in_a_mirror_is_the_mirror_of_the_game(played):
    arena, ticks = played
    twin = mirrored(arena, [])[0]
    for moves in ticks:
        twin.step(mirrored(arena, moves)[1], **moves.actions)
        arena.step(moves, **moves.actions)
        # Of two rivals that a head meets at once, the culprit is chosen by position.
        back, same = (re.sub(r" by \d", "", str(a)) for a in (mirrored(twin, [])[0], arena))
        assert back == same


@given(strategies.games("brawl", actions=True) | strategies.games("arcade", actions=True))
def test_with_any_inputs_snakes_never_overlap_and_nothing_lies_under_one(played):
    arena, ticks = played
    for moves in ticks:
        arena.step(moves, **moves.actions)
        cells = [cell for snake in arena.snakes if snake.alive for cell in set(snake.body)]
        assert len(cells) == len(set(cells)) and set(cells) == arena.occupants.keys()
        assert not any(cell in arena.free for cell in cells) and arena.food.isdisjoint(cells)
