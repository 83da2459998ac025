"""The Prep page, the scene's notes on the Play screen, and the panels that only look things up."""

from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.views.decorators.http import require_safe
from markupsafe import Markup

from shadowtable.campaign import cast
from shadowtable.campaign.actions.clearing import leaves_something
from shadowtable.campaign.actions.scenes import preparable
from shadowtable.campaign.faces import Face
from shadowtable.engine.model.world import Member
from shadowtable.errors import StaleError
from shadowtable.geometry.shapes import Point
from shadowtable.runs import doing
from shadowtable.runs.chips import Does, read_chip
from shadowtable.runs.contents import Contents
from shadowtable.runs.for_players import plain
from shadowtable.runs.links import PICTURE, Index, Link, Target, links_in
from shadowtable.runs.names import name_for_a_file, name_key
from shadowtable.runs.notes import UNFILED, Kind, Note
from shadowtable.simulation.difficulty import Difficulty
from shadowtable.store import campaigns, filing, notes, pictures, runs, showings, versions
from shadowtable.store.models import Campaign
from shadowtable.web import story
from shadowtable.web.access import Visit
from shadowtable.web.maps.parts import posted
from shadowtable.web.prep.casting import Billed, billed
from shadowtable.web.prep.desk import gm_only
from shadowtable.web.prep.dressing import prose
from shadowtable.web.prep.opposition import Group, gauge, opposition
from shadowtable.web.table import view_of
from shadowtable.web.templating import page, render

SUGGESTED = 8
MOST_LISTED = 200


class Shown(NamedTuple):
    id: int
    words: str
    audience: str


class Prep:
    """All that the page shows about one note, or about a campaign that has none."""

    def __init__(self, campaign: Campaign, key: str) -> None:
        self.campaign, self.state, self.index = campaign, campaigns.load(campaign), notes.index(campaign)
        unwritten = (Target(each.key, each.kind, each.run, each.title) for each in runs.unwritten(campaign))
        self._everything = [each for each in (*self.index.targets, *unwritten) if each.kind != PICTURE]
        self._contacts = [
            Target(each.key, each.kind, each.run, each.title) for each in runs.unwritten_contacts(campaign)
        ]
        self.index = Index([*self.index.targets, *self._contacts])
        key = key or self._likeliest()
        self.note: Any = runs.note(campaign, key) if key else None
        self.run = self.note.run if self.note else UNFILED

    def listed(self, kind: str) -> list[Target]:
        return [each for each in self._everything if (each.kind, each.run) == (kind, self.run)]

    def billed(self, key: str, title: str) -> Billed:
        return billed(self.state, key, title, self._usual.get(key))

    @cached_property
    def _usual(self) -> dict[str, Member]:
        return cast.contacts(self.state.ruleset, self.state.world)

    @property
    def cast(self) -> dict[str, list[Billed]]:
        """The run's own, under no heading, and then the rest."""
        lists: dict[str, list[Billed]] = {"": [], "From other runs": [], "The party\u2019s contacts": []}
        own, guests, contacts = lists.values()
        for each in (*self._everything, *self._contacts):
            if each.kind == Kind.CAST:
                among = contacts if each.key in self._usual else own if each.run == self.run else guests
                among.append(self.billed(each.key, each.name))
        return lists

    @property
    def in_scene(self) -> list[Billed]:
        keys = cast.in_scene(self.state.world, self.note.key)
        return [self.billed(each.key, each.name) for each in self._everything if each.key in keys]

    def scenes_with(self, member: Member) -> list[Target]:
        return [each for each in self._everything if each.key in member.scenes]

    @property
    def other_runs(self) -> list[Target]:
        unfiled = next((each for each in self._everything if each.run == UNFILED), None)
        found = [each for each in self._everything if each.kind == Kind.RUN]
        found += [unfiled._replace(name="Unfiled")] if unfiled else []
        return [each for each in found if each.run != self.run]

    @property
    def staged(self) -> str:
        return str(self.state.world.staged.key) if self.state.world.staged else ""

    @property
    def untidy(self) -> bool:
        return leaves_something(self.state.ruleset, self.state.world)

    @property
    def prose(self) -> Markup:
        return prose(self.note, self.index)

    @cached_property
    def contents(self) -> Contents:
        return Contents.of(self.note)

    @property
    def can_prepare(self) -> bool:
        return bool(preparable(self.state.system))

    @property
    def handouts(self) -> list[Target]:
        linked = (self.index.find(each, self.run) for each in links_in(self.note.text))
        return list({each.key: each for each in linked if each and each.kind == Kind.HANDOUT}.values())

    @property
    def backlinks(self) -> list[Note]:
        return notes.backlinks(self.campaign, self.note, self.index)

    @property
    def pictures(self) -> list[Any]:
        return list(pictures.of(self.campaign).filter(run=self.run).exclude(name=""))

    @property
    def opposition(self) -> list[Group]:
        return list(opposition(self.state, self.note.key))

    @property
    def posted(self) -> list[tuple[str, Face, Point]]:
        return posted(self.state.world, self.note.key)

    @property
    def difficulty(self) -> Difficulty:
        return gauge.read(self.campaign.id, self.state, self.note.key)

    def shown(self, *, everything: bool = False) -> list[Shown]:
        rows = showings.of(self.campaign).filter(**{} if everything else {"note": self.note.key})
        names = {key: each.name for key, each in self.state.world.characters.items()} | {"*": "everyone"}
        return [
            Shown(each.pk, _opening(each.title, each.html), names.get(each.audience, "someone who has left"))
            for each in rows[:MOST_LISTED]
        ]

    def _likeliest(self) -> str:
        """The scene that is being played, or else the next one of the newest run."""
        newest = next((each.key for each in reversed(self._everything) if each.kind == Kind.RUN), UNFILED)
        played = self.state.world.played

        def rank(each: Target) -> tuple[bool, ...]:
            return each.key != self.staged, each.run != newest, each.kind != Kind.SCENE, each.key in played

        return min(self._everything, key=rank).key if self._everything else ""


