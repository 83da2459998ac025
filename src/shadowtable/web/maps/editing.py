"""Where a map comes from, and the page on which a scene's map is drawn."""

from hashlib import sha256
from pathlib import PurePath
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe
from PIL import Image

from shadowtable.campaign.actions.drawing import giving
from shadowtable.campaign.actions.encounters import MAX_TITLE
from shadowtable.campaign.lengths import ask_metres
from shadowtable.campaign.lineup import at_the_table, everyone_on, unshown, with_lineup
from shadowtable.campaign.state import State
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.maps import Site
from shadowtable.engine.model.names import free_name
from shadowtable.engine.model.seats import GM
from shadowtable.engine.model.world import World
from shadowtable.errors import StaleError
from shadowtable.files.tiles import check_size, read_backdrop
from shadowtable.files.uvtt import ENDINGS, read_uvtt
from shadowtable.geometry.layout import MAX_METRES, Layout
from shadowtable.geometry.shapes import Point
from shadowtable.runs.names import one_line
from shadowtable.runs.notes import Kind
from shadowtable.store import campaigns, runs, strays, tiles
from shadowtable.web import story
from shadowtable.web.access import Visit
from shadowtable.web.maps.parts import of_a_site
from shadowtable.web.prep.desk import address, gm_only
from shadowtable.web.prep.files import TEXT
from shadowtable.web.simulating import form_values
from shadowtable.web.table import being_filled_in, checked_key, view_of
from shadowtable.web.templating import page

MOST_SQUARES = 300
IMPROVISED = "A map drawn at the table"


@require_safe
@gm_only
def editor(request: HttpRequest, visit: Visit) -> HttpResponse:
    view, note = view_of(visit), runs.note(visit.campaign, request.GET.get("note", ""))
    state = campaigns.load(visit.campaign)
    if not _has_a_map(world := state.world, note.key):
        return redirect(visit.base + address(note.key))
    regions = story.regions(visit, view)
    present = at_the_table(state.ruleset.combat.footing, world, note.key)
    parts = "".join(of_a_site(world, note.key, with_lineup(world, note.key, present)))
    site = world.encounters[note.key].site.key
    about = {
        "site": site,
        "unshown": note.key in unshown(world),
        "played": note.key in world.played,
        "shelved": site in world.shelved,
        "company": bool(present),
    }
    return page(
        request, "maps/editor.html", visit=visit, view=view, regions=regions, note=note, parts=parts, **about
    )


@require_safe
@gm_only
def parts(request: HttpRequest, visit: Visit) -> HttpResponse:
    state, scene = campaigns.load(visit.campaign), request.GET.get("note", "")
    if not _has_a_map(world := state.world, scene):
        return HttpResponse()
    return HttpResponse(
        "".join(of_a_site(world, scene, everyone_on(state.ruleset.combat.footing, world, scene)))
    )


@require_safe
@gm_only
def new_map(request: HttpRequest, visit: Visit) -> HttpResponse:
    """For the scene that `note` names, or else for the table."""
    state, note = campaigns.load(visit.campaign), request.GET.get("note", "")
    ask = Form(GM, being_filled_in(request, "").values, showing=True)
    _ask_grid(ask, state)
    mapped = [key for key, each in state.world.encounters.items() if each.site]
    return page(request, "maps/new.html", form=ask, note=note, mapped=mapped, unshown=unshown(state.world))


@require_POST
@gm_only
def add_map(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Without a `file` it is a blank grid. Answers with the address of its editor."""
    campaign, sent_as = visit.campaign, checked_key(request.POST.get("key", ""))
    key, file = sha256(sent_as.encode()).hexdigest()[:12], request.FILES.get("file")
    scene = runs.note(campaign, named) if (named := request.POST.get("note")) else None
    if scene and (scene.kind is not Kind.SCENE or scene.deleted):
        raise StaleError(f"{scene.title} is not a scene, or is in the bin.")
    ask = Form(GM, form_values(request.POST), showing=False)
    grid, owner = _ask_grid(ask, campaigns.load(campaign)), scene.key if scene else key
    with strays.making_room(campaign):
        layout, image, has_scale = _read(file, grid) if file else (grid, None, True)
        saved = campaigns.load(campaign).world.encounters.values()
        if not any(each.site and each.site.key == key for each in saved):
            with tiles.keeping(campaign, key, image) as pixels:
                site = Site(key, layout, None if file else _middle_square(grid), pixels=pixels)
                title = scene.title if scene else free_name(_title(file), (each.name for each in saved))
                runs.perform(campaign, giving(owner, title, site, improvised=not scene), sent_as)
    query = urlencode({"note": owner} | ({} if has_scale else {"tool": "scale"}))
    return HttpResponse(f"map?{query}", content_type=TEXT)


def _title(file: Any) -> str:
    """Of a map that belongs to no scene, with room for a number."""
    name = one_line(PurePath(file.name).stem) if file else ""
    return name[: MAX_TITLE - 5].strip() or IMPROVISED


def _ask_grid(ask: Form, state: State) -> Layout:
    unit = state.world.unit
    square = ask_metres(ask, "square", f"A square, in {unit.plural}", state.ruleset.combat.square, unit)
    across = ask.number("across", "Squares across", 2, MOST_SQUARES, 24)
    down = ask.number("down", "Squares down", 2, MOST_SQUARES, 18)
    width, height = (min(round(each * square, 2), MAX_METRES) for each in (across, down))
    return Layout(width, height, square)


def _middle_square(grid: Layout) -> Point:
    counts = (round(side / grid.square) for side in (grid.width, grid.height))
    return Point(*(((each - 1) // 2 + 0.5) * grid.square for each in counts)).rounded()


def _read(file: Any, grid: Layout) -> tuple[Layout, Image.Image | None, bool]:
    """Also whether its scale is known. Until it is, a picture is as wide as the grid."""
    check_size(file.name, file.size)
    content = file.read()
    if file.name.lower().endswith((*ENDINGS, ".json")) or content.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] == b"{":
        found = read_uvtt(file.name, content)
        return found.in_metres(grid.square), found.picture, True
    image = read_backdrop(file.name, content)
    metres = grid.width / max(image.size)
    return Layout(round(image.width * metres, 4), round(image.height * metres, 4), grid.square), image, False


def _has_a_map(world: World, scene: str) -> bool:
    return scene in world.encounters and bool(world.encounters[scene].site)
