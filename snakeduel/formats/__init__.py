"""Text to values and back: maps, replays, saves and the names of bots. No file is opened here."""
