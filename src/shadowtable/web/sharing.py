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
from shadowtable.web.door import Answer, Knock
from shadowtable.web.rendering import Drawing
from shadowtable.web.templating import render
from shadowtable.web.tunnel import tunnel


class EmptySeat(NamedTuple):
    """Taken, by someone who is not connected."""

    id: str
    name: str
    player: str

    def is_named_by(self, knock: Knock) -> bool:
        return bool(knock.plays) and matches(knock.plays, self.name)

    def was_held_by(self, knock: Knock) -> bool:
        return self.player.casefold() == knock.name.casefold()

    def is_likely_for(self, knock: Knock) -> bool:
        if not self.player:
            return self.is_named_by(knock)
        return self.was_held_by(knock) and (self.is_named_by(knock) or not knock.plays)


class Caller(NamedTuple):
    """Someone at the door, as the GM is shown them."""

    key: str
    name: str
    plays: str
    seats: tuple[EmptySeat, ...]  # Those that they may mean.
    own: str  # The id of the one that is likely to be theirs, and nobody else's.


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
            if character:
                seats.name_player(claims[character], knock.name)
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
    empty = [EmptySeat(key, name, claims[key].player) for key, name in seated if not here.get(key)]
    likely = {knock.key: [each.id for each in empty if each.is_likely_for(knock)] for knock in knocks}

    def caller(knock: Knock) -> Caller:
        meant = [each for each in empty if each.is_named_by(knock) or each.was_held_by(knock)]
        ids = likely[knock.key]
        own = ids[0] if len(ids) == 1 == list(likely.values()).count(ids) else ""
        return Caller(knock.key, knock.name, knock.plays, tuple(meant or empty * bool(knock.plays)), own)

    return tuple(map(caller, knocks))


@lru_cache(maxsize=16)
def _marks(on: bool, failed: bool, discord: str) -> str:
    return render("regions/shared.html", on=on, failed=failed, discord=discord)


@lru_cache(maxsize=64)
def _door(callers: tuple[Caller, ...]) -> str:
    return render("regions/door.html", callers=callers)
