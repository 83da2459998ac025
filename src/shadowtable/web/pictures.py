"""Pictures, for the seats that may see them, and portraits."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from shadowtable.campaign.actions.portraits import portraying
from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.secrets import ONLOOKER
from shadowtable.campaign.views import View
from shadowtable.engine.model.seats import GM
from shadowtable.errors import InputError
from shadowtable.files.pictures import LARGE, PORTRAIT, Picture, check_size, read_picture
from shadowtable.store import campaigns, pictures, showings, strays
from shadowtable.store.models import new_token
from shadowtable.web import guard, limits
from shadowtable.web.access import Visit
from shadowtable.web.table import seated, view_of

A_DAY = 24 * 3600


@require_safe
@seated
def picture(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    return served(request, visit, key)


def served(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    """With `size=face`, a small square. One that is closed to the seat looks like one that is not there."""
    found = _may_see(visit, key) and pictures.content(
        visit.campaign, key, face=request.GET.get("size") == "face"
    )
    if not found:
        return guard.refusal(request, "There is no such picture.", 404)
    kind, content = found
    return HttpResponse(
        content, content_type=f"image/{kind}", headers={"Cache-Control": f"private, max-age={A_DAY}"}
    )


@require_POST
@seated
def portrait(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Takes `character`, and `file` or `remove`."""
    figure = view_of(visit.spend(limits.UPLOAD)).figure(request.POST.get("character", ""))
    sent = None if "remove" in request.POST else uploaded_picture(request, PORTRAIT)
    with strays.making_room(visit.campaign):
        key = pictures.keep(visit.campaign, sent).key if sent else ""
        if key != figure.face.portrait:
            campaigns.submit(
                visit.campaign, GM, new_token(), Prepared(portraying(figure.id, key)), settings.DICE
            )
    return HttpResponse(status=204)


def upload(request: HttpRequest, field: str = "file") -> Any:
    if field not in request.FILES:
        raise InputError("Choose a file first.")
    return request.FILES[field]


def uploaded_picture(request: HttpRequest, longest: int = LARGE) -> Picture:
    file = upload(request)
    check_size(file.name, file.size)
    return read_picture(file.name, file.read(), longest)


def _may_see(visit: Visit, key: str) -> bool:
    if visit.seat.gm:
        return True
    state = campaigns.load(visit.campaign)
    people = () if visit.seat is ONLOOKER else View(state, visit.seat).people
    known = (*state.known_to(visit.seat).world.characters.values(), *people)
    return any(each.portrait == key for each in known) or any(
        key in each.pictures for each in showings.story(visit.campaign, visit.seat)
    )
