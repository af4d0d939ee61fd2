"""Reasoning about maps: symmetry, spawns, fairness and making new ones. No I/O."""
