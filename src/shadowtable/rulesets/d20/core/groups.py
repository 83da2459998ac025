"""Declaring what the GM does to several characters at once, of whom some may be hidden."""

from collections.abc import Sequence

from shadowtable.engine.model.seats import to_name
from shadowtable.engine.text import listed
from shadowtable.rulesets.d20.state import Character, Scene


def declare_for(scene: Scene, opening: str, group: Sequence[Character]) -> None:
    """The title lists those in sight."""
    seen = to_name(group)
    scene.declare(f"{opening} {listed(each.name for each in seen)}", about=seen)
    if unseen := [each for each in group if each not in seen]:
        scene.say(f"Unseen, so too: {listed(each.name for each in unseen)}.", *unseen)
