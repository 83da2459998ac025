"""The table: a seat's page, its panels, and the commands that it sends."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from shadowtable.campaign import finding
from shadowtable.campaign.commands import Act, read_act
from shadowtable.campaign.preview import preview
from shadowtable.campaign.views import View
from shadowtable.errors import InputError
from shadowtable.simulation.shifts import shifts
from shadowtable.store import campaigns, journal
from shadowtable.web import access, rendering, story
from shadowtable.web.access import Visit
from shadowtable.web.addresses import origins, own_origin
from shadowtable.web.templating import page

KEY = r"^[A-Za-z0-9_-]{1,64}$"


def seated(serve: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Let a request through only with the cookie of the seat that its address names."""

    @wraps(serve)
    def checked(request: HttpRequest, role: str, campaign_id: str, **rest: Any) -> HttpResponse:
        return serve(request, access.visit(request.COOKIES, role, campaign_id), **rest)

    return checked


def checked_key(key: str) -> str:
    if not re.fullmatch(KEY, key):
        raise InputError("A command needs an Idempotency-Key of up to 64 letters and digits.")
    return key


def view_of(visit: Visit) -> View:
    return View(campaigns.load(visit.campaign), visit.seat)


@gzip_page
@require_safe
@seated
def screen(request: HttpRequest, visit: Visit) -> HttpResponse:
    view = view_of(visit)
    drawn = story.drawing(visit.campaign, view)
    return page(
        request,
        "gm.html" if visit.seat.gm else "player.html",
        visit=visit,
        view=view,
        regions=rendering.joined(drawn, rendering.SEAM),
        digest=rendering.digest(drawn),
        notebook=visit.seat.character and journal.notebook(visit.campaign, visit.seat.character).text,
    )


@require_safe
@seated
def form(request: HttpRequest, visit: Visit) -> HttpResponse:
    act = being_filled_in(request, request.GET.get("action", ""))
    state = campaigns.load(visit.campaign)
    shown = preview(state, visit.seat, act)
    after = shown.form.foreseen
    moved = (
        shifts(state.system, state.world, after)
        if after and after.settings is not state.world.settings
        else None
    )
    return page(request, "panels/form.html", preview=shown, shifts=moved)


@require_safe
@seated
def correct(request: HttpRequest, visit: Visit) -> HttpResponse:
    return page(request, "panels/correct.html", entry=view_of(visit).correctable(request.GET.get("entry", "")))


@require_safe
@seated
def ledger(request: HttpRequest, visit: Visit) -> HttpResponse:
    view = view_of(visit)
    accounts = view.accounts(request.GET.get("character", ""))
    return page(request, "panels/ledger.html", accounts=accounts, calendar=view.calendar)


@require_safe
@seated
def sheet(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Without a character, that of whoever the seat's buttons act for, or of the first who is there."""
    view = view_of(visit)
    usual = view.actor.id if view.actor else next((each.id for each in view.figures), "")
    if not (character := request.GET.get("character", usual)):
        return page(request, "panels/party.html", view=view)
    return page(request, "panels/sheet.html", view=view, figure=view.figure(character))


@require_safe
@seated
def find(request: HttpRequest, visit: Visit) -> HttpResponse:
    query = request.GET.get("v.search", "")[:200]
    found = finding.find(view_of(visit), query)
    return page(
        request,
        "panels/find.html",
        query=query,
        found=found,
        written=story.search(visit, query)[: finding.MOST],
        gm=visit.seat.gm,
        matches=finding.matches,
    )


@require_safe
def party(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return page(request, "panels/party.html", view=view_of(access.visit(request.COOKIES, "gm", campaign_id)))


@require_safe
@seated
def menu(request: HttpRequest, visit: Visit) -> HttpResponse:
    view, character = view_of(visit), request.GET.get("character", "")
    return page(
        request,
        "panels/menu.html",
        view=view,
        visit=visit,
        origins=list(origins(request)) or [own_origin(request)],
        figure=view.figure(character) if character else None,
    )


def being_filled_in(request: HttpRequest, action: str) -> Act:
    query = request.GET
    values = {name.removeprefix("v."): query.get(name, "") for name in query if name.startswith("v.")}
    return read_act(action, query.get("actor", ""), values)
