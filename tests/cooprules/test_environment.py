import re
from pathlib import Path

import pytest
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from cooprules import datafolder, environment


def database():
    return environment.database(Path("unused.sqlite3"))


def scale():
    return environment.number("SCALE", 1, 0.5, 100)


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        *(
            ("DATABASE_URL", url, database)
            for url in (
                "sesame",
                "mysql://ada:sesame@localhost/games",
                "postgres://ada:sesame@localhost",
                "postgres://ada:sesame@localhost:port/games",
                "postgres://ada:sesame/open@localhost/games",
                "postgres://ada:sesame#1@localhost/games",
                "postgres://ada:sesame@[::1/games",
                "sqlite://",
                "sqlite://:memory:",
                "sqlite:////no/such/folder/games.sqlite3",
            )
        ),
        ("REDIS_URL", "localhost:6379", environment.redis_url),
        ("REDIS_URL", "redis://:sesame@localhost:99999", environment.redis_url),
        ("EMAIL_URL", "imap://ada:sesame@localhost", environment.email),
        ("COOPRULES_SECRET_KEY", "sesame", environment.secret_key),
        ("COOPRULES_DOMAIN", "https://games.example.org/", environment.domain),
        ("COOPRULES_PROXIES", "caddy", environment.proxies),
        ("COOPRULES_PROXIES", "*", environment.proxies),
        *(("SCALE", value, scale) for value in ("lots", "0", "-1", "nan", "inf")),
        ("LOUD", "perhaps", lambda: environment.flag("LOUD")),
    ],
)
def test_a_bad_value_is_refused_by_name_and_not_echoed(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        read()
    assert "sesame" not in str(refusal.value)


def test_an_empty_variable_counts_as_unset(monkeypatch):
    for name in ("SCALE", "DATABASE_URL"):
        monkeypatch.setenv(name, "")
    assert scale() == 1
    assert database()["NAME"].name == "unused.sqlite3"


def test_a_database_url_keeps_its_own_options(monkeypatch):
    url = "postgres://ada:a%40b@localhost:6000/games?sslmode=require&connect_timeout=9"
    monkeypatch.setenv("DATABASE_URL", url)
    config = database()
    assert (config["PASSWORD"], config["PORT"], config["NAME"]) == ("a@b", 6000, "games")
    assert (config["OPTIONS"]["sslmode"], config["OPTIONS"]["connect_timeout"]) == ("require", 9)


def test_a_secret_is_generated_once_and_an_emptied_one_is_refused(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    assert datafolder.secret(first) == datafolder.secret(first) != datafolder.secret(second)
    assert set(tmp_path.iterdir()) == {first, second}
    first.write_text("")
    with pytest.raises(ImproperlyConfigured, match="is empty"):
        datafolder.secret(first)


def test_every_variable_is_in_the_manual():
    files = ("cooprules/settings.py", "cooprules/environment.py", "docker-compose.yml", "Caddyfile")
    source = "".join((settings.ROOT / file).read_text() for file in files)
    manual = (settings.ROOT / "docs/deploying.md").read_text()
    names = set(re.findall(r"COOPRULES_[A-Z_]+", source))
    assert len(names) > 10
    assert {name for name in names if f"`{name}`" not in manual} == set()
