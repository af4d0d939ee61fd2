"""What the game keeps on disk: settings, saves, replays, scores and maps."""
