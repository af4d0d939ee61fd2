"""A slip in the settings costs only what it touches, and no later change erases it."""

import tomllib

import pytest

from snakeduel.match.handicap import Handicap
from snakeduel.match.person import Person, with_choices
from snakeduel.settings.file import edit_settings, parse_settings


@pytest.mark.parametrize("slip", ['hat = "tall"', "lives = 9", 'bumper = "sometimes"'])
def test_only_the_key_that_cannot_be_read_is_ignored_and_it_stays_in_the_file(slip):
    data = f'people = [{{name = "Ann", colour = "pink", {slip}}}, {{name = "Bo", lives = 1}}]'
    settings, complaints = parse_settings(data.encode())
    assert settings.people == (
        Person("Ann", colour="pink"),
        Person("Bo", handicap=Handicap(lives=1)),
    )
    assert len(complaints) == 1 and f"{slip.split()[0]} of Ann" in complaints[0]

    for colour in "green", "":
        people = with_choices(settings.people, "Ann", {"colour": colour})
        changed = edit_settings(data.encode(), {"people": people})
        assert slip in changed.decode()
        assert Person("Bo", handicap=Handicap(lives=1)) in parse_settings(changed)[0].people


def test_an_entry_with_no_name_is_ignored_and_stays():
    data = b'people = [{nmae = "Ann", lives = 2}, "Cy", {name = "Bo", lives = 1}]'
    assert parse_settings(data)[0].people == (Person("Bo", handicap=Handicap(lives=1)),)
    changed = tomllib.loads(edit_settings(data, {"people": ()}).decode())
    assert changed["people"] == [{"nmae": "Ann", "lives": 2}, "Cy"]


@pytest.mark.parametrize("key", ["starred", "waiting", "names"])
def test_a_refused_value_is_kept_as_a_comment_when_the_game_replaces_it(key):
    changed = edit_settings(f'{key} = [\n  "one",\n  2,\n]\n'.encode(), {key: ("new",)})
    settings, complaints = parse_settings(changed)
    assert b'#   "one",' in changed and getattr(settings, key)[0] == "new" and not complaints
