"""The addresses at which this machine can be reached."""

import socket
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings


def lan_addresses() -> list[str]:
    """From the network interfaces, with those that home routers hand out first."""
    found = {IPv4Address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4}
    usable = (address for address in found if not (address.is_loopback or address.is_link_local))
    return sorted(map(str, usable), key=lambda address: (not address.startswith("192.168."), address))


def is_own_host(host: str) -> bool:
    """An address, or a name of this machine. Any other name could be a stranger's site pointed at us."""
    machine = socket.gethostname().lower().partition(".")[0]
    if settings.PUBLIC_URL and host == urlsplit(settings.PUBLIC_URL).hostname:
        return True
    try:
        ip_address(host.strip("[]"))
    except ValueError:
        return host in ("localhost", machine, f"{machine}.local")
    return True
