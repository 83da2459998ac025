"""The rules reference, as a panel at the table or a page of its own."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_safe

from shadowtable.campaign.house_rules import own_items_out_of_bounds
from shadowtable.engine.content import guide, reference, search
from shadowtable.engine.content.settings import Settings
from shadowtable.engine.system.examples import worked
from shadowtable.rulesets import SYSTEMS, named_rules
from shadowtable.store import campaigns
from shadowtable.web import access
from shadowtable.web.access import Visit
from shadowtable.web.table import seated, view_of
from shadowtable.web.templating import page

MOST_QUERY = 200


@require_safe
@seated
def rules(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A page of its own has the panel inside it."""
    settings = view_of(visit).settings
    template, shown = _looked_up(visit.campaign.system, settings, request.GET)
    panel = f"panels/{template}.html"
    whole = "text/html" in request.headers.get("Accept", "")
    return page(
        request,
        "reference.html" if whole else panel,
        panel=panel,
        visit=visit,
        settings=settings,
        system=SYSTEMS.get(visit.campaign.system, ""),
        **shown,
    )


def _looked_up(system: str, settings: Settings, asked: QueryDict) -> tuple[str, dict[str, Any]]:
    """The panel's template, and what it shows."""
    query = asked.get("v.search", asked.get("search", ""))[:MOST_QUERY]
    topics, tables = reference.topics(settings), reference.tables(settings)
    topic, primer = topics.get(asked.get("topic", "")), guide.read(settings.folder, "primer")
    if (table := asked.get("table", "")) in tables:
        rows = search.within(settings, table, query)
        return "rules-table", {"table": table, "topic": topic or tables[table], "query": query, "rows": rows}
    if topic:
        return "rules-topic", {"topic": topic}
    if asked.get("page") == "glossary":
        return "rules-glossary", {"terms": guide.glossary(settings)}
    if asked.get("page") == "primer" and primer:
        steps = {title: guide.filled(settings, text) for title, text in primer["steps"].items()}
        return "rules-primer", {"steps": steps, "worked": worked(settings, named_rules(system))}
    if not query.strip():
        return "reference", {"query": query, "topics": topics.values(), "primer": primer}
    return "reference", {
        "query": query,
        "topics": search.topics(settings, query),
        "terms": search.terms(settings, query),
        "entries": search.rows(settings, query),
    }


@require_safe
@seated
def term(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The definition of a term, by any of its spellings."""
    sought = request.GET.get("name", "").casefold()
    for each in guide.glossary(view_of(visit).settings):
        if sought in map(str.casefold, each.spellings):
            return page(request, "definition.html", term=each)
    return HttpResponse("The glossary has no such term.")


@require_safe
def house_rules(request: HttpRequest, campaign_id: str) -> HttpResponse:
    world = campaigns.load(access.visit(request.COOKIES, "gm", campaign_id).campaign).world
    return page(
        request,
        "panels/house-rules.html",
        settings=world.settings,
        table=world.settings.tables().get(request.GET.get("table", "")),
        ours=bool(request.GET.get("v.ours")),
        query=request.GET.get("v.search", "")[:MOST_QUERY],
        own_faults=own_items_out_of_bounds(world),
    )
