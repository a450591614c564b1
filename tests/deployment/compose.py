"""docker-compose.yml, as Compose itself reads it. That needs no container engine."""

import json
import os
import shutil
import subprocess

from tests.support.programs import need
from tests.support.server import ROOT


def program():
    plugin = [shutil.which("docker"), "compose"]
    if plugin[0] and not subprocess.run([*plugin, "version"], capture_output=True).returncode:
        return plugin
    return [need("docker-compose")]


def services(**env):
    read = subprocess.run(
        [*program(), "--env-file", os.devnull, "config", "--format", "json"],
        cwd=ROOT,
        env={name: os.environ[name] for name in ("PATH", "HOME")} | env,
        capture_output=True,
        text=True,
    )
    assert (read.returncode, read.stderr) == (0, "")
    return json.loads(read.stdout)["services"]
