"""All that is remembered about a person, whichever seat they take."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from typing import Any

from snakeduel.text import is_same_name

COLOURS = ("blue", "orange", "green", "pink", "yellow", "grey", "violet", "brown")
MOST_HANDICAP_LIVES = 3
MOST_REMEMBERED = 200


def _one_of(*options: object) -> Any:
    """Declare a choice by its options, of which the first is the default."""
    return field(default=options[0], metadata={"options": options})


@dataclass(frozen=True)
class Person:
    """A name and its choices. Settings, saves and seats all take their fields from here."""

    name: str
    _: KW_ONLY
    colour: str = _one_of("", *COLOURS)  # empty for the usual colour of their seat
    lives: int = _one_of(*range(MOST_HANDICAP_LIVES + 1))  # spare ones in each round
    bumper: str = _one_of("off", "on")

    @property
    def choices(self) -> dict[str, Any]:
        """Those that are not the default."""
        chosen = {name: getattr(self, name) for name in OPTIONS}
        return {name: value for name, value in chosen.items() if value != OPTIONS[name][0]}


OPTIONS: dict[str, Sequence[Any]] = {f.name: f.metadata["options"] for f in fields(Person)[1:]}
People = tuple[Person, ...]


def person_called(people: People, name: str) -> Person:
    return next((person for person in people if is_same_name(person.name, name)), Person(name))


def with_choices(people: People, name: str, choices: Mapping[str, Any]) -> People:
    """Return the people with this one changed and first. Someone with no choices is left out."""
    changed = replace(person_called(people, name), name=name, **choices)
    others = tuple(person for person in people if not is_same_name(person.name, name))
    return ((changed, *others) if changed.choices else others)[:MOST_REMEMBERED]


def with_new_name(people: People, old: str, new: str) -> People:
    """Move someone's choices to their new name. Any that the new name already has are kept."""
    choices = person_called(people, old).choices | person_called(people, new).choices
    others = tuple(person for person in people if not is_same_name(person.name, old))
    return with_choices(others, new, choices)
