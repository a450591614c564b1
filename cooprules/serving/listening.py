"""The listening socket, and this machine's addresses."""

import errno
import ipaddress
import os
import re
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil
from django.core.management import CommandError

EVERYWHERE = "0.0.0.0"
# Containers, virtual machines and tunnels: phones in the room cannot reach these.
VIRTUAL = re.compile(r"br-|bridge|docker|tailscale|tap|u?tun|vbox|veth|vir|vm|wg|zt", re.IGNORECASE)
OPEN_FILES = (1 << 20, 10_240)  # The second is the most that macOS allows.


@contextmanager
def explaining(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as fault:
        if isinstance(fault, OSError) and fault.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use, perhaps by Cooprules itself. Stop that program, or choose "
                f"another port: --port {port + 1}, or `make run PORT={port + 1}`."
            ) from fault
        raise CommandError(
            f"Cannot listen on {host}, port {port} ({fault}). Change --host or --port."
        ) from fault


def bind(host: str, port: int) -> socket.socket:
    """Not yet listening, so that nobody is let in before the site is ready."""
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP)
    family, kind, protocol, _, address = min(found)  # IPv4 first.
    listener = socket.socket(family, kind, protocol)
    if os.name == "posix":  # On Windows this would let two servers share a port.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    listener.bind(address)
    listener.set_inheritable(True)
    return listener


def allow_many_sockets() -> None:
    """The usual soft limit, 256 or 1,024 open files, is less than a worker can serve."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in OPEN_FILES:
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
                return


def network_addresses() -> list[str]:
    """Read from the interfaces, so nothing is sent. The likeliest to be the Wi-Fi's is first."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    ranked = []
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if name in up and entry.family == socket.AF_INET:
                address = ipaddress.ip_address(entry.address)
                if not (address.is_loopback or address.is_link_local):
                    virtual = bool(VIRTUAL.match(name))
                    homely = entry.address.startswith("192.168.")
                    ranked.append((virtual, not homely, not address.is_private, entry.address))
    return [rank[-1] for rank in sorted(ranked)]
