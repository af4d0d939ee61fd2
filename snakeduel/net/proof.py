"""How `join` and its host prove to each other that they know the code, without giving it away.

It is SPAKE2, carried by ssh's keyboard-interactive login:

    host -> guest   its offer
    guest -> host   its offer, and its proof
    host -> guest   its proof, if the guest's was right

The ssh session's host key is part of the secret. A false host must use a key of its own, so what
it hears is of no use at the real host, and the guest's proof lets it test only one guess.
"""

import hmac

from spake2 import SPAKE2_A, SPAKE2_B, SPAKEError
from spake2.ed25519_basic import NotOnCurve

GUEST, HOST = b"guest", b"host"


class Proof:
    """One side of one attempt. All that is sent is hexadecimal text."""

    def __init__(self, side: bytes, code: str, host_key: bytes) -> None:
        kind = SPAKE2_A if side == GUEST else SPAKE2_B
        self._side, self._secret = side, b""
        self._exchange = kind(ascii(code).encode(), idA=b"snakeduel guest", idB=host_key)
        self.offer: str = self._exchange.start().hex()

    def hear(self, their_offer: str) -> bool:
        """Take the other side's offer, and return whether it is a valid one. It works only once."""
        try:
            self._secret = self._exchange.finish(bytes.fromhex(their_offer))
        except (SPAKEError, NotOnCurve, ValueError, AssertionError):
            return False
        return True

    @property
    def ours(self) -> str:
        return self._proof_of(self._side)

    def is_right(self, theirs: str) -> bool:
        expected = self._proof_of(HOST if self._side == GUEST else GUEST)
        return bool(self._secret) and hmac.compare_digest(ascii(theirs), ascii(expected))

    def _proof_of(self, side: bytes) -> str:
        return hmac.new(self._secret, side, "sha256").hexdigest()
