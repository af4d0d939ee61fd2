"""One-tick cases in which every situation has its share, and their form as JSON."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any
from weakref import WeakSet

from snakeduel.arena.arena import Arena
from snakeduel.arena.rules import Rules
from snakeduel.bots.messages import start_message
from snakeduel.testing.limits import Limits
from snakeduel.testing.situations import Keys, PlayedTick
from snakeduel.testing.staging import PLOTS, random_choices, staged_tick

VERSION = 1
USUAL_CASES = 1000
SHARE = 0.06  # a little over the 5% that the docs promise
SURVEY = 400  # candidates that are looked at first, to learn which situations are possible
PATIENCE = 500  # candidates to make in search of one situation, before any case will do
MOST_WAITING = 200  # for each situation
_SNAKE_FIELDS = "body", "heading", "health", "grows_in", "dash_left", "stones_left", "bite_left"


def cases(rules: Sequence[Rules | None], limits: Limits, count: int) -> Iterator[PlayedTick]:
    """Yield the same cases on every run. Each is under one of `rules`, where None varies them."""
    if count < 1:
        raise ValueError("cases must be at least 1")
    choose = random_choices(Random(0))
    waiting: dict[str, deque[PlayedTick]] = {}  # the candidates in which each situation arises
    counts = Counter[str]()
    used: WeakSet[PlayedTick] = WeakSet()

    def candidate() -> PlayedTick:
        case = staged_tick(choose, choose(rules), limits, choose(PLOTS))
        for name in sorted(case.situations):
            waiting.setdefault(name, deque(maxlen=MOST_WAITING)).append(case)
        return case

    def one_with(name: str) -> PlayedTick:
        for _ in range(PATIENCE):
            if unused := [case for case in waiting[name] if case not in used]:
                return max(unused, key=need_for)
            candidate()
        return candidate()

    def need_for(case: PlayedTick) -> int:
        return sum(counts[name] < SHARE * number for name in case.situations)

    for _ in range(min(SURVEY, 2 * count)):
        candidate()
    for number in range(1, count + 1):
        rarest = min(waiting, key=counts.__getitem__)
        case = one_with(rarest) if counts[rarest] < SHARE * number else candidate()
        used.add(case)
        counts.update(case.situations)
        yield case


def question(arena: Arena, keys: Keys) -> dict[str, Any]:
    """Return a case as `verify` sends it. Its plain fields are those that a bot is sent."""
    sent = start_message(arena, 0, 0, [], 0)
    return {
        "format": "snakeduel case",
        "version": VERSION,
        "position": str(arena),
        **{key: sent["map"][key] for key in ("width", "height", "wrap", "walls", "portals")},
        "snakes": [{key: snake[key] for key in _SNAKE_FIELDS} for snake in sent["snakes"]],
        **{key: sent[key] for key in ("food", "pickups", "drops", "rules")},
        "moves": [[s.heading, *keys[0][s.index]][-1].word for s in arena.snakes],
        "keys": [[[key.word for key in pressed] for pressed in tick] for tick in keys],
    }


def with_answer(case: PlayedTick) -> dict[str, Any]:
    """Return a case as `cases` prints it."""
    expected = {
        "bodies": case.bodies,
        "causes": [snake.death and snake.death.cause for snake in case.after.snakes],
        "situations": sorted(case.situations),
    }
    return {**question(case.before, case.keys), "expected": expected}
