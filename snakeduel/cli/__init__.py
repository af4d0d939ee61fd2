"""The command line: one file for each command, which imports only what that command needs."""

import gc

gc.set_threshold(100_000)  # before any import, since the default makes start-up a tenth slower
