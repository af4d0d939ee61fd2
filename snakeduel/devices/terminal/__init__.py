"""A View as characters."""
