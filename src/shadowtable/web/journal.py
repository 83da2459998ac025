"""The Journal, in which the GM keeps each night's recap, and a player's own notes."""

import re
from functools import cached_property, partial

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe
from markupsafe import Markup
from pydantic import BaseModel, ValidationError

from shadowtable.campaign import cast
from shadowtable.campaign.chronicle import Event, dates
from shadowtable.engine.model.seats import EVERYONE
from shadowtable.errors import InputError, StaleError
from shadowtable.files.recap import recap
from shadowtable.runs.for_players import Shown, for_players
from shadowtable.runs.notes import UNFILED
from shadowtable.store import campaigns, chronicles, journal, notes, showings
from shadowtable.store.models import Campaign, Showing
from shadowtable.web import limits, story
from shadowtable.web.access import Visit
from shadowtable.web.exports import download
from shadowtable.web.prep.desk import gm_only
from shadowtable.web.prep.dressing import prose
from shadowtable.web.table import seated, view_of
from shadowtable.web.templating import page, render


class Recap:
    """Of one night, by default the latest."""

    def __init__(self, campaign: Campaign, key: str) -> None:
        self.campaign, self.nights = campaign, chronicles.nights(campaign)
        night = next((each for each in reversed(self.nights) if key in ("", each.key)), None)
        if night is None:
            raise StaleError("That game night has been undone.")
        self.night, self.note = night, journal.page_of(campaign, night)
        self.named, self.edited = bool(self.note.data.get("named")), bool(self.note.data.get("edited"))
        self.world = campaigns.load(campaign).world
        self.calendar = self.world.calendar

    @cached_property
    def events(self) -> list[Event]:
        return journal.events_of(self.campaign, self.night)

    @property
    def dates(self) -> str:
        return dates(self.events[0], self.calendar) if self.events else ""

    @cached_property
    def drawn(self) -> str:
        return recap(self.events, self.calendar, cast.met(self.world), named=self.named)

    @property
    def text(self) -> str:
        return self.note.text if self.edited else self.drawn

    @property
    def behind(self) -> bool:
        return self.edited and self.note.data.get("drawn", "") != self.drawn

    @property
    def prose(self) -> Markup:
        """With its secrets and comments. It is shown whole or not at all."""
        return prose(self.note.but(text=self.text), notes.index(self.campaign), in_passages=False)

    @cached_property
    def public(self) -> Shown:
        return for_players(self.text, partial(notes.index(self.campaign).picture, run=UNFILED))

    @cached_property
    def shown(self) -> dict[str, Showing]:
        """By the key of each night whose recap players have."""
        rows = showings.of(self.campaign).filter(note__startswith=chronicles.RECAP)
        return {each.note.removeprefix(chronicles.RECAP): each for each in rows}


class Writing(BaseModel):
    note: str = ""
    base: str
    text: str


@require_safe
@gm_only
def place(request: HttpRequest, visit: Visit) -> HttpResponse:
    view, it = view_of(visit), Recap(visit.campaign, request.GET.get("night", ""))
    regions, editing = story.regions(visit, view), "edit" in request.GET
    return page(request, "journal.html", visit=visit, view=view, regions=regions, it=it, editing=editing)


@require_POST
@gm_only
def change(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign, it = visit.campaign, Recap(visit.campaign, request.POST.get("night", ""))
    match request.POST.get("do"):
        case "show" if it.public.html:
            showings.show(campaign, it.note.key, "", f"Recap: {it.night.title}", {EVERYONE: it.public})
        case "take-back" if showing := it.shown.get(it.night.key):
            showings.take_back(campaign, showing.pk)
        case "update" | "name" | "number" as what:
            it.named = it.named if what == "update" else what == "name"
            journal.redraw(campaign, it.night, it.drawn, it.named)
    return redirect(f"{visit.base}journal?night={it.night.key}")


@require_POST
@seated
def write(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The GM writes a recap, and a player their own notes."""
    try:
        sent = Writing.model_validate_json(request.body)
    except ValidationError:
        raise InputError("Cannot read that text.") from None
    campaign, character = visit.campaign, visit.seat.character
    note = journal.notebook(campaign, character) if character else Recap(campaign, sent.note).note
    return JsonResponse(journal.write(campaign, note, sent.base, sent.text)._asdict())


@require_safe
@seated
def export(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The same for every seat. It is a page that stands alone, so it has no pictures."""
    campaign = visit.spend(limits.HEAVY).campaign
    calendar = campaigns.load(campaign).world.calendar
    nights = [
        (night.title, dates(first, calendar), re.sub(r"<img [^>]*>", "", html))
        for night, first, html in journal.for_the_players(campaign)
    ]
    text = render("journal-export.html", name=campaign.name, nights=nights)
    return download(f"{campaign.name} journal", "html", "text/html; charset=utf-8", text)