@require_safe
@gm_only
def prep(request: HttpRequest, visit: Visit) -> HttpResponse:
    view, it = view_of(visit), _prep(request, visit)
    editing = "edit" in request.GET and it.note and not it.note.deleted
    return page(
        request,
        "prep/page.html",
        visit=visit,
        view=view,
        regions=story.regions(visit, view),
        it=it,
        editing=editing,
    )


@require_safe
@gm_only
def parts(request: HttpRequest, visit: Visit) -> HttpResponse:
    """By the ids of the elements that they go into."""
    it, known = _prep(request, visit), ("outline", "note", "opposition", "scene-notes")
    wanted = [each for each in request.GET.getlist("part") if each in known]
    if it.note is None:
        wanted = [each for each in wanted if each in known[:2]]
    return JsonResponse({each: render(f"prep/{each}.html", it=it, csrf=get_token(request)) for each in wanted})


@require_safe
@gm_only
def search(request: HttpRequest, visit: Visit) -> HttpResponse:
    return page(
        request, "prep/found.html", found=notes.search(visit.campaign, request.GET.get("words", "")[:200])
    )


@require_safe
@gm_only
def names(request: HttpRequest, visit: Visit) -> HttpResponse:
    """What a half-typed link could be: those with a word that begins so first, and never the note itself."""
    typed, run = name_key(request.GET.get("typed", "").strip()), request.GET.get("run", "")
    others = (each for each in notes.index(visit.campaign).targets if each.key != request.GET.get("note"))
    fitting = [each for each in others if typed in name_key(each.name)]

    def rank(each: Target) -> tuple[bool, ...]:
        name = name_key(each.name)
        return f" {typed}" not in f" {name}", each.run != run, not name.startswith(typed)

    fitting.sort(key=rank)
    return JsonResponse({"names": [[name_for_a_file(each.name), each.kind] for each in fitting[:SUGGESTED]]})


@require_safe
@gm_only
def chip(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Leads on to the form that does it, or asks who."""
    state, tapped = campaigns.load(visit.campaign), read_chip(request.GET.get("text", ""))
    if tapped is None:
        raise StaleError("There is no such chip.")
    named = (
        notes.index(visit.campaign).find(Link(tapped.name), _run_of(visit, request))
        if tapped.does is Does.NPC
        else None
    )
    if named and named.kind == Kind.CAST:
        return redirect(f"{visit.base}member?{urlencode({'note': named.key})}")
    present = doing.on_the_table(state.world, tapped)
    if len(present) == 1:
        return redirect(f"{visit.base}sheet?{urlencode({'character': present[0].id})}")
    buttons = [] if present else doing.choices(state, tapped, request.GET.get("note", ""))
    if len(buttons) != 1:
        faces = view_of(visit).faces
        return page(request, "prep/who.html", chip=tapped, buttons=buttons, present=present, faces=faces)
    (only,) = buttons
    query = {f"v.{name}": value for name, value in only.values.items()} | request.GET.dict()
    return redirect(f"{visit.base}form?{urlencode(query | {'action': only.action, 'actor': only.actor})}")


@require_safe
@gm_only
def member(request: HttpRequest, visit: Visit) -> HttpResponse:
    it = _prep(request, visit)
    if not it.note or it.note.kind is not Kind.CAST:
        raise StaleError("There is no such member of the cast.")
    return page(request, "prep/card.html", it=it)


@require_safe
@gm_only
def note_menu(request: HttpRequest, visit: Visit) -> HttpResponse:
    note = runs.note(visit.campaign, request.GET.get("note", ""))
    earlier = versions.of(visit.campaign, note.key)
    chosen = request.GET.get("version", "")
    opened = earlier.filter(id=int(chosen)).first() if chosen.isdecimal() and len(chosen) < 18 else None
    return page(request, "prep/menu.html", note=note, versions=earlier.defer("text"), opened=opened)


@require_safe
@gm_only
def shown(request: HttpRequest, visit: Visit) -> HttpResponse:
    return page(request, "prep/shown.html", shown=Prep(visit.campaign, "").shown(everything=True))


@require_safe
@gm_only
def the_bin(request: HttpRequest, visit: Visit) -> HttpResponse:
    binned = notes.of(visit.campaign, deleted=True).values("key", "kind", "title", "data")
    return page(
        request, "prep/bin.html", binned=[each for each in binned if filing.WITH_ITS_RUN not in each["data"]]
    )


def _prep(request: HttpRequest, visit: Visit) -> Prep:
    return Prep(visit.campaign, request.GET.get("note", ""))


def _run_of(visit: Visit, request: HttpRequest) -> str:
    note = notes.find(visit.campaign, request.GET.get("note", ""))
    return note.run if note else UNFILED


def _opening(title: str, html: str) -> str:
    return title or plain(html)[:80] or "A picture"
