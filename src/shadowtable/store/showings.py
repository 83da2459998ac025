"""What players have been shown: a copy of it as it was then, with nothing secret in it."""

from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from django.db.models import QuerySet

from shadowtable.engine.model.seats import EVERYONE, Audience, Seat
from shadowtable.runs.for_players import Shown, plain
from shadowtable.store import campaigns, queries
from shadowtable.store.locks import taking_turns, writing
from shadowtable.store.models import Campaign, Showing


class Told(NamedTuple):
    """One showing, as a player knows it."""

    key: str
    title: str
    html: str
    pictures: tuple[str, ...]
    private: bool
    at: int  # In milliseconds since 1970.

    @property
    def opening(self) -> str:
        return plain(self.html[:600])


def of(campaign: Campaign) -> QuerySet[Showing]:
    """The newest first."""
    return Showing.objects.filter(campaign=campaign).order_by("-id")


def show(campaign: Campaign, note: str, passage: str, title: str, shown: Mapping[Audience, Shown]) -> None:
    """It takes the place of what these seats were shown of the same passage."""
    rows = [
        Showing(
            campaign=campaign,
            note=note,
            passage=passage,
            audience=audience,
            title=title,
            html=each.html,
            pictures=each.pictures,
        )
        for audience, each in shown.items()
    ]
    earlier = of(campaign).filter(note=note, passage=passage)
    with taking_turns(f"showings {campaign.id}"), writing():
        (earlier if EVERYONE in shown else earlier.filter(audience__in=list(shown))).delete()
        Showing.objects.bulk_create(rows)
        campaigns.revise(campaign)


def take_back(campaign: Campaign, showing: int) -> None:
    with writing():
        of(campaign).filter(id=showing).delete()
        campaigns.revise(campaign)


def story(campaign: Campaign, seat: Seat) -> tuple[Told, ...]:
    """The newest first. While no prose changes, it costs a command nothing."""
    return _story(campaign.id, seat.character or EVERYONE, *so_far(campaign))


def so_far(campaign: Campaign) -> tuple[int, int]:
    """No row changes, and a new one has a higher id: the last and their number tell which there are."""
    return _so_far(campaign.id, campaign.edition)


@lru_cache(maxsize=128)
def _so_far(campaign_id: str, _edition: int) -> tuple[int, int]:
    """Most editions are a remark or an autosave, and leave it as it was."""
    ((last, count),) = queries.rows(
        "SELECT MAX(id), COUNT(*) FROM store_showing WHERE campaign_id = %s", campaign_id
    )
    return last or 0, count


@lru_cache(maxsize=512)
def _story(campaign_id: str, audience: str, last: int, _count: int) -> tuple[Told, ...]:
    told: dict[str, Told] = {}
    shown = Showing.objects.filter(campaign=campaign_id, audience__in=(EVERYONE, audience), id__lte=last)
    for each in shown.order_by("-id"):
        # A row's own number would tell how much the others have been shown.
        key = sha256(f"{each.title}\n{each.html}".encode()).hexdigest()[:12]
        private, at = each.audience != EVERYONE, int(each.at.timestamp() * 1000)
        told.setdefault(key, Told(key, each.title, each.html, tuple(each.pictures), private, at))
    return tuple(told.values())
