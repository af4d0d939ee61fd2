"""Replays, saves and settings. tests/samples has a file of each released version."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snakeduel.errors import UserError
from snakeduel.formats.replays import parse_replay
from snakeduel.formats.saves import parse_save
from snakeduel.match.match import Match
from snakeduel.settings.file import edit_settings, parse_settings
from snakeduel.settings.table import Settings
from snakeduel.text import player_name
from tests.support.effort import examples
from tests.support.strategies import damaged

SAMPLES = Path(__file__).parents[1] / "samples"
REPLAY, SAVE, SETTINGS = (
    (SAMPLES / "v1" / name).read_bytes() for name in ("short.replay", "timed.save", "settings.toml")
)


@pytest.mark.parametrize(
    ("parse", "data"), [(parse_replay, REPLAY), (parse_save, SAVE), (parse_settings, SETTINGS)]
)
def test_a_newer_version_is_refused_as_such(parse, data):
    newer = data.replace(b'"version": 1', b'"version": 9').replace(b"version = 1", b"version = 9")
    with pytest.raises(UserError, match="version 9, from a newer snakeduel"):
        parse(newer)


@settings(max_examples=examples(300))
@given(damaged(REPLAY))
def test_a_damaged_replay_plays_or_is_refused(data):
    try:
        recording = parse_replay(data)
    except UserError as error:
        assert str(error).isprintable()
    else:
        assert recording.play_through().tick <= recording.ticks


@settings(max_examples=examples(300))
@given(damaged(SAVE))
def test_a_damaged_save_goes_on_or_is_refused(data):
    try:
        match = Match.resume(parse_save(data))
    except UserError as error:
        assert str(error).isprintable()
    else:
        before = match.arena.tick
        match.round.step()
        assert match.arena.outcome or match.arena.tick == before + 1


@settings(max_examples=examples(300))
@given(damaged(SETTINGS))
def test_damaged_settings_are_usable_or_refused(data):
    try:
        before, _ = parse_settings(data)
        after, _ = parse_settings(edit_settings(data, {"volume": 10}))
    except UserError as error:
        assert str(error).isprintable()
    else:
        assert after == before._replace(volume=10)


def test_one_bad_setting_falls_back_alone():
    found, complaints = parse_settings(
        b'tick = 5\nrounds = 7\nkeys = [["w", "w", "s", "d"]]\nshade = 1'
    )
    assert found == Settings(rounds=7)
    assert [complaint.split()[0] for complaint in complaints] == ["tick:", "keys:", "shade"]


@pytest.mark.parametrize(
    "data",
    [
        'mode = "feast"\r\nstrict = true'.encode("utf-16"),
        "  Mode: Feast\nSTRICT = Yes\n; a remark".encode("utf-8-sig"),
        "mode\xa0=\xa0“feast”\nstrict = True".encode("cp1252"),
    ],
)
def test_settings_as_people_type_them(data):
    assert read(data) == (Settings(mode="feast", strict=True), [])


def read(data):
    """Return the settings, and any complaint but that of a guessed encoding."""
    settings, complaints = parse_settings(data)
    return settings, [complaint for complaint in complaints if "guessed" not in complaint]


def test_changing_a_setting_keeps_comments_and_unknown_keys():
    text = edit_settings(b"# mine\nrounds = 2  # quick\nlater = 1\n", {"rounds": 5})
    assert text.startswith(b"# mine\nrounds = 5  # quick\nlater = 1\n")


@pytest.mark.parametrize(
    "slip", ["map = ~/a.map", "names = [Ann, Bo]", "tick =", 'mode = "x', "food = 2"]
)
def test_a_line_that_is_not_toml_falls_back_alone(slip):
    settings, (complaint,) = parse_settings(f"food = 9\n{slip}\nrounds = 4\n".encode())
    assert settings == Settings(food=9, rounds=4)
    assert complaint.startswith(f"line 2: {slip.split()[0]} ")


@pytest.mark.parametrize(
    "data",
    [
        'theme = paper\nvolume = 0\nnames = ["O’Brien", "José"]\nrounds = 2\n'.encode(),
        b"# caf\xe9\n" + 'names = ["O’Brien", "José"]\nrounds = 2\n; Á\n'.encode(),
        *(
            '\ufeffRounds: 2\r\nnames = [\r\n "O’Brien",\r\n "José"]\r\n'.encode(encoding)
            for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-be")
        ),
        'rounds = 2\nnames = ["O’Brien", "José"]\n'.encode("cp1252"),
    ],
)
def test_a_line_that_nobody_changed_keeps_its_bytes_and_its_meaning(data):
    before, complaints = read(data)
    assert (before.names[:2], complaints) == (("O’Brien", "José"), [])
    edited = edit_settings(data, {"rounds": 7})
    changed = set(data.splitlines()) - set(edited.splitlines())
    assert [b"ounds" in line.replace(b"\0", b"") for line in changed] == [True]
    assert read(edited) == (before._replace(rounds=7), [])
    names = ("蛇", "Jörg", "C", "D")
    assert parse_settings(edit_settings(data, {"names": names}))[0].names == names


def test_a_new_setting_goes_above_the_tables_and_on_a_line_of_its_own():
    assert edit_settings(b"[later]\nfood = 1", {"food": 2}).startswith(b"food = 2\nversion = 1\n[")
    assert edit_settings(b"version = 1", {"food": 2}) == b"version = 1\nfood = 2\n"


@settings(max_examples=examples(300))
@given(st.text(min_size=1).map(player_name).filter(bool))
def test_any_name_that_is_saved_is_read_back(name):
    names = (name, "B b", "C c", "D d")
    assert parse_settings(edit_settings(b"", {"names": names})) == (Settings(names=names), [])


def test_a_save_with_too_few_seats_for_its_rules_is_refused():
    document = json.loads(SAVE)
    for entries in document["seats"], document["replay"]["players"], document["replay"]["moves"]:
        del entries[1:]
    with pytest.raises(UserError, match="not for 1 player"):
        parse_save(json.dumps(document).encode())


@pytest.mark.parametrize(
    "comment",
    [b"# caf\xe9", b"food = 2 # c'est tr\xe8s", b"volume = 5 # \x81\x8d", "; 蛇".encode()],
)
def test_a_comment_in_another_encoding_garbles_no_name(comment):
    data = b"# plain words\n" * 20 + 'names = ["Zoë"]\n'.encode() + comment + b"\n"
    settings, complaints = parse_settings(data)
    assert (settings.names[0], complaints) == ("Zoë", [])
    assert edit_settings(data, {"rounds": 7}).startswith(data)


def test_a_guessed_encoding_is_told_of_and_its_bytes_stay():
    data = 'names = ["たろう"]\n'.encode("cp932")
    settings, (complaint,) = parse_settings(data)
    assert settings.names[0] == "たろう" and "guessed to be cp932" in complaint
    assert edit_settings(data, {"names": ("たろう", "Bo")}).startswith(data[:-2])


def test_a_value_that_is_not_text_falls_back_alone():
    settings, (complaint,) = parse_settings(b'rounds = 4\nmap = "\x81 \x98"')
    assert settings == Settings(rounds=4) and complaint.startswith("line 2: it is not text")


def test_the_comment_beside_a_changed_value_keeps_its_bytes():
    data = 'names = ["José"] # très vite\n'.encode("cp1252")
    assert b" # tr\xe8s vite" in edit_settings(data, {"names": ["Zoë"]})
