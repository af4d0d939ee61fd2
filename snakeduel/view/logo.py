"""The logo, as pixels that each display draws as large as it likes."""

from functools import cache

from snakeduel.arena.grid import Cell

# Each pixel is a player's number. A display without half-blocks keeps the pairs of rows that agree.
_PICTURE = """
.111111 11...11 ..111.. 11...11 1111111    22222.. 22...22 2222222 22.....
1111111 111..11 .11111. 11..111 1111111    222222. 22...22 2222222 22.....
11..... 111..11 111.111 11.111. 11.....    22..222 22...22 22..... 22.....
11..... 1111.11 11...11 11111.. 11.....    22...22 22...22 22..... 22.....
111111. 1111.11 11...11 1111... 11111..    22...22 22...22 22222.. 22.....
.111111 11.1111 11...11 1111... 11111..    22...22 22...22 22222.. 22.....
.....11 11.1111 1111111 11111.. 11.....    22...22 22...22 22..... 22.....
.....11 11..111 1111111 11.111. 11.....    22..222 22...22 22..... 22.....
1111111 11..111 11...11 11..111 1111111    222222. 2222222 2222222 2222222
111111. 11...11 11...11 11...11 1111111    22222.. .22222. 2222222 2222222
""".strip().splitlines()
WIDTH = len(_PICTURE[0])
HEIGHT = len(_PICTURE)


@cache
def pixels() -> dict[Cell, int]:
    """The player whose colour each pixel has."""
    return {
        (x, y): int(mark) - 1
        for y, row in enumerate(_PICTURE)
        for x, mark in enumerate(row)
        if mark.isdigit()
    }
