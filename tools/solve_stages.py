"""make solve: find keys that win each stage with three stars, and measure how hard each one is.

The tests replay the keys, so run this after changing a stage or a bot.
"""

import json
import sys
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import mean

from snakeduel.arena.grid import BY_LETTER, BY_WORD
from snakeduel.bots.built_in.player import BuiltIn
from snakeduel.bots.messages import move_message, start_message
from snakeduel.gauntlet.stages import stages
from snakeduel.match.match import Match
from snakeduel.settings.table import Settings
from snakeduel.storage.store import DiskStore
from tests.support.opponents import InProcessBots

SOLUTIONS = Path(__file__).parents[1] / "tests/gauntlet/solutions.json"
MOST_TRIES = 400
MOST_TICKS = 900
CURVE_LEVELS = ("level2", "level4", "level6", "level7")
CURVE_TRIES = 8
NAMES = "Ann", "Bo"


def play(stage, people, choose):
    """Play a stage, with `choose(match, seat)` giving each person's turn and action key."""
    config = stage.config(NAMES[:people], Settings())
    match = Match.start(config, stage.game_map(DiskStore().maps, people))
    opponents = InProcessBots()
    keys = [""] * people
    opponents.begin(match)
    match.round.count_down(0)
    while not match.arena.outcome and match.arena.tick < MOST_TICKS:
        for seat in range(people):
            way, acts = choose(match, seat) if match.arena.snakes[seat].alive else (None, False)
            if way:
                match.in_play.steer(seat, way)
            if acts:
                match.in_play.press_action(seat)
            letter = way.letter if way else "."
            keys[seat] += letter.lower() if acts else letter
        match.round.step()
        opponents.ask(match)
    won = config.scoring.stars(match) if match.over else [False]
    return sum(won), keys


def bot_player(level, seed, press_chance=0.0):
    bots = {}
    rng = Random(seed)

    def choose(match, seat):
        if seat not in bots:
            bots[seat] = BuiltIn(level)
            bots[seat].reply(start_message(match.arena, seat, 0, match.names, seed))
        answer = bots[seat].reply(move_message(match.arena, seat, 0))
        acts = answer.get("use") or answer.get("dash") or rng.random() < press_chance
        return BY_WORD[answer["move"]], bool(acts and match.round.has_action_key)

    return choose


def replayed(keys):
    def choose(match, seat):
        letter = keys[seat][match.arena.tick :][:1] or "."
        return BY_LETTER.get(letter.upper()), letter.islower()

    return choose


def solve(stage, people, known):
    if known and play(stage, people, replayed(known))[0] == 3:
        return known
    for seed in range(MOST_TRIES):
        level = ("level7", "level5", "normal")[seed % 3]
        press_chance = (0, 0.04)[seed % 2]
        stars, keys = play(stage, people, bot_player(level, seed, press_chance))
        if stars == 3:
            return keys
    return None


def win_rate(stage, level):
    return mean(play(stage, 1, bot_player(level, seed))[0] > 0 for seed in range(CURVE_TRIES))


def main():
    known = json.loads(SOLUTIONS.read_text())
    jobs = {f"{s.name} for {n}": (s, n) for s in stages() for n in (1, 2)}
    with Pool() as pool:
        if sys.argv[1:] == ["curve"]:
            for stage in stages():
                rates = pool.starmap(win_rate, [(stage, level) for level in CURVE_LEVELS])
                print(f"{stage.number:2} {stage.name:16}{mean(rates):5.0%}", flush=True)
            return 0
        found = pool.starmap(solve, [(*job, known.get(name)) for name, job in jobs.items()], 1)
    solutions = {name: keys for name, keys in zip(jobs, found, strict=True) if keys}
    SOLUTIONS.write_text(json.dumps(solutions, indent=1) + "\n")
    for name in jobs.keys() - solutions.keys():
        print(f"no way to three stars was found for {name}")
    return int(len(solutions) < len(jobs))


if __name__ == "__main__":
    sys.exit(main())
