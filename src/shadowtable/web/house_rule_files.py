"""House rules as packs and spreadsheets, going out and coming in."""

from typing import Any

from django.conf import settings as server
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from shadowtable.campaign import envelope, house_rules
from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.state import State
from shadowtable.engine.model.seats import GM
from shadowtable.errors import InputError, StaleError, unknown
from shadowtable.files import imports, packs, spreadsheets
from shadowtable.files.headings import Matches
from shadowtable.store import campaigns
from shadowtable.store.models import new_token
from shadowtable.web import access
from shadowtable.web.exports import download
from shadowtable.web.pictures import upload
from shadowtable.web.table import checked_key
from shadowtable.web.templating import page


@require_safe
def export(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The pack, or with `table`, one table as CSV."""
    campaign = access.visit(request.COOKIES, "gm", campaign_id).campaign
    state = campaigns.load(campaign)
    settings = state.world.settings
    if table := _table(request, state):
        return download(table, "csv", "text/csv", spreadsheets.write_table(settings, table))
    pack = packs.write_pack(campaign.system, settings)
    return download(f"{campaign.name} house rules", "toml", "application/toml", pack)


def import_(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The file stays in the browser, which sends it with each choice. Only what was shown is applied."""
    visit = access.visit(request.COOKIES, "gm", campaign_id)
    state, sent = campaigns.load(visit.campaign), request.POST
    table, shown = _table(request, state), dict[str, Any](reading=None, proposal=None, problem="")
    try:
        if request.method == "POST":
            _preview(request, state, table, shown)
        if "apply" in sent and (proposal := shown["proposal"]):
            if sent["apply"] != proposal.fingerprint:
                raise StaleError("The file or the table has changed since the preview. Look it over again.")
            adopt = Prepared(house_rules.adopting("House rules are imported", proposal.changes))
            campaigns.submit(visit.campaign, GM, checked_key(sent.get("key", "")), adopt, server.DICE)
            return HttpResponse(status=204)
    except InputError as error:
        shown["problem"] = str(error)
    return page(
        request,
        "import-rules.html",
        status=400 if shown["problem"] else 200,
        visit=visit,
        title=state.ruleset.settings.tables()[table].title if table else "",
        key=new_token(),
        sent=sent,
        **shown,
    )


def _table(request: HttpRequest, state: State) -> str:
    table, tables = request.GET.get("table", ""), state.ruleset.settings.tables()
    if table and table not in tables:
        raise unknown("table", table, tables)
    return table


def _preview(request: HttpRequest, state: State, table: str, shown: dict[str, Any]) -> None:
    """Fills in `shown` as far as it gets, so that a refusal leaves the GM's choices on the page."""
    content, sent = envelope.read_at_most(upload(request)), request.POST
    ruleset, world = state.ruleset, state.world
    if not table:
        shown["proposal"] = imports.from_pack(
            ruleset, world, packs.read_pack(state.system, world.settings, content)
        )
        return
    matches: Matches = {
        at: sent.get(f"column-{at}", "") for at in range(spreadsheets.MAX_COLUMNS) if f"column-{at}" in sent
    }
    on = [name.removeprefix("doubt-") for name in sent if name.startswith("doubt-") and sent[name] == "on"]
    reading = spreadsheets.read_table(
        world.settings, table, content, sheet=sent.get("sheet", ""), matches=matches, on=on
    )
    shown |= {"reading": reading, "rows": Paginator(reading.listings, imports.PAGE).get_page(sent.get("page"))}
    if reading.listings:
        shown["proposal"] = imports.from_spreadsheet(
            ruleset, world, reading, replacing=sent.get("mode") == "replace"
        )
