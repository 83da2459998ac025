"""The GM's list of campaigns."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from shadowtable.campaign.founding import demo_campaign, new_campaign
from shadowtable.errors import ForbiddenError
from shadowtable.rulesets import SYSTEMS, ruleset
from shadowtable.store import campaigns
from shadowtable.store.models import Campaign
from shadowtable.web import access
from shadowtable.web.rendering import page


@require_safe
def gm_link(request: HttpRequest, token: str) -> HttpResponse:
    if not access.is_gm_token(token):
        raise ForbiddenError(
            "That is not this table's GM link. The right one is printed when Shadowtable starts."
        )
    return access.admit_gm(redirect("/"))


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    access.require_gm(request.COOKIES)
    return page(request, "campaigns.html", campaigns=Campaign.objects.order_by("-created"), systems=SYSTEMS)


def new(request: HttpRequest, system: str) -> HttpResponse:
    access.require_gm(request.COOKIES)
    rules = ruleset(system)
    if request.method != "POST":
        settings = [rules.rules.constants()[name] for name in rules.campaign_settings]
        return page(request, "new-campaign.html", title=SYSTEMS[system], settings=settings)
    sent = {name: request.POST.get(name, "") for name in request.POST}
    state = demo_campaign(system, sent) if sent.get("demo") else new_campaign(system, sent)
    return redirect(f"/gm/{campaigns.found(sent.get('name', ''), state).id}/")


@require_POST
def rename(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaigns.rename(access.visit(request.COOKIES, "gm", campaign_id).campaign, request.POST.get("name", ""))
    return redirect("/")


def delete(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.visit(request.COOKIES, "gm", campaign_id).campaign
    if request.method != "POST":
        return page(request, "delete-campaign.html", campaign=campaign)
    campaigns.delete(campaign)
    return redirect("/")
