"""A whole campaign in one file: gzipped JSON, with a line for its header and one for each command."""

import gzip
import io
import json
import zlib
from typing import IO

from django.db import transaction
from pydantic import BaseModel, Field

from shadowtable.campaign import envelope
from shadowtable.campaign.house_rules import try_sheet
from shadowtable.campaign.state import read_record
from shadowtable.errors import InputError
from shadowtable.store import campaigns
from shadowtable.store.models import Campaign, Claim, Command, new_token

KIND = "backup"


class _Header(BaseModel):
    system: str
    name: str
    commands: int = Field(ge=1)
    join_token: str = Field(pattern=r"^[\w-]{16,40}$")
    seats: dict[str, str]


def write_backup(campaign: Campaign) -> bytes:
    """It holds the join link and the seats' links, so that they work again after a restore."""
    records = list(
        Command.objects.filter(campaign=campaign).order_by("number").values_list("record", flat=True)
    )
    seats = dict(Claim.objects.filter(campaign=campaign).values_list("character", "token"))
    header = envelope.sealed(
        KIND,
        campaign.system,
        name=campaign.name,
        commands=len(records),
        join_token=campaign.join_token,
        seats=seats,
    )
    return gzip.compress("\n".join([json.dumps(header), *records]).encode(), 6)


def restore(file: IO[bytes]) -> Campaign:
    """Always as a further campaign. If the original is still here, the copy gets new links."""
    packed = envelope.read_at_most(file, envelope.MAX_BACKUP)
    try:
        with gzip.open(io.BytesIO(packed)) as unpacked:
            first, *records = envelope.read_at_most(unpacked, 10 * envelope.MAX_BACKUP).split(b"\n")
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"This is not a whole Shadowtable backup: {error}.") from None
    with envelope.checking(KIND), campaigns.turnstile, transaction.atomic():
        header = _Header.model_validate(envelope.opened(KIND, envelope.parsed(KIND, first)))
        if header.commands != len(records):
            raise InputError(
                f"This backup is damaged: it has {len(records)} of its {header.commands} commands."
            )
        twin = Campaign.objects.filter(join_token=header.join_token).exists()
        name = campaigns.checked_name(f"{header.name[:69]} (restored)" if twin else header.name)
        campaign = Campaign.objects.create(
            name=name, system=header.system, join_token=new_token() if twin else header.join_token
        )
        for record in records:
            read_record(record)
        rows = (
            Command(campaign=campaign, number=at, key=f"restored {at}", record=record.decode())
            for at, record in enumerate(records)
        )
        Command.objects.bulk_create(rows, batch_size=500)
        for character, token in header.seats.items():
            fresh = len(token) < 16 or Claim.objects.filter(token=token).exists()
            Claim.objects.create(campaign=campaign, character=character, token=new_token() if fresh else token)
        _try_out(campaign)
    return campaign


def _try_out(campaign: Campaign) -> None:
    try:
        state = campaigns.load(campaign)
    except (AttributeError, IndexError, TypeError):
        raise InputError("This backup is damaged: its commands do not fit together.") from None
    for character in state.world.characters.values():
        try_sheet(state.ruleset, state.world, character)
    campaigns.take_snapshot(campaign)
