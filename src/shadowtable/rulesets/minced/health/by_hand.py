"""Setting a track by hand."""

from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.core.events import Marked
from shadowtable.rulesets.minced.health import fatigue, injury
from shadowtable.rulesets.minced.state import Character, Scene


def mark(scene: Scene, event: Marked) -> None:
    character, track, marked = scene.now.characters[event.who], event.track, event.marked
    world, harm = scene.now, character.harm
    if track == "edge":
        scene.edit(character).edge_spent = stats.value(world, character, "edge") - marked
    elif track == "hp":
        scene.edit(character).dead = False
        injury.set_harm(scene, character, replace(harm, hp_lost=stats.value(world, character, "hp") - marked))
    elif track == "wound":
        injury.set_harm(scene, character, replace(harm, wound=marked))
    elif track == "stun":
        injury.set_harm(scene, character, replace(harm, stun=marked))
    elif track == "fatigue":
        _set_fatigue(scene, character, marked)


def _set_fatigue(scene: Scene, character: Character, stage: int) -> None:
    if not scene.now.settings.fatigue_adds:
        for cause, stages in character.fatigue.items():
            fatigue.set_stages(scene, character, cause, min(stages, stage))
        if stage > max(character.fatigue.values(), default=0):
            fatigue.set_stages(scene, character, "exertion", stage)
        return
    excess = sum(character.fatigue.values()) - stage
    if excess < 0:
        fatigue.tire(scene, character, "exertion", -excess)
    for cause, stages in reversed(list(character.fatigue.items())):
        if excess > 0:
            fatigue.set_stages(scene, character, cause, max(0, stages - excess))
            excess -= stages
