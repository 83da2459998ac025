"""A campaign's pictures. They are in the database, but no command patches them: state holds only their keys."""

from django.db.models import QuerySet, Sum

from shadowtable.campaign.envelope import MEGABYTE
from shadowtable.errors import InputError
from shadowtable.files.pictures import Format, Picture, free_name, key_of
from shadowtable.runs.names import name_key
from shadowtable.store import campaigns, models
from shadowtable.store.locks import taking_turns, writing
from shadowtable.store.models import Campaign

MAX_IN_ALL = 2048 * MEGABYTE


def of(campaign: Campaign) -> QuerySet[models.Picture]:
    return models.Picture.objects.filter(campaign=campaign).defer("content", "face").order_by("id")


def keep(campaign: Campaign, picture: Picture, run: str | None = None) -> models.Picture:
    """Once, however often it is sent. In a run it has a name of its own. A portrait is in none."""
    key = key_of(picture, run)
    with taking_turns(f"pictures {campaign.id}"):
        if kept := of(campaign).filter(key=key).first():
            return kept
        check_room(picture.name, room(campaign) - len(picture.content))
        taken = set(of(campaign).filter(run=run).values_list("name_key", flat=True))
        name = "" if run is None else free_name(picture.name, taken)
        kept = row(campaign, key, run or "", name, picture)
        with writing():
            kept.save()
            campaigns.revise(campaign)
    return kept


def room(campaign: Campaign) -> int:
    return MAX_IN_ALL - int(of(campaign).aggregate(used=Sum("size"))["used"] or 0)


def check_room(name: str, left: int) -> None:
    if left < 0:
        raise InputError(f"No room for {name}: a campaign holds {MAX_IN_ALL // MEGABYTE:,} MB of pictures.")


def row(campaign: Campaign, key: str, run: str, name: str, picture: Picture) -> models.Picture:
    return models.Picture(
        campaign=campaign,
        key=key,
        run=run,
        name=name,
        name_key=name_key(name),
        format=picture.format,
        width=picture.width,
        height=picture.height,
        size=len(picture.content),
        face=picture.face,
        content=picture.content,
    )


def content(campaign: Campaign, key: str, *, face: bool = False) -> tuple[Format, bytes] | None:
    found = of(campaign).filter(key=key).values_list("format", "face" if face else "content").first()
    return ("webp" if face else found[0], bytes(found[1])) if found else None


def discard(campaign: Campaign, keys: list[str]) -> None:
    """One at a time, so that other tables write in between."""
    for key in keys:
        with writing():
            of(campaign).filter(key=key).delete()
            campaigns.revise(campaign)
