"""Where it is wired together: the tick, the main loop, and what waits beside the keyboard."""
