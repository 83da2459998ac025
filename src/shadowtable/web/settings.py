"""Django's settings."""

import logging
import re
import secrets
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random

import django
import ifaddr
from django.conf import settings

from shadowtable.store.database import database_settings
from shadowtable.web.tunnel import Tunnel

MAX_REQUEST = 1024 * 1024

Adapters = Callable[[], Iterable[ifaddr.Adapter]]


class WithoutSecrets(logging.Formatter):
    """Django names the address of a request that failed, and a link's address is its secret."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"/(gm-link|join|seat|tv)/[\w-]+", r"/\1/...", super().format(record))


def configure(
    folder: Path,
    *,
    dice: Random,
    lan: bool = False,
    public_url: str = "",
    adapters: Adapters = ifaddr.get_adapters,
    tunnel: Tunnel | None = None,
) -> None:
    here = Path(__file__).parent
    settings.configure(
        DATA_FOLDER=folder,
        LAN=lan,
        ADAPTERS=adapters,
        PUBLIC_URL=public_url,
        TUNNEL=tunnel or Tunnel(),
        DICE=dice,
        THIS_START=secrets.token_hex(8),  # By which a page tells one start from the next.
        SECRET_KEY=secrets.token_hex(32),  # Nothing is signed: every cookie holds a token from the database.
        ALLOWED_HOSTS=["*"],  # A laptop's address changes, so `guard` checks the kind of host instead.
        ROOT_URLCONF="shadowtable.web.urls",
        INSTALLED_APPS=["django.contrib.staticfiles", "django_htmx", "shadowtable.store"],
        MIDDLEWARE=[
            "shadowtable.web.guard.Guard",
            "whitenoise.middleware.WhiteNoiseMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
        ],
        CSRF_FAILURE_VIEW="shadowtable.web.guard.csrf_failure",
        CSRF_TRUSTED_ORIGINS=[public_url] if public_url else [],
        CSRF_COOKIE_SECURE=public_url.startswith("https:"),
        DATABASES={"default": database_settings(folder)},
        DEFAULT_AUTO_FIELD="django.db.models.BigAutoField",
        DATA_UPLOAD_MAX_MEMORY_SIZE=MAX_REQUEST,
        STATIC_URL="/static/",
        STATICFILES_DIRS=[here / "static"],
        WHITENOISE_USE_FINDERS=True,
        WHITENOISE_MAX_AGE=0,
        USE_I18N=False,
        USE_TZ=True,
        TIME_ZONE="UTC",
        LOGGING={
            "version": 1,
            "disable_existing_loggers": False,
            "formatters": {"safe": {"()": WithoutSecrets}},
            "handlers": {"console": {"class": "logging.StreamHandler", "level": "ERROR", "formatter": "safe"}},
            "root": {"handlers": ["console"]},
        },
    )
    django.setup()
