"""Who a request comes from. The pages go by the cookie that a link sets, and the API by a token."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from secrets import compare_digest
from typing import NamedTuple, Self

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpResponse

from shadowtable.campaign.secrets import ONLOOKER
from shadowtable.engine.model.seats import GM, Seat
from shadowtable.errors import ForbiddenError
from shadowtable.store import campaigns, revoked, screens, seats
from shadowtable.store.models import Campaign, Claim, Installation
from shadowtable.web import lanes, limits

YEAR = 365 * 24 * 3600
NO_LINK = (
    "You need a link for this. Players get theirs from the GM; the GM's is printed when Shadowtable starts."
)


class NotYetError(ForbiddenError):
    """The player keeps their seat, but cannot sit in it until the GM brings something back."""


class NoSeatError(ForbiddenError):
    """The browser has no cookie for this campaign, or has lost it."""


class FreedError(ForbiddenError):
    """The GM has taken the player out of their seat."""


class MovedError(ForbiddenError):
    """The player's seat is now in a campaign that was restored from this one."""

    def __init__(self, claim: Claim) -> None:
        super().__init__(f"The table has moved to {claim.campaign.name}. Reload this page.")
        self.claim = claim


@dataclass(frozen=True)
class Visit:
    campaign: Campaign
    seat: Seat
    token: str = ""  # A player's personal token, or the TV's.

    @property
    def base(self) -> str:
        return f"/{'gm' if self.seat.gm else 'play'}/{self.campaign.id}/"

    def spend(self, requests: int = 1) -> Self:
        limits.spend(f"{self.campaign.id} {self.seat.character}", requests)
        return self


class Held(NamedTuple):
    character: str
    token: str


@cache
def installation() -> Installation:
    return Installation.objects.get()


def is_gm_token(token: str) -> bool:
    return compare_digest(token.encode(), installation().gm_token.encode())


def is_gm(cookies: Mapping[str, str]) -> bool:
    return is_gm_token(cookies.get(_gm_cookie(), ""))


def require_gm(cookies: Mapping[str, str]) -> None:
    if not is_gm(cookies):
        raise ForbiddenError(NO_LINK)


def visit(cookies: Mapping[str, str], role: str, campaign_id: str) -> Visit:
    """The role is in the address, so one browser can hold both the GM's screen and a player's."""
    if role == "gm":
        require_gm(cookies)
        if campaign := campaigns.in_play(campaign_id):
            return Visit(campaign, GM).spend()
        raise ForbiddenError(
            "That campaign has been deleted. The list of campaigns has the trash and the backups."
        )
    if held := seat_held(cookies, campaign_id):
        return _seated(campaigns.in_play(campaign_id), held)
    if token := cookies.get(f"seat-{campaign_id}"):
        raise MovedError(claim_linked(token))
    raise NoSeatError(
        "This browser does not remember a seat here. Open the join link again: the one that you have should "
        "still work. If you have none, ask the GM."
    )


def bearing(token: str) -> Visit | None:
    """The seat whose API token this is."""
    if campaign := Campaign.objects.filter(gm_api_token=token).first():
        lanes.recognise(token, campaign.id)
        return Visit(campaign, GM).spend()
    if (claim := _claims().filter(token=token).first()) and not claim.campaign.deleted:
        lanes.recognise(token, claim.campaign.id)
        return _seated(campaigns.in_play(claim.campaign.id), Held(claim.character, claim.token))
    return None


def onlooking(token: str) -> Visit:
    """The TV goes by its address alone, which opens nothing else."""
    if (opened := screens.opened_by(token)) and (campaign := campaigns.in_play(opened[0])):
        lanes.recognise(token, campaign.id)
        return Visit(campaign, ONLOOKER, token).spend()
    raise ForbiddenError("That link for a TV is not valid. Ask the GM for the current one.")


def claim_linked(token: str) -> Claim:
    """The seat whose personal link this is, or the reason why it leads nowhere."""
    if claim := _claims().filter(token=token).first():
        return claim
    if revoked.among({token}):
        raise FreedError(
            "The GM has freed this seat. To play again, open the join link that you came by. "
            "If it no longer works, ask the GM."
        )
    raise NotYetError(
        "Your seat is not known here. If the GM is restoring a backup, wait. If not, ask for the join link."
    )


def claims_held(cookies: Mapping[str, str]) -> list[Claim]:
    return list(_claims().filter(token__in=_tokens(cookies)))


def seat_held(cookies: Mapping[str, str], campaign_id: str) -> Held | None:
    seated, tokens = seats.tokens(campaign_id), (cookies.get(f"seat-{campaign_id}", ""), *_tokens(cookies))
    return next((Held(seated[token], token) for token in tokens if token in seated), None)


def admit_gm(response: HttpResponse) -> HttpResponse:
    return _remember(response, _gm_cookie(), installation().gm_token)


def admit_player(response: HttpResponse, claim: Claim) -> HttpResponse:
    return _remember(response, f"seat-{claim.campaign.id}", claim.token)


def _claims() -> QuerySet[Claim]:
    return Claim.objects.select_related("campaign")


def _tokens(cookies: Mapping[str, str]) -> list[str]:
    """A seat goes by its token and not by the cookie's name, because a restored campaign has a new id."""
    return [token for name, token in cookies.items() if name.startswith("seat-")]


def _seated(campaign: Campaign | None, held: Held) -> Visit:
    if campaign is None:
        raise NotYetError("The GM has deleted this campaign. Your seat is kept in case it is brought back.")
    visit = Visit(campaign, Seat(held.character), held.token).spend()
    if held.character not in campaigns.load(campaign).world.characters:
        raise NotYetError(
            "Your character is no longer at the table. Your seat is kept in case the GM brings them back. "
            "To play someone else, open the join link."
        )
    return visit


def _gm_cookie() -> str:
    # Cookies ignore the port, so two installations on one machine need different names.
    return f"gm-{installation().id}"


def _remember(response: HttpResponse, name: str, token: str) -> HttpResponse:
    response.set_cookie(
        name, token, max_age=YEAR, secure=settings.CSRF_COOKIE_SECURE, httponly=True, samesite="Lax"
    )
    return response
