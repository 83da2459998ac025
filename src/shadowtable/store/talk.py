"""What has been said at the table. It is kept beside the commands, and takes no place among them."""

from collections.abc import Iterator
from dataclasses import asdict, fields
from functools import lru_cache
from hashlib import sha256
from typing import Any

from shadowtable.campaign.talk import Remark, Words, hearers
from shadowtable.campaign.tidings import LOG_LENGTH
from shadowtable.engine.model.seats import EVERYONE, Audience, Seat
from shadowtable.engine.model.world import World
from shadowtable.errors import InputError
from shadowtable.store import campaigns, models
from shadowtable.store.locks import writing
from shadowtable.store.models import Campaign
from shadowtable.store.queries import rows

PAGE = 100
END = 2**63 - 1  # Above every id.
COLUMNS = ", ".join(f'"{each.name}"' for each in fields(Remark))

_shared = lru_cache(maxsize=2048)(Remark)  # By all seats that hear it.


def say(campaign: Campaign, world: World, seat: Seat, key: str, words: Words) -> Remark:
    """Once for each key. Returns what was said under it."""
    names, speaker = hearers(world), Audience(seat.character or "")
    remark = Remark(
        _own_key(seat, key),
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
    return Remark(*_heard(campaign.id, seat, 1, key=remark.key)[0][1:])


def was_said(campaign: Campaign, seat: Seat, key: str) -> bool:
    return bool(_heard(campaign.id, seat, 1, key=_own_key(seat, key)))


def page(campaign: Campaign, seat: Seat, before: str = "") -> list[Remark]:
    """The newest first. One that the seat did not hear looks like one that is not there."""
    last = _heard(campaign.id, seat, 1, key=before) if before else []
    if before and not last:
        raise InputError("This seat has heard no remark with that id.")
    return [Remark(*each[1:]) for each in _heard(campaign.id, seat, PAGE, before=last[0][0] if last else END)]


def newest_first(campaign: Campaign, seat: Seat) -> Iterator[Remark]:
    before = ""
    while remarks := page(campaign, seat, before):
        yield from remarks
        before = remarks[-1].key


def latest(campaign: Campaign, seat: Seat) -> tuple[Remark, ...]:
    """The newest first. While nobody talks, it costs a command nothing."""
    return _latest(campaign.id, campaign.edition, seat)


def edition_of_prose(campaign: Campaign) -> int:
    """The campaign's edition without its remarks, for what talk leaves as it is."""
    return _edition_of_prose(campaign.id, campaign.edition)


@lru_cache(maxsize=128)
def _edition_of_prose(campaign_id: str, _edition: int) -> int:
    remarks = "SELECT COUNT(*) FROM store_remark WHERE campaign_id = store_campaign.id"
    found = rows(f"SELECT edition - ({remarks}) FROM store_campaign WHERE id = %s", campaign_id)
    return int(found[0][0]) if found else 0


@lru_cache(maxsize=512)
def _latest(campaign_id: str, _edition: int, seat: Seat) -> tuple[Remark, ...]:
    return tuple(_shared(*each[1:]) for each in _heard(campaign_id, seat, LOG_LENGTH))


def _own_key(seat: Seat, key: str) -> str:
    return sha256(f"{seat.character or ''}:{key}".encode()).hexdigest()[:20]


def _heard(
    campaign_id: str, seat: Seat, most: int, *, before: int = END, key: str = ""
) -> list[tuple[Any, ...]]:
    """A whisper between two players is theirs, even from the GM. Each row begins with its id."""
    own = seat.character or ""
    bound = "key = %s" if key else "id < %s"
    query = f"""SELECT id, {COLUMNS} FROM store_remark
        WHERE campaign_id = %s AND {bound} AND ("to" IN (%s, %s) OR speaker = %s) ORDER BY id DESC LIMIT %s"""
    return rows(query, campaign_id, key or before, EVERYONE, own, own, most)
