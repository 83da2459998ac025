"""What a form takes from the map, when there is one."""

import re
from collections.abc import Mapping
from typing import Any

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.scene import Scene
from shadowtable.engine.model import positions
from shadowtable.engine.model.world import Character
from shadowtable.errors import IllegalError, InputError
from shadowtable.geometry.shapes import Point, Sightline

OVERRULE = "Overrule the map"
NO_SIGHT = "no line of sight"


def in_metres(metres: float) -> str:
    return f"{round(metres, 1 if metres < 10 else 0):g} m"


def ask_point(scene: Scene[Any, Any], default: Point | None) -> Point:
    """The page sends "x" and "y", in metres."""
    typed = [scene.ask.fixed(name, str(getattr(default, name, ""))) for name in Point._fields]
    if not all(re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]{0,20})?", each) for each in typed):
        raise InputError("Pick a point on the map.")
    point = Point(*map(float, typed)).rounded()
    if not scene.world.layout.holds(point):
        raise IllegalError("That point is off the map.")
    return point


def sighted(scene: Scene[Any, Any], eye: Character, target: Character) -> Sightline | None:
    """The line to a target, which the rules want clear. Of a blocked one, a player learns nothing more."""
    line = positions.between(scene.world, eye, target)
    if line and not line.clear:
        scene.ask.sightline = NO_SIGHT
        scene.disallow(f"{eye.name} has no line of sight to {target.name}.")
    return line


def decided(ask: Form, name: str, label: str, options: Mapping[str, str], mapped: str) -> str:
    """The option that the map gives, unless the GM picks another."""
    if not ask.seat.gm:
        return mapped
    with ask.folded(OVERRULE):
        return ask.one(name, label, {"": f"As on the map: {options[mapped]}", **options}, "") or mapped


def tell(ask: Form, line: Sightline, *findings: str) -> None:
    """Say what the map has decided: "14 m · medium · good cover"."""
    words = (in_metres(line.metres), *(findings if line.clear else [NO_SIGHT]))
    ask.sightline = " · ".join(filter(None, words))
    ask.note(ask.sightline)
