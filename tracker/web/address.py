"""Where to listen. The default is read from the list of interfaces, and sends no packet."""

import errno
import re
from ipaddress import ip_address, ip_network

from msgspec import Struct

from tracker.model.errors import BadInput
from tracker.model.names import clean
from tracker.model.text import msg

USUAL_PORT = 8642

_ADDRESS = re.compile(r"(?:\[([0-9A-Fa-f:.]{2,45})\]|([A-Za-z0-9.-]{1,253}))(?::([0-9]{1,5}))?")
_EVERY_INTERFACE = ("0.0.0.0", "::")
# Likeliest first: a home router, a larger network, a phone's hotspot.
_LOCAL_NETWORKS = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lxc|lxd|podman|vbox|vmnet|bridge|u?tun|tap|wg|ppp|zt)"
    r"|virtual|vmware|vpn|wireguard|tailscale",
    re.IGNORECASE,
)


class Address(Struct, frozen=True):
    host: str
    port: int | None = None
    """None or 0 leaves it open: the port of last time, otherwise the usual one (None) or any."""

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{host}:{self.port}" if self.port else host


class PortInUse(BadInput):
    """Another program listens there, or the system keeps it. Another port may well do."""


def parse_address(text: str | None) -> Address:
    """`HOST:PORT`, `HOST`, or nothing for this machine's place on the local network."""
    if not text:
        return Address(local_host())
    found = _ADDRESS.fullmatch(text.strip())
    if not found or int(found[3] or 0) > 65535 or (found[2] or "").isdigit():
        wrong = msg('"{text}" is not HOST:PORT, such as 192.168.1.20:8642', text=clean(text[:60]))
        raise BadInput(wrong)
    return Address(found[1] or found[2], int(found[3]) if found[3] else None)


def local_host() -> str:
    """The private IPv4 address that phones in the room are likeliest to reach."""
    import ifaddr  # the command line checks an address before anything is served

    candidates = [
        (bool(_VIRTUAL.search(adapter.nice_name)), rank, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        for rank, network in enumerate(_LOCAL_NETWORKS)
        if isinstance(each.ip, str) and ip_address(each.ip) in network
    ]
    if not candidates:
        raise BadInput(
            msg("this computer is on no local network; join one, or give --serve HOST:PORT")
        )
    return min(candidates)[-1]


def for_links(address: Address) -> Address:
    """A link cannot say "every interface"."""
    return Address(local_host(), address.port) if address.host in _EVERY_INTERFACE else address


def cannot_listen(address: Address, error: OSError | UnicodeError) -> BadInput:
    code = error.errno if isinstance(error, OSError) else None
    if code == errno.EADDRINUSE:
        return PortInUse(msg("{address} is in use by another program", address=str(address)))
    if code == errno.EACCES:
        # Windows says this of the ports that Hyper-V or WSL has reserved.
        refused = msg("the system does not allow listening on {address}", address=str(address))
        return PortInUse(refused)
    return BadInput(msg("{host} is not an address of this computer", host=address.host))
