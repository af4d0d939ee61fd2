"""TOML as people type it."""

import re
import unicodedata
from typing import Any

from snakeduel.formats.decoding import lines_of
from snakeduel.formats.documents import FormatError
from snakeduel.text import printable


def plain_key(key: str) -> str:
    return re.sub("[- ]", "_", key.strip().lower())


def as_toml(data: bytes) -> tuple[str, dict[str, Any]]:
    """Return the text and its values, mending the slips of typing if TOML refuses it."""
    import tomllib

    lines = lines_of(data)
    try:
        try:
            return (text := "\n".join(lines)), tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return (text := "\n".join(map(_mended, lines))), tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"it is not valid TOML: {printable(str(error))}") from None


def _mended(line: str) -> str:
    line = unicodedata.normalize("NFKC", line).translate(str.maketrans("“”„‘’", '"""\'\''))
    if line.lstrip().startswith((";", "//", "```")):
        return "#" + line
    entry = re.fullmatch(r"\s*([A-Za-z_-]+)\s*[=:]\s*([^#]*)(#.*)?", line)
    if not entry:
        return line
    key, value, comment = entry[1], entry[2].strip(), entry[3]
    if re.fullmatch(r"[\w./-][\w ./,%-]*", value) and not re.fullmatch(
        r"[1-9]\d*|true|false", value
    ):
        return f'{key} = "{value}" {comment or ""}'.rstrip()
    return key + " =" + re.split("[=:]", line, maxsplit=1)[1]


def read_values(data: bytes) -> tuple[dict[str, Any], list[str]]:
    """Return the values by plain key, and a complaint for each entry that cannot be read."""
    try:
        return {plain_key(key): value for key, value in as_toml(data)[1].items()}, []
    except FormatError:
        text = "\n".join(lines_of(data))
        starts = list(re.finditer(r"(?m)^[ \t]*([A-Za-z_-]+)[ \t]*[=:]", text))
        values: dict[str, Any] = {}
        complaints = []
        for start, end in zip(starts, [*(s.start() for s in starts[1:]), None], strict=False):
            key, line = plain_key(start[1]), text.count("\n", 0, start.start()) + 1
            if key in values:
                complaints.append(f"line {line}: {key} is given again; using the first")
                continue
            try:
                values[key] = as_toml(text[start.start() : end].encode())[1][start[1]]
            except (FormatError, KeyError):
                complaints.append(f"line {line}: {key} is not valid TOML; using the default")
        if not complaints:
            raise
        return values, complaints
