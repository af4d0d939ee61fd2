"""Non-blocking TCP."""

import os
import select
import socket
from contextlib import suppress

from snakeduel.errors import UserError, reason
from snakeduel.lobby.state import DEFAULT_PORT

SEND_BUFFER = 64 * 1024  # small, so that a stalled guest is noticed soon
# A peer that vanishes without a word is given up after about ten seconds, with no wake-ups.
_TCP_OPTIONS = {
    "TCP_NODELAY": 1,
    "TCP_KEEPIDLE": 4,
    "TCP_KEEPALIVE": 4,  # macOS's name for TCP_KEEPIDLE
    "TCP_KEEPINTVL": 2,
    "TCP_KEEPCNT": 3,
    "TCP_USER_TIMEOUT": 10_000,
}


def _tuned(connection: socket.socket) -> socket.socket:
    connection.setblocking(False)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
    for name, value in _TCP_OPTIONS.items():
        with suppress(AttributeError, OSError):  # not every system has them all
            connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    return connection


def listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        listener = socket.create_server((address, port), family=family)
    except (OSError, TypeError, ValueError) as error:
        cause = reason(error).partition(" (while")[0]
        raise UserError(f"cannot listen on {address or 'port'} {port}: {cause}") from None
    listener.setblocking(False)
    return listener


def accept(listener: socket.socket) -> tuple[socket.socket, str] | None:
    try:
        connection, (address, *_) = listener.accept()
        return _tuned(connection), address
    except OSError:
        return None


def split_address(text: str) -> tuple[str, int]:
    host, colon, port = text.strip().rpartition(":")
    if not colon or (":" in host and not host.endswith("]")) or port.endswith("]"):
        host, port = text.strip(), str(DEFAULT_PORT)
    if not host or not (port.isdecimal() and len(port) < 6 and 0 < int(port) < 65536):
        raise UserError(f"{text!r} is not an address: use HOST or HOST:PORT")
    return host.strip("[]"), int(port)


def connect(address: str) -> socket.socket:
    """Begin connecting. Nothing may be sent until `has_connected`."""
    host, port = split_address(address)
    try:
        choices = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, place = min(choices, key=lambda choice: choice[0] != socket.AF_INET)
        connection = _tuned(socket.socket(family))
        with suppress(BlockingIOError):
            connection.connect(place)
    except (OSError, ValueError) as error:
        raise UserError(f"cannot reach {address}: {reason(error)}") from None
    return connection


def has_connected(connection: socket.socket) -> bool:
    """Return whether the connection is up, or raise OSError if it has failed.

    Check this before sending, because sending too early is an error on BSD and macOS.
    """
    if not select.select((), [connection], (), 0)[1]:
        return False
    if number := connection.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
        raise OSError(number, os.strerror(number))
    return True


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
        connection.recv(SEND_BUFFER)  # closing over unread data would discard what was just sent
    connection.close()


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
