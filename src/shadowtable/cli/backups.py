"""`shadowtable backup` and `shadowtable restore`."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from shadowtable.cli.options import data_option, open_database
from shadowtable.errors import InputError, unknown

if TYPE_CHECKING:
    from shadowtable.store.models import Campaign


@click.command()
@click.argument("campaign")
@click.argument("file", type=Path)
@data_option
def backup(campaign: str, file: Path, data: Path | None) -> None:
    """Save a campaign, given by its name or id, to one file."""
    with open_database(data, create=False):
        from shadowtable.store.backups import write_backup

        _write_privately(file, write_backup(_called(campaign)))


@click.command()
@click.argument("file", type=Path)
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Add the campaign that a backup holds."""
    try:
        packed = file.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from None
    with packed, open_database(data):
        from shadowtable.store import backups

        print(f"Restored {backups.restore(packed).name}.")


def _called(name: str) -> "Campaign":
    from shadowtable.store.models import Campaign

    everything = list(Campaign.objects.all())
    found = [each for each in everything if name.casefold() in (each.name.casefold(), each.id)]
    if not found:
        raise unknown("campaign", name, (each.name for each in everything))
    if len(found) > 1:
        raise InputError(
            f"Several campaigns have that name. Give one of their ids: {', '.join(each.id for each in found)}."
        )
    return found[0]


def _write_privately(path: Path, pieces: Iterable[bytes]) -> None:
    from shadowtable.store.folder import write_whole

    try:
        if path.exists() and not path.is_file():  # A pipe or a device is written to, not replaced.
            with path.open("wb") as file:
                file.writelines(pieces)
        else:
            write_whole(path.resolve(), pieces)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
