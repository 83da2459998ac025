"""Making the cast, changing its members, and putting them into scenes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from shadowtable.campaign import cast
from shadowtable.campaign.actions import members
from shadowtable.campaign.actions.cast import ask_stance
from shadowtable.campaign.faces import Face, faces
from shadowtable.campaign.statblock import Statblock, statblock
from shadowtable.campaign.state import State
from shadowtable.engine.actions.forms import MAX_NAME, Form
from shadowtable.engine.model.world import Character, Member, Stance
from shadowtable.errors import InputError, StaleError
from shadowtable.files.cast_files import public_name
from shadowtable.files.pictures import PORTRAIT
from shadowtable.runs.notes import Kind, Note
from shadowtable.runs.secrets import Sifted
from shadowtable.store import campaigns, notes, pictures, runs, strays
from shadowtable.web.access import Visit
from shadowtable.web.pictures import uploaded_picture
from shadowtable.web.prep.desk import Change, Desk, address, gm_only

LINE = "What anyone who meets them knows (optional)"


class Billed(NamedTuple):
    """A member as the Prep page shows them."""

    key: str
    title: str
    member: Member
    face: Face
    sheet: Any
    on_the_table: bool

    def numbers(self, state: State) -> Statblock:
        return statblock(state.ruleset, state.world, self.sheet)


def billed(state: State, key: str, title: str, usual: Member | None = None) -> Billed:
    world = state.world
    member = cast.member_of(world, key) if key in world.cast else usual or Member(public_name(title))
    figure = Character(
        id=key, name=member.name, npc=True, stance=member.stance, portrait=member.portrait, build=None
    )
    face = faces(replace(world, characters={key: figure}))[key]
    return Billed(key, title, member, face, cast.sheet_of(world, key), key in world.characters)


def new_member(desk: Desk) -> None:
    """In the run of the note. If that is a scene, they are in it."""
    ask, key = desk.ask, desk.new_key
    title, line = ask.name("title", "Name"), _ask_public(ask, "line", LINE)
    member = Member(public_name(title), line, stance=ask_stance(ask, Stance.NEUTRAL))
    desk.declare("Someone new in the cast", "Create")
    in_a_scene = bool(desk.key) and desk.note.kind is Kind.SCENE
    member = replace(member, scenes=(desk.key,) * in_a_scene)
    note, joining = Note(key=key, run=desk.run, kind=Kind.CAST, title=title), {key: member}
    runs.add(desk.campaign, [note], members.adding(joining, {}, f"{member.name} joins the cast"), desk.sent_as)
    desk.then = "" if in_a_scene else address(key)


def describe(desk: Desk) -> None:
    ask, old = desk.ask, _member(desk)
    name = _ask_public(ask, "name", "Known to players as", old.name, required=True, most=MAX_NAME)
    line, stance = _ask_public(ask, "line", LINE, old.line), ask_stance(ask, old.stance)
    ask.note("Those who have met them see the name, the line and the portrait.")
    desk.declare(desk.note.title, "Save")
    desk.perform(members.changing(desk.key, old, f"{name} is changed", name=name, line=line, stance=stance))


def introduce(desk: Desk) -> None:
    member = _member(desk)
    desk.ask.note(f"Every player will see the portrait, and read: {member.name}. {member.line}")
    desk.declare(f"Introduce {member.name}", "Introduce")
    desk.perform(members.introducing(desk.key, member))


def unmeet(desk: Desk) -> None:
    member, sheet = _member(desk), cast.sheet_of(desk.state.world, desk.key)
    if desk.key in desk.state.world.characters and not sheet.stem:
        raise InputError(f"{member.name} has been seen at the table. Remove them from it first.")
    desk.declare("Take it back", "Take it back")
    desk.perform(members.changing(desk.key, member, f"{member.name} is a stranger again", met=False))


def give_sheet(desk: Desk) -> None:
    member, state = _member(desk), desk.state
    with desk.ask.inner("", {"name": member.name, "prime": "on"}) as form:
        npc = state.ruleset.cast.opponent(form, state.world)
        form.fields = [each for each in form.fields if each.name != "name"]
    desk.ask.notes += form.notes
    if cast.sheet_of(state.world, desk.key):
        desk.ask.warn("It takes the place of the sheet that they have.")
    desk.declare(f"A sheet for {member.name}", "Save")
    desk.perform(members.adding({desk.key: member}, {desk.key: npc}, f"{member.name} has a new sheet"))


def cast_in(desk: Desk) -> None:
    """The scene gains one who is there already, or someone new."""
    scene, world = desk.note, desk.state.world
    free = {key: title for key, title in _everyone(desk) if key not in cast.in_scene(world, scene.key)}
    if not (
        key := desk.ask.one("member", "Who", {"": "Someone new"} | free, next(iter(free), "")) if free else ""
    ):
        return new_member(desk)
    desk.declare(f"The cast of {scene.title}", "Add them")
    member = runs.member(desk.state, runs.note(desk.campaign, key, to_change=True))
    title = f"{member.name} is in {scene.title}"
    return desk.perform(members.changing(key, member, title, scenes=(*member.scenes, scene.key)))


def write_out(desk: Desk) -> None:
    """It is about the scene that they leave."""
    member = _member(desk)
    desk.declare("Take them out", "Take them out")
    scenes = tuple(each for each in member.scenes if each != desk.about)
    desk.perform(members.changing(desk.key, member, f"{member.name} leaves a scene", scenes=scenes))


@require_POST
@gm_only
def portrait(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Takes `note`, and `file` or `remove`."""
    note = _of_the_cast(runs.note(visit.campaign, request.POST.get("note", ""), to_change=True))
    member = runs.member(campaigns.load(visit.campaign), note)
    sent = None if "remove" in request.POST else uploaded_picture(request, PORTRAIT)
    with strays.making_room(visit.campaign):
        key = pictures.keep(visit.campaign, sent).key if sent else ""
        title = f"{member.name} has {'a new' if key else 'no'} portrait"
        runs.perform(visit.campaign, members.changing(note.key, member, title, portrait=key))
    return HttpResponse(status=204)


def _ask_public(ask: Form, name: str, label: str, usual: str = "", **bounds: Any) -> str:
    text = ask.text(name, label, usual, **bounds)
    if Sifted(text).public() != text:
        ask.mark("Players read all of this. Keep comments and secrets for the note.")
    return text


def _everyone(desk: Desk) -> Iterator[tuple[str, str]]:
    """The run's own first, and the party's contacts last."""
    written = notes.of(desk.campaign).filter(kind=Kind.CAST).values_list("run", "key", "title")
    yield from (each[1:] for each in sorted(written, key=lambda each: each[0] != desk.note.run))
    yield from ((each.key, each.title) for each in runs.unwritten_contacts(desk.campaign))


def _member(desk: Desk) -> Member:
    return runs.member(desk.state, _of_the_cast(desk.note))


def _of_the_cast(note: Note) -> Note:
    if note.kind is not Kind.CAST or note.deleted:
        raise StaleError(f"{note.title} is not one of the cast, or is in the bin.")
    return note


CHANGES: list[Change] = [new_member, describe, introduce, unmeet, give_sheet, cast_in, write_out]
