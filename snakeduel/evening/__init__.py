"""What lasts while the game is open: who plays what, one match after another, and the lobby."""
