"""Importing a character file."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from shadowtable.campaign.commands import Import
from shadowtable.campaign.views import party
from shadowtable.engine.seats import GM
from shadowtable.errors import InputError
from shadowtable.files.characters import read_character
from shadowtable.store import campaigns
from shadowtable.store.models import Campaign, new_token
from shadowtable.web import access, live
from shadowtable.web.rendering import page


def import_character(request: HttpRequest, campaign_id: str) -> HttpResponse:
    visit = access.visit(request.COOKIES, "gm", campaign_id)
    kinds, problem = campaigns.load(visit.campaign).ruleset.imports, ""
    if request.method == "POST":
        try:
            add_uploaded(request, visit.campaign)
            return redirect(visit.base)
        except InputError as error:
            problem = str(error)
    return page(
        request,
        "import.html",
        status=400 if problem else 200,
        visit=visit,
        kinds=kinds,
        key=new_token(),
        problem=problem,
    )


def add_uploaded(request: HttpRequest, campaign: Campaign) -> str:
    """Returns the new character's id. What could not be used is listed in the log."""
    upload, state = request.FILES.get("file"), campaigns.load(campaign)
    if upload is None:
        raise InputError("Choose a file first.")
    imported = read_character(state.ruleset, state.world, upload)
    state = campaigns.submit(campaign, GM, request.POST.get("key", "")[:64], Import(imported), settings.DICE)
    live.changed(campaign.id)
    return list(party(state))[-1]
