"""What a screen shows, by meaning: boards of tiles, words and sound cues. Displays draw it."""
