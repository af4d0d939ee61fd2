"""Real pictures in a terminal, by the kitty graphics protocol or as sixel."""
