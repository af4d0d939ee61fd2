"""Loading pygame, which is optional, without side effects."""

import os
from types import ModuleType

from snakeduel.errors import UserError


def import_pygame() -> ModuleType:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
    try:
        import pygame
    except ImportError:
        import sys

        raise UserError(
            f"the window needs pygame-ce: run {sys.executable} -m pip install pygame-ce"
        ) from None
    return pygame
