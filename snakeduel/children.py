"""Starting one of our own modules in another process."""

import sys
from pathlib import Path


def python_command(module: str) -> list[str]:
    """Return the command that runs a module's `main`, from this same copy of the package."""
    root = str(Path(__file__).parents[1])
    script = f"import sys; sys.path.append({root!r}); import {module}; sys.exit({module}.main())"
    return [sys.executable, "-P", "-W", "ignore", "-c", script]
