"""The map on the table: laying it out, moving tokens and opening doors."""

from collections.abc import Sequence
from math import dist
from typing import Any, NamedTuple

from shadowtable.campaign.fog import atlas_of
from shadowtable.campaign.tokens import COME_INTO_VIEW, keeping_unknown
from shadowtable.engine.actions.action import Action, Actions, By
from shadowtable.engine.actions.events import Moved
from shadowtable.engine.actions.map_forms import ask_point, beside_others
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.maps import NEAR, Map, Shelved, Site
from shadowtable.engine.model.positions import place_of
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, player_of
from shadowtable.engine.model.world import Character, Encounter, W, World
from shadowtable.engine.system.parts import Footing
from shadowtable.engine.system.system import TableScene
from shadowtable.engine.text import listed
from shadowtable.errors import IllegalError
from shadowtable.geometry.shapes import REACH, Point, Segment, squares

DOOR_REACH = 2.0
LEEWAY = 0.05  # A finger cannot drag to the centimetre.

action = Actions(Faculty.NONE)


def with_map(world: W, site: Site) -> W:
    """Laid out anew, unless it is on the table or shelved: then tokens stay put, and doors stay as they are."""
    layout = site.layout
    table = Map(
        site.key, site.entrance, site.posts, {}, site.pixels, site.is_open, reach=squares(REACH, layout.square)
    )
    if world.map and world.map.key == site.key:
        left: Shelved | None = _as_it_lies(world)
    else:
        world = _shelving(world)
        left = world.shelved.get(site.key)
        world = replace(world, shelved={key: x for key, x in world.shelved.items() if key != site.key})
        left = left and replace(left, map=replace(left.map, places={**site.posts, **left.map.places}))
    if left:
        was = left.map
        table = replace(
            table, places=was.places, swaths=was.swaths, last_seen=was.last_seen, unplaced=was.unplaced
        )
    places = {key: place for key, place in table.places.items() if layout.holds(place)}
    table = replace(table, places=places, open_doors=dict.fromkeys(open_doors_of(site, left), True))
    return replace(world, layout=layout, map=table, explored=left.explored if left else {})


def open_doors_of(site: Site, left: Shelved | None) -> list[int]:
    was_open = dict(left.doors if left else ())
    return [at for at, door in enumerate(site.layout.doors) if was_open.get(door, at in site.open_doors)]


def as_shown(world: World, key: str) -> Shelved | None:
    """That map as players know it, if it is on the table or has been."""
    return _as_it_lies(world) if world.map and world.map.key == key else world.shelved.get(key)


def placed_on(world: World, site: Site) -> set[str]:
    """Those whose place on a map that is off the table is of the GM's choosing, or was reached in play."""
    shelved = world.shelved.get(site.key)
    return site.placed | (shelved.map.places.keys() - shelved.map.unplaced if shelved else set())


def _as_it_lies(world: World) -> Shelved:
    assert world.map and world.layout
    doors = tuple((door, index in world.map.opened) for index, door in enumerate(world.layout.doors))
    return Shelved(world.map, world.explored, doors)


def _shelving(world: W) -> W:
    """With no map on the table. Only one that a scene still has can come back, so only such are kept."""
    if not world.map:
        return world
    left = replace(_as_it_lies(world), map=replace(world.map, open_doors={}, last_seen={}))
    keys = {each.site.key for each in world.encounters.values() if each.site}
    shelved = {key: each for key, each in {**world.shelved, world.map.key: left}.items() if key in keys}
    return replace(world, map=None, layout=None, explored={}, shelved=shelved)


def lay_out(scene: TableScene, encounter: Encounter[Any] | None) -> None:
    """For an action that brings an encounter on: its map comes too."""
    if encounter and (site := encounter.site) and not (scene.now.map and scene.now.map.key == site.key):
        put(scene, site)


def putting(site: Site) -> Action:
    """The action that puts this map on the table, or brings the one that is there up to date."""

    def perform(scene: TableScene) -> None:
        scene.declare("A map is laid out", audience=GM_ONLY)
        put(scene, site)

    return Action("put-map", "Put the map on the table", perform, By.TABLE)


