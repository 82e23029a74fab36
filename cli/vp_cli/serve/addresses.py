"""Where the server listens, and the addresses at which a browser can reach it."""

import errno
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

from vp_engine.errors import InputError, VpError
from vp_engine.text import quoted

_HTTP_PORT = 80
_ELSEWHERE = {4: (socket.AF_INET, "192.0.2.1"), 6: (socket.AF_INET6, "2001:db8::1")}
"""For each version of IP, an address that is kept for examples, and so is on no network here."""


def listen(host: str, port: int) -> socket.socket:
    """Open the server's socket, or say why that cannot be done."""
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        listener = socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError) as error:
        raise InputError(f"--host {quoted(host)} is not a known name or address") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise VpError(
                f"port {port} is taken, perhaps by another vp serve; "
                "choose another with --port, or use --port 0 for any free one"
            ) from error
        if error.errno == errno.EADDRNOTAVAIL:
            raise InputError(f"--host {quoted(host)} is not an address of this computer") from error
        raise VpError(f"vp cannot listen on port {port}: {error.strerror}") from error
    # Without this, the body of each response waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def reachable_at(bound: str) -> list[str]:
    """List the addresses of a socket that is bound to this one, the likeliest for a phone first."""
    address = ip_address(bound)
    if not address.is_unspecified:
        return [bound]
    found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    own = {ip_address(each if isinstance(each, str) else each[0]) for each in found}
    usable = (each for each in own if each.version == address.version and not each.is_link_local)
    routed = _of_default_route(address.version)
    return sorted(map(str, sorted(usable, key=_rank)), key=lambda each: each != routed)


def authority(host: str, port: int) -> str:
    """Write a host and a port as an address, and a Host header, has them."""
    name = f"[{host}]" if ":" in host else host
    return name if port == _HTTP_PORT else f"{name}:{port}"


def _of_default_route(version: int) -> str | None:
    """Ask the system which address it would send from. Connecting by UDP sends nothing."""
    family, elsewhere = _ELSEWHERE[version]
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as unused:
        unused.connect((elsewhere, _HTTP_PORT))
        return str(unused.getsockname()[0])
    return None


def _rank(address: IPv4Address | IPv6Address) -> tuple[bool, bool, bool, str]:
    """Put home networks before those that containers use, and this computer alone last."""
    text = str(address)
    return address.is_loopback, not text.startswith("192.168."), not text.startswith("10."), text
