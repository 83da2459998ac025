"""Templates, and the regions of a live page."""

import json
from collections.abc import Hashable, Iterable, MutableMapping
from fractions import Fraction
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

import segno
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from shadowtable.campaign.log import Entry
from shadowtable.campaign.views import View
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.model.clock import time_of_day
from shadowtable.engine.system.widgets import Button
from shadowtable.engine.text import signed

GM_REGIONS = ("tools", "turn", "roster", "board", "encounters", "pending", "log")
PLAYER_REGIONS = ("tools", "turn", "pending", "latest", "roster", "board", "sheet", "log")
OF_THE_WORLD = {
    "turn",
    "roster",
    "board",
    "encounters",
    "sheet",
}  # A roll or an answer leaves these as they are.

_compact = json.JSONEncoder(separators=(",", ":")).encode


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's chain of globals is merged on every call, which costs as much as drawing a small region.
        return {**self.globals, **(d or {})}


_templates = _Environment(
    loader=PackageLoader("shadowtable.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def page(request: HttpRequest, template: str, *, status: int = 200, **context: Any) -> HttpResponse:
    return HttpResponse(render(template, csrf=get_token(request), **context), status=status)


def render(template: str, **context: Any) -> Markup:
    return Markup(_templates.get_template(template).render(context))


def regions(view: View, campaign_id: str = "") -> dict[str, str]:
    """A live page in parts, so that a push carries only those that changed."""
    names = GM_REGIONS if view.seat.gm else PLAYER_REGIONS
    kept = view.drawn
    drawn = {
        name: kept.get(name) or render(f"regions/{name}.html", view=view, scope=campaign_id) for name in names
    }
    kept.update((name, drawn[name]) for name in OF_THE_WORLD.intersection(names))
    return drawn


def _remembered(template: str, place: Hashable, **context: object) -> Markup:
    """Draw a part of a page only if it shows something else than last time. Most commands change few."""
    last = _last_drawn(template, place)
    drawn_from, html = last[0]
    if drawn_from != context:
        html = render(template, **context)
        last[0] = context, html
    return html


@lru_cache(maxsize=8192)
def _last_drawn(template: str, place: Hashable) -> list[tuple[object, Markup]]:
    return [(None, Markup())]


@lru_cache(maxsize=4096)
def _log_entry(entry: Entry, undone: bool, correctable: bool = False) -> Markup:
    return render("entry.html", entry=entry, undone=undone, correctable=correctable, prefix="entry")


def _latest_entry(entry: Entry, undone: bool) -> Markup:
    """The same again, under ids of its own. Text cannot be mistaken for an id, as its quotes are escaped."""
    return Markup(str(_log_entry(entry, undone, False)).replace(' id="entry-', ' id="latest-'))


def _log_entries(log: Iterable[tuple[Entry, bool]], correctable: bool) -> Markup:
    """Faster than a loop in a template, which would check each for markup again."""
    return Markup("".join([_log_entry(entry, undone, correctable) for entry, undone in log]))


def _does(button: Button) -> Markup:
    """The attribute that makes an element carry out a button."""
    if button.at_once:
        return _sends(do="act", action=button.action, actor=button.actor, values=dict(button.values))
    values = {f"v.{name}": value for name, value in button.values.items()}
    return _opens("form", action=button.action, actor=button.actor, **values)


def _sends(**command: object) -> Markup:
    return Markup(f'data-send="{escape(_compact(command))}"')


@lru_cache(maxsize=8192)
def _opens(panel: str, **query: str) -> Markup:
    return Markup(f'data-open="{panel}?{escape(urlencode(query))}"')


def _percent(chance: Fraction) -> str:
    """Never rounds a possibility to 0% or an uncertainty to 100%."""
    rounded = round(100 * float(chance))
    return "<1%" if rounded == 0 < chance else ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"


def _qr_code(link: str) -> str:
    return segno.make(link, error="m").svg_data_uri(scale=6, border=3, light="#fff")


_templates.globals.update(
    Button=Button,
    does=_does,
    sends=_sends,
    opens=_opens,
    log_entry=_log_entry,
    log_entries=_log_entries,
    latest_entry=_latest_entry,
    remembered=_remembered,
)
_templates.filters.update(percent=_percent, signed=signed, yen=yen, qr_code=_qr_code, time_of_day=time_of_day)
