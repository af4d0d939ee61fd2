"""The Gauntlet: its stages, which are data, and the goals and stars that judge them."""
