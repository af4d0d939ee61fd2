"""Brawl between `normal` bots: its pace, and what each pickup and its timing are worth."""

from collections.abc import Iterator
from dataclasses import replace
from multiprocessing import Pool
from random import Random
from statistics import mean, median
from typing import NamedTuple

from benchmarks.figure import Figure
from snakeduel import MODES, Arena, load_map
from snakeduel.arena.events import EventKind
from snakeduel.arena.grid import BY_WORD
from snakeduel.arena.rules import Rules
from snakeduel.bots.built_in.player import BuiltIn
from snakeduel.bots.built_in.situation import Situation
from snakeduel.bots.messages import Message, move_message, start_message

GAMES = 400
MAPS = ("arena", "pillars", "crossroads", "wormholes", "islands")
RULES = MODES["brawl"]
NO_NEW_PICKUPS = replace(RULES, pickup_after=0, starts_armed=False)
PRESS_CHANCE = 0.04  # on each tick, which holds a pickup for about as long as the timed bot does


class RandomPresser(BuiltIn):
    """The same bot, except that it uses its pickup at a random moment."""

    def __init__(self, level: str, seed: int) -> None:
        super().__init__(level)
        self._presses = Random(seed)

    def _fight(self, now: Situation) -> Message | None:
        answer = super()._fight(now)
        return None if answer and answer["use"] else answer

    def reply(self, message: Message) -> Message | None:
        answer = super().reply(message)
        return answer and {**answer, "use": self._presses.random() < PRESS_CHANCE}


class Game(NamedTuple):
    score: float  # of the first bot
    seconds: float
    ended_before_walls: bool
    uses: int
    ended_by_a_cut: bool


def play(
    seed: int, rules: Rules, holding: str | None = None, rival_is_random: bool = False
) -> Game:
    arena = Arena(load_map(MAPS[seed % len(MAPS)]).with_sides_rotated(2, seed), rules, seed)
    if holding:
        arena.snakes[0].holding = holding
        arena.snakes[1].holding = None
    uses = 0
    bots = (
        BuiltIn("normal"),
        RandomPresser("normal", seed) if rival_is_random else BuiltIn("normal"),
    )
    for you, bot in enumerate(bots):
        bot.reply(start_message(arena, you, 10, ["One", "Other"], seed))
    while not arena.outcome:
        answers = [bot.reply(move_message(arena, you, 10)) for you, bot in enumerate(bots)]
        events = arena.step(
            [BY_WORD[answer["move"]] for answer in answers],
            dash=[you for you, answer in enumerate(answers) if answer.get("dash")],
            use=[you for you, answer in enumerate(answers) if answer.get("use")],
        )
        uses += sum(event.what is EventKind.USED for event in events)
    was_cut = any(snake.cut_with for snake in arena.snakes)
    score = 0.5 if arena.outcome.winner is None else 1 - arena.outcome.winner
    return Game(score, arena.clock_ms / 1000, not arena.counts["closings"], uses, was_cut)


def measure() -> Iterator[Figure]:
    with Pool() as pool:

        def games(*options: object) -> list[Game]:
            return pool.starmap(play, [(seed, *options) for seed in range(GAMES)])

        def score(*options: object) -> float:
            return 100 * mean(game.score for game in games(*options))

        equal = games(RULES)
        yield Figure.within("Median round, s", median(game.seconds for game in equal), 12, 30)
        yield Figure.within("Pickups used in a round", mean(game.uses for game in equal), 1.5, 9)
        cut = 100 * mean(game.ended_by_a_cut for game in equal)
        yield Figure.within("Ended by a cut, %", cut, 33, 100)
        early = 100 * mean(game.ended_before_walls for game in equal)
        yield Figure.within("Ended before the walls closed, %", early, 70, 100)
        yield Figure.within("Drawn, %", 100 * mean(game.score == 0.5 for game in equal), 0, 10)
        for name in RULES.pickups:
            yield Figure.within(
                f"Holding the only {name}, score %", score(NO_NEW_PICKUPS, name), 58, 75
            )
            yield Figure("  the same, while others land", score(RULES, name))
        yield Figure.within("Timed presses v random, score %", score(RULES, None, True), 60, 100)
