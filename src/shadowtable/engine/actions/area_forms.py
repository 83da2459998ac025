"""Aiming at a point of the map, and catching those whom the player does not know to be there."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from shadowtable.engine.actions import map_forms
from shadowtable.engine.actions.scene import Scene
from shadowtable.engine.actions.targeting import ask_helped, ask_victim
from shadowtable.engine.model import positions
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.seats import in_sight, to_name
from shadowtable.engine.model.world import C, Character, Stance, Values
from shadowtable.engine.text import listed
from shadowtable.errors import IllegalError
from shadowtable.geometry.shapes import Cover, Sightline

NEAR = "near"


def ask_aim(
    scene: Scene[Any, C], thrower: C, likely: Iterable[C] | C, *, blind: bool = False, harms: bool = True
) -> tuple[Area, Sightline] | None:
    """At "x" and "y", or else at someone, who is asked for unless given. None where the map has no say."""
    world = scene.world
    if not (origin := positions.place_of(world, thrower)):
        return None
    point = map_forms.ask_point_if_any(scene)
    if point is None:
        if not isinstance(likely, Character):
            known = [each for each in _known(scene, likely) if positions.place_of(world, each)]
            if not known:
                raise IllegalError("Nobody is in sight to aim at. Pick a point on the map.")
            likely = (
                ask_victim(scene, known, label="Aimed at") if harms else ask_helped(scene, "Aimed at", known)
            )
        point = positions.place_of(world, likely)
    line = positions.to_point(world, thrower, point)
    assert line
    if blind:
        line = line._replace(cover=Cover.NONE, clear=True)
        if not (point and world.layout.has_way(origin, point, world.map.opened)):
            reason = (
                "There is no way to that spot. A throw passes over cover or through an opening, not a wall."
            )
            map_forms.bar(scene, "no way there", reason)
    elif not line.clear:
        map_forms.bar(scene, map_forms.NO_SIGHT, f"{thrower.name} has no line of sight to that spot.")
    return Area(origin, point or origin), line


def ask_spread(
    scene: Scene[Any, C], aimed: Area, size: float, among: Iterable[C], shape: str = "radius"
) -> Area:
    """Says whom it catches if it lands as aimed. The GM may leave some out."""
    ask, area = scene.ask, aimed._replace(size=size, shape=shape)
    inside = [each for each, _line in caught(scene, area, among)]
    if inside and scene.seat.gm:
        with ask.folded(map_forms.OVERRULE):
            spared = ask.characters("spared", "Left out of the area", inside, required=False)
        area = area._replace(spared=tuple(each.id for each in spared))
    ask.caught = [each for each in inside if each.id not in area.spared]
    if actor := scene.world.characters.get(scene.actor_id):
        ask.friends_caught = [each for each in ask.caught if not actor.opposes(each)]
        ask.friends_are = _no_foes(actor, ask.friends_caught)
    names = [each.name for each in ask.caught]
    ask.note(f"In the area: {listed(names)}." if names else "Nobody in sight is in the area.")
    ask.area = area
    return area


def _no_foes(actor: Character, caught: Sequence[Character]) -> str:
    if actor.side is Stance.NEUTRAL:
        return "Bystanders"
    kinds = {"friends" if each.stands_with(actor) else "neutrals" for each in caught}
    return " and ".join(sorted(kinds)).capitalize()


def scatter(scene: Scene[Any, Any], area: Area, offset: complex) -> Area:
    """Where it comes to rest, which is where the map shows it from now on."""
    landed = scene.ask.area = area.scattered(scene.world, offset)
    return landed


def caught(scene: Scene[Any, C], area: Area, among: Iterable[C]) -> list[tuple[C, Sightline]]:
    """Those in it whom the seat knows to be there. The rest are its `strays`."""
    return area.catches(scene.world, _known(scene, among))


def to_be_named(scene: Scene[Any, C], area: Area | None, targets: Sequence[C]) -> Sequence[C]:
    """For a title. The GM's area also holds those whom the party cannot see, and it leaves them out."""
    seen = positions.in_view(scene.world, in_sight(targets)) if area and scene.answerer.reads else ()
    return seen or to_name(targets)


def strays(scene: Scene[Any, C], area: Area | None, among: Sequence[C]) -> Values | None:
    """What a secret follow-up is sent, if a player's area needs one. Without a map, it will ask the GM."""
    if scene.seat.gm:
        return None
    if area is None:
        return {} if any(each.hidden for each in among) else None
    known = {each.id for each in _known(scene, among)}
    return written(area.catches(scene.world, (each for each in among if each.id not in known)))


def written(near: Sequence[tuple[Character, Sightline]]) -> Values | None:
    text = ",".join(f"{each.id}:{line.metres:.2f}:{line.cover:d}" for each, line in near)
    return {NEAR: text} if near else None


def is_for_strays(values: Values) -> bool:
    """Whether they are those of such a follow-up, and the map has told whom it catches."""
    return NEAR in values


def near(scene: Scene[Any, Any]) -> Mapping[str, Sightline]:
    """In such a follow-up: by id, the line to each from the source of the area, if the map has told."""
    parts = (each.split(":") for each in scene.ask.fixed(NEAR).split(",") if each)
    return {key: Sightline(float(metres), Cover(int(cover)), True) for key, metres, cover in parts}


def _known(scene: Scene[Any, C], among: Iterable[C]) -> Iterable[C]:
    return among if scene.seat.gm else positions.in_view(scene.world, filter(scene.seat.sees, among))
