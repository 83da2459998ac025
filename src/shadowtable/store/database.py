"""Opening the database: SQLite in the data folder, or the PostgreSQL that `DATABASE_URL` names."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

import dj_database_url
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock, Timeout

from shadowtable.errors import InputError
from shadowtable.store.folder import BACKUPS, DATABASE, LINK, LOCK, make_private
from shadowtable.store.locks import on_postgresql, stop_writing, taking_turns

DAMAGED = "the database is damaged. Move it away, start again, and restore a backup from the list of campaigns"
# With FULL, a commit returns only once it is on disk. On macOS that takes `fullfsync` as well.
PRAGMAS = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
# Left to the system's defaults, a query on a line that has died without a word hangs for up to two hours.
IMPATIENCE = {
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}


def database_settings(folder: Path) -> dict[str, Any]:
    if url := os.environ.get("DATABASE_URL"):
        return _postgresql(url)
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / DATABASE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {"init_command": PRAGMAS, "transaction_mode": "IMMEDIATE", "timeout": 2},
    }


@contextmanager
def sole_server(folder: Path) -> Iterator[None]:
    """On SQLite, a second server's players would not see the first one's changes."""
    if on_postgresql():
        yield
        return
    with _opening(folder):
        try:
            # `is_stopped` holds it for an instant.
            held = FileLock(folder / LOCK, mode=0o600).acquire(timeout=0.2)
        except Timeout:
            raise InputError(f"Another Shadowtable is serving {folder}. Use that one, or stop it.") from None
    with held:
        (folder / LINK).unlink(missing_ok=True)  # A crash leaves it.
        yield


def is_stopped(folder: Path) -> bool:
    """Whether it is certain that no server is running. On PostgreSQL it never is."""
    try:
        with sole_server(folder):
            return not on_postgresql()
    except InputError:
        return False


@contextmanager
def opened(folder: Path, *, create: bool = True) -> Iterator[None]:
    """Up to date on the way in. On the way out, SQLite's one file holds everything."""
    if not (create or on_postgresql() or (folder / DATABASE).exists()):
        raise InputError(
            f"No games are kept in {folder}. Name their folder with --data, or start Shadowtable first."
        )
    migrate(folder)
    try:
        yield
    finally:
        stop_writing()
        try:
            checkpoint("TRUNCATE")
        except DatabaseError as error:
            logging.error("Keep %s with the files beside it, as %s.", folder / DATABASE, trouble(error))
        connection.close()


def migrate(folder: Path) -> None:
    with _opening(folder), taking_turns("setting up"):
        if not on_postgresql():
            _check_for_damage()
        loader = MigrationLoader(connection)
        if loader.applied_migrations.keys() - loader.disk_migrations.keys():
            raise InputError("The database was saved by a newer Shadowtable. Update to open it.")
        outdated = loader.disk_migrations.keys() - loader.applied_migrations.keys()
        if outdated and not on_postgresql() and connection.introspection.table_names():
            _back_up(folder)
        call_command("migrate", verbosity=0)
        from shadowtable.store.upgrading import upgrade_campaigns  # Its models need Django's settings.

        upgrade_campaigns()


def checkpoint(mode: Literal["PASSIVE", "TRUNCATE"]) -> bool:
    """Copy the write-ahead log into the main file, and say if that was all. Passive, it holds up nobody."""
    if on_postgresql():
        return True
    with connection.cursor() as cursor:
        busy, logged, copied = cursor.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
    return not busy and copied == logged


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
        named = dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True)
    except ValueError:
        raise InputError("DATABASE_URL must look like postgresql://user:password@host:port/name.") from None
    return {**named, "OPTIONS": IMPATIENCE | (named.get("OPTIONS") or {})}


@contextmanager
def _opening(folder: Path) -> Iterator[None]:
    try:
        make_private(folder)
        if not on_postgresql():
            folder.mkdir(parents=True, exist_ok=True)
        yield
    except (DatabaseError, OSError) as error:
        place = "the database" if on_postgresql() else folder / DATABASE
        raise InputError(f"Cannot open {place}: {trouble(error)}. It has been left as it is.") from None


def _check_for_damage() -> None:
    with connection.cursor() as cursor:
        if cursor.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise DatabaseError(DAMAGED)


def _back_up(folder: Path) -> None:
    (folder / BACKUPS).mkdir(exist_ok=True)
    copy = folder / BACKUPS / f"before-update-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3"
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(copy)])
