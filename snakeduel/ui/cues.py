"""The sounds that a match makes, by meaning."""

from enum import StrEnum


class Cue(StrEnum):
    """A sound effect. The values are part of the network protocol."""

    COUNT = "count"
    GO = "go"
    EAT = "eat"
    BONUS = "bonus"
    CRASH = "crash"
    WIN = "win"
    DASH = "dash"
    ALARM = "alarm"
