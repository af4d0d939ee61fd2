import pytest

from snakeduel.text import clip, columns, pad, player_name, wrap


@pytest.mark.parametrize(("text", "width"), [("Bo", 2), ("蛇", 2), ("👍🏽", 2), ("e\u0301", 1)])
def test_a_name_is_as_wide_as_a_terminal_shows_it(text, width):
    assert columns(text) == width
    assert columns(pad(text, 5)) == 5


def test_clipping_and_wrapping_split_no_character():
    assert clip("👍🏽👍🏽", 3) == "👍🏽"
    assert player_name("👍🏽" * 19) == "👍🏽" * 16
    assert wrap("go 蛇蛇蛇蛇", 5) == ["go 蛇", "蛇蛇", "蛇"]
