"""The odds page."""

import csv

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from shadowtable.campaign.secrets import known_world
from shadowtable.engine.forms import Form
from shadowtable.errors import InputError
from shadowtable.simulation.comparison import Comparison, compare
from shadowtable.store import campaigns
from shadowtable.web import limits
from shadowtable.web.access import Visit
from shadowtable.web.exports import download
from shadowtable.web.rendering import page, render
from shadowtable.web.simulating import form_values
from shadowtable.web.table import seated


@require_safe
@seated
def odds(request: HttpRequest, visit: Visit) -> HttpResponse:
    visit.spend(limits.HEAVY)
    ask, comparison, problem = Form(visit.seat, form_values(request.GET), showing=True), None, ""
    try:
        comparison = compare(
            ask, visit.campaign.system, known_world(campaigns.load(visit.campaign).world, visit.seat)
        )
    except InputError as error:
        problem = str(error)
    match request.GET.get("do"), comparison:
        case "csv", Comparison():
            return _as_csv(comparison)
        case "svg", Comparison():
            return download(
                "odds", "svg", "image/svg+xml", render("odds-chart.html", comparison=comparison).strip()
            )
    return page(request, "odds.html", visit=visit, form=ask, comparison=comparison, problem=problem)


def _as_csv(comparison: Comparison) -> HttpResponse:
    response = download("odds", "csv", "text/csv")
    rows = csv.writer(response)
    rows.writerow([comparison.of, *(f"{comparison.swept} {each.label}".strip() for each in comparison.series)])
    for value in comparison.values:
        rows.writerow([value, *(float(each.odds.get(value, 0)) for each in comparison.series)])
    return response
