"""Files that go out. Whatever a player can fetch is drawn from their own view."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse, QueryDict, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from shadowtable.campaign import chronicle
from shadowtable.campaign.secrets import ONLOOKER
from shadowtable.campaign.views import View
from shadowtable.files import printout, transcript
from shadowtable.files.characters import write_character
from shadowtable.store import backups, campaigns, chronicles, pictures
from shadowtable.web import access, limits
from shadowtable.web.access import Visit
from shadowtable.web.table import seated, view_of
from shadowtable.web.templating import page


def download(name: str, extension: str, kind: str, content: str | bytes = "") -> HttpResponse:
    return HttpResponse(content, content_type=kind, headers=_saved_as(name, extension))


def long_download(name: str, extension: str, kind: str, pieces: Iterator[bytes]) -> StreamingHttpResponse:
    return StreamingHttpResponse(pieces, content_type=kind, headers=_saved_as(name, extension))


def _saved_as(name: str, extension: str) -> dict[str, str]:
    file = f"{slugify(name) or 'shadowtable'}.{extension}"
    return {"Content-Disposition": content_disposition_header(True, file) or ""}


@require_safe
@seated
def character(request: HttpRequest, visit: Visit) -> HttpResponse:
    figure = view_of(visit).figure(request.GET.get("character", ""))
    portrait = pictures.content(visit.campaign, figure.face.portrait)
    text = write_character(
        campaigns.load(visit.campaign), visit.seat, figure.id, portrait[1] if portrait else b""
    )
    return download(figure.name, "json", "application/json", text)


@require_safe
@seated
def log(request: HttpRequest, visit: Visit) -> HttpResponse:
    visit.spend(limits.HEAVY)
    campaign, seat = visit.campaign, ONLOOKER if request.GET.get("for") == "players" else visit.seat
    story = chronicle.dated(list(chronicles.told(campaign, seat))[::-1], view_of(visit).calendar, seat.gm)
    return download(f"{campaign.name} log", "md", "text/markdown", transcript.markdown(campaign.name, story))


@require_safe
@seated
def paper(request: HttpRequest, visit: Visit) -> HttpResponse:
    sheet = _printout(visit, request.GET)
    if "pdf" in request.GET:
        visit.spend(limits.HEAVY)
        kept = {
            each.portrait: pictures.content(visit.campaign, each.portrait, face=True) for each in sheet.cards
        }
        portraits = {key: found[1] for key, found in kept.items() if found}
        return download(sheet.title, "pdf", "application/pdf", printout.pdf(sheet, portraits))
    return page(request, "print.html", visit=visit, printout=sheet, query=request.GET.urlencode())


def _printout(visit: Visit, asked: QueryDict) -> printout.Printout:
    """A player's sheet is for their hands, whoever prints it."""
    state = campaigns.load(visit.campaign)
    view = View(state, visit.seat)
    world, public = state.known_to(visit.seat).world, state.known_to(ONLOOKER).world
    if "encounter" in asked:
        return printout.encounter_sheet(state.ruleset, world, asked.get("encounter", ""))
    if "screen" in asked:
        return printout.gm_screen(world.settings, f"{visit.campaign.name}: GM screen")
    if "party" in asked:
        party = [public.characters[each.id] for each in view.figures if each.playable and each.mine]
        return printout.party_sheets(state.ruleset, public, f"{visit.campaign.name}: the party", party)
    played = view.figure(asked.get("character", ""))
    known = world if played.npc or played.hidden else public
    return printout.character_sheet(state.ruleset, known, known.characters[played.id])


@require_safe
def backup(request: HttpRequest, campaign_id: str) -> StreamingHttpResponse:
    campaign = access.visit(request.COOKIES, "gm", campaign_id).campaign
    return long_download(
        campaign.name, "shadowtable", "application/octet-stream", backups.write_backup(campaign)
    )
