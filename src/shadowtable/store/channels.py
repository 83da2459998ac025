"""A campaign's Discord channel. Its webhook is a secret, which no backup holds."""

from collections.abc import Mapping
from typing import NamedTuple

from shadowtable.store import campaigns, showings
from shadowtable.store.changes import announce
from shadowtable.store.locks import writing
from shadowtable.store.models import Campaign, Channel
from shadowtable.store.queries import rows


class Standing(NamedTuple):
    """All that a page is told."""

    linked: bool = False
    trouble: str = ""
    pending: bool = False  # A notice has yet to be posted.


def of(campaign_id: str) -> Channel | None:
    return Channel.objects.filter(campaign=campaign_id).first()


def standing(campaign_id: str) -> Standing:
    query = "SELECT webhook <> '', trouble, notice <> '' FROM store_channel WHERE campaign_id = %s"
    found = rows(query, campaign_id)
    return Standing(bool(found[0][0]), found[0][1], bool(found[0][2])) if found else Standing()


def linked() -> set[str]:
    """The ids of the campaigns that have one."""
    return {each for (each,) in rows("SELECT campaign_id FROM store_channel WHERE webhook <> ''")}


def link(campaign: Campaign, webhook: str, greeting: str) -> None:
    """It is told what happens from now on."""
    with writing():
        shown = showings.of(campaign).values_list("id", flat=True).first() or 0
        last = campaigns.last_number(campaign)
        Channel(campaign=campaign, webhook=webhook, notice=greeting, command=last, showing=shown).save()
        announce(campaign.id)


def unlink(campaign: Campaign) -> None:
    with writing():
        Channel.objects.filter(campaign=campaign).delete()
        announce(campaign.id)


def update(channel: Channel, fields: Mapping[str, object]) -> None:
    """Unless the GM has pasted another webhook since."""
    with writing():
        Channel.objects.filter(pk=channel.pk, webhook=channel.webhook).update(**fields)
        if "notice" in fields or fields.get("trouble", channel.trouble) != channel.trouble:
            announce(channel.pk)
