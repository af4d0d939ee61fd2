"""make mutate: break each rule in turn, in a copy, and check that the tests notice."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
# For each file of the arena: the break, the code as it is, and the code when broken.
BREAKS = {
    "collisions.py": [
        ("walls are harmless", "elif head in game_map.walls:", "elif False:"),
        ("the right edge is a cell too far", "< game_map.width", "<= game_map.width"),
        ("a snake passes through itself", "Death(Cause.SELF)", "None; del deaths[snake.index]"),
        ("a flank is harmless", "elif occupant is not None and", "elif False and"),
        ("the dying are not solid", "() if rules.fallen_are_solid else tuple", "tuple"),
        ("the fallen are always solid", "() if rules.fallen_are_solid else tuple(deaths)", "()"),
        ("heads can swap cells", "swapped = rival", "pass"),
        ("heads can share a cell", "met.append(rival)", "pass"),
        ("the first player wins head-on", "rival is not snake:", "rival.index < snake.index:"),
        ("equal length survives", "len(rival.body) >= len", "len(rival.body) > len"),
        ("the longest always survives", "not rules.longest_survives or ", ""),
        ("food does not save the starving", " and head not in food", ""),
        ("the culprit is wrong", "Death(Cause.BODY, occupant)", "Death(Cause.BODY, snake.index)"),
    ],
    "arena.py": [
        ("tails leave late", "movers, self.occupants,", "movers, LATE | self.occupants,"),
        ("a stacked tail frees its cell", "if not body or body[-1] != tail:", "if True:"),
        ("growth comes once", "next_growth += self.rules.grow_every", "next_growth = -1"),
        ("eating does not grow", "snake.body.append(snake.body[-1])", "pass"),
        ("the dead stay on the grid", "if self.occupants.get(cell) == index:", "if False:"),
        ("tails' cells are not freed", "exchange(self.vacated, heads)", "exchange((), heads)"),
        ("food falls in sealed rooms", "game_map.distances(starts)",
            "filter(game_map.is_floor, game_map.cells())"),
        ("the seed is ignored", "Random(seed)", "Random()"),
    ],
    "snake.py": [("growth begins while unfurling", "tick + unfurling +", "tick +")],
    "grid.py": [
        ("edges do not wrap", "            if self.wrap:", "            if False:"),
        ("portals lead nowhere", "cell = self.twins[cell]", "pass"),
    ],
    "free_cells.py": [("the players' order moves food", "in sorted(freed)", "in freed")],
    "outcome.py": [("a draw goes to player 1", "if alive else None", "if alive else 0")],
    "steering.py": [
        ("a key can reverse", "self.intended.opposite,", ""),
        ("a held key fills the lock", "            self.intended,\n", ""),
        ("every turn is remembered", "1 if strict else 2", "1 if strict else 99"),
    ],
}  # fmt: skip
LATE = "{cell: 0 for cell in self.vacated}"


def passes(copy: Path) -> bool:
    words = [sys.executable, "-B", "-m", "pytest", "-xq", "--timeout", "60", "tests/arena"]
    return not subprocess.run(words, cwd=copy, capture_output=True).returncode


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
                broken = source.replace(right, wrong.replace("LATE", LATE))
                compile(broken, name, "exec")  # a syntax error would count as caught
                path.write_text(broken)
                survivors += (survived := passes(copy))
                print("SURVIVED" if survived else "caught  ", title, flush=True)
            path.write_text(source)
    return int(survivors > 0)


if __name__ == "__main__":
    sys.exit(main())
