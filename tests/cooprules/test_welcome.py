import socket
from types import SimpleNamespace

import psutil
import pytest
import segno

from cooprules.serving.welcome import welcome

HALVES = {" ": (1, 1), "▀": (0, 1), "▄": (1, 0), "█": (0, 0)}  # Dark modules are left blank.


@pytest.fixture
def interfaces(monkeypatch):
    def have(down=(), **addresses):
        entries = {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in addresses.items()
        }
        states = {name: SimpleNamespace(isup=name not in down) for name in addresses}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    return have


def test_the_qr_code_holds_the_address_that_phones_can_reach(interfaces):
    interfaces(
        lo="127.0.0.1", docker0="172.17.0.1", eth0="192.168.0.2", wlan0="10.0.0.7", down=["eth0"]
    )
    text = welcome("0.0.0.0", 8123)
    assert "On this network, open http://10.0.0.7:8123/" in text
    assert "try http://172.17.0.1:8123/\n" in text
    drawn = [line[2:] for line in text.splitlines() if "█" in line or "▀" in line]
    rows = [[HALVES[cell][half] for cell in line] for line in drawn for half in (0, 1)]
    wanted = [list(row) for row in segno.make_qr("http://10.0.0.7:8123/").matrix_iter(border=2)]
    assert rows[: len(wanted)] == wanted


def test_off_any_network_it_says_so(interfaces):
    interfaces(lo="127.0.0.1", wlan0="169.254.3.4")
    assert "not on a network" in welcome("0.0.0.0", 8123)


def test_on_loopback_it_says_how_to_let_phones_in():
    assert "--lan" in welcome("127.0.0.1", 8123)
    assert "http://[::1]:8123/" in welcome("::1", 8123)
