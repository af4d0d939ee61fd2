"""The players that come with the game: easy, normal, hard and the ladder."""
