"""The players that come with the game: easy, normal and hard."""
