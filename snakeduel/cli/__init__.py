"""The command line: one file for each command, which imports only what that command needs."""
