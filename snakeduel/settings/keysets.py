"""The four steering keys of each person at the keyboard."""

from collections.abc import Sequence

from snakeduel.arena.grid import Direction
from snakeduel.errors import UserError

Keyset = tuple[str, ...]

KEY_ORDER = (Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT)
ARROWS = tuple(direction.word for direction in KEY_ORDER)
NUMBER_PAD = tuple("8456")
# These work as well, if nobody uses any of them: in place of the number pad, and for someone alone.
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
END_KEY = "end"  # it also acts for the player on the arrows, and is the same on every layout
# What the key at the place of / types on other layouts. Dvorak's Z is left out, because on most
# layouts that is under the first player's hand.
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
    """Return what the key at the place of / types, on the layout that these keys are for."""
    if PRESETS["azerty"][0] in keysets:
        return "!"
    return "z" if PRESETS["dvorak"][0] in keysets else "/"


def action_keys_for(keysets: Sequence[Keyset], chosen: Sequence[str]) -> list[str]:
    """Return each player's action key.

    Steering keys are never used, and chosen keys beat defaults.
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