def put(scene: TableScene, site: Site) -> None:
    _check_nothing_waits(scene)
    before, scene.now = scene.now, with_map(scene.now, site)
    if before.map and before.map.key == site.key:
        return
    if not site.is_open:
        near = before.unit.length(NEAR)
        scene.say(f"On this map, players see {near} round each of them, and what you Reveal.", audience=GM_ONLY)
    scene.now = keeping_unknown(scene.ruleset.combat.footing, before, scene.now, placed_on(before, site))
    if unplaced := [scene.now.characters[key].name for key in scene.now.map.unplaced]:
        scene.say(f"Hidden until you move or reveal them: {listed(unplaced)}.", audience=GM_ONLY)


def _check_nothing_waits(scene: TableScene) -> None:
    """A waiting action does not keep the walls, so they stay as they are until it is over."""
    if scene.waiting and scene.now.map:
        raise IllegalError(f"Before the map changes, finish or cancel what waits: {listed(scene.waiting)}.")


@action("take-map-off", "Take the map off", by=By.TABLE, group="Fight", offered=lambda world, _: world.map)
def take_map_off(scene: TableScene) -> None:
    scene.declare("The map is put away", audience=GM_ONLY)
    put_away(scene)


def put_away(scene: TableScene) -> None:
    _check_nothing_waits(scene)
    scene.now = _shelving(scene.now)


class Step(NamedTuple):
    to: Point
    free: bool = False  # The GM puts them there, whatever is in the way and however far it is.
    provoked: Sequence[Character] = ()


def objection(footing: Footing[Any, Any], world: World, who: Character, to: Point) -> str:
    """Why they cannot go straight there. What stops a straight move can be seen from where it starts."""
    here = place_of(world, who)
    assert world.layout and world.map and here
    if footing.rides_in(who) in world.map.places:
        return f"{who.name} is aboard a vehicle, and moves with it."
    stopped = not footing.astral(who) and world.layout.stops(here, to, world.map.opened)
    if not who.npc and world.map.swaths and not world.map.veil.covers(here):
        # Or a refusal would tell of a wall under the cover.
        rest = world.layout.as_far_as(here, to, world.map.opened) if stopped else to
        if world.map.veil.covers(rest):
            return "The GM has covered that ground."
    if stopped:
        return "A wall, a window or a shut door is in the way."
    left = footing.left(world, who)
    if not left:
        return f"{who.name} cannot move now."
    if world.fighting(who) and dist(here, to) > left + LEEWAY:
        return (
            f"That is {world.unit.length(dist(here, to))}, and {who.name} has {world.unit.length(left)} left."
        )
    return "" if world.layout.holds(to) else "That point is off the map."


def pays_for_moving(footing: Footing[Any, Any], world: World, who: Character) -> bool:
    """When the GM moves them. Anyone else's token is simply put there."""
    return world.fighting(who) and (world.is_current(who) or bool(footing.left(world, who)))


def _room_to_stand(scene: TableScene, to: Point) -> Point:
    """Short of others and of high cover. A move that is refused anyway must not find cover that is unseen."""
    world, actor, footing = scene.world, scene.actor, scene.ruleset.combat.footing
    here = world.map.places[actor.id]
    while True:
        to = beside_others(scene, to, lambda who: not (footing.astral(who) or footing.rides_in(who)))
        rest = world.layout.short_of_high_cover(here, to)
        if rest == to or objection(footing, world, actor, to):
            return to
        if rest == here:
            raise IllegalError("There is no room to stand in high cover.")
        to = rest


def ask_step(scene: TableScene) -> Step:
    world, actor, footing = scene.world, scene.actor, scene.ruleset.combat.footing
    to, pays = ask_point(scene), pays_for_moving(footing, world, actor)
    if scene.seat.gm:
        to = world.layout.clear_of_walls(world.map.places[actor.id], to, world.map.opened)
    elif not footing.astral(actor):
        to = _room_to_stand(scene, to)
    free = scene.seat.gm and scene.ask.switch("free", "It takes no movement", not pays)
    return Step(to, free, () if free else footing.provokes(world, actor, to))


