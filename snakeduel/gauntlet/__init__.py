"""The Gauntlet's stages, which are data. Their goals and stars are judged in `match`."""
