"""Outside text takes time in proportion to its length.

Each input here is so long that a pattern which backtracks would run past the tests' time limit.
"""

import json
from contextlib import suppress
from pathlib import Path

import pytest

from snakeduel.errors import UserError
from snakeduel.formats.maps.any_map import read_any_map
from snakeduel.formats.saves import parse_save
from snakeduel.settings.file import parse_settings
from snakeduel.testing import position
from tests.support.effort import quick_only

SAVE = (Path(__file__).parents[1] / "samples/v2/arcade.save").read_text()


@pytest.mark.parametrize("start", quick_only(["", "a:", "0,1\n0,1\n"], ""))
@pytest.mark.parametrize("run", [" ", "\t", "\r", "x ", "#.", "="])
def test_a_long_run_in_a_map(start, run):
    with pytest.raises(UserError) as refusal:
        read_any_map(start + run * (400_000 // len(run)) + "!", "long.map")
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize("run", [" ", "\r", "a", "["])
def test_a_long_run_in_the_settings_or_a_position(run):
    with suppress(UserError):
        settings, complaints = parse_settings(f"rounds = 4\na = {run * 200_000}!".encode())
        assert settings.rounds == 4 and max(map(len, complaints)) < 200
    with pytest.raises(ValueError) as refusal:
        position(f"1\nsnake 1: {run * 400_000};")
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("wins", 10**9),
        ("wins_needed", 10**9),
        ("round", 10**30),
        ("spec", "x" * 100_000),
        ("spec", "cmd:'" + "x" * 50_000),
        ("spec", "http://[" + "x" * 50_000),
        ("recaps", [[0, 10**4000, []]]),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_save_with_an_absurd_value_is_refused_in_a_line(key, value):
    document = json.loads(SAVE)
    (document if key in document else document["seats"][0])[key] = value
    with pytest.raises(UserError) as refusal:
        parse_save(json.dumps(document).encode())
    assert len(str(refusal.value)) < 200


def test_a_save_of_millions_of_empty_lists_is_refused_before_it_is_parsed(monkeypatch):
    monkeypatch.setattr(json, "loads", lambda _: pytest.fail("that would take 700 MB"))
    with pytest.raises(UserError, match="more values than the limit"):
        parse_save(b"[" + b"[]," * 10_000_000 + b"[]]")
