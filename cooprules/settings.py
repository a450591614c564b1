"""All settings, driven by the environment. docs/deploying.md lists the variables."""

from pathlib import Path
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from cooprules import assets, datafolder, environment, logs

django_stubs_ext.monkeypatch()  # Lets `ModelAdmin[Guide]` and the like be written in source.
PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE.parent
IN_CHECKOUT = not (PACKAGE / "templates").exists()  # A wheel carries its templates inside.

DEFAULT_DATA_DIR = ROOT / "data" if IN_CHECKOUT else "~/.cooprules"
DATA_DIR = datafolder.prepare(Path(environment.text("COOPRULES_DATA_DIR") or DEFAULT_DATA_DIR))
SECRET_KEY = environment.secret_key() or datafolder.secret(DATA_DIR / datafolder.KEY)
DEBUG = environment.flag("COOPRULES_DEBUG")
RATE_LIMIT_SCALE = environment.number("COOPRULES_RATE_LIMIT_SCALE", 1, 0.000001, 10**12)
BOT_PACE = environment.number("COOPRULES_BOT_PACE", 0.9, 0, 60)  # Seconds between a bot's cards.
# Pasted lists may be 5 MB, and the importer words its own refusal.
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024 * 1024

INSTALLED_APPS = [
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
    "cooprules.accounts.middleware.SignInMiddleware",
    "cooprules.accounts.middleware.SuspensionMiddleware",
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
database = environment.database(DATA_DIR / datafolder.DATABASE)
DATABASES = {"default": database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cooprules_cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

REDIS_URL = environment.redis_url()
CHANNEL_LAYERS: dict[str, Any] = {}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL], "prefix": "cooprules"},
    }

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["cooprules.accounts.guessing.ThrottledBackend"]
SESSION_ENGINE = "cooprules.accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{check}Validator"}
    for check in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/rooms/"
PASSWORD_RESET_TIMEOUT = 60 * 60
ACCOUNT_ADAPTER = "cooprules.accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "login": "cooprules.accounts.forms.SignInForm",
    "signup": "cooprules.accounts.forms.SignUpForm",
    "change_password": "cooprules.accounts.forms.ChangePasswordForm",
    "reset_password": "cooprules.accounts.forms.AskForResetForm",
    "reset_password_from_key": "cooprules.accounts.forms.NewPasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A family may share an address, and nobody can squat on one. `accounts.mailboxes` confirms them:
# allauth's own link would let a stranger who got it by a typing mistake do so.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
# Limits by address are in cooprules.accounts: allauth's would stop a classroom.
ACCOUNT_RATE_LIMITS = {
    **dict.fromkeys(["signup", "login", "login_failed", "reset_password_from_key"]),
    "change_password": f"{max(1, round(10 * RATE_LIMIT_SCALE))}/15m/user",
    "reset_password": f"{max(1, round(5 * RATE_LIMIT_SCALE))}/h/key",
}

# A domain means HTTPS, ended by a proxy. Without one, the site answers to any name or address.
DOMAIN = environment.domain()
HOST = DOMAIN.partition(":")[0]
ALLOWED_HOSTS = environment.items("COOPRULES_ALLOWED_HOSTS") or [HOST or "*"]
PROXIES = environment.proxies() or (["127.0.0.1", "::1"] if DOMAIN else [])
if DEBUG and PROXIES:
    raise ImproperlyConfigured(
        "COOPRULES_DEBUG shows secrets on error pages. Unset it to serve through a proxy."
    )
if DOMAIN:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = DOMAIN
    # Browsers' preload lists ask for a year, so this commits nobody for longer than 30 days.
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

email = environment.email()
SENDS_EMAIL = bool(email)
if SENDS_EMAIL:
    if not DOMAIN:
        raise ImproperlyConfigured(
            "EMAIL_URL needs COOPRULES_DOMAIN, the site's name (such as games.example.org), "
            "because links in emails are built from it."
        )
    vars().update(email)
    EMAIL_TIMEOUT = 10
    DEFAULT_FROM_EMAIL = environment.text("EMAIL_FROM") or f"cooprules@{HOST}"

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

LOG_REQUESTS = environment.flag("COOPRULES_LOG_REQUESTS")
secrets = [SECRET_KEY, str(database.get("PASSWORD", "")), email.get("EMAIL_HOST_PASSWORD") or ""]
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "%(asctime)s %(levelname)s [%(process)d] %(name)s %(message)s"}
    },
    "filters": {"no_secrets": {"()": lambda: logs.HideSecrets(secrets)}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "plain",
            "filters": [logs.not_cancelled, "no_secrets"],
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "channels_redis.pubsub": {"filters": [logs.outage_in_a_line]},
        "cooprules": {"level": "INFO"},
        "django": {"level": "ERROR"},
        "django.channels.server": {"level": "INFO"},  # `runserver`'s requests.
        "django.server": {"level": "INFO", "propagate": True},
        "uvicorn.access": {"level": "INFO"},
    },
}
