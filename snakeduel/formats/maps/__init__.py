"""Reading and writing maps, in our own format and in those of other games."""
