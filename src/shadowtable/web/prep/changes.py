"""The addresses at which notes are changed."""

from contextlib import suppress
from typing import Annotated

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe
from pydantic import BaseModel, Field

from shadowtable.campaign import envelope
from shadowtable.campaign.commands import Key
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.scene import Declared
from shadowtable.engine.model.seats import GM
from shadowtable.errors import InputError, StaleError
from shadowtable.store import notes, runs
from shadowtable.web.access import Visit
from shadowtable.web.prep import casting, filing, showing, stocking
from shadowtable.web.prep.desk import Change, Desk, gm_only
from shadowtable.web.table import checked_key
from shadowtable.web.templating import page

CHANGES = {
    each.__name__: each for each in (*filing.CHANGES, *casting.CHANGES, *stocking.CHANGES, *showing.CHANGES)
}

Words = Annotated[str, Field(max_length=4000, pattern=r"^[^\x00]*$")]


class _Sent(BaseModel):
    do: Key
    note: Words = ""
    about: Words = ""
    values: Annotated[dict[Words, Words], Field(max_length=300)] = {}


class _Written(BaseModel):
    note: Words
    base: str
    text: str


@require_safe
@gm_only
def form(request: HttpRequest, visit: Visit) -> HttpResponse:
    query, problem = request.GET, ""
    values = {name.removeprefix("v."): query.get(name, "") for name in query if name.startswith("v.")}
    with envelope.checking("form"):
        sent = _Sent(
            do=query.get("do", ""), note=query.get("note", ""), about=query.get("about", ""), values=values
        )
    desk, change = Desk(visit.campaign, Form(GM, values, showing=True), sent.note, sent.about), _change(sent.do)
    try:
        with suppress(Declared):
            change(desk)
    except InputError as error:
        problem = str(error)
    return page(request, "prep/form.html", desk=desk, form=desk.ask, do=sent.do, problem=problem)


@require_POST
@gm_only
def change(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Answers with the address to go to, if there is one."""
    with envelope.checking("request"):
        sent = _Sent.model_validate_json(request.body)
    key = checked_key(request.headers.get("Idempotency-Key", ""))
    desk = Desk(visit.campaign, Form(GM, sent.values, showing=False), sent.note, sent.about, key)
    _change(sent.do)(desk)
    return HttpResponse(desk.then, content_type="text/plain; charset=utf-8")


@require_POST
@gm_only
def save(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Answers with the text as it now stands. A long note is more than `request.body` takes."""
    with envelope.checking("note"):
        written = _Written.model_validate_json(request.read())
    note = runs.note(visit.campaign, written.note, to_change=True)
    return JsonResponse(notes.write(visit.campaign, note, written.base, written.text)._asdict())


def _change(name: str) -> Change:
    if name not in CHANGES:
        raise StaleError("This page is out of date. Reload it.")
    return CHANGES[name]
