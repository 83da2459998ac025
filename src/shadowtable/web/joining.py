"""How players get a seat."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from shadowtable.campaign.commands import read_act
from shadowtable.campaign.views import party, sample_names
from shadowtable.engine.seats import GM
from shadowtable.errors import ForbiddenError
from shadowtable.store import campaigns, seats
from shadowtable.store.models import Campaign, new_token
from shadowtable.web import access, imports, limits, live
from shadowtable.web.addresses import lan_addresses
from shadowtable.web.rendering import page
from shadowtable.web.table import checked_key


def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = Campaign.objects.filter(join_token=token).first()
    if campaign is None:
        raise ForbiddenError("That join link is not valid. Ask the GM for the current one.")
    limits.spend(campaign.join_token)
    characters = party(campaigns.load(campaign))
    held = access.claim_held(request.COOKIES, campaign.id)
    if held and held.character in characters:
        return redirect(f"/play/{campaign.id}/")
    if request.method != "POST":
        taken = seats.claims(campaign)
        return page(
            request,
            "join.html",
            campaign=campaign,
            party=characters,
            taken=taken,
            lan=settings.LAN or settings.PUBLIC_URL,
            samples=sample_names(campaigns.load(campaign)),
            key=new_token(),
            imports=campaigns.load(campaign).ruleset.imports,
        )
    is_new = "start" in request.POST
    if "file" in request.FILES:
        character = imports.add_uploaded(request, campaign)
    else:
        character = _create(request, campaign) if is_new else request.POST.get("character", "")
    claim = seats.claim(campaign, character)
    return access.admit_player(redirect(f"/play/{campaign.id}/{'#builder' if is_new else ''}"), claim)


def _create(request: HttpRequest, campaign: Campaign) -> str:
    """The join link carries the GM's leave to add one character, from nothing or from a sample."""
    start, name = request.POST.get("start", ""), request.POST.get("name", "").strip()
    if start and not start.startswith("sample-"):
        raise ForbiddenError("A new player starts from nothing or from a sample.")
    act = read_act("new-character", "", {"start": start} | ({"name": name} if name else {}))
    state = campaigns.submit(campaign, GM, checked_key(request.POST.get("key", "")), act, settings.DICE)
    return list(party(state))[-1]


@require_safe
def personal_link(request: HttpRequest, token: str) -> HttpResponse:
    claim = access.claim_linked(token)
    return access.admit_player(redirect(f"/play/{claim.campaign.id}/"), claim)


@require_safe
def players(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.visit(request.COOKIES, "gm", campaign_id).campaign
    addresses = [f"{address}:{request.get_port()}" for address in lan_addresses()] if settings.LAN else []
    origins = [f"http://{host}" for host in addresses or [request.get_host()]]
    return page(
        request,
        "panels/players.html",
        campaign=campaign,
        origins=[settings.PUBLIC_URL] if settings.PUBLIC_URL else origins,
        lan=settings.LAN or settings.PUBLIC_URL,
        connected=addresses or settings.PUBLIC_URL,
        party=party(campaigns.load(campaign)),
        claims=seats.claims(campaign),
        nobody_here=not live.has_players(campaign.id),
    )


@require_POST
def free_seat(request: HttpRequest, campaign_id: str, character: str) -> HttpResponse:
    seats.free(access.visit(request.COOKIES, "gm", campaign_id).campaign, character)
    return HttpResponse(status=204)


@require_POST
def revoke_join_link(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seats.revoke_join_link(access.visit(request.COOKIES, "gm", campaign_id).campaign)
    return HttpResponse(status=204)


@require_POST
def revoke_api_token(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seats.revoke_gm_api_token(access.visit(request.COOKIES, "gm", campaign_id).campaign)
    return HttpResponse(status=204)
