"""What has been said at the table. It is kept beside the commands, and takes no place among them."""

from collections.abc import Iterator
from dataclasses import asdict, fields
from functools import lru_cache
from hashlib import sha256
from itertools import starmap
from typing import Any

from django.db.models import Q, QuerySet

from shadowtable.campaign.talk import Remark, Words, hearers
from shadowtable.campaign.tidings import LOG_LENGTH
from shadowtable.engine.model.seats import EVERYONE, Audience, Seat
from shadowtable.engine.model.world import World
from shadowtable.errors import InputError
from shadowtable.store import campaigns, models
from shadowtable.store.locks import writing
from shadowtable.store.models import Campaign

PAGE = 100
FIELDS = [each.name for each in fields(Remark)]


def say(campaign: Campaign, world: World, seat: Seat, key: str, words: Words) -> Remark:
    """Once for each key. Returns what was said under it."""
    names, speaker = hearers(world), Audience(seat.character or "")
    remark = Remark(
        sha256(f"{speaker}:{key}".encode()).hexdigest()[:20],
        campaigns.now(),
        speaker,
        names.get(speaker, ""),
        words.to,
        names.get(words.to, ""),
        words.text,
        world.clock,
        world.calendar,
    )
    with writing():
        models.Remark.objects.bulk_create(
            [models.Remark(campaign=campaign, **asdict(remark))], ignore_conflicts=True
        )
        campaigns.revise(campaign)
    return Remark(*_heard(campaign.id, seat).get(key=remark.key))


def page(campaign: Campaign, seat: Seat, before: str = "") -> list[Remark]:
    """The newest first. One that the seat did not hear looks like one that is not there."""
    rows = _heard(campaign.id, seat)
    if before:
        if (last := rows.filter(key=before).values_list("id", flat=True).first()) is None:
            raise InputError("This seat has heard no remark with that id.")
        rows = rows.filter(id__lt=last)
    return list(starmap(Remark, rows[:PAGE]))


def newest_first(campaign: Campaign, seat: Seat) -> Iterator[Remark]:
    return starmap(Remark, _heard(campaign.id, seat).iterator(200))


def latest(campaign: Campaign, seat: Seat) -> tuple[Remark, ...]:
    """The newest first. While nobody talks, it costs a command nothing."""
    return _latest(campaign.id, campaign.edition, seat)


@lru_cache(maxsize=512)
def _latest(campaign_id: str, _edition: int, seat: Seat) -> tuple[Remark, ...]:
    return tuple(starmap(Remark, _heard(campaign_id, seat)[:LOG_LENGTH]))


def _heard(campaign_id: str, seat: Seat) -> QuerySet[models.Remark, tuple[Any, ...]]:
    """A whisper between two players is theirs, even from the GM."""
    own = seat.character or ""
    rows = models.Remark.objects.filter(Q(to__in=(EVERYONE, own)) | Q(speaker=own), campaign=campaign_id)
    return rows.order_by("-id").values_list(*FIELDS)
