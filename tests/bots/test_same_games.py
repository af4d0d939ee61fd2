"""The bots that ignore the clock play fixed games, on which stored solutions and scores rely."""

from dataclasses import replace
from zlib import crc32

import pytest

from snakeduel import Arena, load_map
from snakeduel.arena.grid import BY_WORD
from snakeduel.arena.rules import MODES
from snakeduel.bots.built_in import one_move
from snakeduel.bots.built_in.player import BuiltIn
from snakeduel.bots.messages import move_message, start_message

MOST_TICKS = 200
CLOSING = replace(MODES["arcade"], closing_after=3, pickup_after=1)
ARMED = replace(MODES["brawl"], start_length=10, pickup_after=1, starts_armed=True)

# Each game is a map, rules, levels and teams.
GAMES = {
    "duel": ("pillars", MODES["duel"], ["normal", "normal"], []),
    "pickups": ("islands", ARMED, ["normal", "normal"], []),
    "doors": ("airlock", MODES["duel"], ["normal", "level6"], []),
    "closing portals": ("wormholes", CLOSING, ["normal", "level5", "level4", "normal"], []),
    "wrapping teams": ("torus", ARMED, ["normal"] * 4, [0, 1, 0, 1]),
    "trails": ("pocket", MODES["trails"], ["normal", "level7"], []),
    "search": ("eleven", MODES["battlesnake"], ["level7", "normal"], []),
    "weak bots": ("pocket", MODES["timed"], ["easy", "level1", "level2", "level3"], []),
}
# A change that is meant to alter how the bots play has to bring these up to date.
CHECKSUMS = {
    "duel": 308477979,
    "pickups": 3860285909,
    "doors": 2237421106,
    "closing portals": 1950925534,
    "wrapping teams": 2601339242,
    "trails": 2240559578,
    "search": 1155793867,
    "weak bots": 3179104496,
}


def checksum_of_answers(name):
    map_name, rules, levels, teams = GAMES[name]
    arena = Arena(load_map(map_name), rules, 1, len(levels), teams=teams)
    bots = [BuiltIn(level) for level in levels]
    for you, bot in enumerate(bots):
        bot.reply(start_message(arena, you, 10, levels, 1))
    checksum = 0
    while not arena.outcome and arena.tick < MOST_TICKS:
        answers = [
            bot.reply(move_message(arena, you, 10)) if arena.snakes[you].alive else {}
            for you, bot in enumerate(bots)
        ]
        moves = [BY_WORD.get(answer.get("move")) for answer in answers]
        dashers = [you for you, answer in enumerate(answers) if answer.get("dash")]
        users = [you for you, answer in enumerate(answers) if answer.get("use")]
        arena.step(moves, dash=dashers, use=users)
        checksum = crc32(repr(answers).encode(), checksum)
    return checksum


@pytest.mark.parametrize("name", GAMES)
def test_the_bots_give_the_answers_on_record(name):
    assert checksum_of_answers(name) == CHECKSUMS[name]


def test_a_small_change_of_taste_shows_in_the_checksum(monkeypatch):
    monkeypatch.setattr(one_move, "NORMAL_WANDER_CELLS", 2 * one_move.NORMAL_WANDER_CELLS)
    assert checksum_of_answers("duel") != CHECKSUMS["duel"]
