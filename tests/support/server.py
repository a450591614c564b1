"""A real server process."""

import os
import signal
import sys
import tempfile
import weakref
from pathlib import Path
from urllib.parse import quote

from django.db import connection

from tests.support.forking import launch
from tests.support.programs import free_port, listening, until

ROOT = Path(__file__).resolve().parents[2]
SERVE = (sys.executable, str(ROOT / "manage.py"), "serve", "--port", "{port}")
QUICK_PASSWORDS = "tests.support.quick_passwords"


def serve_with(module, **constants):
    """A server's command, with other values for a module's waiting times."""
    program = (
        "import os, django; from cooprules.cli import main;"
        "os.environ.setdefault('DJANGO_SETTINGS_MODULE', 'cooprules.settings'); django.setup();"
        f"import {module};"
        + "".join(f"{module}.{k}; {module}.{k} = {v};" for k, v in constants.items())
        + "main()"
    )
    return (sys.executable, "-c", program, "serve", "--port", "{port}")


def shared_database_url():
    """The test database, for a server that shares it with the test."""
    db = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{db['NAME']}"
    login = f"{quote(db['USER'])}:{quote(db['PASSWORD'])}"
    return f"postgres://{login}@{db['HOST']}:{db['PORT'] or 5432}/{db['NAME']}"


class Server:
    def __init__(self, command=SERVE, cwd=ROOT, forked=False, **env):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [str(part).format(port=self.port) for part in command]
        self.cwd, self.forked = cwd, forked
        unwanted = ("DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE", "DATABASE_URL")
        self.env = {key: value for key, value in os.environ.items() if key not in unwanted}
        self.env |= {key: str(value) for key, value in env.items()}
        handle, name = tempfile.mkstemp(prefix="cooprules-log-")
        os.close(handle)
        self.output = Path(name)
        weakref.finalize(self, self.output.unlink)
        self.process = None

    @property
    def log(self):
        return self.output.read_text(errors="replace")

    def start(self):
        log = self.output
        self.process = launch(self.command, self.cwd, self.env, log, log, forked=self.forked)
        until(lambda: listening(self.port) or self.process.poll() is not None, 120)
        assert self.process.poll() is None, self.log
        return self

    def stop(self, how=signal.SIGTERM):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait(30)
