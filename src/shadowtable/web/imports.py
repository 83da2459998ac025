"""Files that come in: characters and backups."""

import json
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from pydantic import TypeAdapter

from shadowtable.campaign import envelope
from shadowtable.campaign.actions import updates
from shadowtable.campaign.actions.cast import importing
from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.state import State
from shadowtable.engine.actions.action import Action
from shadowtable.engine.model.seats import GM
from shadowtable.engine.system.parts import Imported
from shadowtable.errors import InputError, StaleError
from shadowtable.files.characters import as_document, from_document, read_character, read_portrait
from shadowtable.store import archive, backups, campaigns, pictures, strays
from shadowtable.store.models import Campaign, new_token
from shadowtable.web import access
from shadowtable.web.pictures import upload
from shadowtable.web.table import checked_key
from shadowtable.web.templating import page


def import_character(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """A file with the name of someone in the party is shown first, as the update that it would be."""
    visit, shown = access.visit(request.COOKIES, "gm", campaign_id), dict[str, Any]()
    campaign, state = visit.campaign, campaigns.load(visit.campaign)
    try:
        if "confirmation" in request.POST:
            with strays.sparing(campaign):
                imported, key = _confirmed(request, campaign, state), request.POST.get("update", "")
                _submit(request, campaign, updates.updating(key, imported) if key else importing(imported))
            return redirect(visit.base)
        if request.method == "POST":
            with strays.making_room(campaign):
                imported = _uploaded(request, campaign)
                old, newer = updates.namesake(state.world, imported.character), imported.character
                if old is None:
                    _submit(request, campaign, importing(imported))
                    return redirect(visit.base)
            shown = {
                "old": old,
                "changes": list(updates.changes(state.ruleset, state.world, old, newer)),
                "warnings": imported.warnings,
                "confirmation": json.dumps([as_document(state, newer), imported.warnings, newer.portrait]),
            }
    except InputError as error:
        shown = {"problem": str(error)}
    status, kinds = 400 if "problem" in shown else 200, state.ruleset.cast.imports
    return page(request, "import.html", status=status, visit=visit, kinds=kinds, key=new_token(), **shown)


def add_uploaded(request: HttpRequest, campaign: Campaign) -> None:
    """What could not be used is listed in the log."""
    with strays.making_room(campaign):
        _submit(request, campaign, importing(_uploaded(request, campaign)))


def _uploaded(request: HttpRequest, campaign: Campaign) -> Imported[Any]:
    content = envelope.read_at_most(upload(request))
    imported = read_character(campaign.system, campaigns.load(campaign).world, content)
    try:
        if portrait := read_portrait(content, imported):
            portrayed = replace(imported.character, portrait=pictures.keep(campaign, portrait).key)
            imported = replace(imported, character=portrayed)
    except InputError as error:
        imported = replace(imported, warnings=[*imported.warnings, str(error)])
    return imported


def _confirmed(request: HttpRequest, campaign: Campaign, state: State) -> Imported[Any]:
    """It comes back from the browser, and so is checked as a file would be."""
    with envelope.checking("import"):
        sent = request.POST.get("confirmation", "")
        written, warnings, portrait = TypeAdapter(tuple[Any, list[str], str]).validate_json(sent)
    character = from_document(campaign.system, state.world, written, npc=False)
    if portrait and not pictures.content(campaign, portrait):
        raise StaleError("The file's portrait was cleared away while this page waited. Choose the file again.")
    return Imported(replace(character, portrait=portrait), warnings)


@require_POST
def restore(request: HttpRequest) -> HttpResponse:
    access.require_gm(request.COOKIES)
    automatic = request.POST.get("backup")
    with archive.named(automatic).path.open("rb") if automatic else upload(request) as file:
        campaign = backups.restore(file, request.POST.get("key", ""), with_players="players" in request.POST)
    return redirect(f"/gm/{campaign.id}/")


def _submit(request: HttpRequest, campaign: Campaign, action: Action) -> State:
    key = checked_key(request.POST.get("key", ""))
    return campaigns.submit(campaign, GM, key, Prepared(action), settings.DICE)
