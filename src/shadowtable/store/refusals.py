"""Whom the GM has turned away at a join link, by their signs: a browser's cookie, and an internet address."""

from datetime import timedelta

from django.utils import timezone

from shadowtable.store.locks import writing
from shadowtable.store.models import Campaign, Refusal

KEPT = timedelta(days=30)  # After that, the address is likely to be someone else's.


def signs(campaign: Campaign) -> set[str]:
    recent = Refusal.objects.filter(link=campaign.join_token, at__gt=timezone.now() - KEPT)
    return set(recent.values_list("sign", flat=True))


def add(campaign: Campaign, *signs: str) -> None:
    with writing():
        Refusal.objects.filter(at__lte=timezone.now() - KEPT).delete()
        Refusal.objects.bulk_create(Refusal(link=campaign.join_token, sign=each) for each in signs)


def pardon(campaign: Campaign, *signs: str) -> None:
    with writing():
        Refusal.objects.filter(link=campaign.join_token, sign__in=signs).delete()
