"""What a note said before."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from shadowtable.store import models
from shadowtable.store.models import Campaign

KEPT = 50
SITTING = timedelta(minutes=5)
MUCH = 40  # Characters.


def of(campaign: Campaign, key: str) -> QuerySet[models.Version]:
    """The newest first."""
    return models.Version.objects.filter(note__campaign=campaign, note__key=key).order_by("-id")


def keep(old: models.Note, new_text: str, milestone: bool) -> None:
    """Of all that autosave replaces: one text for every few minutes, and any of which much is about to go."""
    earlier = models.Version.objects.filter(note=old).order_by("-id")
    latest = earlier.values_list("replaced", flat=True).first()
    due = milestone or latest is None or timezone.now() - latest > SITTING
    if old.text and (due or _going(old.text, new_text) > MUCH):
        models.Version.objects.create(note=old, text=old.text, written=old.edited)
        earlier.filter(id__in=list(earlier.values_list("id", flat=True)[KEPT:])).delete()


def _going(old: str, new: str) -> int:
    staying = set(new.split())
    return sum(len(word) + 1 for word in old.split() if word not in staying)
