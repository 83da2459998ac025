"""The regions of a page that rest on prose. They are drawn when that changes, and not for each command."""

from collections.abc import Sequence
from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from shadowtable.campaign.chronicle import Handed
from shadowtable.campaign.finding import matches
from shadowtable.campaign.talk import Remark
from shadowtable.campaign.views import View
from shadowtable.engine.model.seats import Seat
from shadowtable.runs.for_players import plain
from shadowtable.store import chronicles, notes, showings, talk
from shadowtable.store.models import Campaign
from shadowtable.store.showings import Told
from shadowtable.web import access, presence, rendering, sharing
from shadowtable.web.access import Visit
from shadowtable.web.maps import pings
from shadowtable.web.rendering import Drawing
from shadowtable.web.templating import page, render

LISTED = 12
INLINE = 3000  # Characters. Anything longer is fetched when it is opened, to keep a phone's page light.


@require_safe
def panel(request: HttpRequest, role: str, campaign_id: str) -> HttpResponse:
    """One thing that the seat was shown, or a list of all."""
    visit, key = access.visit(request.COOKIES, role, campaign_id), request.GET.get("key", "")
    story = showings.story(visit.campaign, visit.seat)
    told = next((each for each in story if each.key == key), None)
    return page(request, "panels/story.html", story=story, told=told, asked=key)


def search(visit: Visit, query: str) -> list[notes.Found]:
    """The GM searches the notes, and a player only what they were shown."""
    if visit.seat.gm or not query.strip():
        return notes.search(visit.campaign, query)
    texts = ((each, plain(each.html)) for each in showings.story(visit.campaign, visit.seat))
    return [
        notes.Found(each.key, "", each.title or "From the GM", notes.excerpt(text, query.split()))
        for each, text in texts
        if matches(query, each.title, text)
    ]


def regions(visit: Visit, view: View) -> dict[str, str]:
    return rendering.joined(drawing(visit.campaign, view))


def drawing(campaign: Campaign, view: View) -> Drawing:
    """All of a page."""
    present = presence.of(campaign.id) if view.seat.gm else None
    said: Sequence[Remark | Handed] = talk.latest(campaign, view.seat)
    if view.seat.gm and (handed := chronicles.lately_handed(campaign)):
        said = sorted([*said, *handed], key=lambda each: -each.at)
    return rendering.drawing(view, campaign.id, said, present) | {
        "map-pings": pings.latest(campaign.id),
        "countdowns": [_countdowns(view.countdowns, view.seat.gm)],
        **(_of_the_gm(campaign, view) if view.seat.gm else _of_a_player(campaign, view.seat)),
    }


def _of_the_gm(campaign: Campaign, view: View) -> Drawing:
    staged = view.staged
    scene = [_scene(staged.key, staged.title, talk.edition_of_prose(campaign))] if staged else []
    return {"scene": scene, **sharing.drawing(campaign)}


def _of_a_player(campaign: Campaign, seat: Seat) -> Drawing:
    story = showings.story(campaign, seat)
    listed = [_told(each, "story") for each in story[:LISTED]]
    return {
        "shown": [_told(each, "shown") for each in story[:1]],
        "story": listed + [_more()] * (len(story) > LISTED),
    }


@lru_cache(maxsize=1024)
def _told(told: Told, region: str) -> str:
    return render("regions/told.html", told=told, region=region, inline=len(told.html) <= INLINE)


@lru_cache(maxsize=1)
def _more() -> str:
    return render("regions/more-story.html")


@lru_cache(maxsize=256)
def _scene(key: str, title: str, edition: int) -> str:
    return render("regions/scene.html", key=key, title=title, edition=edition)


@lru_cache(maxsize=256)
def _countdowns(countdowns: tuple[object, ...], gm: bool) -> str:
    return render("regions/countdowns.html", countdowns=countdowns, gm=gm)
