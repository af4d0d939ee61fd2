"""Network play. Only sockets.py does I/O, so a host and its guests can be tested in memory."""
