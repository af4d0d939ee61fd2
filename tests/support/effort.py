"""How hard the property tests try. `make test` is quick, and `make test-long` is thorough."""

import os

IS_LONG = bool(os.environ.get("LONG_TESTS"))


def examples(when_long):
    return when_long if IS_LONG else max(2, when_long // 12)
