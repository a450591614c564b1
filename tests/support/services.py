"""A private PostgreSQL, Redis or Caddy, on loopback, with a free port and a scratch folder.

    with Postgres() as postgres, Redis() as redis:
        Server(DATABASE_URL=postgres.fresh_database(), REDIS_URL=redis.url).start()

`stop`, `kill`, `start` and `restart` keep the port and the data. `close` removes both.
`python -m tests.support.services COMMAND…` runs a command with DATABASE_URL on such a PostgreSQL.
"""

import itertools
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from tests.support.programs import free_port, listening, need, until

ROOT = Path(__file__).resolve().parents[2]


class Service:
    stop_signal = signal.SIGTERM

    def __init__(self, *program_names):
        self.program = need(*program_names)
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix=f"cooprules-{program_names[0]}-"))
        self.arguments = []
        self.options = {"cwd": self.folder}
        self.process = None

    @property
    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def ready(self):
        return listening(self.port)

    def start(self):
        assert not self.running
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [self.program, *map(str, self.arguments)], stdout=log, stderr=log, **self.options
            )
        until(lambda: not self.running or self.ready(), 120)
        assert self.running, self.log
        return self

    def stop(self, how=None):
        if self.running:
            self.process.send_signal(how or self.stop_signal)
            self.process.send_signal(signal.SIGCONT)  # In case the test froze it.
            self.process.wait(60)

    def kill(self):
        self.stop(signal.SIGKILL)

    def restart(self):
        self.stop()
        return self.start()

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *fault):
        self.close()


class Postgres(Service):
    """Takes server settings, such as `fsync="off"`. `url` is its first, empty database."""

    stop_signal = signal.SIGINT  # A "fast" shutdown: it does not wait for clients to leave.

    def __init__(self, **settings):
        super().__init__("postgres")
        self.url = self._url("postgres")
        self._numbers = itertools.count(1)
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            self.options |= {"user": "nobody", "extra_groups": []}
        data = self.folder / "data"
        initdb = Path(self.program).with_name("initdb")
        choices = ["--username=cooprules", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8"]
        subprocess.run(
            [initdb, "--no-sync", *choices, data],
            check=True,
            stdout=subprocess.DEVNULL,
            **self.options,
        )
        settings = {"listen_addresses": "127.0.0.1", "unix_socket_directories": "", **settings}
        self.arguments = ["-D", data, "-p", self.port]
        self.arguments += [f"--{name}={value}" for name, value in settings.items()]

    def _url(self, database):
        return f"postgres://cooprules@127.0.0.1:{self.port}/{database}"

    def ready(self):
        try:
            psycopg.connect(self.url, connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True

    def fresh_database(self):
        """The URL of a new, empty database."""
        name = f"fresh_{next(self._numbers)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def kill(self):
        """A crash: every backend ends at once, and the next start has to recover."""
        self.stop(signal.SIGQUIT)


class Redis(Service):
    """Stores nothing, as in docker-compose.yml."""

    def __init__(self):
        super().__init__("redis-server")
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.arguments = ["--bind", "127.0.0.1", "--port", self.port, "--save", ""]


class Caddy(Service):
    """The project's Caddyfile, in front of workers on these ports.

    With `https`, it serves `self.domain` under a certificate from its own authority.
    """

    def __init__(self, worker_ports, https=False):
        super().__init__("caddy")
        self.domain = f"localhost:{self.port}"
        self.url = f"https://{self.domain}" if https else f"http://127.0.0.1:{self.port}"
        self.http_port = free_port() if https else self.port
        self.arguments = ["run", "--adapter", "caddyfile", "--config", ROOT / "Caddyfile"]
        self.options["env"] = {
            "HOME": str(self.folder),
            "COOPRULES_SITE": self.domain if https else f":{self.port}",
            "COOPRULES_BIND": "127.0.0.1",
            "COOPRULES_HTTP_PORT": str(self.http_port),
            "COOPRULES_WORKERS": " ".join(f"127.0.0.1:{port}" for port in worker_ports),
        }

    def ready(self):
        has_certificate = self.url.startswith("http:") or "certificate obtained" in self.log
        return has_certificate and super().ready()


if __name__ == "__main__":
    with Postgres(fsync="off", max_connections=300) as postgres:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": postgres.url}))
