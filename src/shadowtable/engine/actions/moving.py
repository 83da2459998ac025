"""Rules that move someone move their token."""

from typing import Any

from shadowtable.engine.actions.events import Moved
from shadowtable.engine.actions.scene import Scene
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.positions import place_of, standing_room
from shadowtable.engine.model.world import Character
from shadowtable.geometry.shapes import Point


def send(scene: Scene[Any, Any], who: Character, to: Point) -> None:
    """Straight there, as far as there is room. If their token was moved while the action waited, it stays."""
    now, here = scene.now, place_of(scene.world, who)
    if here and place_of(now, who) == here:
        places = {**now.map.places, who.id: standing_room(now, here, to)}
        scene.edit_world().map = replace(now.map, places=places)
        scene.tell(Moved(who.id))


def send_beside(scene: Scene[Any, Any], who: Character, other: Character, beyond: float) -> None:
    """So many metres beyond the other, or below 0, short of them."""
    here, there = place_of(scene.world, who), place_of(scene.world, other)
    if here and there:
        send(scene, who, there.towards(here, -beyond))
