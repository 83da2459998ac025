"""The GM's list of campaigns."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from threading import Timer
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.timesince import timesince
from django.views.decorators.http import require_POST, require_safe

from shadowtable import rulesets
from shadowtable.campaign.founding import new_campaign
from shadowtable.engine.content import guide
from shadowtable.errors import ForbiddenError, InputError
from shadowtable.rulesets import PACKAGES, SYSTEMS
from shadowtable.store import archive, campaigns, demos, keeper, seats, trash
from shadowtable.store.models import Campaign, Claim, new_token
from shadowtable.web import access, running
from shadowtable.web.templating import page
from shadowtable.web.tunnel import tunnel


@dataclass(frozen=True)
class Shelf:
    """One campaign's automatic backups: the file, the age and the number of commands of each."""

    name: str
    backups: list[tuple[str, str, int]]


@require_safe
def gm_link(request: HttpRequest, token: str) -> HttpResponse:
    if not access.is_gm_token(token):
        raise ForbiddenError(
            "That is not this table's GM link. The right one is printed when Shadowtable starts."
        )
    return access.admit_gm(redirect("/"))


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """For the GM the list of campaigns, and for a player their seat."""
    if access.is_gm(request.COOKIES):
        return _campaigns(request)
    held = dict.fromkeys(claim.campaign for claim in access.claims_held(request.COOKIES))
    in_play = [campaign for campaign in held if not campaign.deleted]
    if len(in_play) > 1:
        return page(request, "seats.html", campaigns=in_play, systems=SYSTEMS)
    if held:
        return redirect(f"/play/{next(iter(in_play or held)).id}/")
    raise ForbiddenError(access.NO_LINK)


def new(request: HttpRequest, system: str) -> HttpResponse:
    access.require_gm(request.COOKIES)
    ruleset, problem = rulesets.ruleset(system), ""
    sent = {name: request.POST.get(name, "") for name in request.POST if name != "csrfmiddlewaretoken"}
    if request.method == "POST":
        try:
            name = sent.get("name", "")
            key = campaigns.form_key(sent.get("key", ""), repr((system, sent)).encode())
            if sent.get("demo"):
                return redirect(f"/gm/{demos.found(name, system, sent, key).id}/")
            return redirect(f"/gm/{campaigns.found(name, new_campaign(system, sent), key).id}/")
        except InputError as error:
            problem = str(error)
    return page(
        request,
        "new-campaign.html",
        status=400 if problem else 200,
        title=SYSTEMS[system],
        primer=_primer(system),
        colour=list(SYSTEMS).index(system),
        constants=[ruleset.settings.constants()[name] for name in ruleset.campaign_settings],
        key=new_token(),
        sent=sent,
        problem=problem,
    )


@require_POST
def rename(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, name = access.visit(request.COOKIES, "gm", campaign_id).campaign, request.POST.get("name", "")
    try:
        campaigns.rename(campaign, name)
    except InputError as error:
        return _campaigns(request, {campaign.id: (name, str(error))})
    return redirect("/")


def delete(request: HttpRequest, campaign_id: str) -> HttpResponse:
    access.require_gm(request.COOKIES)
    # The second of a double tap finds it gone.
    if campaign := campaigns.in_play(campaign_id):
        if request.method != "POST":
            heir = trash.heir(campaign)
            return page(request, "delete-campaign.html", campaign=campaign, heir=heir, days=trash.DAYS)
        trash.delete(campaign)
    return redirect("/")


@require_POST
def undelete(request: HttpRequest, campaign_id: str) -> HttpResponse:
    access.require_gm(request.COOKIES)
    trash.undelete(campaign_id)
    return redirect("/")


@require_POST
def bring_players(request: HttpRequest, campaign_id: str) -> HttpResponse:
    target = access.visit(request.COOKIES, "gm", campaign_id).campaign
    for source in _seated():
        if source.id == request.POST.get("from"):
            seats.move_players(source, target)
    return redirect("/")


def stop(request: HttpRequest, campaign_id: str) -> HttpResponse:
    visit, start = access.visit(request.COOKIES, "gm", campaign_id), settings.THIS_START
    if settings.PUBLIC_URL:
        raise ForbiddenError("This table is hosted on a server, and is stopped there.")
    if sure := request.POST.get("sure") == start:
        Timer(1, running.stop).start()  # The last page has its styles to fetch.
    remote = tunnel().is_on or campaign_id in seats.remote_players()
    return page(request, "stop.html", stopped=sure, back=visit.base, start=start, remote=remote)


def _campaigns(request: HttpRequest, refused: dict[str, tuple[str, str]] | None = None) -> HttpResponse:
    """`refused` has a name that was typed for a campaign, and what is wrong with it."""
    listed = list(Campaign.objects.order_by("-created"))
    return page(
        request,
        "campaigns.html",
        status=400 if refused else 200,
        campaigns=listed,
        demos={each.system: each for each in listed if each.name == campaigns.demo_name(each.system)},
        demo_name=campaigns.demo_name,
        pitches={system: _primer(system) for system in SYSTEMS},
        systems=SYSTEMS,
        refused=refused or {},
        seated=_seated(),
        shelves=_shelves(),
        folder=archive.folder(),
        failures=list(keeper.failures.values()),
        trashed=[(each, trash.days_left(each)) for each in trash.contents()],
        key=new_token(),
    )


def _primer(system: str) -> Mapping[str, Any]:
    """Read without loading the system's rules."""
    return guide.read(Path(str(files(PACKAGES[system]))) / "data", "primer")


def _seated() -> list[Campaign]:
    return list(Campaign.everything.filter(whole=True, id__in=Claim.objects.values("campaign")))


def _shelves() -> list[Shelf]:
    shelves: dict[str, Shelf] = {}
    for backup in archive.listed():
        if header := backup.header():
            shelf = shelves.setdefault(backup.campaign_id, Shelf(header.name, []))
            shelf.backups.append((backup.path.name, timesince(backup.made), header.commands - 1))
    return list(shelves.values())
