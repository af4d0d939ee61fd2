"""A snake game for two players on one keyboard. docs/rules.md describes the public names."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "2.2.0"

if TYPE_CHECKING:
    from snakeduel.library import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """Import a public name on first use, so that the menu and helper processes start sooner."""
        library = import_module("snakeduel.library")
        if name == "__all__" or name in library.__all__:
            return getattr(library, name)
        raise AttributeError(f"module 'snakeduel' has no attribute {name!r}")
