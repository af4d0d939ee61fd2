"""From a bot's messages back to a map and an arena."""

from string import ascii_lowercase, ascii_uppercase

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import BY_WORD, Direction, GameMap, Portal
from snakeduel.arena.items import LANDING, SNAKE_NUMBERS, set_number
from snakeduel.arena.items.bonus import BONUS
from snakeduel.arena.rules import Rules
from snakeduel.arena.stages.closing import restore_closed_rings
from snakeduel.arena.state import Drop
from snakeduel.bots.messages import Message


def map_of(start: Message) -> GameMap:
    sent = start["map"]
    lettered = zip(ascii_uppercase + ascii_lowercase, sent["portals"], strict=False)
    portals = [Portal(letter, (x, y), (to_x, to_y)) for letter, ((x, y), (to_x, to_y)) in lettered]
    spawns = sent["spawns"]
    return GameMap(
        sent["width"],
        sent["height"],
        frozenset((x, y) for x, y in sent["walls"]),
        tuple((x, y) for x, y in spawns),
        (Direction.UP,) * len(spawns),
        tuple(portals),
        sent["wrap"],
        sent["name"],
        shut_doors=frozenset((x, y) for x, y in sent["shut_doors"]),
        open_doors=frozenset((x, y) for x, y in sent["open_doors"]),
        door_seconds=sent["door_seconds"],
    )


def arena_from_messages(start: Message, move: Message) -> Arena:
    """Return an Arena in the position that a bot was sent, so that the bot can try moves on it.

    `start` is the round's start message and `move` is the latest move message, each as `json.loads`
    returns it. docs/bots.md describes them. The first lines here only stand in for the game, which
    would send the two messages:

    >>> from snakeduel import arena_from_messages
    >>> from snakeduel.bots.messages import move_message, start_message
    >>> from snakeduel.testing import position
    >>> game = position(">1...2<")
    >>> start = start_message(game, you=0, time_ms=100, names=["Ann", "Bo"], seed=0)
    >>> move = move_message(game, you=0, time_ms=100)
    >>> arena = arena_from_messages(start, move)
    >>> list(arena.snakes[move["you"]].body)
    [(1, 0), (0, 0)]

    A bot is not told the game's own seed. So when you step the rebuilt arena, new food and pickups
    do not appear where they will in the real game.
    """
    game_map = map_of(start)
    rules = Rules(**start["rules"])
    bodies = [sent["body"] if sent["alive"] else None for sent in move["snakes"]]
    arena = Arena(game_map, rules, start["seed"], bodies=bodies, food=move["food"])
    arena.tick = move["turn"]
    arena.clock_ms = move["clock_ms"]
    arena.tick_ms = move["tick_ms"]
    arena.counts.update(move["counts"])
    if move["bonus"]:
        x, y = move["bonus"]
        arena.place(BONUS.name, (x, y))
    for x, y, name in move["pickups"]:
        arena.place(name, (x, y))
    if move["landing"]:
        x, y = move["landing"]
        arena.place(LANDING.name, (x, y))
    arena.drops = tuple(
        Drop((x, y), BY_WORD[heading], owner, cells_left)
        for x, y, heading, owner, cells_left in move["drops"]
    )
    arena.timed_walls = {(x, y): arena.clock_ms + ms for x, y, ms in move["stones"]}
    arena.free.exchange(taken=arena.timed_walls)
    restore_closed_rings(arena)
    for snake, sent in zip(arena.snakes, move["snakes"], strict=True):
        snake.start = game_map.spawns[snake.index]
        snake.heading = BY_WORD[sent["heading"]]
        snake.health = sent["health"] or 0
        snake.forfeited = sent["forfeited"]
        snake.returning = sent["returning"]
        snake.team = sent["team"]
        snake.holding = sent["holding"]
        for name in SNAKE_NUMBERS:
            set_number(snake, name, sent[name])
        snake.since = arena.tick - (sent["dead_for"] or 0)
        if rules.grow_every:
            snake.next_growth = arena.tick + sent["grows_in"]
    return arena
