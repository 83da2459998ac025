"""The rules reference, as a panel at the table or a page of its own."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from shadowtable.campaign.house_rules import own_items_out_of_bounds
from shadowtable.engine.content import reference
from shadowtable.store import campaigns
from shadowtable.web import access
from shadowtable.web.access import Visit
from shadowtable.web.table import seated, view_of
from shadowtable.web.templating import page


@require_safe
@seated
def rules(request: HttpRequest, visit: Visit) -> HttpResponse:
    settings, query = view_of(visit).settings, request.GET.get("v.search", request.GET.get("search", ""))[:200]
    topics = reference.topics(settings)
    return page(
        request,
        "reference.html" if "text/html" in request.headers.get("Accept", "") else "panels/reference.html",
        visit=visit,
        settings=settings,
        query=query,
        topic=None if query else topics.get(request.GET.get("topic", "")),
        listed=reference.search(settings, query) if query else list(topics.values()),
        cells=reference.cells,
    )


@require_safe
def house_rules(request: HttpRequest, campaign_id: str) -> HttpResponse:
    world = campaigns.load(access.visit(request.COOKIES, "gm", campaign_id).campaign).world
    return page(
        request,
        "panels/house-rules.html",
        settings=world.settings,
        table=world.settings.tables().get(request.GET.get("table", "")),
        ours=bool(request.GET.get("v.ours")),
        query=request.GET.get("v.search", "")[:200],
        own_faults=own_items_out_of_bounds(world),
        cells=reference.cells,
    )
