"""How players get a seat."""

import sys
from functools import partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_POST, require_safe

from shadowtable.campaign.commands import read_act
from shadowtable.campaign.faces import faces
from shadowtable.campaign.party import party, sample_names
from shadowtable.engine.model.seats import GM
from shadowtable.errors import ForbiddenError, InputError
from shadowtable.store import campaigns, channels, refusals, screens, seats
from shadowtable.store.models import Campaign, Claim, new_token
from shadowtable.web import access, door, imports, limits, live, presence
from shadowtable.web.addresses import origins, own_origin
from shadowtable.web.callers import seats_changed
from shadowtable.web.discord import pages as discord
from shadowtable.web.door import Answer, Knock
from shadowtable.web.guard import STATUS
from shadowtable.web.table import checked_key
from shadowtable.web.templating import page
from shadowtable.web.tunnel import RELEASES, is_remote

KNOCK = "knock"


def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = Campaign.objects.filter(join_token=token).first()
    if campaign is None:
        raise ForbiddenError("That join link is not valid. Ask the GM for the current one.")
    remote = is_remote(request)
    limits.spend(f"{campaign.join_token} {remote}")  # Strangers cannot use up the room's share.
    held = access.seat_held(request.COOKIES, campaign.id)
    if held and held.character in party(campaigns.load(campaign)):
        return redirect(f"/play/{campaign.id}/")
    knock = _knock_of(request, campaign) if remote else None
    if remote and (
        not knock or knock.answer is not Answer.COME_IN or ("again" in request.GET and not knock.seat)
    ):
        return _at_the_door(request, campaign, knock)
    if knock and knock.seat:
        return access.admit_player(redirect(f"/play/{campaign.id}/"), access.claim_linked(knock.seat))
    if request.method != "POST" or KNOCK in request.POST:
        return _join_page(request, campaign)
    try:
        claim = _take_seat(request, campaign)
    except InputError as error:
        return _join_page(request, campaign, str(error), STATUS.get(type(error), 400))
    if knock:
        knock.seat = claim.token
        seats.name_player(claim.token, knock.name)
    seats_changed(campaign)
    building = "start" in request.POST
    return access.admit_player(redirect(f"/play/{campaign.id}/{'#builder' if building else ''}"), claim)


def _knock_of(request: HttpRequest, campaign: Campaign) -> Knock | None:
    """Someone whose seat has been freed, or whose character has left, must ask again."""
    knock = door.find(campaign.id, request.COOKIES.get(KNOCK, ""))
    if (
        knock
        and knock.seat
        and seats.tokens(campaign.id).get(knock.seat) not in party(campaigns.load(campaign))
    ):
        return None
    return knock


def _at_the_door(request: HttpRequest, campaign: Campaign, knock: Knock | None) -> HttpResponse:
    if knock and knock.answer is Answer.NONE_YET:
        return page(request, "knocked.html", status=403, knock=knock)
    sent, problem, status = request.POST, "", 200
    turned_away = bool(knock) and "again" not in request.GET
    if KNOCK in sent and not turned_away:
        try:
            key = _knock(request, campaign).key
        except InputError as error:
            problem, status = str(error), STATUS.get(type(error), 400)
        else:
            live.changed(campaign.id)
            response = redirect(request.path)
            response.set_cookie(KNOCK, key, path=request.path, httponly=True, samesite="Lax")
            return response
    typed = {"name": knock.name, "plays": knock.plays} if knock and not sent else sent.dict()
    shown = {"turned_away": turned_away, "key": new_token(), "typed": typed, "problem": problem}
    return page(request, "knock.html", status=status, **shown)


def _knock(request: HttpRequest, campaign: Campaign) -> Knock:
    key, name, plays = (request.POST.get(each, "") for each in ("key", "name", "plays"))
    address, last_key, refused = (
        request.META["REMOTE_ADDR"],
        request.COOKIES.get(KNOCK, ""),
        refusals.signs(campaign),
    )
    knock = door.knock(campaign.id, checked_key(key), address, name, plays, last_key, refused)
    if last_key in refused and key not in refused:
        refusals.add(campaign, key)  # It takes the other's place in their cookie.
    return knock


