"""A game on a pty finds this first, and so runs as it does after `make play`: with no pygame."""

raise ImportError("pygame is not installed")
