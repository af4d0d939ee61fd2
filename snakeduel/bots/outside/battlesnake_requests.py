"""Our messages as the bodies of Battlesnake requests, with the fields of the engine's models.go."""

from collections.abc import Sequence
from typing import NamedTuple

from snakeduel import __version__
from snakeduel.bots.messages import Message, is_tail_held

FULL_HEALTH = 100
SHORTEST_BODY = 3
# The engine sends these two even where they have no effect.
USUAL_HAZARD_DAMAGE = 14
USUAL_SHRINK_TURNS = 25
LOOKS = ("color", "head", "tail")


class Server(NamedTuple):
    """What is known of the server that a request goes to."""

    latency_ms: int = 0
    looks: tuple[str, ...] = ("", "", "")  # as in LOOKS, from its answer to GET /


def request_body(start: Message, message: Message, server: Server) -> Message:
    game_map = start["map"]

    def point(cell: Sequence[int]) -> Message:
        return {"x": cell[0], "y": game_map["height"] - 1 - cell[1]}  # their origin is bottom left

    def described(index: int) -> Message:
        snake = message["snakes"][index]
        known = server if index == message["you"] else Server()
        body = [point(cell) for cell in _body(snake)]
        return {
            "id": f"snake-{index + 1}",
            "name": start["names"][index],
            "latency": str(known.latency_ms),
            "health": FULL_HEALTH if snake["health"] is None else snake["health"],
            "body": body,
            "head": body[0],
            "length": len(body),
            "shout": "",
            "squad": "",
            "customizations": dict(zip(LOOKS, known.looks, strict=True)),
        }

    # The API has no walls. Its own maze maps make them of hazards that kill at once.
    walls = [*game_map["walls"], *(end for ends in game_map["portals"] for end in ends)]
    walls = sorted({(x, y) for x, y in (*walls, *message["new_walls"])})
    return {
        "game": {
            "id": start.get("game_id", "replay"),
            "ruleset": _ruleset(start, FULL_HEALTH if walls else USUAL_HAZARD_DAMAGE),
            "map": "standard",
            "timeout": message["time_ms"] or start["time_ms"],
            "source": "custom",
        },
        "turn": message["turn"],
        "board": {
            "height": game_map["height"],
            "width": game_map["width"],
            "snakes": [described(i) for i, snake in enumerate(message["snakes"]) if snake["alive"]],
            "food": [point(cell) for cell in (*message["food"], message["bonus"]) if cell],
            "hazards": [point(cell) for cell in walls],
        },
        "you": described(message["you"]),
    }


def _body(snake: Message) -> list[Sequence[int]]:
    """Return the body in Battlesnake's form: at least 3 long, and stacked if the tail will stay."""
    body = list(snake["body"] or snake["last_body"])
    if is_tail_held(snake):
        body.append(body[-1])
    return body + [body[-1]] * (SHORTEST_BODY - len(body))


def _ruleset(start: Message, hazard_damage: int) -> Message:
    rules = start["rules"]
    wraps = start["map"]["wrap"]
    if rules["grow_every"] == 1:
        name = "wrapped_constrictor" if wraps else "constrictor"
    elif wraps:
        name = "wrapped"
    else:
        name = "solo" if len(start["names"]) == 1 else "standard"
    squad = ("allowBodyCollisions", "sharedElimination", "sharedHealth", "sharedLength")
    settings = {
        "foodSpawnChance": rules["food_chance"],
        "minimumFood": rules["food"],
        "hazardDamagePerTurn": hazard_damage,
        "hazardMap": "",
        "hazardMapAuthor": "",
        "royale": {"shrinkEveryNTurns": USUAL_SHRINK_TURNS},
        "squad": dict.fromkeys(squad, False),
    }
    return {"name": name, "version": f"snakeduel-{__version__}", "settings": settings}
