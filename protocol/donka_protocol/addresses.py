"""This machine's addresses: which one others should type, and who else is on its networks.

The server and `donka-web` must give the same answers, so this is here, although it looks at the
machine. It sends nothing, and takes no notice of what an adapter is called.
"""

import ipaddress
import sys
from collections.abc import Iterator
from ipaddress import IPv4Address, IPv4Interface, IPv6Address, IPv6Interface
from pathlib import Path

import ifaddr

_LINUX_ADAPTERS = Path("/sys/class/net")
_LINUX_ROUTES = Path("/proc/net/route")
_BROADCAST_AND_MULTICAST = 0x1002
_HOME_RANGE = ipaddress.ip_network("192.168.0.0/16")
_PRIVATE_NETWORKS = [
    ipaddress.ip_network(each)
    for each in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7")
]


def reachable_addresses(bound: list[str], *, scoped: bool = False) -> list[str]:
    """Where listeners on `bound` can be reached, the likeliest first, or else loopback.

    `scoped` adds IPv6's link-local addresses, which others can use only with their adapter's name.
    """
    hosts = [ipaddress.ip_address(address) for address in bound]
    everywhere = {host.version for host in hosts if host.is_unspecified}
    if not everywhere:
        return [str(host) for host in sorted(hosts, key=lambda host: host.version)]
    ranked = []
    for adapter, own in _interfaces():
        lacks_scope = own.version == 6 and own.ip.is_link_local and not scoped
        if own.version in everywhere and not own.ip.is_loopback and not lacks_scope:
            ranked.append((_doubts(adapter, own), str(own.ip)))
    return [address for _, address in sorted(ranked)] or ["127.0.0.1" if 4 in everywhere else "::1"]


def parse_ip(text: str) -> IPv4Address | IPv6Address | None:
    """Gives None for a name. It drops a scope, and the IPv6 form that an IPv4 address may have."""
    try:
        host = ipaddress.ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(host, "ipv4_mapped", None) or host


def with_port(host: str, port: int | None = None) -> str:
    """The form that a URL has, in which an IPv6 address stands in brackets."""
    return (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")


def is_loopback(host: str) -> bool:
    return host.lower() == "localhost" or bool((ip := parse_ip(host)) and ip.is_loopback)


def is_this_machine(address: str) -> bool:
    return is_loopback(address) or parse_ip(address) in [own.ip for _, own in _interfaces()]


def is_public_ipv4(address: str) -> bool:
    host = parse_ip(address)
    return isinstance(host, IPv4Address) and not _is_private(host)


def is_local(address: str) -> bool:
    """Whether it is this machine, on a private network, or on this machine's own IPv6 network.

    Every home has such a network. But the neighbours of a public IPv4 address are strangers.
    """
    if (host := parse_ip(address)) is None:
        return False
    # A tunnel may say that its network is the whole internet.
    return _is_private(host) or any(
        host in own.network if own.version == 6 and own.network.prefixlen >= 8 else host == own.ip
        for _, own in _interfaces()
    )


def _is_private(host: IPv4Address | IPv6Address) -> bool:
    return host.is_loopback or host.is_link_local or any(host in each for each in _PRIVATE_NETWORKS)


def _interfaces() -> Iterator[tuple[str, IPv4Interface | IPv6Interface]]:
    """Each address of this machine, with the name of its adapter."""
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            host = each.ip if isinstance(each.ip, str) else each.ip[0]
            own = ipaddress.ip_interface(f"{host}/{each.network_prefix}")
            yield adapter.name.partition(":")[0], own


def _doubts(adapter: str, own: IPv4Interface | IPv6Interface) -> tuple[bool, ...]:
    """The signs that an address is not the one on the LAN, the strongest first."""
    routers = _routers(adapter)
    return (
        _is_tunnel_or_idle(adapter),
        own.ip.is_link_local,  # no router gave out this address
        not routers,
        own.version == 4 and own.network.num_addresses <= 4,  # a tunnel has only two ends
        int(own.ip) == int(own.network.network_address) + 1,  # we route for virtual machines
        own.version == 6,
        not any(router in own.network for router in routers),  # as a provider's inner address
        not own.ip.is_private,
        own.ip not in _HOME_RANGE,  # a VPN avoids the range that homes use
    )


def _is_tunnel_or_idle(adapter: str) -> bool:
    """Only Linux reports this, so it is false elsewhere."""
    try:
        flags = int((_LINUX_ADAPTERS / adapter / "flags").read_text(), 16)
        state = (_LINUX_ADAPTERS / adapter / "operstate").read_text().strip()
    except OSError:
        return False
    return bool(~flags & _BROADCAST_AND_MULTICAST) or state not in ("up", "unknown")


def _routers(adapter: str) -> list[IPv4Address]:
    """Where the adapter's default routes lead. Only Linux reports this."""
    try:
        routes = [line.split() for line in _LINUX_ROUTES.read_text(errors="replace").splitlines()]
    except OSError:
        return []
    gateways = [route[2] for route in routes if route[0] == adapter and route[7] == "00000000"]
    return [IPv4Address(int(each, 16).to_bytes(4, sys.byteorder)) for each in gateways]
