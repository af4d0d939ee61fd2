"""The Gauntlet: its stages, which are data, and how far someone has climbed."""