def _join_page(request: HttpRequest, campaign: Campaign, problem: str = "", status: int = 200) -> HttpResponse:
    state = campaigns.load(campaign)
    return page(
        request,
        "join.html",
        status=status,
        campaign=campaign,
        party=party(state),
        faces=faces(state.world),
        taken=seats.claims(campaign),
        lan=settings.LAN or settings.PUBLIC_URL or is_remote(request),
        remote=is_remote(request),
        samples=sample_names(state),
        key=new_token(),
        imports=state.ruleset.cast.imports,
        typed=request.POST,
        problem=problem,
    )


def _take_seat(request: HttpRequest, campaign: Campaign) -> Claim:
    """A second tap makes the browser drop the first one's answer, and with it the cookie.

    So the seat's token follows from the page's key, and whatever that page sends again gets the same seat.
    """
    key = checked_key(request.POST.get("key") or new_token())
    token = salted_hmac(campaign.id, key, access.installation().gm_token, algorithm="sha256").hexdigest()[:32]
    if taken := Claim.objects.filter(campaign=campaign, token=token).first():
        return taken
    if "file" in request.FILES:
        imports.add_uploaded(request, campaign)
    elif "start" in request.POST:
        _create(request, campaign, key)
    else:
        return seats.claim(campaign, request.POST.get("character", ""), token)
    return seats.claim(campaign, _newcomer(campaign, key), token)


def _create(request: HttpRequest, campaign: Campaign, key: str) -> None:
    """The join link carries the GM's leave to add one character, from nothing or from a sample."""
    start, name = request.POST.get("start", ""), request.POST.get("name", "").strip()
    if start and not start.startswith("sample-"):
        raise ForbiddenError("A new player starts from nothing or from a sample.")
    act = read_act("new-character", "", {"start": start} | ({"name": name} if name else {}))
    campaigns.submit(campaign, GM, key, act, settings.DICE)


def _newcomer(campaign: Campaign, key: str) -> str:
    """Whom the command with this key added. The newest character may be another player's."""
    added: set[str] = set()
    for patch in campaigns.record_of(campaign, GM, key).patches:
        if patch.path[:2] == ("world", "characters") and patch.before is None:
            added.update(patch.path[2:] or patch.after)  # The first of all comes with its whole table.
    return next((each for each in party(campaigns.load(campaign)) if each in added), "")


@require_safe
def personal_link(request: HttpRequest, token: str) -> HttpResponse:
    claim = access.claim_linked(token)
    return access.admit_player(redirect(f"/play/{claim.campaign.id}/"), claim)


@require_safe
def tv_link(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return players(request, campaign_id, "panels/tv.html")


@require_safe
def players(request: HttpRequest, campaign_id: str, template: str = "panels/players.html") -> HttpResponse:
    campaign = access.visit(request.COOKIES, "gm", campaign_id).campaign
    reached = origins(request)
    chosen = request.GET.get("v.origin", "")
    return page(
        request,
        template,
        campaign=campaign,
        tv_token=partial(screens.token, campaign),
        origins=reached,
        origin=chosen if chosen in reached else next(iter(reached), own_origin(request)),
        lan=settings.LAN or settings.PUBLIC_URL or is_remote(request),
        discord=channels.standing(campaign.id),
        posted=discord.posted.get(campaign.id),
        platform=sys.platform,
        releases=RELEASES,
        port=request.get_port(),
        present=presence.of(campaign.id),
        gm_token=access.installation().gm_token,
        party=party(campaigns.load(campaign)),
        claims=seats.claims(campaign),
        nobody_here=not live.has_players(campaign.id),
    )


@require_POST
def free_seat(request: HttpRequest, campaign_id: str, character: str) -> HttpResponse:
    campaign = access.visit(request.COOKIES, "gm", campaign_id).campaign
    door.expected.get(campaign.id, {}).pop(character, None)
    seats.free(campaign, character)
    seats_changed(campaign)
    return HttpResponse(status=204)


@require_POST
def revoke_join_link(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.visit(request.COOKIES, "gm", campaign_id).campaign
    door.clear(campaign.id)
    seats.revoke_join_link(campaign)
    return HttpResponse(status=204)


@require_POST
def revoke_api_token(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seats.revoke_gm_api_token(access.visit(request.COOKIES, "gm", campaign_id).campaign)
    return HttpResponse(status=204)
