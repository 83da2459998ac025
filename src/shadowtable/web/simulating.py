"""The GM's simulation page."""

from contextlib import suppress
from multiprocessing import active_children
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from shadowtable.campaign.actions.encounters import setting_ground
from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.state import State
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.seats import GM
from shadowtable.engine.model.world import Values
from shadowtable.errors import InputError, StaleError
from shadowtable.simulation import encounter_file
from shadowtable.simulation.basis import Basis
from shadowtable.simulation.jobs import Job
from shadowtable.simulation.plan import plan
from shadowtable.simulation.saving import saving
from shadowtable.simulation.skirmish import numbered
from shadowtable.store import campaigns
from shadowtable.store.models import Campaign, new_token
from shadowtable.web import access
from shadowtable.web.exports import download
from shadowtable.web.maps.replay import replay
from shadowtable.web.prep.opposition import gauge
from shadowtable.web.templating import page


class Run(NamedTuple):
    job: Job
    values: Values  # Of the form that started it.
    basis: Basis
    group: str = ""  # The one that is being balanced.

    @property
    def answers(self) -> Values:
        """With the number that Balance found."""
        job = self.job
        return {**self.values, job.plan.counts[self.group]: str(job.balanced)} if job.balanced else self.values


_runs: dict[str, Run] = {}  # Each campaign's latest.


def simulation(request: HttpRequest, campaign_id: str) -> HttpResponse:
    visit = access.visit(request.COOKIES, "gm", campaign_id)
    state, problem = campaigns.load(visit.campaign), ""
    run = _runs.get(campaign_id)
    values = run.basis.still_meant(run.answers, state.world) if run else {}
    if request.method == "POST":
        values = form_values(request.POST)
        try:
            if values.get("do") == "keep":
                state = _keep_ground(visit.campaign, values)
            elif values.get("do") == "save":
                values, state = _save_balance(visit.campaign, _run(request, campaign_id))
            _start(campaign_id, values, state)
            return redirect(request.path)
        except InputError as error:
            problem = str(error)
    elif request.GET:
        run, values = None, form_values(request.GET)
    ask, counts = Form(GM, values, showing=True), {}
    try:
        counts = plan(ask, state).counts
    except InputError as error:
        problem = problem or str(error)
    context = {"visit": visit, "form": ask, "counts": counts, "values": values, "problem": problem}
    status = 400 if problem and request.POST else 200
    return page(request, "simulation.html", status=status, **context, **_report(run, state))


@require_safe
def progress(request: HttpRequest, campaign_id: str) -> HttpResponse:
    state = campaigns.load(access.visit(request.COOKIES, "gm", campaign_id).campaign)
    return page(request, "simulation-report.html", **_report(_run(request, campaign_id), state))


@require_safe
def one_fight(request: HttpRequest, campaign_id: str) -> HttpResponse:
    played = _run(request, campaign_id).job.plan
    ask = Form(GM, form_values(request.GET), showing=True)
    # A number that is refused leaves the page on the fight that it had.
    number = ask.number("number", "The fight", 1, played.fights, ask.number("shown", "", 1, played.fights, 1))
    asked = ask.fields[-1]
    skirmish = numbered(played.scenario, played.seed, number - 1, told=True)
    return page(
        request,
        "simulated-fight.html",
        status=400 if asked.error else 200,
        asked=asked,
        ending=skirmish.play(),
        skirmish=skirmish,
        replay=replay(played.scenario.opening, skirmish),
        number=number,
        fights=played.fights,
    )


@require_safe
def export(request: HttpRequest, campaign_id: str) -> HttpResponse:
    text = encounter_file.write(_run(request, campaign_id).job.plan.scenario)
    return download("encounter", "json", "application/json", text)


def stop_all() -> None:
    """At once: a batch of large fights could keep the program from ending for seconds."""
    jobs = [*(run.job for run in _runs.values()), *gauge.jobs()]
    for job in jobs:
        job.cancel()
    for worker in active_children():
        worker.terminate()
    for job in jobs:
        job.wait()


def form_values(sent: QueryDict) -> dict[str, str]:
    return {
        name: ",".join(filter(None, values)) for name, values in sent.lists() if name != "csrfmiddlewaretoken"
    }


def _keep_ground(campaign: Campaign, values: Values) -> State:
    ask = Form(GM, values, showing=False)
    scenario = plan(ask, campaigns.load(campaign)).scenario
    keeping = setting_ground(ask.values["encounter"], scenario.ground, scenario.per_blast)
    return campaigns.submit(campaign, GM, new_token(), Prepared(keeping), settings.DICE)


def _save_balance(campaign: Campaign, run: Run) -> tuple[Values, State]:
    """Returns the form's answers for the encounter as it then is."""
    if run.job.running or run.job.problem or not run.job.balanced:
        raise StaleError("There is no balanced number to save. Balance it again.")
    state = campaigns.submit(
        campaign, GM, new_token(), Prepared(saving(run.job.plan, run.basis)), settings.DICE
    )
    return {**run.basis.still_meant(run.answers, state.world), "do": ""}, state


def _start(campaign_id: str, values: Values, state: State) -> None:
    with suppress(KeyError):
        _runs[campaign_id].job.cancel()
    if values.get("do") == "cancel":
        return
    ask = Form(GM, values, showing=False)
    first, group = plan(ask, state), ""
    if values.get("do") == "balance":
        stems = {name: stem for stem, name in first.counts.items()}
        field = ask.one("group", "Group", stems)
        group = stems[field]
        risk = ask.number("risk", "The risk", 0, 99, 10) / 100
        job = Job(
            first, risk, lambda count: plan(Form(GM, {**values, field: str(count)}, showing=False), state)
        )
    else:
        job = Job(first)
    _runs[campaign_id] = Run(job, values, Basis(state.world, ask.values["encounter"]), group)


def _report(run: Run | None, state: State) -> dict[str, Any]:
    changes = run.basis.changes(state.world) if run else []
    return {"job": run and run.job, "group": run and run.group, "changes": changes}


def _run(request: HttpRequest, campaign_id: str) -> Run:
    access.require_gm(request.COOKIES)
    if campaign_id not in _runs:
        raise StaleError("That simulation is gone. Run it again.")
    return _runs[campaign_id]
