"""The box in which a seat talks and rolls, and the whole log."""

from itertools import islice

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from shadowtable.campaign import chronicle
from shadowtable.campaign.commands import Say, read_command
from shadowtable.campaign.talk import Words, hearers, understood
from shadowtable.store import campaigns, chronicles, filing, talk
from shadowtable.web import limits
from shadowtable.web.access import Visit
from shadowtable.web.cards import log_part
from shadowtable.web.table import checked_key, seated, view_of
from shadowtable.web.templating import page

LOG_PAGE = 200
SAID = "Said."


@require_POST
@seated
def command(request: HttpRequest, visit: Visit) -> HttpResponse:
    key, sent = checked_key(request.headers.get("Idempotency-Key", "")), read_command(request.body)
    if isinstance(sent, Say):
        world = campaigns.load(visit.campaign).known_to(visit.seat).world
        meant = understood(sent, visit.seat, hearers(world))
        if isinstance(meant, Words):
            talk.say(visit.campaign, world, visit.seat, key, meant)
            return HttpResponse(SAID, content_type="text/plain")
        sent = meant
    filing.submit(visit.campaign, visit.seat, key, sent, settings.DICE)
    return HttpResponse(status=204)


@require_safe
@seated
def arrived(request: HttpRequest, visit: Visit) -> HttpResponse:
    """For a page that got no answer to its command: what became of the one with this key."""
    key = checked_key(request.GET.get("key", ""))
    if talk.was_said(visit.campaign, visit.seat, key):
        return JsonResponse({"done": True, "text": SAID})
    return JsonResponse({"done": campaigns.carried_out(visit.campaign, visit.seat, key), "text": ""})


@require_safe
@seated
def log(request: HttpRequest, visit: Visit, number: int = 1) -> HttpResponse:
    start, view = (min(max(1, number), 10**6) - 1) * LOG_PAGE, view_of(visit)
    if words := request.GET.get("words", "").strip()[:200]:
        visit.spend(limits.HEAVY)
    events = list(islice(chronicles.told(visit.campaign, visit.seat, words), start, start + LOG_PAGE + 1))
    story = chronicle.dated(events[:LOG_PAGE][::-1], view.calendar, visit.seat.gm)
    parts = [log_part(each, view.faces, visit.seat) for each in story]
    older = number + 1 if len(events) > LOG_PAGE else None
    return page(request, "log.html", visit=visit, parts=parts[::-1], older=older, words=words)
