"""The rules of the game. Nothing here touches a file, a clock or a terminal."""
