"""The odds page."""

import csv
from collections.abc import Callable, Mapping
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.system.examples import word
from shadowtable.errors import InputError
from shadowtable.simulation.comparison import OTHER, Comparison, compare
from shadowtable.store import campaigns
from shadowtable.web import limits
from shadowtable.web.access import Visit
from shadowtable.web.exports import download
from shadowtable.web.simulating import form_values
from shadowtable.web.table import seated
from shadowtable.web.templating import page, render

SHOWN = "shown_"


@require_safe
@seated
def odds(request: HttpRequest, visit: Visit) -> HttpResponse:
    visit.spend(limits.HEAVY)
    chosen = _without_followers(form_values(request.GET))
    ask, comparison, problem = Form(visit.seat, chosen, showing=True), None, ""
    world = campaigns.load(visit.campaign).known_to(visit.seat).world
    say = partial(word, world.settings)
    try:
        comparison = compare(ask, visit.campaign.system, world)
    except InputError as error:
        problem = str(error)
    match request.GET.get("do"), comparison:
        case "csv", Comparison():
            return _as_csv(comparison, say)
        case "svg", Comparison():
            return download(
                "odds",
                "svg",
                "image/svg+xml",
                render("odds-chart.html", comparison=comparison, say=say).strip(),
            )
    followers = {
        SHOWN + name: value
        for name, value in ask.values.items()
        if name.startswith(OTHER) and name not in chosen
    }
    return page(
        request,
        "odds.html",
        visit=visit,
        form=ask,
        followers=followers,
        comparison=comparison,
        say=say,
        problem=problem,
    )


def _without_followers(sent: Mapping[str, str]) -> dict[str, str]:
    """A field of the other side follows this side until someone changes it.

    A browser sends every field, touched or not, so the page also sends back what each follower showed.
    """
    return {name: value for name, value in sent.items() if sent.get(SHOWN + name) != value}


def _as_csv(comparison: Comparison, say: Callable[[object], str]) -> HttpResponse:
    response = download("odds", "csv", "text/csv")
    rows = csv.writer(response)
    rows.writerow([comparison.of, *(f"{comparison.swept} {each.label}".strip() for each in comparison.series)])
    for value in comparison.values:
        label = value if type(value) is int else say(value)
        rows.writerow([label, *(float(each.odds.get(value, 0)) for each in comparison.series)])
    return response
