"""The automatic backups. They are ordinary backup files, and need no database to be listed or restored."""

import gzip
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils.text import slugify

from shadowtable.campaign.envelope import MEGABYTE
from shadowtable.errors import InputError, StaleError
from shadowtable.store import backups, campaigns
from shadowtable.store.folder import BACKUPS, UNFINISHED, write_whole
from shadowtable.store.locks import taking_turns
from shadowtable.store.models import Campaign

NAME = re.compile(r"[\w-]*-(?P<campaign>[0-9a-f]{10})-(?P<made>\d{8}T\d{6}Z)\.shadowtable")
STAMP = "%Y%m%dT%H%M%SZ"
# Of a campaign's backups these stay: the latest two, and the last one of each of the latest three hours,
# four days and three months in which it was played. That is nine at most.
KEPT = {STAMP: 2, "%Y%m%d%H": 3, "%Y%m%d": 4, "%Y%m": 3}


@dataclass(frozen=True)
class Backup:
    path: Path
    campaign_id: str
    made: datetime

    def header(self) -> backups.Header | None:
        """None if the file cannot be read."""
        try:
            with gzip.open(self.path) as file:
                return backups.read_header(file.readline(MEGABYTE))
        except (OSError, EOFError, zlib.error, InputError):
            return None


def folder() -> Path:
    return Path(settings.DATA_FOLDER, BACKUPS)


def listed(campaign_id: str = "") -> list[Backup]:
    """Of one campaign or of all, the newest first. Other files in the folder are left alone."""
    names = ((path, NAME.fullmatch(path.name)) for path in folder().glob(f"*{campaign_id}-*.shadowtable"))
    found = (
        Backup(path, name["campaign"], datetime.fromisoformat(name["made"])) for path, name in names if name
    )
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def named(name: str) -> Backup:
    for backup in listed():
        if backup.path.name == name:
            return backup
    raise StaleError("A newer backup has taken that one's place. Choose from the list again.")


def back_up(campaign: Campaign) -> int:
    """Unless the latest backup is of the campaign as it is now, or this is a demo that nobody has touched.

    Returns how many bytes were written.
    """
    with taking_turns("backing up"):
        header, earlier = backups.header_of(campaign), listed(campaign.id)
        untouched = (header.name, header.commands, header.seats, header.edition) == (
            campaigns.demo_name(campaign.system),
            1,
            {},
            0,
        )
        if header == earlier[0].header() if earlier else untouched:
            return 0
        # The latest sorts first even if the clock has been set back.
        made = max([datetime.now(UTC), *(each.made + timedelta(seconds=1) for each in earlier)])
        name = f"{slugify(campaign.name)[:40] or 'campaign'}-{campaign.id}-{made:{STAMP}}.shadowtable"
        folder().mkdir(parents=True, exist_ok=True)
        write_whole(folder() / name, backups.write_backup(campaign))
        for backup in _superseded(listed(campaign.id)):
            backup.path.unlink(missing_ok=True)
        return (folder() / name).stat().st_size


def discard(campaign: Campaign) -> None:
    for backup in listed(campaign.id):
        backup.path.unlink(missing_ok=True)


def sweep() -> None:
    """Remove what a crash left half written."""
    with taking_turns("backing up"):
        for path in folder().glob(f".*{UNFINISHED}"):
            path.unlink()


def _superseded(newest_first: Sequence[Backup]) -> set[Backup]:
    superseded = set(newest_first)
    for period, count in KEPT.items():
        last_of_each = {f"{backup.made:{period}}": backup for backup in reversed(newest_first)}
        superseded -= set(list(last_of_each.values())[-count:])
    return superseded
