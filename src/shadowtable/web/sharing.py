"""Remote players: the GM shares the table, they ask to join, and the GM answers."""

from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from shadowtable.errors import InputError, StaleError
from shadowtable.store import channels, refusals, seats
from shadowtable.store.changes import announce
from shadowtable.store.models import Campaign, new_token
from shadowtable.web import access, door
from shadowtable.web.callers import Caller, callers, chairs, seats_changed
from shadowtable.web.discord.wording import FOR_GOOD
from shadowtable.web.door import Answer
from shadowtable.web.rendering import Drawing
from shadowtable.web.templating import page, render
from shadowtable.web.tunnel import MISSING, tunnel


@require_POST
def share(request: HttpRequest, campaign_id: str) -> HttpResponse:
    access.visit(request.COOKIES, "gm", campaign_id)
    match request.GET.get("do"):
        case "open":
            tunnel().open()
        case "close":
            tunnel().close()
        case "admit-gm" | "bar-gm" as what:
            tunnel().admits_gm = what == "admit-gm" and tunnel().is_on
            announce(campaign_id)
        case _:
            raise InputError("Say what to do: open, close, admit-gm or bar-gm.")
    return HttpResponse(status=204)


@require_POST
def answer(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Takes `away`, or `in` for each who may come in: their key, and after a dot their character."""
    campaign = access.visit(request.COOKIES, "gm", campaign_id).campaign
    _let_in(campaign, dict(each.partition(".")[::2] for each in request.GET.getlist("in")))
    if knock := door.find(campaign_id, request.GET.get("away", "")):
        if knock.seat:
            raise StaleError(f"{knock.name} has a seat by now. Free it under Invite.")
        refusals.add(campaign, knock.key, knock.address)
        knock.answer = Answer.GO_AWAY
    seats_changed(campaign)
    return HttpResponse(status=204)


def _let_in(campaign: Campaign, characters: dict[str, str]) -> None:
    """All of them or none. The GM's page may have been drawn before a seat was taken or freed."""
    table, waiting = chairs(campaign), door.unseated(campaign.id)
    welcome = [(each, characters[each.key]) for each in waiting if each.key in characters]
    if len(wanted := [each for _, each in welcome if each]) > len(set(wanted)):
        raise InputError("Two cannot have one seat.")
    for knock, character in welcome:
        if character and character not in table:
            raise StaleError("That character is no longer in the campaign.")
        if character and (reason := table[character].withheld_from(knock)):
            raise StaleError(reason)
    for knock, character in welcome:
        refusals.pardon(campaign, knock.key, knock.address)
        if character:
            knock.seat = table[character].token or seats.claim(campaign, character, new_token()).token
            seats.name_player(knock.seat, knock.name)
            for other in waiting:
                other.missed.add(knock.seat)
        knock.answer = Answer.COME_IN


@require_safe
def queues(request: HttpRequest) -> HttpResponse:
    access.require_gm(request.COOKIES)
    waiting = door.queues()
    found = [(each, waiting[each.id]) for each in Campaign.objects.filter(id__in=waiting)]
    return page(request, "queues.html", queues=found)


def drawing(campaign: Campaign) -> Drawing:
    """For the GM."""
    discord = channels.standing(campaign.id)
    expected = tuple(dict.fromkeys(door.expected.get(campaign.id, {}).values()))
    return {
        "shared": [_marks(tunnel().is_on, tunnel().problem, discord.trouble)],
        "door": [_door(callers(campaign), expected)],
        "discord": [_for_good()] if discord.linked else [],
    }


@lru_cache(maxsize=16)
def _marks(on: bool, problem: str, discord: str) -> str:
    return render("regions/shared.html", on=on, failed=problem, missing=problem == MISSING, discord=discord)


@lru_cache(maxsize=64)
def _door(asking: tuple[Caller, ...], expected: tuple[str, ...]) -> str:
    return render("regions/door.html", callers=asking, expected=expected)


@lru_cache(maxsize=1)
def _for_good() -> str:
    return render("regions/discord.html", words=FOR_GOOD)
