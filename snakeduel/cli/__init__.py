"""The command line: one file for each command, which imports only what that command needs."""

import gc

# Collect garbage less often. This is set before any other import, because Python's default
# threshold makes start-up a tenth slower.
gc.set_threshold(100_000)
