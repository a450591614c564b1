"""A whole site of its own, reached only through its commands and its port."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.forking import launch
from tests.support.server import ROOT, SERVE, Server

MANAGE = (sys.executable, str(ROOT / "manage.py"))


class Site:
    def __init__(self, folder, forked=False, **env):
        self.folder, self.forked = folder, forked
        self.env = {"COOPRULES_DATA_DIR": folder, **env}
        self.servers = []

    def server(self, *arguments, command=SERVE, **options):
        """Not yet started."""
        self.servers.append(
            Server((*command, *arguments), forked=self.forked, **self.env | options)
        )
        return self.servers[-1]

    def serve(self, *arguments, **options):
        return self.server(*arguments, **options).start()

    def run(self, *arguments, stdin=b"", **env):
        command = [*MANAGE, *map(str, arguments)]
        with TemporaryDirectory() as folder:
            out, errors, given = files = [Path(folder, name) for name in ("out", "errors", "in")]
            given.write_bytes(stdin)
            variables = Server(**self.env | env).env
            code = launch(command, ROOT, variables, *files, forked=self.forked).wait(120)
            return subprocess.CompletedProcess(command, code, out.read_bytes(), errors.read_bytes())

    def do(self, *arguments, **options):
        done = self.run(*arguments, **options)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout

    def refusal(self, *arguments, **options):
        done = self.run(*arguments, **options)
        message = done.stderr.decode()
        assert done.returncode == 1, message
        assert "Traceback" not in message
        return message

    def data(self):
        """Every row, as Django's own serializer sees it.

        Presence changes by itself, and each site signs its sessions with its own key.
        """
        rows = json.loads(self.do("dumpdata", "--all", "--exclude", "live.lease"))
        for row in rows:
            row["fields"].pop("session_data", None)
            for name in row["fields"].keys() & {"permissions", "groups"}:
                row["fields"][name].sort()
        return {(row["model"], str(row["pk"])): row["fields"] for row in rows}

    def stop(self):
        for server in self.servers:
            server.stop()


def follow(people, server):
    """The same browsers, with the same cookies, go to another server."""
    for person in people:
        person.server, person.http.base_url, person.socket = server, server.url, None
