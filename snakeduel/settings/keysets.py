"""The four steering keys of each person at the keyboard."""

from collections.abc import Sequence

from snakeduel.arena.grid import Direction
from snakeduel.errors import UserError

Keyset = tuple[str, ...]

KEY_ORDER = (Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT)
ARROWS = tuple(direction.word for direction in KEY_ORDER)
NUMBER_PAD = tuple("8456")
# Extra keys, which work if no player has been given any of them. The laptop keys stand in for the
# number pad, and the vi keys are for someone who plays alone.
LAPTOP_KEYS = tuple("tfgh")
LAPTOP_ACTION = "y"
VI_KEYS = tuple("khjl")
PRESETS: dict[str, tuple[Keyset, ...]] = {
    "qwerty": (tuple("wasd"), ARROWS, tuple("ijkl"), NUMBER_PAD),
    "azerty": (tuple("zqsd"), ARROWS, tuple("ijkl"), NUMBER_PAD),
    "dvorak": (tuple(",aoe"), ARROWS, tuple("chtn"), NUMBER_PAD),
}
# The default action key for each preset, which is the key nearest to it.
_ACTION_KEYS = {
    tuple("wasd"): "e",
    tuple("zqsd"): "e",
    tuple(",aoe"): ".",
    ARROWS: "/",
    tuple("ijkl"): "o",
    tuple("chtn"): "g",
    NUMBER_PAD: "0",
}
# End is a second action key for the player on the arrows, because it is the same on every layout.
END_KEY = "end"
# The characters that other layouts have on the key where a US keyboard has /. Dvorak's Z is left
# out, because on most layouts Z is under the first player's hand.
TYPED_BY_SLASH_KEY = "-.!=;éظฝㄥめ"
_SPARE_ACTION_KEYS = "e/o0fcvxbnuhgtyz.,;1379"  # enough that four players cannot take them all
RESERVED = {
    "space": "pause",
    "p": "pause",
    "escape": "pause",
    "enter": "choosing",
    "tab": "double speed",
    "r": "replay",
    "m": "mute",
}
NAMED_KEYS = (*ARROWS, "home", "end", "pageup", "pagedown", "insert", "delete", "backspace")


def check_key(key: str, taken: Sequence[Sequence[str]]) -> str:
    key = key.lower()
    if key in RESERVED:
        raise UserError(f"{key.title()} is reserved for {RESERVED[key]}")
    if key not in NAMED_KEYS and not (len(key) == 1 and key.isprintable() and key != " "):
        raise UserError(f"{key[:20]!r} is not a key that can steer")
    for player, keys in enumerate(taken, 1):
        if key in keys:
            use = KEY_ORDER[keys.index(key)].word
            raise UserError(f"{key.title()} is already {use} for player {player}")
    return key


def check_keysets(keysets: Sequence[Sequence[str]]) -> tuple[Keyset, ...]:
    accepted: list[list[str]] = []
    for keys in keysets:
        if len(keys) != len(KEY_ORDER):
            raise UserError("each player needs four keys: up, left, down, right")
        accepted.append([])
        for key in keys:
            accepted[-1].append(check_key(key, accepted))
    return tuple(map(tuple, accepted))


def describe(keys: Keyset) -> str:
    if keys == ARROWS:
        return "arrows"
    if keys == NUMBER_PAD:
        return "keypad"
    return ("" if all(len(key) == 1 for key in keys) else " ").join(key.title() for key in keys)


def slash_key(keysets: Sequence[Keyset]) -> str:
    """Return the character on the US keyboard's / key, in the layout that these keys are for."""
    if PRESETS["azerty"][0] in keysets:
        return "!"
    return "z" if PRESETS["dvorak"][0] in keysets else "/"


def action_keys_for(keysets: Sequence[Keyset], chosen: Sequence[str]) -> list[str]:
    """Return each player's action key, which dashes or uses a pickup.

    A player gets their key in `chosen` if it is free, or else the usual key for their steering
    keys, or else a spare key. A key that steers is never used.
    """
    taken = {key for keys in keysets for key in keys}
    found = [""] * len(keysets)
    usual = [_ACTION_KEYS.get(keys, "").replace("/", slash_key(keysets)) for keys in keysets]
    for wishes in (chosen, usual, *([key] * len(keysets) for key in _SPARE_ACTION_KEYS)):
        for player, key in enumerate(wishes):
            if key and key not in taken and not found[player]:
                found[player] = key
                taken.add(key)
    return found
