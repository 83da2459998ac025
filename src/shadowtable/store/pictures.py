"""A campaign's pictures. They are in the database, but no command patches them: state holds only their keys."""

from django.db.models import QuerySet, Sum

from shadowtable.campaign.envelope import MEGABYTE
from shadowtable.errors import InputError
from shadowtable.files.pictures import Format, Picture, claim_name, key_of
from shadowtable.runs.names import Names, name_key
from shadowtable.store import campaigns, models
from shadowtable.store.locks import writing
from shadowtable.store.models import Campaign

MAX_IN_ALL = 2048 * MEGABYTE
AT_A_TIME = 2


def of(campaign: Campaign) -> QuerySet[models.Picture]:
    return models.Picture.objects.filter(campaign=campaign).defer("content", "face").order_by("id")


def keep(campaign: Campaign, picture: Picture, run: str | None = None) -> models.Picture:
    return Album(campaign, run).keep(picture)


class Album:
    """Takes a run's pictures, each under a name of its own, or else portraits. It needs `strays.sparing`."""

    def __init__(self, campaign: Campaign, run: str | None) -> None:
        self._campaign, self._run, self._room = campaign, run, room(campaign)
        self._names = Names(of(campaign).filter(run=run).values_list("name", flat=True))

    def keep(self, picture: Picture) -> models.Picture:
        """Once, however often it is sent."""
        campaign, run, key = self._campaign, self._run, key_of(picture, self._run)
        if kept := of(campaign).filter(key=key).first():
            return kept
        check_room(picture.name, self._room - len(picture.content))
        kept = row(
            campaign, key, run or "", "" if run is None else claim_name(picture.name, self._names), picture
        )
        with writing():
            kept.save()
            campaigns.revise(campaign)
        self._room -= kept.size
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
    """A few at a time, so that other tables write in between."""
    for first in range(0, len(keys), AT_A_TIME):
        with writing():
            of(campaign).filter(key__in=keys[first : first + AT_A_TIME]).delete()
            campaigns.revise(campaign)
