"""`shadowtable backup` and `shadowtable restore`."""

import io
from pathlib import Path

import click

from shadowtable.cli.options import data_folder, data_option, read_file, write_file
from shadowtable.errors import InputError, unknown


@click.command()
@click.argument("campaign")
@click.argument("file", type=Path)
@data_option
def backup(campaign: str, file: Path, data: Path | None) -> None:
    """Save a campaign, given by its name or id, to one file."""
    _open_database(data)
    from shadowtable.store.backups import write_backup
    from shadowtable.store.models import Campaign

    everything = list(Campaign.objects.all())
    found = [each for each in everything if campaign.casefold() in (each.name.casefold(), each.id)]
    if not found:
        raise unknown("campaign", campaign, (each.name for each in everything))
    if len(found) > 1:
        raise InputError(
            f"Several campaigns have that name. Give one of their ids: {', '.join(each.id for each in found)}."
        )
    write_file(file, write_backup(found[0]))


@click.command()
@click.argument("file", type=Path)
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Add the campaign that a backup holds."""
    from shadowtable.campaign.envelope import MAX_BACKUP

    content = read_file(file, MAX_BACKUP)
    _open_database(data)
    from shadowtable.store import backups

    print(f"Restored {backups.restore(io.BytesIO(content)).name}.")


def _open_database(data: Path | None) -> None:
    from random import SystemRandom

    from shadowtable.store.database import migrate
    from shadowtable.web.settings import configure

    configure(data_folder(data), dice=SystemRandom())
    migrate(data_folder(data))
