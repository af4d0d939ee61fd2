"""Network play: the protocol between a host and its guests, and the code that carries it.

The protocol does no I/O, and `make lint` checks that. It is in broadcast.py, forecast.py,
frames.py, guest.py, host.py, messages.py, reception.py, seating.py and wire.py.

sockets.py does I/O in the game's own process, and the helper processes use parts of it too.

The other files run in helper processes. client.py, server.py, streams.py and terminal.py do the I/O
of ssh, and discovery.py does that of mDNS. gate.py limits guesses at the join code, and waits on
the clock to do so. proof.py only computes the proof that both sides know the code.
"""
