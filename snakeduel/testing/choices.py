"""Working out the rules that an engine has chosen, and finding the cases that go against them.

A move touches a few things, such as a head or a rival's tail. An engine is consistent if each kind
of touch is always fatal or never, and a snake dies only of a fatal one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from snakeduel.arena.position import position
from snakeduel.arena.rules import MODES
from snakeduel.arena.snake import Snake, path_of
from snakeduel.testing.differences import differences
from snakeduel.testing.drawing import Bodies, pasteable, shown, side_by_side
from snakeduel.testing.engine import Answer, Engine
from snakeduel.testing.judging import size_of
from snakeduel.testing.runs import UNCERTAIN
from snakeduel.testing.shrinking import smallest
from snakeduel.testing.situations import PlayedTick
from snakeduel.text import listed

FATAL = "fatal"
SAFE = "safe"
UNCLEAR = "unclear"
_FALLS = {"wall": "hits a wall", "head-on": "dies head-on", "crash": "runs into a body"}
_RANKS = {"longer": "the longest snake", "equal": "equals", "shorter": "a shorter snake"}
# Each choice, and the start of a sentence about it.
SUBJECTS = {
    **{f"head-on-{rank}": f"Meeting on a cell, for {who}, is" for rank, who in _RANKS.items()},
    **{f"swap-{rank}": f"Swapping heads, for {who}, is" for rank, who in _RANKS.items()},
    "rival-tail": "Following a rival's tail is",
    "eaters-tail": "Following the tail of a rival that eats is",
    "own-tail": "Following one's own tail is",
    "own-body": "Running into one's own body is",
    **{
        f"body-after-{k}": f"The body of a snake that {v} on that tick is"
        for k, v in _FALLS.items()
    },
    **{
        f"tail-after-{k}": f"The tail of a snake that {v} on that tick is"
        for k, v in _FALLS.items()
    },
    "growth": "A snake that eats grows",
    "tails": "A snake that does not eat",
}
_GROWTH = "later, if at all", "at once", "by doubling its tail"
_MODES_COMPARED = "duel", "feast", "battlesnake"


def _fall_of(case: PlayedTick, snake: Snake) -> str:
    """Return what a dead snake must have died of, or "" if the case allows more than one cause."""
    landing = case.landings[snake]
    if not case.before.is_floor(landing):
        return "wall"
    if not (met := case.heads_met_by(snake)):
        return "crash"
    is_a_swap = any(landing == rival.body[0] for rival in met)
    return (
        ""
        if is_a_swap or landing in case.before.occupants or landing in case.before.food
        else "head-on"
    )


def _touch(case: PlayedTick, bodies: Bodies, snake: Snake) -> str:
    """Return the name of what a snake's move touches: UNCLEAR for several things, "" for none."""
    arena = case.before
    landing = case.landings[snake]
    met = case.heads_met_by(snake)
    if met:
        lead = snake.length - max(rival.length for rival in met)
        rank = "longer" if lead > 0 else "shorter" if lead else "equal"
        if landing not in arena.occupants:
            return f"head-on-{rank}"
        is_a_pair = len(met) == len(case.heads_met_by(met[0])) == 1
        return f"swap-{rank}" if is_a_pair and landing == met[0].body[0] else UNCLEAR
    if landing not in arena.occupants:
        return ""
    owner = arena.snakes[arena.occupants[landing]]
    part = "tail" if landing == owner.body[-1] else "body"
    if owner is snake:
        return f"own-{part}"
    if bodies[owner.index] is None:
        return f"{part}-after-{fall}" if (fall := _fall_of(case, owner)) else UNCLEAR
    is_eating = case.landings[owner] in arena.food
    if is_eating and owner.length == 1:  # it has no tail to double
        return UNCLEAR
    return "" if part == "body" else "eaters-tail" if is_eating else "rival-tail"


def _has_a_clear_way(case: PlayedTick, snake: Snake) -> bool:
    arena = case.before
    landing = case.landings[snake]
    return arena.is_floor(landing) and not (landing in arena.occupants or case.heads_met_by(snake))


