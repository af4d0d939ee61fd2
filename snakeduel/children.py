"""Starting one of our own modules in another process."""

import sys
from pathlib import Path


def python_command(module: str) -> list[str]:
    """Return the command that runs a module's `main`, from this same copy of the package."""
    root = str(Path(__file__).parents[1])
    # Imports leave no garbage, and looking for some would make the start a fifth slower.
    start = f"gc.disable(); import {module}; gc.freeze(); gc.enable()"
    script = f"import gc, sys; sys.path.append({root!r}); {start}; sys.exit({module}.main())"
    return [sys.executable, "-P", "-W", "ignore", "-c", script]
