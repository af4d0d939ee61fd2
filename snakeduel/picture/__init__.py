"""What is shown, described by meaning, so that any display or guest can draw it."""
