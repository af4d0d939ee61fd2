"""Text to values and back: maps, replays, saves and settings. No file is opened here."""
