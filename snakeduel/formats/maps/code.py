"""A map as one line of letters and digits, which no chat program takes for formatting."""

import base64
import re
import unicodedata
import zlib
from dataclasses import replace

from snakeduel.arena.grid import GameMap
from snakeduel.formats.maps.native import format_map, parse_map
from snakeduel.formats.maps.source import MAX_MAP_BYTES, MapError

PREFIX = "snakemap1"
LONGEST_CODE = 250_000  # far more than the largest grid needs, and well within the longest paste
MOST_CODES = 100  # in one paste
# The compressor's preset dictionary, which is text that most maps have in common. It must never
# change, because every code that was ever made depends on these exact bytes.
_COMMON = (
    b" with and the of to in a \ndoors: \nscenery: garden desert\nedges: wrap\nfacing: up down "
    b"\nname: \nauthor: snakeduel\nedges: solid\nfacing: right left left right\n\n"
    + b"#" * 38 + b"\n#" + b"." * 36 + b"#\n"
)  # fmt: skip
_MISTYPED = "this map code is mistyped or cut short: copy all of it again"


def map_code(game_map: GameMap) -> str:
    packer = zlib.compressobj(9, zdict=_COMMON)
    packed = packer.compress(format_map(game_map).encode()) + packer.flush()
    code = PREFIX + base64.b32encode(packed).decode().rstrip("=").lower()
    if len(code) > LONGEST_CODE:
        raise MapError(
            f"this map's code would pass the limit of {LONGEST_CODE:,} letters: send the file "
            "instead"
        )
    return code


def _bare(text: str) -> str:
    """Return only the letters and digits, without the quotes and margins that a chat may add."""
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKC", text).lower())


def is_a_code(text: str) -> bool:
    return PREFIX in _bare(text)


def codes_in(text: str) -> list[str]:
    """Return each code in this text, with whatever words follow it."""
    codes = [PREFIX + rest for rest in _bare(text).split(PREFIX)[1:]]
    if len(codes) > MOST_CODES:
        raise MapError(f"these are {len(codes):,} map codes: add at most {MOST_CODES} at a time")
    return codes


def map_from_code(text: str) -> GameMap:
    """Read the first code in this text. Words before and after it do not matter."""
    letters = re.split("[0189]", _bare(text).partition(PREFIX)[2])[0].upper()
    unpacker = zlib.decompressobj(zdict=_COMMON)
    try:
        packed = base64.b32decode(letters + "A" * (-len(letters) % 8))[: 5 * len(letters) // 8]
        data = unpacker.decompress(packed, MAX_MAP_BYTES + 1)
    except (ValueError, zlib.error):
        raise MapError(_MISTYPED) from None
    if len(data) > MAX_MAP_BYTES:
        raise MapError("this map code unpacks to more than the limit of 2 MiB")
    if not unpacker.eof:  # the code is cut short, so its checksum has not been checked
        raise MapError(_MISTYPED)
    game_map = parse_map(data, "the map code")
    return game_map if game_map.name else replace(game_map, name="Shared map")
