"""The choices of map that name no file."""

SPECIAL_MAPS = {
    "random": "A fresh map each round.",
    "daily": "Today's map, which is the same for everyone.",
    "shuffle": "Another map from the library each round.",
    "fit": "An open room that fills the screen.",
}
CHANGING_MAPS = ("random", "shuffle")