@action.ordered("move-token", "Move on the map", ask=ask_step, offered=place_of, quiet=True)
def move_token(scene: TableScene, step: Step) -> None:
    world, actor, footing = scene.world, scene.actor, scene.ruleset.combat.footing
    if not step.free and (reason := objection(footing, world, actor, step.to)):
        scene.disallow(reason)
    for_players = any(not each.npc for each in step.provoked)
    scene.declare(f"{actor.name} moves", audience=EVERYONE if for_players else player_of(actor))
    if step.provoked:
        chance = (
            f"{listed(each.name for each in step.provoked)} may make an opportunity attack on {actor.name}."
        )
        scene.say(chance, actor, *step.provoked, verdict="Provokes an attack")
    if not step.free and world.fighting(actor) and (left := footing.left(world, actor)):
        footing.pay(scene, actor, min(left, dist(world.map.places[actor.id], step.to)))
    moved = [key for key, each in world.characters.items() if actor.id in (key, footing.rides_in(each))]
    scene.edit_world().map = replace(world.map, places={**world.map.places, **dict.fromkeys(moved, step.to)})
    for key in moved:
        scene.tell(Moved(key))


def ask_door(scene: TableScene) -> int:
    """The one nearest to the point. To a player, a door that the party has not seen is as good as none."""
    world, who = scene.world, scene.world.characters.get(scene.actor_id or scene.seat.character)
    here = place_of(world, who) if who else None
    point, doors = ask_point(scene), world.layout.doors
    metres = {index: dist(point, door.nearest(point)) for index, door in enumerate(doors)}
    near = [index for index in metres if metres[index] <= DOOR_REACH]
    if not scene.seat.gm:
        known = atlas_of(world).known_doors(world.explored)
        near = [index for index in near if index in known]
        if scene.hindrance(who, Faculty.BODY):
            raise IllegalError(f"{who.name} cannot open or shut a door now.")
        if world.fighting(who) and not pays_for_moving(scene.ruleset.combat.footing, world, who):
            raise IllegalError(f"It is not {who.name}'s turn.")
        tapped = min(near, key=metres.__getitem__, default=None)
        if not (near := [index for index in near if here and _within_reach(world, here, index)]):
            raise IllegalError(_too_far(world, who, tapped))
    if not near:
        raise IllegalError("There is no door there.")
    return min(near, key=metres.__getitem__)


def _too_far(world: World, who: Character, door: int | None) -> str:
    assert world.layout
    here, must = place_of(world, who), f"{who.name} must be within {world.unit.length(DOOR_REACH)} of it"
    if door is None or here is None:
        return f"No door there is within reach: {must}."
    if (metres := dist(here, _handle(world.layout.doors[door], here))) <= DOOR_REACH:
        return "That door is not within reach: a wall, a window or another door is in the way."
    return f"That door is not within reach: it is {world.unit.length(metres)} away, and {must}."


def _handle(door: Segment, here: Point) -> Point:
    return door.nearest(here).towards(door.middle, 0.05)


def _within_reach(world: World, here: Point, door: int) -> bool:
    assert world.layout and world.map
    handle = _handle(world.layout.doors[door], here)
    return dist(here, handle) <= DOOR_REACH and not world.layout.stops(here, handle, world.map.opened | {door})


@action.ordered(
    "door", "Open or shut a door", ask=ask_door, by=By.ANYONE, offered=lambda world, _: world.map, quiet=True
)
def swing_door(scene: TableScene, door: int) -> None:
    table = scene.world.map
    scene.declare(f"A door {'shuts' if door in table.opened else 'opens'}", audience=scene.ask.audience)
    scene.edit_world().map = replace(table, open_doors=dict.fromkeys(sorted(table.opened ^ {door}), True))


@action(
    "sneak-on-map",
    "Sneak on the map",
    by=By.GM,
    group="Sheet",
    offered=lambda world, actor: actor.hidden and place_of(world, actor),
)
def sneak_on_map(scene: TableScene) -> None:
    actor = scene.actor
    sneaking = scene.ask.switch("sneaking", "Stays hidden in the party's view", not actor.sneaking)
    scene.declare(f"{actor.name} {'sneaks' if sneaking else 'stops sneaking'}")
    scene.edit(actor).sneaking = sneaking


@action(COME_INTO_VIEW, "Someone appears", by=By.QUEUE)
def come_into_view(scene: TableScene) -> None:
    keys = scene.ask.fixed("who").split(",")
    if seen := [each for each in scene.everyone() if each.id in keys and each.hidden]:
        scene.declare("Someone appears")
        for each in seen:
            scene.edit(each).hidden = False
        scene.say(f"Now in sight: {listed(each.name for each in seen)}.", *seen)
