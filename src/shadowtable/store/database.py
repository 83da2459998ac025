"""Opening the database: SQLite in the data folder, or the PostgreSQL that `DATABASE_URL` names."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock, Timeout

from shadowtable.errors import InputError

FILE = "shadowtable.sqlite3"
DAMAGED = "the database is damaged. Move it away, start again, and restore a backup"
SETTING_UP = 8707  # The number of PostgreSQL's advisory lock.


def database_settings(folder: Path) -> dict[str, Any]:
    if url := os.environ.get("DATABASE_URL"):
        return _postgresql(url)
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / FILE,
        "CONN_MAX_AGE": None,
        # With FULL, a commit returns only once it is on disk.
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 2,
        },
    }


def on_postgresql() -> bool:
    return connection.vendor == "postgresql"


@contextmanager
def sole_server(folder: Path) -> Iterator[None]:
    """On SQLite, a second server's players would not see the first one's changes."""
    if on_postgresql():
        yield
        return
    with _opening(folder):
        try:
            held = FileLock(folder / "server.lock").acquire(timeout=0)
        except Timeout:
            raise InputError(f"Another Shadowtable is serving {folder}. Use that one, or stop it.") from None
    with held:
        yield


def migrate(folder: Path) -> None:
    with _opening(folder), taking_turns():
        if not on_postgresql():
            _check_for_damage()
        loader = MigrationLoader(connection)
        if loader.applied_migrations.keys() - loader.disk_migrations.keys():
            raise InputError("The database was saved by a newer Shadowtable. Update to open it.")
        outdated = loader.disk_migrations.keys() - loader.applied_migrations.keys()
        if outdated and not on_postgresql() and connection.introspection.table_names():
            _back_up(folder)
        call_command("migrate", verbosity=0)


@contextmanager
def taking_turns() -> Iterator[None]:
    """Servers that start together on one PostgreSQL set it up one after the other."""
    if not on_postgresql():
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [SETTING_UP])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [SETTING_UP])


def trouble(error: Exception) -> str:
    """What is wrong with the database, and what to do about it."""
    match getattr(error.__cause__, "sqlite_errorname", "").split("_")[1:2]:
        case ["FULL" | "IOERR"]:
            return "the disk is full or cannot be written to. Make room on it, and try again"
        case ["BUSY" | "LOCKED"]:
            return "another program has locked the database. Close it, and try again"
        case ["CORRUPT" | "NOTADB"]:
            return DAMAGED
    return str(error).strip().partition("\n")[0]


def _postgresql(url: str) -> dict[str, Any]:
    # The messages leave the URL out, as it may hold a password.
    if not url.startswith(("postgres://", "postgresql://")):
        raise InputError("DATABASE_URL must start with postgresql://. Unset it to use the data folder.")
    if find_spec("psycopg") is None:
        raise InputError('PostgreSQL needs the extra "postgres". In the clone: pip install ".[postgres]"')
    try:
        return dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        raise InputError("DATABASE_URL must look like postgresql://user:password@host:port/name.") from None


@contextmanager
def _opening(folder: Path) -> Iterator[None]:
    try:
        if not on_postgresql():
            # The database holds every link, so other users of the machine have no business in it.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except (DatabaseError, OSError) as error:
        place = "the database" if on_postgresql() else folder / FILE
        raise InputError(f"Cannot open {place}: {trouble(error)}. It has been left as it is.") from None


def _check_for_damage() -> None:
    with connection.cursor() as cursor:
        if cursor.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise DatabaseError(DAMAGED)


def _back_up(folder: Path) -> None:
    (folder / "backups").mkdir(exist_ok=True)
    copy = folder / "backups" / f"before-update-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3"
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(copy)])
