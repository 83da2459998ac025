"""The screen for the table. It can do nothing, and knows only what every player knows."""

from itertools import islice, takewhile
from typing import Any, cast

import segno
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe
from markupsafe import Markup

from shadowtable.campaign import hearing, undo
from shadowtable.campaign.actions.members import MEETS
from shadowtable.campaign.secrets import ONLOOKER
from shadowtable.campaign.state import State
from shadowtable.campaign.tidings import LOG_LENGTH
from shadowtable.engine.model.clock import MINUTE
from shadowtable.engine.model.seats import EVERYONE
from shadowtable.engine.model.world import Member
from shadowtable.files.tiles import Tile
from shadowtable.store import campaigns, chronicles, screens, showings
from shadowtable.store.models import Campaign
from shadowtable.web import access, pictures
from shadowtable.web.addresses import origins, own_origin
from shadowtable.web.cards import verdict
from shadowtable.web.maps import pings
from shadowtable.web.maps.table import served_tile
from shadowtable.web.rendering import Drawing
from shadowtable.web.templating import page
from shadowtable.web.tv_regions import of_the_game, part

FRESH = 10 * MINUTE  # Of the game's time, for which a verdict stays.


@require_safe
def screen(request: HttpRequest, token: str) -> HttpResponse:
    campaign = access.onlooking(token).campaign
    drawn = drawing(campaign, campaigns.load(campaign), token) or {}
    regions = {name: Markup("".join(parts)) for name, parts in drawn.items()}
    return page(request, "tv.html", name=campaign.name, regions=regions)


@require_safe
def picture(request: HttpRequest, token: str, key: str) -> HttpResponse:
    return pictures.served(request, access.onlooking(token), key)


@require_safe
def tile(request: HttpRequest, token: str, key: str, level: int, column: int, row: int) -> HttpResponse:
    return served_tile(request, access.onlooking(token), key, Tile(level, column, row))


@require_safe
def join_code(request: HttpRequest, token: str) -> HttpResponse:
    """An address at which the TV reached the table is likely to work for phones too."""
    campaign, reached, own = access.onlooking(token).campaign, origins(request), own_origin(request)
    origin = own if own in reached else next(iter(reached), own)
    code = segno.make(f"{origin}/join/{campaign.join_token}", error="l")
    image: Any = HttpResponse(content_type="image/svg+xml")  # Segno writes bytes, whatever its types say.
    code.save(image, kind="svg", border=3, light="#fff", omitsize=True)
    return cast(HttpResponse, image)


@require_POST
def revoke(request: HttpRequest, campaign_id: str) -> HttpResponse:
    screens.revoke(access.visit(request.COOKIES, "gm", campaign_id).campaign)
    return HttpResponse(status=204)


def drawing(campaign: Campaign, state: State, token: str) -> Drawing | None:
    """None once its link has been revoked."""
    if not (opened := screens.opened_by(token)):
        return None
    known = state.known_to(ONLOOKER)
    latest = islice(hearing.heard(reversed(state.history), ONLOOKER), LOG_LENGTH)
    since, recent = chronicles.scene_changed(campaign, state), known.world.clock - FRESH
    fresh = takewhile(lambda each: each.at >= since and each.entry.clock >= recent, latest)
    verdicts = (verdict(each.entry, known.faces) for each in fresh if not each.undone)
    return {
        **of_the_game(state),
        "map-pings": pings.latest(campaign.id),
        "middle": [_middle(campaign, state, since)],
        "verdict": list(islice(filter(None, verdicts), 1)),
        "join": [part("join", token=opened[1])],
    }


def _middle(campaign: Campaign, state: State, since: int) -> str:
    """The last that everyone was shown in this scene, or whom they last met, before its latest picture."""
    story = list(takewhile(lambda each: each.at >= since, showings.story(campaign, ONLOOKER)))
    told = next(iter(story), None)
    member = _introduced(state, told.at if told else since)
    picture = next((each.pictures[0] for each in story if each.pictures), "")
    return part("middle", member=member, told=told, picture=picture, name=campaign.name)


def _introduced(state: State, since: int) -> Member | None:
    records = undo.with_fates(takewhile(lambda each: each.at >= since, reversed(state.history)))
    entries = (entry for record, undone in records if not undone for entry in record.entries)
    titles = (each.title for each in entries if each.title.startswith(MEETS) and each.audience == EVERYONE)
    title, known = next(titles, ""), state.known_to(ONLOOKER).world.cast
    return next((each for each in known.values() if each.met and MEETS + each.name == title), None)
