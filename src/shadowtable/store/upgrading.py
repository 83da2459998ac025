"""Rewriting the campaigns that an earlier release stored."""

from collections.abc import Iterable, Iterator

from shadowtable.campaign.records import read_record, write_record
from shadowtable.campaign.upgrades import FORMAT, upgraded
from shadowtable.store.locks import writing
from shadowtable.store.models import Campaign, Command, Snapshot


def upgrade_campaigns() -> None:
    """Each is rewritten whole or not at all, so an interrupted update is taken up at the next start."""
    for campaign in Campaign.everything.all():
        commands = Command.objects.filter(campaign=campaign).order_by("number")
        first = commands.first()
        if first is None or first.format >= FORMAT:
            continue
        rows = list(commands)
        records = rewritten(campaign.system, [each.record for each in rows], first.format)
        for row, record in zip(rows, records, strict=True):
            row.record, row.format = record, FORMAT
        with writing():
            Command.objects.bulk_update(rows, ["record", "format"], batch_size=100)
            Snapshot.objects.filter(campaign=campaign).delete()


def rewritten(system: str, records: Iterable[str | bytes], stored_as: int) -> Iterator[str]:
    return map(write_record, upgraded(system, map(read_record, records), stored_as))
