"""Wires the game together: the tick, the main loop, and the services that the loop runs."""
