"""Remote players: the GM shares the table, they ask to join, and the GM answers."""

from functools import lru_cache
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from shadowtable.campaign.finding import matches
from shadowtable.campaign.party import party
from shadowtable.errors import InputError, StaleError
from shadowtable.store import campaigns, channels, seats
from shadowtable.store.changes import announce
from shadowtable.store.models import Campaign
from shadowtable.web import access, door, presence
from shadowtable.web.door import Answer
from shadowtable.web.rendering import Drawing
from shadowtable.web.templating import render
from shadowtable.web.tunnel import tunnel


class Caller(NamedTuple):
    """Someone at the door, as the GM is shown them."""

    key: str
    name: str
    plays: str
    empty_seats: tuple[tuple[str, str], ...]  # Taken, by someone who is not connected: the id and the name.
    own: str  # The id of the one that they name, if nobody else does.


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
    claims, welcome = seats.claims(campaign), [each.partition(".")[::2] for each in request.GET.getlist("in")]
    if any(character and character not in claims for _key, character in welcome):
        raise StaleError("That seat has been freed. Let them in as new, and they can pick it.")
    waiting = {each.key: each for each in door.waiting(campaign_id)}
    for key, character in welcome:
        if knock := waiting.get(key):
            knock.seat, knock.answer = character and claims[character].token, Answer.COME_IN
    if knock := waiting.get(request.GET.get("away", "")):
        knock.answer = Answer.GO_AWAY
    announce(campaign_id)
    return HttpResponse(status=204)


def drawing(campaign: Campaign) -> Drawing:
    """For the GM."""
    marks = _marks(tunnel().is_on, bool(tunnel().problem), channels.standing(campaign.id).trouble)
    return {"shared": [marks], "door": [_door(_callers(campaign))]}


def _callers(campaign: Campaign) -> tuple[Caller, ...]:
    if not (knocks := door.waiting(campaign.id)):
        return ()
    claims, here = seats.claims(campaign), presence.of(campaign.id)
    seated = ((key, name) for key, (name, _) in party(campaigns.load(campaign)).items() if key in claims)
    empty = tuple((key, name) for key, name in seated if not here.get(key))
    named = [[key for key, name in empty if each.plays and matches(each.plays, name)] for each in knocks]
    return tuple(
        Caller(each.key, each.name, each.plays, empty, keys[0] if len(keys) == 1 == named.count(keys) else "")
        for each, keys in zip(knocks, named, strict=True)
    )


@lru_cache(maxsize=16)
def _marks(on: bool, failed: bool, discord: str) -> str:
    return render("regions/shared.html", on=on, failed=failed, discord=discord)


@lru_cache(maxsize=64)
def _door(callers: tuple[Caller, ...]) -> str:
    return render("regions/door.html", callers=callers)
