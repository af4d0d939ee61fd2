"""The capitals and digits that the countdown and the banners are drawn in."""

from string import ascii_uppercase, digits

_ALPHABET = """
.##. ###. .### ###. #### #### .### #..# ### ...# #..# #... #...# #..# .##. ###. .##. ###.
#..# #..# #... #..# #... #... #... #..# .#. ...# #.#. #... ##.## ##.# #..# #..# #..# #..#
#### ###. #... #..# ###. ###. #.## #### .#. ...# ##.. #... #.#.# #.## #..# ###. #..# ###.
#..# #..# #... #..# #... #... #..# #..# .#. #..# #.#. #... #...# #..# #..# #... #.#. #.#.
#..# ###. .### ###. #### #... .### #..# ### .##. #..# #### #...# #..# .##. #... .#.# #..#

.### ##### #..# #...# #...# #...# #...# #### ### .#. ### ### #.# ### ### ### ### ### ..
#... ..#.. #..# #...# #...# .#.#. .#.#. ...# #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ..
.##. ..#.. #..# #...# #.#.# ..#.. ..#.. .##. #.# .#. ### ### ### ### ### ..# ### ### ..
...# ..#.. #..# .#.#. ##.## .#.#. ..#.. #... #.# .#. #.. ..# ..# ..# #.# ..# #.# ..# ..
###. ..#.. .##. ..#.. #...# #...# ..#.. #### ### ### ### ### ..# ### ### ..# ### ### ..
"""
_SHAPES = [
    shape
    for block in _ALPHABET.strip().split("\n\n")
    for shape in zip(*map(str.split, block.splitlines()), strict=True)
]
LETTERS = dict(zip(f"{ascii_uppercase}{digits} ", _SHAPES, strict=True))
LETTERS["-"] = "....", "....", ".##.", "....", "...."
HEIGHT = len(LETTERS["A"])


def spelled(text: str) -> list[str]:
    """Return the rows of the text's picture, with "#" for ink and a column between letters."""
    return [".".join(LETTERS[letter][y] for letter in text) for y in range(HEIGHT)]
