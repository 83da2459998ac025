"""The GM's page for a campaign's channel. Once the address is saved, no page shows it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from shadowtable.errors import InputError, StaleError
from shadowtable.store import channels
from shadowtable.web import access
from shadowtable.web.discord.webhook import read_address
from shadowtable.web.discord.wording import escaped
from shadowtable.web.templating import page
from shadowtable.web.tunnel import tunnel

posted: dict[str, str] = {}  # By campaign, the join link that its channel was last given.


def channel(request: HttpRequest, campaign_id: str) -> HttpResponse:
    visit, problem = access.visit(request.COOKIES, "gm", campaign_id), ""
    campaign, typed = visit.campaign, request.POST.get("address", "")
    if request.method == "POST":
        posted.pop(campaign_id, None)
        try:
            if "unlink" in request.POST:
                channels.unlink(campaign)
            else:
                greeting = f"Verdicts, handouts and recaps of **{escaped(campaign.name)}** will appear here."
                channels.link(campaign, read_address(typed), greeting)
            return redirect(request.path)
        except InputError as error:
            problem = str(error)
    shown = {"standing": channels.standing(campaign_id), "typed": typed, "problem": problem}
    return page(request, "discord.html", status=400 if problem else 200, visit=visit, **shown)


@require_POST
def invite(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, linked = access.visit(request.COOKIES, "gm", campaign_id).campaign, channels.of(campaign_id)
    if not (tunnel().address and linked and linked.webhook):
        raise StaleError("That needs a table that is shared, and a Discord channel.")
    link = posted[campaign_id] = f"{tunnel().address}/join/{campaign.join_token}"
    channels.update(linked, {"notice": f"The table of **{escaped(campaign.name)}** is open: <{link}>"})
    return HttpResponse(status=204)
