"""Players that are programs: the built-in ones, outside ones, and contests between them."""
