"""Opening the database in the data folder."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader

from shadowtable.errors import InputError

FILE = "shadowtable.sqlite3"


def database_settings(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / FILE,
        # With FULL, a commit returns only once it is on disk.
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
        },
    }


def migrate(folder: Path) -> None:
    try:
        # The database holds every link, so other users of the machine have no business in it.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        loader = MigrationLoader(connection)
        if loader.applied_migrations.keys() - loader.disk_migrations.keys():
            raise InputError(f"{folder / FILE} was saved by a newer Shadowtable. Update to open it.")
        if (
            loader.disk_migrations.keys() - loader.applied_migrations.keys()
            and connection.introspection.table_names()
        ):
            _back_up(folder)
        call_command("migrate", verbosity=0)
    except (DatabaseError, OSError) as error:
        raise InputError(f"Cannot open {folder / FILE}: {error}. It has been left as it is.") from None


def _back_up(folder: Path) -> None:
    (folder / "backups").mkdir(exist_ok=True)
    copy = folder / "backups" / f"before-update-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3"
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(copy)])
