"""Which of this machine's addresses others on the LAN should type.

The server and `donka-web` must give the same answer, so it is here, although it looks at the
machine. It sends nothing, and takes no notice of what an adapter is called.
"""

import ipaddress
from ipaddress import IPv4Interface, IPv6Interface
from pathlib import Path

import ifaddr

_LINUX_ADAPTERS = Path("/sys/class/net")
_LINUX_ROUTES = Path("/proc/net/route")
_BROADCAST_AND_MULTICAST = 0x1002
_HOME_RANGE = ipaddress.ip_network("192.168.0.0/16")


def reachable_addresses(bound: list[str], *, scoped: bool = False) -> list[str]:
    """Where listeners on `bound` can be reached, the likeliest first. Loopback if nowhere else.

    `scoped` adds IPv6's link-local addresses, which others can use only with their adapter's name.
    """
    hosts = [ipaddress.ip_address(address) for address in bound]
    everywhere = {host.version for host in hosts if host.is_unspecified}
    if not everywhere:
        return [str(host) for host in sorted(hosts, key=lambda host: host.version)]
    ranked = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            host = each.ip if isinstance(each.ip, str) else each.ip[0]
            own = ipaddress.ip_interface(f"{host}/{each.network_prefix}")
            lacks_scope = own.version == 6 and own.ip.is_link_local and not scoped
            if own.version in everywhere and not own.ip.is_loopback and not lacks_scope:
                ranked.append((_doubts(adapter.name.partition(":")[0], own), str(own.ip)))
    return [address for _, address in sorted(ranked)] or ["127.0.0.1" if 4 in everywhere else "::1"]


def is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback


def _doubts(adapter: str, own: IPv4Interface | IPv6Interface) -> tuple[bool, ...]:
    """The signs that an address is not the one on the LAN, the strongest first."""
    return (
        _is_tunnel_or_idle(adapter),
        own.ip.is_link_local,  # no router gave it
        not _leads_to_a_router(adapter),
        own.version == 4 and own.network.num_addresses <= 4,  # a tunnel, with room for two ends
        int(own.ip) == int(own.network.network_address) + 1,  # the router of its own guest systems
        own.version == 6,
        not own.ip.is_private,
        own.ip not in _HOME_RANGE,  # which a VPN avoids, so as not to clash with anyone's home
    )


def _is_tunnel_or_idle(adapter: str) -> bool:
    """Only Linux tells."""
    try:
        flags = int((_LINUX_ADAPTERS / adapter / "flags").read_text(), 16)
        state = (_LINUX_ADAPTERS / adapter / "operstate").read_text().strip()
    except OSError:
        return False
    return bool(~flags & _BROADCAST_AND_MULTICAST) or state not in ("up", "unknown")


def _leads_to_a_router(adapter: str) -> bool:
    """Whether it has a default route. Only Linux tells."""
    try:
        routes = [line.split() for line in _LINUX_ROUTES.read_text(errors="replace").splitlines()]
    except OSError:
        return False
    return any(route[0] == adapter and route[7] == "00000000" for route in routes)
