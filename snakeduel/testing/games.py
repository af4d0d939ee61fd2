"""Games of several ticks and any keys, and the laws on each of their ticks.

The kit cannot know which of several keys an engine obeys, so it allows any that has been pressed.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple, Self

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import DIRECTIONS, Cell, Direction
from snakeduel.testing.drawing import Bodies, drawn, pasteable, side_by_side, strip
from snakeduel.testing.engine import Engine, Frame, is_a_skip
from snakeduel.testing.laws import (
    LAWS,
    THROUGH_ITS_NECK,
    bad_move,
    goes_through_its_neck,
    law_report,
    overlap_in,
    passing_in,
)
from snakeduel.testing.rearranging import mirrored, reordered
from snakeduel.testing.shrinking import smallest
from snakeduel.testing.situations import Keys, PlayedTick
from snakeduel.testing.staging import Choose

TICKS = 4
TRIES_FOR_CHANCE = 6  # while shrinking, since food falls at random
WORDS = {name: law.words for name, law in LAWS.items()} | {
    "keys": "if one reverse key is ignored, two quick keys cannot reverse a snake either",
    "food": "new food is never under a living snake, on a wall or off the board",
}


class Game(PlayedTick):
    """A position, and the keys of each tick from there."""

    def __init__(self, before: Arena, keys: Keys) -> None:
        super().__init__(before, [snake.heading for snake in before.snakes])
        self._keys = keys

    @property
    def keys(self) -> Keys:
        return self._keys

    def rebuilt(self, before: Arena, players: Sequence[int]) -> Self:
        return type(self)(before, [[tick[player] for player in players] for tick in self.keys])

    def with_fewer_keys(self) -> Iterator[Self]:
        if len(self.keys) > 1:
            yield type(self)(self.before, self.keys[:-1])
        for tick, player, place in product(range(len(self.keys)), range(len(self.moves)), (0, 1)):
            keys = [[[*pressed] for pressed in each] for each in self.keys]
            if place < len(keys[tick][player]):
                del keys[tick][player][place]
                yield type(self)(self.before, keys)


def with_keys(case: PlayedTick, choose: Choose, may_reverse: bool) -> Game:
    """Go on from a case, with snakes that like food and tails, and sometimes slip on the keys."""
    arena, keys = case.before, list[list[list[Direction]]]()
    bodies, ways = case.bodies_before, [s.heading for s in arena.snakes]
    for tick in range(TICKS):
        taken = {cell for body in bodies for cell in body}
        lures = {*arena.food, *(body[-1] for body in bodies)}
        keys.append([])
        for player, body in enumerate(bodies):
            ahead = {
                w: arena.map.step(body[0], w) for w in DIRECTIONS if w != ways[player].opposite
            }
            clear = [
                way for way, cell in ahead.items() if arena.is_floor(cell) and cell not in taken
            ]
            lured = [way for way, cell in ahead.items() if cell in lures]
            way = choose([*lured * 30, *clear * 6, *ahead])
            way = choose((way, case.moves[player])) if tick == 0 else way
            slips = [[way, choose(DIRECTIONS)], [ways[player].opposite]] if may_reverse else []
            keys[-1].append(choose([[] if way is ways[player] else [way]] * 14 + slips))
            bodies[player], ways[player] = [ahead.get(way, body[0]), *body[:-1]], way
    return Game(arena, keys)


class Breach(NamedTuple):
    """A law that a game breaks on the last of `frames`."""

    law: str
    told: str
    frames: list[Frame]
    cells: Sequence[Cell] = ()  # those that matter, if not all the snakes do


def _breaches(engine: Engine, game: Game) -> Iterator[Breach]:
    arena, frames = game.before, engine.frames(game)
    old: Bodies = game.bodies_before
    food: list[Cell] | None = list(arena.food)
    for tick, (bodies, new_food) in enumerate(frames, 1):
        found = list(_broken_by_snakes(engine, game, tick, old, bodies))
        yield from (Breach(law, f"On tick {tick}: {told}", frames[:tick]) for law, told in found)
        if found:
            return
        under = {cell for body in bodies if body for cell in body[1:]}
        for x, y in sorted({*(new_food or ())} - {*(food or ())}):
            if (x, y) in under or not arena.is_floor((x, y)):
                where = "under a snake" if (x, y) in under else "not on the floor"
                told = f"On tick {tick}: New food is on {x}, {y}, which is {where}."
                near = max(0, min(x, arena.map.width - 1)), max(0, min(y, arena.map.height - 1))
                cells = [(near[0] - 3, near[1] - 2), (near[0] + 3, near[1] + 2)]
                yield Breach("food", told, frames[:tick], cells)
        old, food = bodies, new_food


def _broken_by_snakes(
    engine: Engine, game: Game, tick: int, before: Bodies, after: Bodies
) -> Iterator[tuple[str, str]]:
    arena, old = game.before, [body or [] for body in before]
    reach, is_quick = list[set[Cell]](), list[bool]()
    for snake, body in zip(arena.snakes, old, strict=True):
        pressed = [keys[snake.index] for keys in game.keys[:tick]]
        ways = {snake.heading, *(key for keys in pressed for key in keys)}
        reach.append({engine.landing(arena, body[0], way) for way in ways})
        is_quick.append(engine.reverse_key == "ignored" and any(len(keys) > 1 for keys in pressed))
    necks = [{*body[1:2]} if engine.reverse_key == "ignored" else set() for body in old]
    cells = [cell for body in old for cell in body]
    landings = [cell for near, neck in zip(reach, necks, strict=True) for cell in near - neck]
    are_clear = all(
        arena.is_floor(c) and c not in cells and landings.count(c) == 1 for c in landings
    )
    for player, (body, new) in enumerate(zip(old, after, strict=True)):
        name = f"Snake {player + 1}"
        if is_quick[player] and (new[0] in necks[player] if new else are_clear):
            yield "keys", f"{name} turns back on itself after two quick keys."
        elif not new and are_clear and not any(is_quick):
            yield "bystander", f"{name} dies on an empty cell."
        elif not new or (new == body and None in after):
            continue
        elif wrong := bad_move(arena, body, new, reach[player]):
            yield "moving", f"{name} {wrong}."
        elif goes_through_its_neck(engine, body, new):
            yield "moving", f"{name} {THROUGH_ITS_NECK}."
        elif new[0] in new[1:] and len(new) > 2 and not engine.passes_through_itself:
            yield "overlap", f"{name} lives with its head on its own body."
    for law, told in ("overlap", overlap_in(after)), ("passing", passing_in(before, after)):
        if told:
            yield law, told


def _unlike_its_twins(engine: Engine, game: Game) -> Iterator[Breach]:
    """Compare the fates with those of the game rearranged, until chance may have had a part."""
    arena, frames, players = game.before, engine.frames(game), range(len(game.moves))
    flip = dict(zip(DIRECTIONS, mirrored(arena, DIRECTIONS)[1], strict=True))
    flipped = [[[flip[key] for key in pressed] for pressed in tick] for tick in game.keys]
    backwards = game.rebuilt(reordered(arena, game.moves, players[::-1])[0], players[::-1])
    twins = {
        "repeat": ("in a second run", game, players),
        "order": ("if the snakes are listed backwards", backwards, players[::-1]),
        "symmetry": ("in a mirror", Game(mirrored(arena, [])[0], flipped), players),
    }
    for law, (words, twin, order) in twins.items():
        for tick, runs in enumerate(zip(frames, engine.frames(twin), strict=False), 1):
            (bodies, food), (theirs, their_food) = runs
            if unlike := [n + 1 for n in players if bool(bodies[n]) != bool(theirs[order[n]])]:
                yield Breach(
                    law,
                    f"On tick {tick}: Snake {unlike[0]} has another fate {words}.",
                    frames[:tick],
                )
                return
            fresh = [
                *({*(food or ())} - {*arena.food}),
                *({*(their_food or ())} - {*twin.before.food}),
            ]
            heads = [body[0] for body in (*bodies, *theirs) if body]
            if food is None or any(
                near in fresh
                for head in heads
                for near in (head, *(engine.landing(arena, head, way) for way in DIRECTIONS))
            ):
                break


def broken_in_games(
    engine: Engine, games: Sequence[Game], known: Sequence[str], compared: int
) -> dict[str, str]:
    """Return a report for each law that is broken and not yet known, by its name."""
    reports: dict[str, str] = {}
    for number, game in enumerate(games):
        checks = [_breaches] + [_unlike_its_twins] * (number < compared and "repeat" not in known)
        try:
            found = [(check, breach) for check in checks for breach in check(engine, game)]
        except Exception as error:
            if is_a_skip(error):
                continue
            error.add_note(f"This is the game:\n{pasteable(game)}")
            raise
        for check, breach in found:
            if breach.law not in (*known, *reports):
                reports[breach.law] = _report(engine, game, breach, check)
    return reports


def _report(
    engine: Engine, game: Game, breach: Breach, check: Callable[[Engine, Game], Iterator[Breach]]
) -> str:
    def breach_in(simpler: Game) -> Breach | None:
        tries = range(TRIES_FOR_CHANCE if breach.law == "food" else 1)
        found = (each for _ in tries for each in check(engine, simpler) if each.law == breach.law)
        with suppress(Exception):
            return next(found, None)
        return None

    game, (law, told, frames, cells) = smallest(game, breach, engine.limits, breach_in)
    arena, start = game.before, game.bodies_before
    columns = [("Start", drawn(arena, start, arena.food))]
    for tick, ((bodies, food), keys) in enumerate(zip(frames, game.keys, strict=False), 1):
        under = [
            f"{n}: {', '.join(key.word for key in pressed) or 'no key'}{'' if body else ', dies'}"
            for n, (pressed, body) in enumerate(zip(keys, bodies, strict=True), 1)
        ]
        columns.append((f"Tick {tick}", [*drawn(arena, bodies, food or ()), *under]))
    everything = [start, *(bodies for bodies, _ in frames)]
    cells = cells or [cell for bodies in everything for body in bodies for cell in body or ()]
    return law_report(law, WORDS[law], told, side_by_side(strip(arena, columns, cells)), game)
