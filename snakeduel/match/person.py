"""All that is remembered about a person, whichever seat they take."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from typing import Any, Self

from snakeduel.match.handicap import NONE, STORED_PARTS, Handicap
from snakeduel.text import is_same_name

COLOURS = ("blue", "orange", "green", "pink", "yellow", "grey", "violet", "brown")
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
    handicap: Handicap = NONE

    @property
    def stored(self) -> dict[str, Any]:
        """Every choice, as the flags and the files name it."""
        return {name: getattr(self, name) for name in _DECLARED} | self.handicap.stored

    @property
    def choices(self) -> dict[str, Any]:
        """Those of `stored` that are not the default."""
        return {name: value for name, value in self.stored.items() if value != OPTIONS[name][0]}

    def choosing(self, choices: Mapping[str, Any]) -> Self:
        """Return this person with some choices changed, which are named as in `stored`."""
        parts = {name: value for name, value in choices.items() if name in STORED_PARTS}
        others = {name: value for name, value in choices.items() if name not in STORED_PARTS}
        return replace(self, handicap=self.handicap.with_stored(parts), **others)


_DECLARED = {each.name: each.metadata["options"] for each in fields(Person) if each.metadata}
OPTIONS: dict[str, Sequence[Any]] = _DECLARED | STORED_PARTS
People = tuple[Person, ...]


def person_called(people: People, name: str) -> Person:
    return next((person for person in people if is_same_name(person.name, name)), Person(name))


def with_choices(people: People, name: str, choices: Mapping[str, Any]) -> People:
    """Return the people with this one changed and first. Someone with no choices is left out."""
    changed = replace(person_called(people, name), name=name).choosing(choices)
    others = tuple(person for person in people if not is_same_name(person.name, name))
    return ((changed, *others) if changed.choices else others)[:MOST_REMEMBERED]


def with_new_name(people: People, old: str, new: str) -> People:
    """Move someone's choices to their new name. Any that the new name already has are kept."""
    choices = person_called(people, old).choices | person_called(people, new).choices
    others = tuple(person for person in people if not is_same_name(person.name, old))
    return with_choices(others, new, choices)
