"""Version 1."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from ninja import Field, Header, NinjaAPI, Schema
from ninja.errors import ValidationError
from ninja.security import HttpBearer

from shadowtable.campaign.commands import Act, Command, Say
from shadowtable.campaign.preview import preview
from shadowtable.campaign.talk import as_talk, hearers
from shadowtable.campaign.views import View
from shadowtable.dice.notation import parse
from shadowtable.dice.roll import chances_of
from shadowtable.errors import ForbiddenError, unknown
from shadowtable.rulesets import named_rules, ruleset
from shadowtable.store import campaigns, filing, talk
from shadowtable.store.models import new_token
from shadowtable.web import access, limits
from shadowtable.web.access import Visit
from shadowtable.web.api import schemas
from shadowtable.web.guard import refusal
from shadowtable.web.table import KEY, view_of
from shadowtable.web.tunnel import is_remote, tunnel


class Seated(HttpRequest):
    auth: Visit


class SeatToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Visit | None:
        visit = access.bearing(token)
        return None if visit and visit.seat.gm and is_remote(request) and not tunnel().admits_gm else visit


# Ninja's page of docs loads its scripts from the internet, so only the document is served.
api = NinjaAPI(title="Shadowtable", version="1", auth=SeatToken(), docs_url=None)


class Once(Schema):
    key: str = Field(default_factory=new_token, alias="Idempotency-Key", pattern=KEY)


def _giving(schema: object) -> dict[object, object]:
    return {200: schema, frozenset({400, 401, 403, 409, 413, 429, 503}): schemas.Refusal}


@api.exception_handler(ValidationError)
def _unreadable(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    return refusal(request, f"Cannot read {'.'.join(map(str, first['loc']))[:100]}: {first['msg'][:200]}.", 400)


@api.get("view", response=_giving(schemas.View), operation_id="view")
def view(request: Seated) -> View:
    """All that this seat may know of the table."""
    return view_of(request.auth)


@api.get("sheet", response=_giving(list[schemas.Section]), operation_id="sheet")
def sheet(request: Seated, character: str) -> object:
    """The sheet of a character whom this seat plays, with its finished pools."""
    return list(view_of(request.auth).sheet(character))


@api.get("actions", response=_giving(list[schemas.Action]), operation_id="actions")
def actions(request: Seated, character: str = "") -> object:
    """What a character can do now, or without one, what this seat can do for the table."""
    return view_of(request.auth).actions(character)


@api.post("form", response=_giving(schemas.Form), operation_id="form")
def form(request: Seated, act: Act) -> object:
    """The fields that an action asks for, given the values so far. It changes nothing."""
    return preview(campaigns.load(request.auth.campaign), request.auth.seat, act)


@api.post("commands", response=_giving(schemas.Outcome), operation_id="command")
def command(request: Seated, command: schemas.Command, once: Header[Once]) -> object:
    """Start an action, answer a prompt, change or correct a roll, cancel, undo or redo."""
    return _carry_out(request.auth, once.key, command.root)


@api.post("rolls", response=_giving(schemas.Outcome), operation_id="roll")
def roll(request: Seated, roll: schemas.RollRequest, once: Header[Once]) -> object:
    """Roll dice notation at the table."""
    if roll.secret and not request.auth.seat.gm:
        raise ForbiddenError("Only the GM can roll in secret.")
    values = {"text": roll.text, "secret": "on" if roll.secret else ""}
    return _carry_out(request.auth, once.key, Act(action="roll", values=values, throw="keep"))


@api.get("remarks", response=_giving(list[schemas.Remark]), operation_id="remarks")
def remarks(request: Seated, before: Annotated[str, Field(pattern=r"^[\w-]{0,40}$")] = "") -> object:
    """The latest 100 remarks that this seat has heard, newest first, or those before the one with this id."""
    return talk.page(request.auth.campaign, view_of(request.auth).seat, before)


@api.post("remarks", response=_giving(schemas.Remark), operation_id="say")
def say(request: Seated, said: schemas.Saying, once: Header[Once]) -> object:
    """Say something to everyone, or whisper it. It is never read as dice."""
    campaign, seat = request.auth.campaign, view_of(request.auth).seat
    world = campaigns.load(campaign).known_to(seat).world
    return talk.say(campaign, world, seat, once.key, as_talk(Say(text=said.text, to=said.to), hearers(world)))


@api.post("rolls/odds", response=_giving(schemas.RollOdds), operation_id="roll_odds")
def roll_odds(request: Seated, roll: schemas.TypedDice) -> object:
    """How dice notation is read at this table, and the exact odds of one roll. Nothing is rolled."""
    visit = request.auth.spend(limits.HEAVY)
    typed = parse(roll.text, ruleset(visit.campaign.system).dice.plain_test)
    return {"reading": typed.reading, "odds": _listed(chances_of(typed.roll))}


@api.post("odds", response=_giving(list[schemas.Chance]), operation_id="odds")
def odds(request: Seated, query: schemas.OddsRequest) -> object:
    """The exact odds of one result of a named rule, under this campaign's house rules."""
    visit = request.auth.spend(limits.HEAVY)
    rules = named_rules(visit.campaign.system)
    if query.rule not in rules:
        raise unknown("rule", query.rule, rules)
    found = replace(rules[query.rule], settings=view_of(visit).settings).odds(query.inputs, query.of)
    return _listed(found)


def _listed(found: dict[Any, Fraction]) -> list[dict[str, Any]]:
    return [{"value": value, "chance": float(share), "exact": str(share)} for value, share in found.items()]


def _carry_out(visit: Visit, key: str, command: Command) -> dict[str, Any]:
    after = View(filing.submit(visit.campaign, visit.seat, key, command, settings.DICE), visit.seat)
    entries = after.entries([campaigns.record_of(visit.campaign, visit.seat, key)])
    return {"entries": [entry for entry, _undone in entries][::-1], "waiting": after.pending}
