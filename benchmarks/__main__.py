"""make bench, or make bench ARGS="steps pixels" for some of it."""

import argparse
import sys
from importlib import import_module

GROUPS = (
    "idle",
    "pictures",
    "startup",
    "answers",
    "timing",
    "turns",
    "steps",
    "memory",
    "pixels",
    "maps",
    "crowd",
    "network",
    "balance",
    "grace",
    "handicap",
    "random_maps",
    "brawl",
    "twists",
    "ladder",
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    groups = parser.parse_args().groups or GROUPS
    if unknown := set(groups) - set(GROUPS):
        parser.error(f"there is no group {unknown.pop()!r}")
    print(f"{'Figure':44}{'Ours':>9}  {'Reference':30}Target")
    missed = 0
    for group in groups:
        for figure in import_module(f"benchmarks.{group}").measure():
            print(figure, flush=True)
            missed += not figure.met
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
