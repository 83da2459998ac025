"""The parts from which a page draws a map. A player's are made only of what the party has explored."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from jinja2.utils import htmlsafe_json_dumps

from shadowtable.campaign.actions.drawing import PARTY
from shadowtable.campaign.actions.maps import open_doors_of
from shadowtable.campaign.faces import Face, faces
from shadowtable.campaign.fog import Ground
from shadowtable.campaign.lineup import Standing, lineup
from shadowtable.campaign.views import Token
from shadowtable.engine.actions.forms import Stake
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.maps import Map, Site, Unit
from shadowtable.engine.model.world import World
from shadowtable.files.tiles import LEVELS, SIDE
from shadowtable.geometry.drafting import sides
from shadowtable.geometry.layout import Layout
from shadowtable.geometry.shapes import Point, Segment
from shadowtable.geometry.veil import Swath, Veil
from shadowtable.web.templating import percent, render

if TYPE_CHECKING:
    from shadowtable.geometry.ground import Atlas


def of_the_ground(ground: Ground, *, gm: bool) -> list[str]:
    atlas, opened = ground.atlas, ground.map.opened
    return [
        _frame(ground.map, atlas.layout, ground.unit, fog=True),
        *([_plan(atlas.layout)] if gm else []),
        *([_covered(atlas, ground.map.swaths)] if gm and ground.map.swaths else []),
        *(_plot(atlas, each, gm) for each in ground.explored),
        *(_sight(atlas, eye, opened, ground.map.veil) for eye in ground.eyes),
        part("doors", shut=_shut(atlas.layout, opened) if gm else ground.shut_doors),
        *_hazes(ground, gm=gm),
    ]


def of_a_token(token: Token, *, gm: bool, own: bool) -> str:
    figure = token.figure
    html = render("maps/token.html", figure=figure, face=figure.face, gm=gm)
    movable = {"mine": True, "own": own, "left": token.left} if figure.mine else {}
    astral = {"astral": True} if token.astral else {}
    extras = movable | astral | ({"odds": to_hit(figure.chances)} if gm else {})
    return part("token", id=figure.id, at=token.place, current=figure.current, html=html, **extras)


def to_hit(chances: Mapping[str, Fraction]) -> str:
    return percent(chances[Stake.HITS]) if Stake.HITS in chances else ""


def of_a_site(world: World, scene: str, standing: Standing) -> Iterator[str]:
    """For the editor."""
    site = world.encounters[scene].site
    assert site
    yield from (_frame(site, site.layout, world.unit, fog=False), _plan(site.layout))
    yield part("doors", shut=_shut(site.layout, frozenset(open_doors_of(site, world.shelved.get(site.key)))))
    for key, face, place in _with_faces(world, site, standing):
        html = render("maps/token.html", figure=None, face=face)
        yield part("token", id=key, at=place, html=html, mine=True, left=None)


def posted(world: World, scene: str) -> list[tuple[str, Face, Point]]:
    """The party's start, the opposition and the cast."""
    site = world.encounters[scene].site
    assert site
    return _with_faces(world, site, lineup(world, scene))


def _with_faces(world: World, site: Site, standing: Standing) -> list[tuple[str, Face, Point]]:
    looks = faces(
        replace(world, characters={who: replace(npc, id=who) for who, (npc, _post) in standing.items()})
    )
    start = PARTY, Face("The party starts here", "PCs", "c0"), site.entrance
    return [start, *((who, looks[who], post) for who, (_npc, post) in standing.items())]


def part(kind: str, **content: object) -> str:
    return f"<data value='{htmlsafe_json_dumps({'kind': kind, **content}, separators=(',', ':'))}'></data>"


def pixels_per_metre(pixels: Sequence[int], layout: Layout) -> tuple[float, float]:
    return round(pixels[0] / layout.width, 4), round(pixels[1] / layout.height, 4)


def _frame(it: Map | Site, layout: Layout, unit: Unit, *, fog: bool) -> str:
    """It does not tell how large the map is."""
    picture = it.pixels and {"density": pixels_per_metre(it.pixels, layout), "side": SIDE, "levels": LEVELS}
    return part("frame", key=it.key, square=layout.square, unit=unit._asdict(), picture=picture, fog=fog)


@lru_cache(maxsize=64)
def _plan(layout: Layout) -> str:
    def around(corners: Sequence[float]) -> list[float]:
        return [*(x for side in sides(Segment(*corners[:4])) for x in side[:2]), *corners[:2]]

    low, high = ([around(each) for each in layout.obstacles if each.high == high] for high in (False, True))
    lines: Mapping[str, object] = {"walls": layout.walls, "windows": layout.windows, "doorways": layout.doors}
    edges = [around((0, 0, layout.width, layout.height))]
    return part("plan", **lines, edges=edges, low=low, high=high, rims=low + high)


@lru_cache(maxsize=64)
def _covered(atlas: "Atlas", swaths: tuple[Swath, ...]) -> str:
    return part("covered", covered=atlas.covered(swaths))


@lru_cache(maxsize=2048)
def _plot(atlas: "Atlas", explored: str, gm: bool) -> str:
    plot = atlas.plot(explored)
    known = {"ground": plot.ground} if gm else {name: each for name, each in plot._asdict().items() if each}
    return part("plot", **known)


@lru_cache(maxsize=512)
def _sight(atlas: "Atlas", eye: Point, opened: frozenset[int], veil: Veil) -> str:
    return part("sight", sight=atlas.sight_rings(eye, opened, veil))


def _hazes(ground: Ground, *, gm: bool) -> Iterator[str]:
    """A player is sent what the party sees of each, and not where its middle is."""
    eyes = None if gm else ground.eyes
    for name, area, _secret in (each for each in ground.hazes if gm or not each.secret):
        if area is None:
            yield part("haze", name=name, everywhere=True)
        elif rings := ground.atlas.cloud(area.aim, area.size, ground.map.opened, eyes, ground.map.veil):
            yield part("haze", name=name, haze=rings)


def _shut(layout: Layout, opened: frozenset[int]) -> list[Segment]:
    return [door for index, door in enumerate(layout.doors) if index not in opened]