def _observed(engine: Engine, case: PlayedTick, bodies: Bodies) -> Iterator[tuple[str, str]]:
    """Yield each choice that this case shows, with its value."""
    if case.situations & (UNCERTAIN | {"reversing", "growing", "stacked-tail"}):
        return
    snakes = case.before.snakes
    in_danger = [snake for snake in snakes if not _has_a_clear_way(case, snake)]
    is_one_meeting = len(in_danger) == 2 and case.heads_met_by(in_danger[0]) == in_danger[1:]
    is_over_for_all = engine.habits.get("first-death") == "ends the game" or any(
        b == [*s.body] for s, b in zip(snakes, bodies, strict=True)
    )
    if is_over_for_all and not all(bodies):  # only a death that must have been the first tells
        if len(in_danger) == 1 or is_one_meeting:
            touches = (_touch(case, case.bodies, s) for s in in_danger if not bodies[s.index])
            yield from ((touch, FATAL) for touch in touches if touch in SUBJECTS)
        return
    for snake, body in zip(snakes, bodies, strict=True):
        if (touch := _touch(case, bodies, snake)) in SUBJECTS:
            yield touch, SAFE if body else FATAL
        if body and engine.tells_bodies and len(set(snake.body)) == snake.length > 1:
            growth = _GROWTH[(len(body) > snake.length) + (len(path_of(body)) < len(body))]
            if case.landings[snake] in case.before.food:
                yield "growth", growth
            else:
                yield "tails", "keeps its length" if growth == _GROWTH[0] else "grows too"


class Choices:
    """The choices that most of an engine's answers show, and those that some answers contradict."""

    def __init__(self, engine: Engine, answers: Sequence[Answer]) -> None:
        self._engine = engine
        self._answers = answers
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for answer in answers:
            for name, value in _observed(engine, *answer):
                counts[name][value] += 1
        self.values = {
            name: counts[name].most_common(1)[0][0] for name in SUBJECTS if name in counts
        }
        self.contradicted = [name for name in self.values if len(counts[name]) > 1]

    def _example(self, name: str, agrees: bool) -> Answer:
        def shows(case: PlayedTick, bodies: Bodies) -> bool:
            seen = _observed(self._engine, case, bodies)
            return any(n == name and (value == self.values[name]) == agrees for n, value in seen)

        def if_it_shows(case: PlayedTick) -> Bodies | None:
            bodies = self._engine.try_on(case)
            return bodies if bodies and shows(case, bodies) else None

        case, bodies = min((a for a in self._answers if shows(*a)), key=lambda a: size_of(a[0]))
        return smallest(case, bodies, self._engine.limits, if_it_shows)

    def contradictions(self) -> Iterator[str]:
        for name in self.contradicted:
            runs = self._example(name, agrees=True), self._example(name, agrees=False)
            pictures = side_by_side(*(shown(case, {"yours": bodies}) for case, bodies in runs))
            heading = f"{SUBJECTS[name]} {self.values[name]} on the left, but not on the right."
            yield f"{heading}\n\n{pictures}\n\n{pasteable(runs[1][0])}"

    def sentences(self) -> Iterator[str]:
        values = dict(self.values)
        for kind, heads in (("head-on", "Heads that meet"), ("swap", "Heads that swap cells")):
            fates = {rank: values.pop(f"{kind}-{rank}", "") for rank in _RANKS}
            survivors = [rank for rank in _RANKS if fates[rank] == SAFE]
            but = f"Of {heads.lower()}, the {listed(survivors)} snake lives."
            if any(fates.values()):
                yield but if survivors else f"{heads} both die."
        for value, words in ((FATAL, "still solid"), (SAFE, "not solid")):
            if falls := [v for k, v in _FALLS.items() if values.get(f"body-after-{k}") == value]:
                yield f"A snake that {' or '.join(falls)} is {words} on that tick."
        values.pop("own-body", None)  # the report starts with a question if that is safe
        usual = {
            "tails": "keeps its length",
            "eaters-tail": values.get("rival-tail"),
        }
        for fall in _FALLS:
            is_solid = values.pop(f"body-after-{fall}", FATAL) == FATAL
            usual[f"tail-after-{fall}"] = values.get("rival-tail") if is_solid else SAFE
        yield from (
            f"{SUBJECTS[n]} {value}." for n, value in values.items() if value != usual.get(n)
        )

    def mode(self) -> str | None:
        """Return the name of our mode that answers every case just as the engine does, if any.

        The mode's own growth by the clock and hunger are replaced by those of each case, which has
        neither unless the user asked for them.
        """
        if "head-on-longer" not in self.values:  # the modes differ most in how snakes meet
            return None

        def agrees(mode: str, case: PlayedTick, bodies: Bodies) -> bool:
            arena = case.before
            rules = replace(
                MODES[mode], health=arena.rules.health, grow_every=arena.rules.grow_every
            )
            ours = PlayedTick(position(str(arena), rules), case.moves)
            return not any(differences(ours, bodies, not self._engine.tells_bodies))

        return next((m for m in _MODES_COMPARED if all(agrees(m, *a) for a in self._answers)), None)
