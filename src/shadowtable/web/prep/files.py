"""Runs and pictures that come in, and runs that go out."""

from hashlib import sha256
from pathlib import PurePosixPath

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.views.decorators.http import require_POST, require_safe

from shadowtable.campaign import envelope
from shadowtable.files import bundles
from shadowtable.runs.notes import UNFILED
from shadowtable.store import pictures, runs, strays
from shadowtable.web.access import Visit
from shadowtable.web.exports import long_download
from shadowtable.web.pictures import upload, uploaded_picture
from shadowtable.web.prep.desk import address, gm_only
from shadowtable.web.table import checked_key
from shadowtable.web.templating import page

TEXT = "text/plain; charset=utf-8"


@require_POST
@gm_only
def add_picture(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Answers with the name by which the note can show it."""
    run, sent = runs.note(visit.campaign, request.POST.get("note", "")).run, uploaded_picture(request)
    with strays.making_room(visit.campaign):
        return HttpResponse(pictures.keep(visit.campaign, sent, run).name, content_type=TEXT)


@gm_only
def import_run(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A folder comes as its files end to end, with a `listing`. Answers with the address of the new run."""
    if request.method != "POST":
        return page(request, "prep/import.html")
    file, run = upload(request), sha256(checked_key(request.POST.get("key", "")).encode()).hexdigest()[:12]
    if "listing" in request.FILES:
        members, title = bundles.end_to_end(envelope.read_at_most(upload(request, "listing")), file), file.name
    else:
        members, title = bundles.in_file(file.name, file), PurePosixPath(file.name).stem
    runs.imported(visit.campaign, run, title, members)
    return HttpResponse(address(run), content_type=TEXT)


@require_safe
@gm_only
def export_run(request: HttpRequest, visit: Visit) -> StreamingHttpResponse:
    run = request.GET.get("run", UNFILED)
    title = runs.note(visit.campaign, run).title if run else f"{visit.campaign.name} unfiled"
    return long_download(title, "zip", "application/zip", runs.exported(visit.campaign, run))
