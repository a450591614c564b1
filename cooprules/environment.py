"""Reads the environment. A value that would misbehave stops the start, and is never echoed."""

import ipaddress
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from cooprules import datafolder

KEY_LENGTH = 50
HOST_AND_PORT = re.compile(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?(:[0-9]{1,5})?")
FLAGS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
ESCAPING = "In a password, write @ as %40, / as %2F, # as %23 and ? as %3F."


def text(name: str) -> str:
    """An empty variable counts as unset, since that is how Compose passes one."""
    return os.environ.get(name, "").strip()


def items(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str) -> bool:
    value = text(name).lower() or "0"
    if value not in FLAGS:
        raise ImproperlyConfigured(f"Set {name} to 1 or 0.")
    return FLAGS[value]


def number(name: str, default: float, least: float, most: float) -> float:
    try:
        if least <= (value := float(text(name) or default)) <= most:
            return value
    except ValueError:
        pass
    raise ImproperlyConfigured(f"Set {name} to a number from {least} to {most}.")


def url(name: str, schemes: tuple[str, ...], example: str) -> str:
    if not (value := text(name)):
        return ""
    try:
        parts = urlsplit(value)
        if parts.scheme in schemes and "://" in value and parts.port != 0 and not parts.fragment:
            return value
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} cannot be read. Write it like {example}. {ESCAPING}")


def secret_key() -> str:
    key = text("COOPRULES_SECRET_KEY")
    if key and len(key) < KEY_LENGTH:
        raise ImproperlyConfigured(
            f"COOPRULES_SECRET_KEY is too short. Give it {KEY_LENGTH} or more random characters, "
            "or unset it to have a key generated."
        )
    return key


def domain() -> str:
    name = text("COOPRULES_DOMAIN").lower()
    if name and not HOST_AND_PORT.fullmatch(name):
        raise ImproperlyConfigured(
            "Set COOPRULES_DOMAIN to the site's name alone, such as games.example.org, "
            "with no https:// and no slash."
        )
    return name


def proxies() -> list[str]:
    try:
        return [str(ipaddress.ip_network(each)) for each in items("COOPRULES_PROXIES")]
    except ValueError as fault:
        raise ImproperlyConfigured(
            "Set COOPRULES_PROXIES to the proxy's addresses or networks, "
            f"such as 127.0.0.1,10.0.0.0/8 ({fault})."
        ) from None


def redis_url() -> str:
    return url("REDIS_URL", ("redis", "rediss", "unix"), "redis://localhost:6379/0")


def email() -> dict[str, Any]:
    schemes = tuple(environ.Env.EMAIL_SCHEMES)
    given = url("EMAIL_URL", schemes, "smtp+tls://user:password@mail.example.org:587")
    return dict(environ.Env.email_url_config(given)) if given else {}


def sqlite(file: Path) -> dict[str, Any]:
    if file.is_dir() or not os.access(file if file.exists() else file.parent, os.W_OK):
        raise ImproperlyConfigured(
            f"The database file {file} cannot be written to. Change its permissions, "
            "or point COOPRULES_DATA_DIR or DATABASE_URL somewhere else."
        )
    if (mark := datafolder.moved_mark(file)).exists():
        raise ImproperlyConfigured(
            "This site has moved to PostgreSQL, so set DATABASE_URL. "
            f"To go back to the data as it was before the move, delete {mark}."
        )
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",  # Or a read-then-write fails at once under contention.
            "timeout": 10,
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
                "PRAGMA wal_autocheckpoint=4000"  # Moves rewrite the same pages again and again.
            ),
        },
    }


def database(default_file: Path) -> dict[str, Any]:
    example = "postgres://user:password@localhost:5432/cooprules"
    given = url("DATABASE_URL", ("postgres", "postgresql", "sqlite"), example)
    if not given:
        return sqlite(default_file)
    config: dict[str, Any] = environ.Env.db_url_config(given)
    if config["NAME"] in ("", ":memory:"):
        raise ImproperlyConfigured(f"DATABASE_URL names no database. Write it like {example}.")
    if given.startswith("sqlite"):
        return sqlite(Path(config["NAME"]).resolve())
    if password_file := text("COOPRULES_DATABASE_PASSWORD_FILE"):
        try:
            config["PASSWORD"] = Path(password_file).read_text().strip()
        except OSError as fault:
            raise ImproperlyConfigured(
                f"COOPRULES_DATABASE_PASSWORD_FILE cannot be read ({fault.strerror})."
            ) from None
    # A server that has vanished is noticed within seconds, not after TCP's many minutes.
    config["OPTIONS"] = {
        "connect_timeout": 3,
        "tcp_user_timeout": 10_000,
        "keepalives_idle": 5,
        "keepalives_interval": 2,
        "keepalives_count": 3,
        "application_name": "cooprules",
        "prepare_threshold": 0,  # Prepares the statement that stores moves, and none of Django's.
        **config.get("OPTIONS", {}),
    }
    return config
