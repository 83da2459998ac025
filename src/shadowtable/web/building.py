"""The builder and the shop."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from shadowtable.campaign import shop as shops
from shadowtable.campaign.views import View
from shadowtable.campaign.workbench import newest_draft, workbench
from shadowtable.store import campaigns
from shadowtable.web.access import Visit
from shadowtable.web.table import being_filled_in, seated
from shadowtable.web.templating import page


@require_safe
@seated
def builder(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Without an actor, for the draft that was begun last."""
    state, act = campaigns.load(visit.campaign), being_filled_in(request, "build")
    act = act.model_copy(update={"actor": act.actor or newest_draft(state, visit.seat)})
    if not (figure := View(state, visit.seat).figure(act.actor)).draft:
        return page(request, "panels/built.html", figure=figure)
    return page(request, "panels/builder.html", bench=workbench(state, visit.seat, act), gm=visit.seat.gm)


@require_safe
@seated
def shop(request: HttpRequest, visit: Visit) -> HttpResponse:
    act = being_filled_in(request, "buy")
    wanted, number = act.values, request.GET.get("v.page", "")[:4]
    wish = shops.Wish(
        wanted.get("search", ""),
        wanted.get("shelf", ""),
        wanted.get("group", ""),
        affordable=bool(wanted.get("affordable")),
        cheapest_first=bool(wanted.get("cheapest")),
        page=int(number) if number.isdecimal() else 0,
    )
    return page(
        request,
        "panels/shop.html",
        shop=shops.shop(campaigns.load(visit.campaign), visit.seat, act.actor, wish),
    )
