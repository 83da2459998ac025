"""What a form takes from the map, when there is one."""

import re
from collections.abc import Callable, Iterable, Mapping
from math import dist
from typing import Any

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.scene import Scene
from shadowtable.engine.model import positions
from shadowtable.engine.model.world import Character
from shadowtable.errors import IllegalError, InputError
from shadowtable.geometry.shapes import Point, Sightline

OVERRULE = "Overrule the map"
PICK = "Pick a point on the map."
NO_SIGHT = "no line of sight"
ARMS_APART = 1.0  # The metres that a player keeps from others,
NUDGE = 0.1  # and by how many they fall back until they do.


def ask_point(scene: Scene[Any, Any]) -> Point:
    if point := ask_point_if_any(scene):
        return point
    raise InputError(PICK)


def ask_point_if_any(scene: Scene[Any, Any]) -> Point | None:
    """The page sends "x" and "y", in metres."""
    typed = [scene.ask.fixed(name) for name in Point._fields]
    if not any(typed):
        return None
    if not all(re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]{0,20})?", each) for each in typed):
        raise InputError(PICK)
    point = Point(*map(float, typed)).rounded()
    # To a player, a point behind a wall is out of sight wherever it is, or they could find the map's size.
    if not scene.world.layout.holds(point) and (scene.seat.gm or positions.in_sight(scene.world, point)):
        raise IllegalError("That point is off the map.")
    return point


def beside_others(scene: Scene[Any, Any], to: Point, solid: Callable[[Any], object]) -> Point:
    """Where the actor stops, rather than on someone. Nobody makes way for one whom players cannot see."""
    world, actor = scene.world, scene.actor
    here, asked = world.map.places[actor.id], to
    others = [(world.characters[key], at) for key, at in world.map.places.items() if key != actor.id]
    while (metres := dist(here, to)) > NUDGE:
        near = (who for who, at in others if dist(at, to) < ARMS_APART and solid(who) and not who.hidden)
        if not (other := next((who for who in near if not positions.out_of_sight(world, who)), None)):
            break
        if metres <= 2 * NUDGE:
            raise IllegalError(f"{other.name} is in the way.")
        to = here.towards(asked, metres - NUDGE)
    return to.rounded()


def sighted(scene: Scene[Any, Any], eye: Character, target: Character) -> Sightline | None:
    """The line to a target, which the rules want clear. Of a blocked one, a player learns nothing more."""
    line = positions.between(scene.world, eye, target)
    if line and not line.clear:
        bar(scene, NO_SIGHT, f"{eye.name} has no line of sight to {target.name}.")
    return line


def check_reach(scene: Scene[Any, Any], one: Character, target: Character, further: float = 0) -> None:
    """For a blow or a touch, which a long weapon carries `further`."""
    if one.id == target.id or not (line := sighted(scene, one, target)):
        return
    reach = positions.arms_length(scene.world) + further
    if line.metres <= reach:
        tell(scene, line, "in reach")
    elif line.clear:
        away, most = map(scene.world.unit.length, (line.metres, reach))
        bar(scene, f"{away} · out of reach", f"{target.name} is {away} away, and {one.name} reaches {most}.")


def check_range(scene: Scene[Any, Any], line: Sightline, most: float, what: str) -> None:
    if line.clear and line.metres > most:
        away, longest = map(scene.world.unit.length, (line.metres, most))
        bar(scene, f"{away} · out of range", f"That is {away} away, and {what} carries {longest}.")


def check_spell(
    scene: Scene[Any, Any], caster: Character, targets: Iterable[Character], *, touch: bool = False
) -> None:
    """For magic that takes only sight or a touch."""
    for target in (each for each in targets if each.id != caster.id):
        if touch:
            check_reach(scene, caster, target)
        elif line := sighted(scene, caster, target):
            tell(scene, line, "in sight")


def bar(scene: Scene[Any, Any], finding: str, reason: str) -> None:
    """The map is against it."""
    scene.ask.sightline, scene.ask.barred = finding, True
    scene.disallow(reason)


def decided(ask: Form, name: str, label: str, options: Mapping[str, str], mapped: str, shown: str = "") -> str:
    """The option that the map gives, unless the GM picks another."""
    if not ask.seat.gm:
        return mapped
    with ask.folded(OVERRULE):
        return ask.one(name, label, {"": f"As on the map: {shown or options[mapped]}", **options}, "") or mapped


def tell(scene: Scene[Any, Any], line: Sightline, *findings: str) -> None:
    """Say what the map has decided: "14 m · medium · good cover"."""
    ask = scene.ask
    if not (ask.barred or ask.sightline):
        ask.sightline = " · ".join(filter(None, (scene.world.unit.length(line.metres), *findings)))
        ask.note(ask.sightline)
