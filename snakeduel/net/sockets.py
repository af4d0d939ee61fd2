"""Addresses, ports, and the non-blocking sockets between the game and its helpers."""

import json
import os
import socket
from contextlib import suppress

from snakeduel.errors import UserError, reason
from snakeduel.evening.lobby.state import DEFAULT_PORT

LONGEST_NOTE = 4096
_ARRIVED = {"arrived": ""}


def listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        listener = socket.create_server((address, port), family=family)
    except (OSError, TypeError, ValueError) as error:
        cause = reason(error).partition(" (while")[0]
        raise UserError(f"cannot listen on {address or 'port'} {port}: {cause}") from None
    listener.setblocking(False)
    return listener


def split_address(text: str) -> tuple[str, int]:
    host, colon, port = text.strip().rpartition(":")
    if not colon or (":" in host and not host.endswith("]")) or port.endswith("]"):
        host = text.strip()
        port = str(DEFAULT_PORT)
    if not host or not (port.isdecimal() and len(port) < 6 and 0 < int(port) < 65536):
        raise UserError(f"{text!r} is not an address: use HOST or HOST:PORT")
    return host.strip("[]"), int(port)


def send(connection: socket.socket, outbox: bytearray) -> None:
    """Send as much of the outbox as fits, and remove it. Raises OSError if the peer has gone."""
    if outbox:
        with suppress(BlockingIOError):
            del outbox[: connection.send(outbox)]


def receive(connection: socket.socket, most: int) -> bytes:
    """Whatever has arrived, which may be nothing. Raises OSError if the other end has gone."""
    try:
        if data := connection.recv(most):
            return data
    except BlockingIOError:
        return b""
    raise ConnectionResetError(0, "the connection was closed")


def hang_up(connection: socket.socket, last_words: bytearray) -> None:
    with suppress(OSError):
        send(connection, last_words)
        connection.recv(64 * 1024)  # closing over unread data would discard what was just sent
    connection.close()


class Notes:
    """One end of the datagram link between the game and its server. A note can carry a socket.

    macOS may discard a socket whose only copy is on its way, so the sender's copy stays open until
    the other end says that it has arrived.
    """

    def __init__(self, link: socket.socket) -> None:
        self.link = link
        # Bare descriptors, since copying a socket object would make the receiver's copy block.
        self._on_their_way: list[int] = []

    def send(self, note: dict[str, str], enclosed: socket.socket | None = None) -> None:
        """Send a note, and a socket if one is enclosed, which the caller may then close at once.

        A note that cannot be sent is dropped.
        """
        with suppress(OSError):  # the other end has been stopped for a long while, or has ended
            descriptors = [enclosed.fileno()] if enclosed else []
            socket.send_fds(self.link, [json.dumps(note).encode()], descriptors)
            self._on_their_way += map(os.dup, descriptors)

    def receive(self) -> tuple[dict[str, str], socket.socket | None]:
        """Return the next note and its socket, if any. An empty note means nothing to do."""
        try:
            data, descriptors, *_ = socket.recv_fds(self.link, LONGEST_NOTE, 1)
        except OSError:  # macOS tells of a dead peer with ECONNRESET
            return {}, None
        note = json.loads(data or b"{}")
        if note == _ARRIVED:
            if self._on_their_way:
                os.close(self._on_their_way.pop(0))
            return {}, None
        enclosed = socket.socket(fileno=descriptors[0]) if descriptors else None
        if enclosed:
            enclosed.setblocking(False)
            self.send(_ARRIVED)
        return note, enclosed

    def give_up(self) -> None:
        """Close the sockets that will now never arrive."""
        while self._on_their_way:
            os.close(self._on_their_way.pop())


def why_unreachable() -> str:
    """Return advice if other computers cannot reach this one, as under WSL 2, and otherwise ""."""
    # WSL 2 has this interface only when it shares the addresses of Windows.
    if "WSL2" in os.uname().release and "loopback0" not in dict(socket.if_nameindex()).values():
        return "WSL hides this address. Set networkingMode=mirrored in .wslconfig, and restart it."
    return ""


def address_of(listener: socket.socket) -> str:
    """Return the address for guests to join. It is read from local interfaces, with no traffic."""
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = next((a for a in _interface_addresses() if not a.startswith("127.")), "127.0.0.1")
    host = f"[{host}]" if ":" in host else host
    return str(host) if port == DEFAULT_PORT else f"{host}:{port}"


def addresses_under(bind: str) -> list[str]:
    """Return this computer's IPv4 addresses that a listener on `bind` can be reached at."""
    return [address for address in _interface_addresses() if bind in (address, "0.0.0.0", "")]


def _interface_addresses() -> list[str]:
    import ifaddr

    # Wired and wireless ones first, before bridges for containers and the like.
    adapters = sorted(ifaddr.get_adapters(), key=lambda a: not a.name.startswith(("e", "w")))
    addresses = [ip.ip for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str)]
    # An interface with no network gives itself an address of this kind.
    return sorted(addresses, key=lambda address: address.startswith("169.254."))
