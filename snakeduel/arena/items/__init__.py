"""The things that lie on the floor. Each kind has a file, with its effect and its state."""

from importlib import import_module
from pkgutil import iter_modules

from snakeduel.arena.items.bonus import BONUS
from snakeduel.arena.items.food import FOOD
from snakeduel.arena.items.kind import ItemKind
from snakeduel.arena.rules import Rules
from snakeduel.arena.snake import Snake

# The pickups, by name. They are found by looking in each file here for an ItemKind with the file's
# name in capitals, such as BITE in bite.py, that has an `effect` or an `on_use`. A round has only
# the pickups that its rules name, so adding one changes no stored replay.
PICKUPS: dict[str, ItemKind] = {
    kind.name: kind
    for _, name, _ in iter_modules(__path__)
    if (kind := getattr(import_module(f"{__name__}.{name}"), name.upper(), None))
    and (kind.effect or kind.on_use)
}
HELD_PICKUPS = [name for name, kind in PICKUPS.items() if kind.on_use]
LANDING = ItemKind("landing", "?")  # marks where the next pickup is about to appear
ITEM_KINDS = {FOOD.name: FOOD, BONUS.name: BONUS, LANDING.name: LANDING, **PICKUPS}

_ATTRIBUTES = ("points", "spare_lives", "dash_left")
# The numbers that a snake carries, under the names that the notation and bots know them by.
SNAKE_NUMBERS = (*_ATTRIBUTES, *(name for kind in PICKUPS.values() for name in kind.counters))


def pickups_in_play(rules: Rules) -> list[ItemKind]:
    for name in rules.pickups:
        if name not in PICKUPS:
            raise ValueError(f"there is no pickup {name[:20]!r}: use {', '.join(PICKUPS)}")
    return [PICKUPS[name] for name in rules.pickups]


def has_held_pickups(rules: Rules) -> bool:
    return any(name in HELD_PICKUPS for name in rules.pickups)


def has_action_key(rules: Rules) -> bool:
    return rules.dash or has_held_pickups(rules)


def numbers_of(snake: Snake) -> dict[str, int]:
    return {
        name: getattr(snake, name) if name in _ATTRIBUTES else snake.effects.get(name, 0)
        for name in SNAKE_NUMBERS
    }


def set_number(snake: Snake, name: str, value: int) -> None:
    if name in _ATTRIBUTES:
        setattr(snake, name, value)
    else:
        snake.effects[name] = value
