"""All settings, driven by the environment. docs/deploying.md lists the variables."""

from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
from csp.constants import NONE, SELF

from cooprules import assets, datafolder

django_stubs_ext.monkeypatch()  # Lets `ModelAdmin[Guide]` and the like be written in source.
env = environ.Env()
PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE.parent
IN_CHECKOUT = not (PACKAGE / "templates").exists()  # A wheel carries its templates inside.

DATA_DIR = datafolder.prepare(
    Path(env.str("COOPRULES_DATA_DIR", "") or (ROOT / "data" if IN_CHECKOUT else "~/.cooprules"))
)
SECRET_KEY = env.str("COOPRULES_SECRET_KEY", "") or datafolder.secret_key(DATA_DIR)
DEBUG = env.bool("COOPRULES_DEBUG", False)
ALLOWED_HOSTS = env.list("COOPRULES_ALLOWED_HOSTS", default=["*"])
RATE_LIMIT_SCALE = env.float("COOPRULES_RATE_LIMIT_SCALE", 1.0)

INSTALLED_APPS = [
    "daphne",
    "cooprules",
    "cooprules.accounts",
    "content.starter",
    "content.phrases",
    "content.guides",
    "content.saved",
    "content.categories",
    "content.moderation",
    "games",
    "games.history",
    "games.live",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django.forms",
    "adminsortable2",
    "allauth",
    "allauth.account",
    "reversion",
]
MIDDLEWARE = [
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "cooprules.urls"
ASGI_APPLICATION = "cooprules.asgi.application"
FORM_RENDERER = "cooprules.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [(ROOT if IN_CHECKOUT else PACKAGE) / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

# Every query runs on one of a fixed set of threads, each of which keeps its connection.
database: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "cooprules.sqlite3",
}
if url := env.str("DATABASE_URL", ""):
    database = env.db_url_config(url)
database |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
if database["ENGINE"].endswith("sqlite3"):
    database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",  # Or a read-then-write fails at once under contention.
        "timeout": 10,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
DATABASES = {"default": database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cooprules_cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

REDIS_URL = env.str("REDIS_URL", "")
CHANNEL_LAYERS: dict[str, Any] = {}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL], "prefix": "cooprules"},
    }

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
SESSION_ENGINE = "cooprules.accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"

BUILD = assets.digest(ROOT)
STATIC_URL = f"/static/{BUILD}/"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}},
}
