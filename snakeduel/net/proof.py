"""How `join` and its host prove to each other that they know the code, without giving it away.

It is SPAKE2, carried by ssh's keyboard-interactive login:

    host -> guest   its offer
    guest -> host   its offer, and its proof
    host -> guest   its proof, if the guest's was right

The ssh session's host key is part of the secret. A false host must use a key of its own, so what
it hears is of no use at the real host, and the guest's proof lets it test only one guess.

spake2 is not constant-time: how long it takes to multiply a point by the code depends on the code.
So `prepare` does that once, before there is anyone to time it. An attempt multiplies only by its
own random number.
"""

import hmac
from copy import copy
from functools import cache
from typing import Any

from spake2 import SPAKE2_A, SPAKE2_B, SPAKEError
from spake2.ed25519_basic import NotOnCurve
from spake2.parameters.ed25519 import ParamsEd25519

GUEST = b"guest"
HOST = b"host"


class _MultipliedPoint:
    """Stands in for spake2's point M or N, which it multiplies only by the code or its negative."""

    def __init__(self, point: Any, number: int) -> None:
        self._products = {factor: point.scalarmult(factor) for factor in (number, -number)}

    def scalarmult(self, factor: int) -> Any:
        return self._products[factor]


def _password(code: str) -> bytes:
    return ascii(code).encode()


@cache
def prepare(code: str) -> Any:
    """Return spake2's usual parameters, with the slow work on this code already done."""
    params = copy(ParamsEd25519)
    number = params.group.password_to_scalar(_password(code))
    params.M = _MultipliedPoint(params.M, number)
    params.N = _MultipliedPoint(params.N, number)
    return params


class Proof:
    """One side of one attempt. All that is sent is hexadecimal text."""

    def __init__(self, side: bytes, code: str, host_key: bytes) -> None:
        kind = SPAKE2_A if side == GUEST else SPAKE2_B
        self._side = side
        self._secret = b""
        self._exchange = kind(
            _password(code), idA=b"snakeduel guest", idB=host_key, params=prepare(code)
        )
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
