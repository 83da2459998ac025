"""Who a request comes from. The pages go by the cookie that a link sets, and the API by a token."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from secrets import compare_digest
from typing import Self

from django.conf import settings
from django.http import HttpResponse

from shadowtable.engine.seats import GM, Seat
from shadowtable.errors import ForbiddenError
from shadowtable.store.models import Campaign, Claim, Installation
from shadowtable.web import limits

YEAR = 365 * 24 * 3600
NO_LINK = (
    "You need a link for this. Players get theirs from the GM; the GM's is printed when Shadowtable starts."
)


@dataclass(frozen=True)
class Visit:
    campaign: Campaign
    seat: Seat
    token: str = ""  # A player's personal token.

    @property
    def base(self) -> str:
        return f"/{'gm' if self.seat.gm else 'play'}/{self.campaign.id}/"

    def spend(self, requests: int = 1) -> Self:
        limits.spend(f"{self.campaign.id} {self.seat.character}", requests)
        return self


@cache
def installation() -> Installation:
    return Installation.objects.get()


def is_gm_token(token: str) -> bool:
    return compare_digest(token.encode(), installation().gm_token.encode())


def require_gm(cookies: Mapping[str, str]) -> None:
    if not is_gm_token(cookies.get(_gm_cookie(), "")):
        raise ForbiddenError(NO_LINK)


def visit(cookies: Mapping[str, str], role: str, campaign_id: str) -> Visit:
    """The role is in the address, so one browser can hold both the GM's screen and a player's."""
    if role == "gm":
        require_gm(cookies)
        if campaign := Campaign.objects.filter(id=campaign_id).first():
            return Visit(campaign, GM).spend()
        raise ForbiddenError("That campaign has been deleted.")
    if claim := claim_held(cookies, campaign_id):
        return _seated(claim)
    raise ForbiddenError("You have no seat here, or the GM has freed it. Ask the GM for the join link.")


def bearing(token: str) -> Visit | None:
    """The seat whose API token this is."""
    if campaign := Campaign.objects.filter(gm_api_token=token).first():
        return Visit(campaign, GM).spend()
    claim = Claim.objects.filter(token=token).select_related("campaign").first()
    return _seated(claim) if claim else None


def claim_held(cookies: Mapping[str, str], campaign_id: str) -> Claim | None:
    token = cookies.get(f"seat-{campaign_id}", "")
    return Claim.objects.filter(campaign=campaign_id, token=token).select_related("campaign").first()


def admit_gm(response: HttpResponse) -> HttpResponse:
    return _remember(response, _gm_cookie(), installation().gm_token)


def admit_player(response: HttpResponse, claim: Claim) -> HttpResponse:
    return _remember(response, f"seat-{claim.campaign.id}", claim.token)


def _seated(claim: Claim) -> Visit:
    return Visit(claim.campaign, Seat(claim.character), claim.token).spend()


def _gm_cookie() -> str:
    # Cookies ignore the port, so two installations on one machine need different names.
    return f"gm-{installation().id}"


def _remember(response: HttpResponse, name: str, token: str) -> HttpResponse:
    response.set_cookie(
        name, token, max_age=YEAR, secure=settings.CSRF_COOKIE_SECURE, httponly=True, samesite="Lax"
    )
    return response
