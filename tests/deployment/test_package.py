"""The wheel, installed away from the checkout."""

import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support.players import finish_ito, finish_the_game, gather
from tests.support.programs import until
from tests.support.server import ROOT


@pytest.fixture
def installed(tmp_path):
    """The `cooprules` command of a new environment, which borrows this one's libraries."""
    wheels, home = tmp_path / "wheels", tmp_path / "environment"
    # By way of the source archive, so that both are shown to be complete.
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "-o", wheels, ROOT], check=True
    )
    venv.create(home)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python"]
    subprocess.run([*pip, "install", "--no-deps", "--no-index", *wheels.glob("*.whl")], check=True)
    (libraries,) = home.glob("lib/*/site-packages")
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return home / "bin/cooprules"


@pytest.mark.services
def test_the_installed_command_serves_pages_and_plays_both_games(installed, new_site, tmp_path):
    site = new_site(COOPRULES_DATA_DIR="", HOME=tmp_path, PATH=installed.parent, PYTHONPATH="")
    server = site.serve(command=(installed, "serve", "--port", "{port}"), cwd=tmp_path)
    until(lambda: "Ctrl+C" in server.log)
    assert "To make an admin: cooprules createsuperuser" in server.log
    assert (tmp_path / ".cooprules/cooprules.sqlite3").exists()

    for game, finish in (("ito", finish_ito), ("the-game", finish_the_game)):
        people = gather(server, game, sockets=True)
        people[0].do("start")
        assert finish(people)["outcome"]
    http = people[0].http
    for page in ("/", "/games/ito/", "/lists/", f"/r/{people[0].code}/", "/history/"):
        files = re.findall(r'"(/static/[^"#]+\.\w+)"', http.get(page).raise_for_status().text)
        assert files
        for file in files:
            http.get(file).raise_for_status()

    (served,) = (tmp_path / ".cooprules/static").iterdir()
    for file in Path(ROOT, "games/static").rglob("*.js"):
        assert (served / file.relative_to(ROOT / "games/static")).exists()
