"""The names under which phones on the same network can reach this machine."""

from __future__ import annotations

import socket
from ipaddress import IPv4Address

import ifaddr

__all__ = ["host_names", "lan_addresses"]

# Adapters of containers, virtual machines and tunnels, which a phone on the Wi-Fi cannot reach.
VIRTUAL_PREFIXES = (
    *("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vboxnet", "virtualbox", "vmware", "hyper-v"),
    *("tun", "tap", "utun", "wg", "tailscale", "zt"),
)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest Wi-Fi address first. Nothing is sent to learn them."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(VIRTUAL_PREFIXES)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                homely = str(address).startswith("192.168.")
                ranked.append((virtual, not address.is_private, not homely, str(address)))
    return [address for *_, address in sorted(ranked)]


def host_names() -> list[str]:
    """The machine's name, bare and as Bonjour announces it."""
    name = socket.gethostname().lower().partition(".")[0]
    return [name, f"{name}.local"] if name and name.isascii() else []
