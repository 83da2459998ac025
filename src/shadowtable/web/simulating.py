"""The GM's simulation page."""

from collections.abc import Callable
from contextlib import suppress
from multiprocessing import active_children

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from shadowtable.campaign.actions.encounters import setting_ground
from shadowtable.campaign.commands import Prepared
from shadowtable.engine.forms import Form
from shadowtable.engine.seats import GM
from shadowtable.engine.world import Values
from shadowtable.errors import InputError, StaleError
from shadowtable.simulation import encounter_file
from shadowtable.simulation.jobs import Job
from shadowtable.simulation.plan import Plan, plan
from shadowtable.simulation.skirmish import numbered
from shadowtable.store import campaigns
from shadowtable.store.models import Campaign, new_token
from shadowtable.web import access
from shadowtable.web.exports import download
from shadowtable.web.rendering import page

# Each campaign's latest run, with the form that started it.
_runs: dict[str, tuple[Job, Values]] = {}


def simulation(request: HttpRequest, campaign_id: str) -> HttpResponse:
    visit = access.visit(request.COOKIES, "gm", campaign_id)
    state, problem = campaigns.load(visit.campaign), ""
    job, values = _runs.get(campaign_id, (None, {}))
    if request.method == "POST":
        values = form_values(request.POST)
        try:
            if values.get("do") == "keep":
                _keep_ground(visit.campaign, values)
            _start(
                campaign_id, values, lambda changes: plan(Form(GM, {**values, **changes}, showing=False), state)
            )
            return redirect(request.path)
        except InputError as error:
            problem = str(error)
    elif request.GET:
        job, values = None, form_values(request.GET)
    ask, counts = Form(GM, values, showing=True), {}
    try:
        counts = plan(ask, state).counts
    except InputError as error:
        problem = problem or str(error)
    context = {"visit": visit, "form": ask, "counts": counts, "values": values, "job": job, "problem": problem}
    return page(request, "simulation.html", status=400 if problem and request.POST else 200, **context)


@require_safe
def progress(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return page(request, "simulation-report.html", job=_job(request, campaign_id))


@require_safe
def one_fight(request: HttpRequest, campaign_id: str) -> HttpResponse:
    played = _job(request, campaign_id).plan
    number = Form(GM, form_values(request.GET), showing=False).number(
        "number", "The fight", 1, played.fights, 1
    )
    skirmish = numbered(played.scenario, played.seed, number - 1)
    return page(
        request,
        "simulated-fight.html",
        ending=skirmish.play(),
        skirmish=skirmish,
        number=number,
        fights=played.fights,
    )


@require_safe
def export(request: HttpRequest, campaign_id: str) -> HttpResponse:
    text = encounter_file.write(_job(request, campaign_id).plan.scenario)
    return download("encounter", "json", "application/json", text)


def stop_all() -> None:
    """At once: a batch of large fights could keep the program from ending for seconds."""
    for job, _values in _runs.values():
        job.cancel()
    for worker in active_children():
        worker.terminate()
    for job, _values in _runs.values():
        job.wait()


def form_values(sent: QueryDict) -> dict[str, str]:
    return {
        name: ",".join(filter(None, values)) for name, values in sent.lists() if name != "csrfmiddlewaretoken"
    }


def _keep_ground(campaign: Campaign, values: Values) -> None:
    ask = Form(GM, values, showing=False)
    scenario = plan(ask, campaigns.load(campaign)).scenario
    keeping = setting_ground(ask.values["encounter"], scenario.ground, scenario.per_blast)
    campaigns.submit(campaign, GM, new_token(), Prepared(keeping), settings.DICE)


def _start(campaign_id: str, values: Values, planned: Callable[[Values], Plan]) -> None:
    with suppress(KeyError):
        _runs[campaign_id][0].cancel()
    if values.get("do") == "cancel":
        return
    if values.get("do") != "balance":
        _runs[campaign_id] = Job(planned({})), values
        return
    ask, first = Form(GM, values, showing=False), planned({})
    field = ask.one("group", "Group", {name: stem for stem, name in first.counts.items()})
    risk = ask.number("risk", "The risk", 0, 99, 10) / 100
    _runs[campaign_id] = Job(first, risk, lambda count: planned({field: str(count)})), values


def _job(request: HttpRequest, campaign_id: str) -> Job:
    access.require_gm(request.COOKIES)
    if campaign_id not in _runs:
        raise StaleError("That simulation is gone. Run it again.")
    return _runs[campaign_id][0]
