"""Deleted campaigns. Each waits for 30 days, with its links dead, and is then erased."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from shadowtable.store import campaigns, seats
from shadowtable.store.changes import announce
from shadowtable.store.locks import writing
from shadowtable.store.models import Campaign, Command, Note, Picture, Remark, Showing, Version

DAYS = 30
AT_A_TIME = 500
PICTURES_AT_A_TIME = 2


def contents() -> QuerySet[Campaign]:
    return Campaign.everything.filter(whole=True).exclude(deleted=None).order_by("-deleted")


def delete(campaign: Campaign) -> None:
    with writing():
        if successor := heir(campaign):
            seats.move_players(campaign, successor)
        Campaign.objects.filter(id=campaign.id).update(deleted=timezone.now())
        announce(campaign.id)
    campaigns.forget(campaign)


def heir(campaign: Campaign) -> Campaign | None:
    """Where its players go if it is deleted: to its newest copy, or its original, at which nobody sits."""
    if not seats.tokens(campaign.id):
        return None
    empty = Campaign.objects.filter(claim=None).order_by("-created")
    return next((each for each in empty if each.family == campaign.family), None)


def undelete(campaign_id: str) -> None:
    with writing():
        if contents().filter(id=campaign_id).update(deleted=None):
            announce(campaign_id)


def days_left(campaign: Campaign) -> int:
    return max(0, DAYS - (timezone.now() - (campaign.deleted or timezone.now())).days)


def overdue() -> list[Campaign]:
    """With what a crash left half restored or half erased."""
    now = timezone.now()
    return [
        *contents().filter(deleted__lt=now - timedelta(DAYS)),
        *Campaign.everything.filter(whole=False, created__lt=now - timedelta(1)),
    ]


def erase(campaign: Campaign) -> None:
    """A little at a time, so that other tables write in between."""
    with writing():
        Campaign.everything.filter(id=campaign.id).update(whole=False)
    _delete(Version.objects.filter(note__campaign=campaign), AT_A_TIME)
    for table in (Command, Note, Showing, Remark):
        _delete(table.objects.filter(campaign=campaign), AT_A_TIME)
    _delete(Picture.objects.filter(campaign=campaign), PICTURES_AT_A_TIME)
    campaigns.forget(campaign)
    with writing():
        Campaign.everything.filter(id=campaign.id).delete()


def _delete(rows: QuerySet[Any], at_a_time: int) -> None:
    while batch := list(rows.values_list("id", flat=True)[:at_a_time]):
        with writing():
            rows.filter(id__in=batch).only("id").delete()
