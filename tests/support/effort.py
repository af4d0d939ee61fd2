"""How hard the property tests try. `make test` is quick, and `make test-long` is thorough."""

import os

import pytest

IS_LONG = bool(os.environ.get("LONG_TESTS"))


def examples(when_long):
    return when_long if IS_LONG else max(2, when_long // 12)


def quick_only(values, *quick):
    """Return parameters for a test, of which all but `quick` are left to `make test-long`."""
    return [v if v in quick else pytest.param(v, marks=pytest.mark.long) for v in values]


def first_quick(count, rows):
    """Return rows of parameters, of which all but the first `count` are left to the long tests."""
    return [*rows[:count], *(pytest.param(*row, marks=pytest.mark.long) for row in rows[count:])]
