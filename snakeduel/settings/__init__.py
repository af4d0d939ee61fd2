"""The settings: the values that each can take, their file, and the values for this run."""
