"""Network play: the protocol, which does no I/O, and the helpers for ssh and mDNS, which do."""
