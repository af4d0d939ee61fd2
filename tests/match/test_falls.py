"""Who gets the credit for a death."""

import json

import pytest

from snakeduel import MODES, Arena, Direction
from snakeduel.arena.grid import BY_LETTER, GameMap
from snakeduel.arena.recording import Opening, Recording
from snakeduel.formats.replays import format_replay
from snakeduel.match.falls import latest_falls, trap_of
from snakeduel.view.board import POCKET, Kind
from snakeduel.view.commentary import deaths_in_words
from snakeduel.view.live_board import LiveBoard

BOARD = GameMap(30, 8, spawns=((0, 0), (0, 1)), facing=(Direction.RIGHT,) * 2, wrap=False)


def along_the_edge(bo_moves, teams=()):
    """Ann runs along the second row, ahead of Bo in the first. Then she turns up across his way."""
    ann, bo = [(x, 1) for x in range(14, 0, -1)], [(x, 0) for x in range(10, 2, -1)]
    third = [[(25, 7), (26, 7)]] if teams else []
    arena = Arena(BOARD, MODES["trails"], bodies=[ann, bo, *third], teams=teams)
    for hers, his in zip("RURRRRRRR", bo_moves, strict=False):
        arena.step([BY_LETTER[hers], BY_LETTER[his], *[None] * len(third)])
    return arena


def test_a_trap_is_credited_and_shaded():
    arena = along_the_edge("RRRRR")
    assert deaths_in_words(latest_falls(arena), ["Ann", "Bo"]) == ["Ann boxed Bo in"]
    assert latest_falls(arena)[1] == ("body", 0, "", 0)
    assert trap_of(arena, arena.snakes[1]).ticks_ago == 3
    early = along_the_edge("RRU")
    assert LiveBoard(early).board.at((14, 0)) == POCKET and early.snakes[1].death.cause == "edge"


def test_a_blunder_or_a_team_mate_gets_no_credit():
    assert deaths_in_words(latest_falls(along_the_edge("U")), ["Ann", "Bo"]) == [
        "Bo ran off the edge"
    ]
    assert latest_falls(along_the_edge("RRRRR", teams=(0, 0, 2)))[1].trapped_by is None


def test_the_wreck_has_crossed_eyes_and_leaves_what_it_hit_whole():
    board = LiveBoard(along_the_edge("RRRRR")).board
    assert (board.at((14, 0))[:2], board.at((15, 0))[:2]) == ((Kind.CRASH, 1), (Kind.BODY, 0))


@pytest.mark.parametrize(("moves", "trapper"), [(["RURRR", "RRRRR"], 0), (["R", "U"], None)])
def test_replay_json_says_who_set_the_trap(command, tmp_path, moves, trapper):
    logs, opening = [bytearray(log.encode()) for log in moves], Opening.of(along_the_edge(""))
    recording = Recording(BOARD, MODES["trails"], 0, ["Ann", "Bo"], logs, opening=opening)
    (tmp_path / "r").write_text(format_replay(recording))
    deaths = json.loads(command("replay", tmp_path / "r", "--json")[1])["deaths"]
    assert (deaths[0], deaths[1]["trapped_by"]) == (None, trapper)
