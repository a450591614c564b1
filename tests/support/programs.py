"""Outside programs, and waiting for things to happen."""

import glob
import os
import shutil
import socket
import time

import pytest


def need(*names):
    """The path of the first program found. Without one, skip the test; in CI, fail it."""
    folders = [*sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True), os.environ["PATH"]]
    for name in names:
        if found := shutil.which(name, path=os.pathsep.join(folders)):
            return found
    reason = f"{names[0]} is not installed"
    return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


def free_port():
    """Left in TIME_WAIT: for a minute a server may ask for it, but nobody gets it by chance."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
        with socket.create_connection(address):
            probe.accept()[0].close()
    return address[1]


def until(condition, seconds=30):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s: {condition}"
        time.sleep(0.02)
    return result


def clear_of_the_hour():
    """Waits out an hour's last half minute, since a server's hourly limits then start again."""
    until(lambda: time.time() % 3600 < 3570, 60)


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
