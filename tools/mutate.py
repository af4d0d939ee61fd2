"""make mutate: break each rule in turn, in a copy, and check that the tests notice."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
# For each file of the arena: the break, the code as it is, and the code when broken.
BREAKS = {
    "stages/collide.py": [
        ("walls are harmless", "= head in game_map.walls or", "= False or"),
        ("stones are harmless", " or head in state.timed_walls", ""),
        ("the right edge is a cell too far", "< game_map.width", "<= game_map.width"),
        ("a snake passes through itself", "return Death(Cause.SELF)", "return None"),
        ("a flank is harmless", "if occupant not in vanished:", "if False:"),
        ("the dying are not solid", "fallen and not state.rules.fallen_are_solid", "fallen"),
        ("the fallen are always solid", "fallen and not state.rules.fallen_are_solid", "False"),
        ("heads can swap cells", "elif rival.came_from == head and", "elif False and"),
        ("heads can share a cell", "met.append(rival)", "pass"),
        ("the first player wins head-on", "rival is snake:", "rival.index >= snake.index:"),
        ("equal length survives", "len(snake.body) > len", "len(snake.body) >= len"),
        ("the longest always survives", "state.rules.longest_survives and ", ""),
        ("food does not save the starving", " and head not in state.food", ""),
        ("the culprit is wrong", "Death(Cause.BODY, occupant)", "Death(Cause.BODY, snake.index)"),
        ("a neck counts as a swap", " and other.body[0] == one.came_from", ""),
        ("tails leave late", "occupants.get(head)",
            "occupants.get(head, 0 if head in state.vacated else None)"),
    ],
    "stages/move.py": [
        ("a stacked tail frees its cell", "if not body or body[-1] != tail:", "if True:"),
        ("growth comes once", "next_growth += rules.grow_every", "next_growth = -1"),
        ("tails' cells are not freed", "exchange(tick.vacated, heads)", "exchange((), heads)"),
    ],
    "items/food.py": [("eating does not grow", "snake.body.append(snake.body[-1])", "pass")],
    "stages/lives.py": [
        ("the dead stay on the grid", "if state.occupants.get(cell) == player:", "if False:"),
        ("a spare life is never used up", "snake.spare_lives -= 1", "pass"),
    ],
    "stages/respawn.py": [
        ("a snake waits for ever in a closed arena", 'is_hopeless or state.counts["closings"]',
            "is_hopeless"),
    ],
    "stages/dash.py": [
        ("a dash lasts four ticks", "DASH_TICKS = 3", "DASH_TICKS = 4"),
        ("a dash is free", "shed(snake, 2)", "shed(snake, 1)"),
        ("a snake of three dashes", "SHORTEST_DASHER = 4", "SHORTEST_DASHER = 3"),
        ("a dash turns late", "extra.moves[snake.index] or ", ""),
        ("a dasher eats nothing", "collide, feed):", "collide):"),
        ("the first dasher keeps a cell", ", reverse=True", ""),
    ],
    "stages/closing.py": [
        ("rings close slowly", "RING_MS = 3000", "RING_MS = 3500"),
        ("the warning is late", "WARNING_MS = 1500", "WARNING_MS = 1000"),
        ("a portal's twin stays open", "(cells | twins)", "cells"),
        ("items stay in a closed ring", "state.items if cell in cells", "state.items if False"),
        ("a closed cell is freed", "del tick.vacated[cell]", "pass"),
    ],
    "stages/doors.py": [
        ("doors never change", "        set_doors(state)\n", "        pass\n"),
        ("doors never open", "state.timed_walls.pop(cell, None)", "pass"),
        ("a door's warning is late", "DOOR_WARNING_MS = 1000", "DOOR_WARNING_MS = 500"),
    ],
    "items/stone.py": [
        ("stone never runs out", 'snake.effects["stones_left"] -= 1', "pass"),
        ("stones stay", "ends_ms <= state.clock_ms", "False"),
    ],
    "items/scissors.py": [
        ("scissors cut the taker", " and rival.team != taker.team", ""),
        ("scissors cut to two", "SHORTEST_CUT = 3", "SHORTEST_CUT = 2"),
    ],
    "items/life.py": [("a life is worth nothing", "taker.spare_lives += 1", "pass")],
    "items/flip.py": [
        ("a flip keeps the head", "path_of(reversed(snake.body))", "path_of(snake.body)"),
        ("a flip takes the move", "None if n == snake.index else move", "move"),
    ],
    "items/bite.py": [
        ("a jaw is open for eleven ticks", "BITE_TICKS = 10", "BITE_TICKS = 11"),
        ("a jaw stays open", 'biter.effects["bite_left"] = 0', "pass"),
        ("a team-mate is bitten", " or state.snakes[owner].team == biter.team", ""),
        ("a bite wins a swap", " and not (is_swap and victim in tick.movers)", ""),
    ],
    "items/spit.py": [
        ("a drop is slow", "DROP_SPEED = 3", "DROP_SPEED = 2"),
        ("a drop flies further", "DROP_RANGE = 24", "DROP_RANGE = 25"),
        ("a drop passes walls", "not state.is_floor(cell) or ", ""),
        ("a head can step on a drop", " if not _hits(state, tick, drop)]", "]"),
        ("a drop cuts team-mates", " if s is spitter or s.team != spitter.team", ""),
        ("a drop misses heads", " or s.body[0] == cell", ""),
    ],
    "stages/cut.py": [
        ("three segments survive a cut", "SHORTEST_SURVIVOR = 4", "SHORTEST_SURVIVOR = 3"),
        ("the shallower cut counts", "(cut.segment, cut", "(-cut.segment, cut"),
    ],
    "stages/pickups.py": [
        ("a pickup falls anywhere", " if value == least", ""),
        ("a pickup is never used up", "snake.holding = None", "pass"),
        ("a pickup lands unannounced", "if waited_ms >= rules.landing_ms:", "if True:"),
    ],
    "stages/judge.py": [("a draw goes to player 1", "(snakes, left),", "(snakes, left) or [0],"),
        ("team-mates fight on", "left = {snake.team", "left = {snake.index"),
        ("a snake that waits is out", " or snake.returning", ""),
    ],
    "state.py": [
        ("food falls in sealed rooms", "game_map.distances(filter(game_map.is_floor, starts))",
            "filter(game_map.is_floor, game_map.cells())"),
    ],
    "arena.py": [
        ("a dash can be renewed", " and not snake.dash_left", ""),
        ("the seed is ignored", "Random(seed)", "Random()"),
    ],
    "snake.py": [("growth begins while unfurling", "tick + unfurling +", "tick +")],
    "grid.py": [
        ("edges do not wrap", "            if self.wrap:", "            if False:"),
        ("portals lead nowhere", "cell = self.twins[cell]", "pass"),
    ],
    "free_cells.py": [("food falls on doors", "if self._doors:", "if False:"),
        ("the players' order moves food", "in sorted(freed)", "in freed")],
    "direction_lock.py": [
        ("a key can reverse", " and not self.would_reverse(direction)", ""),
        ("a held key fills the lock", "direction is not self.intended and ", ""),
        ("every turn is remembered", "1 if strict else 2", "1 if strict else 99"),
    ],
}  # fmt: skip


def passes(copy: Path) -> bool:
    words = [
        sys.executable,
        "-B",
        "-m",
        "pytest",
        "-xq",
        "--timeout",
        "60",
        "-m",
        "",
        "tests/arena",
    ]
    words += ["--ignore", "tests/arena/test_mutations.py"]  # which any break would fail
    return not subprocess.run(
        words, cwd=copy, env={**os.environ, "LONG_TESTS": "1"}, capture_output=True
    ).returncode


def main() -> int:
    survivors = 0
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for part in ("snakeduel", "tests", "maps"):
            shutil.copytree(ROOT / part, copy / part, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "setup.cfg", copy)
        if not passes(copy):
            sys.exit("the tests fail with nothing broken")
        for name, breaks in BREAKS.items():
            path = copy / "snakeduel/arena" / name
            source = path.read_text()
            for title, right, wrong in breaks:
                if source.count(right) != 1:
                    sys.exit(f"{name} no longer has {right!r} exactly once")
                broken = source.replace(right, wrong)
                compile(broken, name, "exec")  # a syntax error would count as caught
                path.write_text(broken)
                survivors += (survived := passes(copy))
                print("SURVIVED" if survived else "caught  ", title, flush=True)
            path.write_text(source)
    return int(survivors > 0)


if __name__ == "__main__":
    sys.exit(main())
