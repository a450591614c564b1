"""What `serve` tells the person who started it."""

import io
import ipaddress
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import segno
from django.conf import settings
from django.utils.translation import gettext as _

from cooprules import environment
from cooprules.serving.listening import network_addresses


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def short(path: Path) -> str:
    inside = path.is_relative_to(Path.cwd())
    return str(path.relative_to(Path.cwd()) if inside else path)


def admin_command() -> str:
    if settings.IN_CHECKOUT:
        program = [short(Path(sys.executable)), short(settings.ROOT / "manage.py")]
    elif (found := shutil.which("cooprules")) and Path(found).is_relative_to(sys.prefix):
        program = ["cooprules"]
    else:
        program = [short(Path(sys.executable)), "-m", "cooprules"]
    join = shlex.join if os.name == "posix" else subprocess.list2cmdline
    return join([*program, "createsuperuser"])


def qr_code(address: str) -> str:
    """Black on white whatever the terminal's colours, since not every camera reads a negative."""
    drawing = io.StringIO()
    segno.make_qr(address).terminal(drawing, compact=True, border=2)
    lines = drawing.getvalue().splitlines()
    if sys.stdout.isatty():
        lines = [f"\x1b[97;40m{line}\x1b[0m" for line in lines]
    return "\n".join(f"  {line}" for line in lines)


def for_phones(addresses: list[str], port: int) -> list[str]:
    if not addresses:
        return [_("This computer is not on a network. Join the Wi-Fi, and start again.")]
    first, *others = (url(address, port) for address in addresses)
    lines = [_("On this network, open %(url)s or scan:") % {"url": first}, qr_code(first)]
    if others:
        lines.append(_("If that does not open, try %(urls)s") % {"urls": " or ".join(others)})
    return [*lines, _("Open rooms at that address too, so that their links work on phones.")]


def welcome(host: str, port: int) -> str:
    """`host` is the address that was bound."""
    bound = ipaddress.ip_address(host)
    here = url("127.0.0.1" if bound.is_unspecified and bound.version == 4 else host, port)
    if bound.is_unspecified and bound.version == 6:
        here = url("::1", port)
    lines = [_("Cooprules is running at %(url)s") % {"url": here}]
    if settings.DOMAIN:
        lines.append(_("Its proxy serves it at %(url)s") % {"url": f"https://{settings.DOMAIN}/"})
    elif settings.PROXIES:
        lines.append(_("Players reach it through its proxy."))
    elif bound.is_loopback:
        lines.append(
            _("Only this computer can open it. For phones, start with --lan (make run LAN=1).")
        )
    else:
        lines += for_phones(network_addresses() if bound.is_unspecified else [host], port)
    lines.append(_("To make an admin: %(command)s") % {"command": admin_command()})
    if names := [name for name in ("COOPRULES_DATA_DIR", "DATABASE_URL") if environment.text(name)]:
        lines.append(_("  (with the same %(names)s)") % {"names": ", ".join(names)})
    return "\n".join([*lines, _("Stop it with Ctrl+C. Rooms and games are kept.")])
