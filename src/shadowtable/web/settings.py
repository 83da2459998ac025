"""Django's settings."""

import secrets
from pathlib import Path
from random import Random

import django
from django.conf import settings

from shadowtable.store.database import database_settings

MAX_REQUEST = 1024 * 1024


def configure(folder: Path, *, lan: bool, dice: Random) -> None:
    here = Path(__file__).parent
    settings.configure(
        LAN=lan,
        DICE=dice,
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
            "handlers": {"console": {"class": "logging.StreamHandler", "level": "ERROR"}},
            "root": {"handlers": ["console"]},
        },
    )
    django.setup()
