"""The addresses at which this machine can be reached."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

from shadowtable.web.tunnel import is_remote, tunnel

# Linux and macOS give an adapter a short name. Windows gives those of its driver and its connection.
VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|feth|docker|podman|br-|virbr|lx[cd]br|cni|veth|vmnet|vboxnet|vnic|bridge)"
    r"|vpn|virtual|vmware|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx|hamachi|anyconnect",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
# A hotspot that this machine opens has a virtual adapter, which phones do reach.
HOTSPOTS = {IPv4Address("192.168.137.1"), IPv4Address("192.168.2.1")}  # On Windows, and on macOS.


def lan_addresses(adapters: Iterable[ifaddr.Adapter] | None = None) -> list[str]:
    """This machine's addresses, the likeliest to be on the players' Wi-Fi first."""
    return list(_by_adapter(ifaddr.get_adapters() if adapters is None else adapters))


def origins(request: HttpRequest) -> dict[str, str]:
    """Where another device may reach the table, the likeliest first, each with its adapter's name."""
    if is_remote(request):
        return {tunnel().address: ""}
    if settings.PUBLIC_URL:
        return {settings.PUBLIC_URL: ""}
    adapters = _by_adapter(settings.ADAPTERS()) if settings.LAN else {}
    found = {f"http://{address}:{request.get_port()}": name for address, name in adapters.items()}
    # An address by which a browser has come is known to work.
    used = own_origin(request)
    return {used: found[used]} | found if used in found else found


def own_origin(request: HttpRequest) -> str:
    return f"http://{request.get_host()}"


def _by_adapter(adapters: Iterable[ifaddr.Adapter]) -> dict[str, str]:
    ranked = []
    for adapter in adapters:
        for each in (each for each in adapter.ips if each.is_IPv4):
            address, names = IPv4Address(each.ip), (adapter.nice_name, each.nice_name)
            if address.is_loopback or address.is_link_local:
                continue
            virtual = any(map(VIRTUAL.search, names)) and address not in HOTSPOTS
            alone = each.network_prefix > 30  # One end of a tunnel: its network has no room for phones.
            wired = not any(map(WIRELESS.search, names))
            homely = str(address).startswith("192.168.")
            ranked.append(
                (virtual or alone, wired, not address.is_private, not homely, address, each.nice_name)
            )
    return {str(address): name for *_rank, address, name in sorted(ranked)}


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
