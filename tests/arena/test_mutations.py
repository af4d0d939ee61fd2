"""`make mutate` takes minutes, so this only checks that its list still fits the code."""

import pytest

from tools.mutate import BREAKS, ROOT


@pytest.mark.parametrize("name", BREAKS)
def test_each_break_finds_its_code_exactly_once(name):
    source = (ROOT / "snakeduel/arena" / name).read_text()
    assert [title for title, right, _ in BREAKS[name] if source.count(right) != 1] == []
