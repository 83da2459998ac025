"""What a page asks for while a map is on the table: tiles, pings, and the odds from where a token is held."""

from functools import lru_cache
from math import dist, isfinite

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.views.decorators.http import require_POST, require_safe

from shadowtable.campaign.actions.maps import objection
from shadowtable.campaign.aiming import aimed_at
from shadowtable.campaign.fog import atlas_of
from shadowtable.campaign.prospects import prospect
from shadowtable.campaign.state import State
from shadowtable.campaign.views import View
from shadowtable.engine.model.world import World
from shadowtable.engine.system.widgets import Button
from shadowtable.errors import InputError, StaleError
from shadowtable.files import tiles as cutting
from shadowtable.files.tiles import LEVELS, LONGEST, MARGIN, SIDE, Outline, Tile
from shadowtable.geometry.shapes import Obstacle, Point
from shadowtable.store import campaigns, tiles
from shadowtable.store.models import Campaign
from shadowtable.web import guard, limits
from shadowtable.web.access import Visit
from shadowtable.web.maps import pings
from shadowtable.web.maps.parts import pixels_per_metre, to_hit
from shadowtable.web.pictures import A_DAY
from shadowtable.web.prep.desk import gm_only
from shadowtable.web.table import seated, view_of
from shadowtable.web.templating import page


@require_safe
@seated
def tile(request: HttpRequest, visit: Visit, key: str, level: int, column: int, row: int) -> HttpResponse:
    return served_tile(request, visit, key, Tile(level, column, row))


def served_tile(request: HttpRequest, visit: Visit, key: str, wanted: Tile) -> HttpResponse:
    """To a player, one that is all fog looks like one that is off the map, and none may be stored."""
    content = None
    if wanted.level < LEVELS and max(wanted) < LONGEST // SIDE:
        if visit.seat.gm:
            content = _served(visit.campaign, key, wanted, None)
        elif outlines := _explored_of(campaigns.load(visit.campaign).world, key, wanted):
            content = _served(visit.campaign, key, wanted, outlines)
    if content is None:
        return guard.refusal(request, "There is no such tile.", 404)
    kept = {"Cache-Control": f"private, max-age={A_DAY}"} if visit.seat.gm else {}
    return HttpResponse(content, content_type="image/jpeg", headers=kept)


@require_POST
@seated
def ping(request: HttpRequest, visit: Visit) -> HttpResponse:
    face = view_of(visit.spend(limits.HEAVY)).faces.get(visit.seat.character or "")
    pings.ping(visit.campaign.id, point_in(request.GET), face.look if face else "gm")
    return HttpResponse(status=204)


@require_safe
@gm_only
def odds(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The label of each target whose odds would change, were `token` at `x` and `y`."""
    aims = prospect(_with_a_map(visit), visit.seat, request.GET.get("token", ""), point_in(request.GET)).aims
    return JsonResponse({key: to_hit(each.chances) for key, each in aims.items()})


@require_safe
@seated
def point(request: HttpRequest, visit: Visit) -> HttpResponse:
    """What whoever the seat acts for can do with a spot that was tapped."""
    state, spot = _with_a_map(visit), point_in(request.GET)
    view = View(state, visit.seat)
    who = next((each for each in view.tokens if view.actor and each.figure.id == view.actor.id), None)
    if who is None:
        raise StaleError("Nobody of yours is on the map now.")
    step = Button("", "move-token", who.figure.id, {"x": str(spot.x), "y": str(spot.y)}, at_once=True)
    world = state.known_to(visit.seat).measurable
    return page(
        request,
        "maps/point.html",
        who=who,
        point=spot,
        away=world.unit.length(dist(who.place, spot)),
        aimed=aimed_at(state, view, spot),
        step=step,
        objection=objection(state.ruleset.combat.footing, world, view.actor, spot),
    )


def point_in(query: QueryDict) -> Point:
    try:
        spot = Point(*(float(query.get(name, "")) for name in Point._fields))
        if all(map(isfinite, spot)):
            return spot.rounded()
    except ValueError:
        pass
    raise InputError("Pick a point on the map.")


def _with_a_map(visit: Visit) -> State:
    if (state := campaigns.load(visit.campaign)).world.map is None:
        raise StaleError("No map is on the table.")
    return state


def _explored_of(world: World, key: str, tile: Tile) -> tuple[Outline, ...]:
    if not (world.map and world.layout and world.map.pixels and world.map.key == key):
        return ()
    across, down = (each / 2**tile.level for each in pixels_per_metre(world.map.pixels, world.layout))
    left, top = tile.column * SIDE, tile.row * SIDE
    window = Obstacle(left / across, top / down, (left + SIDE) / across, (top + SIDE) / down)
    return tuple(
        (is_open, tuple((round(x * across - left, 1), round(y * down - top, 1)) for x, y in corners))
        for is_open, corners in atlas_of(world).outlines(world.explored, window, MARGIN / min(across, down))
    )


def _served(campaign: Campaign, key: str, tile: Tile, outlines: tuple[Outline, ...] | None) -> bytes | None:
    try:
        return _drawn(campaign, key, tile, outlines)
    except LookupError:
        return None


@lru_cache(maxsize=256)
def _drawn(campaign: Campaign, key: str, tile: Tile, outlines: tuple[Outline, ...] | None) -> bytes:
    """Every phone asks for the same ones. That one is missing is not remembered."""
    if (content := tiles.content(campaign, key, tile)) is None:
        raise LookupError
    return cutting.served(content, outlines)
