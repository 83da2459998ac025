"""What the party remembers of the map. It follows from where they stand, after each action."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from shadowtable.engine.model.areas import Haze
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.maps import Map, Shelved, Unit
from shadowtable.engine.model.positions import eyes
from shadowtable.engine.model.world import W, World
from shadowtable.engine.system.parts import Footing
from shadowtable.geometry.layout import Layout
from shadowtable.geometry.shapes import Point

if TYPE_CHECKING:
    from shadowtable.geometry.ground import Atlas
    from shadowtable.geometry.tracing import Paths


class Ground(NamedTuple):
    """The map on the table as the party knows it, beside the atlas that has all of it."""

    map: Map
    atlas: "Atlas"
    explored: Sequence[str]
    eyes: Sequence[Point]
    shut_doors: "Paths"
    hazes: Sequence[Haze]
    unit: Unit


def ground_of(world: World, footing: Footing[Any, Any]) -> Ground | None:
    if world.map is None:
        return None
    atlas, party = atlas_of(world), tuple(sorted(set(eyes(world))))
    explored = tuple(world.explored[key] for key in sorted(world.explored))
    shut = atlas.shut_doors(explored, party, world.map.opened, world.map.veil)
    return Ground(world.map, atlas, explored, party, shut, footing.hazes(world), world.unit)


def atlas_of(world: World) -> "Atlas":
    assert world.layout
    return world.layout.atlas


def lifting(before: World, now: W) -> W:
    if now.map is None:
        return replace(now, explored={}) if now.explored else now
    if now.map is before.map and now.layout is before.layout and now.explored is before.explored:
        return now
    # An action that does not change what the party sees must not change what it remembers: it may be a secret.
    if before.map and before.map.key == now.map.key and _vantage(before) == _vantage(now):
        return now
    explored = atlas_of(now).seeing(now.explored, eyes(now), now.map.opened, now.map.veil)
    return now if explored is now.explored else replace(now, explored=explored)


def redrawn(world: World, table: Shelved, before: Layout, after: Layout, *, walled: bool) -> Mapping[str, str]:
    """What stays explored after a stroke. If `walled`, they saw bare ground, not what is built on it."""
    from shadowtable.geometry import enclosures  # With shapely, which a table without a map never loads.

    open_doors = {door for door, is_open in table.doors if is_open}
    party = enclosures.Vantage(eyes(replace(world, map=table.map)), open_doors, table.map.veil)
    explored = enclosures.forgetting(table.explored, before, after, party) if walled else table.explored
    return enclosures.hiding_changes(explored, before, after, party)


def _vantage(world: World) -> tuple[object, ...]:
    return world.layout, world.explored, world.map and (world.map.opened, world.map.veil), eyes(world)
