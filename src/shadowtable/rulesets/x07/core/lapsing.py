"""What lasts only for a scene, and so ends as time passes."""

from collections.abc import Callable

from shadowtable.engine.model.clock import HOUR
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.x07.state import Character, Scene

SCENE = HOUR


def lapse(scene: Scene, passing: Callable[[Character, Effect], object], after: int = SCENE) -> None:
    """Their time starts as the clock first moves, so it is the same in one step or in many."""
    for character in scene.now.characters.values():
        for effect in character.effects:
            if effect.ends is None and passing(character, effect):
                timed = replace(effect, ends=scene.now.clock + after)
                effects = scene.current(character).effects
                scene.edit(character).effects = tuple(timed if each is effect else each for each in effects)
