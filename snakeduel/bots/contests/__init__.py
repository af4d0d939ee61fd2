"""Bots against each other, with no display: one game, a round robin, and ratings."""
