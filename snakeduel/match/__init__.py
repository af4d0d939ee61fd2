"""A match: its seats, its rounds, and the one object that changes them. No I/O."""
