"""Announcing a game by mDNS, and finding those nearby. This runs as a helper process.

An announcement is not encrypted, so it has only the host's addresses and port.
"""

import json
import os
import sys
from ipaddress import ip_address
from typing import Any

from zeroconf import IPVersion, ServiceBrowser, ServiceInfo, ServiceStateChange, Zeroconf

SERVICE = "_snakeduel._tcp.local."
MOST_LISTED = 8
ANSWER_MS = 1500


class _MulticastOnly(Zeroconf):
    """A Zeroconf that sends only by multicast, and so only from the chosen addresses.

    zeroconf hears questions on every address, and would otherwise answer some of them directly.
    """

    def async_send(self, out: Any, *_destination: object, **_named: object) -> None:
        super().async_send(out)  # by multicast, which leaves only by the chosen addresses


def main() -> None:
    orders = json.loads(sys.stdin.readline())
    with _MulticastOnly(interfaces=orders["addresses"]) as zeroconf:
        if "port" in orders:
            _announce(zeroconf, orders["addresses"], orders["port"])
        else:
            ServiceBrowser(zeroconf, SERVICE, handlers=[_Listing().change])
        sys.stdin.read()


def _announce(zeroconf: Zeroconf, addresses: list[str], port: int) -> None:
    name = f"snakeduel-{os.urandom(6).hex()}"
    reachable = [address for address in addresses if not ip_address(address).is_loopback]
    info = ServiceInfo(
        SERVICE,
        f"{name}.{SERVICE}",
        port,
        server=f"{name}.local.",
        parsed_addresses=reachable or addresses,
    )
    zeroconf.register_service(info, cooperating_responders=True)  # its name is random, so unique


class _Listing:
    """Prints the list of games each time that it changes."""

    def __init__(self) -> None:
        self._games: dict[str, str] = {}

    def change(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        self._games.pop(name, None)
        if state_change is not ServiceStateChange.Removed and len(self._games) < MOST_LISTED:
            info = zeroconf.get_service_info(service_type, name, ANSWER_MS)
            addresses = info.parsed_addresses(IPVersion.V4Only) if info else []
            if info and info.port and addresses:
                self._games[name] = f"{min(addresses, key=_is_unlikely)}:{info.port}"
        print(json.dumps(sorted(self._games.values())), flush=True)


def _is_unlikely(address: str) -> bool:
    """Whether the address is outside the usual home networks, as a container's often is."""
    return not address.startswith(("192.168.", "10."))
