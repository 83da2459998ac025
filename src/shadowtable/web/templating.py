"""The templates, and what they may call."""

import json
from collections.abc import Callable, Iterable, MutableMapping, Sequence
from datetime import datetime
from fractions import Fraction
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.timesince import timesince
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from shadowtable.campaign.actions import SHARED
from shadowtable.campaign.faces import faces
from shadowtable.engine.actions.action import Action
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content import guide, reference
from shadowtable.engine.content.settings import Settings
from shadowtable.engine.model.clock import time_of_day
from shadowtable.engine.system.widgets import Button, Item
from shadowtable.engine.text import signed
from shadowtable.files.tiles import overview
from shadowtable.simulation.difficulty import Difficulty
from shadowtable.web.assets import icon
from shadowtable.web.tunnel import is_fleeting, tunnel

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
    cache_size=-1,
)


def page(request: HttpRequest, template: str, *, status: int = 200, **context: Any) -> HttpResponse:
    hosted, fleeting = bool(settings.PUBLIC_URL), is_fleeting(request)
    html = render(template, csrf=get_token(request), hosted=hosted, fleeting=fleeting, **context)
    return HttpResponse(html, status=status)


def macros(template: str) -> Any:
    return _templates.get_template(template).module


def render(template: str, **context: Any) -> Markup:
    return Markup(_templates.get_template(template).render(context))


def _remembered(macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """For a macro that many parts call with the same values, and that reads nothing else."""
    return lru_cache(maxsize=512)(macro)


def _does(button: Button) -> Markup:
    """The attribute that makes an element carry out a button."""
    shared = SHARED.get(button.action)
    if shared and shared.browsed_in and not button.values:
        return _opens(shared.browsed_in, actor=button.actor)
    if button.at_once or (shared and shared.at_once):
        sending = _sends(do="act", action=button.action, actor=button.actor, values=dict(button.values))
        return sending + _then(shared, button.actor) if shared else sending
    values = {f"v.{name}": value for name, value in button.values.items()}
    return _opens("form", action=button.action, actor=button.actor, **values)


def _then(action: Action, actor: str) -> Markup:
    """The attribute that opens a panel once an action is done."""
    if (panel := action.leads_to) is None:
        return Markup()
    address = f"{panel}?{urlencode({'actor': actor})}" if panel and actor else panel
    return Markup(' data-then="{}"').format(address)


def _sends(**command: object) -> Markup:
    return Markup(f'data-send="{escape(_compact(command))}"')


@lru_cache(maxsize=8192)
def _opens(panel: str, **query: str) -> Markup:
    return Markup(f'data-open="{panel}?{escape(urlencode(query))}"')


def percent(chance: Fraction) -> str:
    """Never rounds a possibility to 0% or an uncertainty to 100%."""
    rounded = round(100 * float(chance))
    return "<1%" if rounded == 0 < chance else ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"


def _roots(items: Sequence[Item]) -> list[Item]:
    """Of a network: the spots that are behind none of the others."""
    keys = {each.spot.key for each in items if each.spot}
    return [each for each in items if each.spot and each.spot.behind not in keys - {each.spot.key}]


def _behind(items: Sequence[Item], front: Item) -> list[Item]:
    key = front.spot and front.spot.key
    return [each for each in items if each.spot and each.spot.behind == key != each.spot.key]


def _strung(texts: Iterable[str | None], between: str) -> str:
    """Those that say anything."""
    return between.join(filter(None, texts))


def _ago(moment: datetime) -> str:
    since = timesince(moment, depth=1)
    return "just now" if since.startswith("0") else f"{since} ago"


def _terms(settings: Settings) -> str:
    """The glossary's spellings, which terms.js looks for."""
    return "|".join(each for term in guide.glossary(settings) for each in term.spellings)


def _qr_code(link: str) -> str:
    return segno.make(link, error="m").svg_data_uri(scale=6, border=3, light="#fff")


_templates.globals.update(Button=Button, does=_does, sends=_sends, opens=_opens, then=_then, icon=icon)
_templates.globals.update(cells=reference.cells, guide=guide, Difficulty=Difficulty, tunnel=tunnel)
_templates.globals.update(overview=overview, faces_in=faces, remembered=_remembered)
_templates.filters.update(ago=_ago, terms=_terms, roots=_roots, behind=_behind, strung=_strung)
_templates.filters.update(percent=percent, signed=signed, yen=yen, qr_code=_qr_code, time_of_day=time_of_day)
