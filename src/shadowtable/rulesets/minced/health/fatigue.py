"""Fatigue: one ladder of stages, whatever the cause."""

from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.health import injury
from shadowtable.rulesets.minced.state import Character, Scene
from shadowtable.rulesets.minced.stats import MAJOR, MILD
from shadowtable.rulesets.minced.tables import Damage

DRAIN = "drain"
"""Rest does not lift it, and it deals damage by a rule of its own."""


def stage_name(stage: int) -> str:
    return ("no", "mild", "moderate", "major")[min(stage, MAJOR)] + " fatigue"


def tire(scene: Scene, character: Character, cause: str, stages: int = 1) -> None:
    set_stages(scene, character, cause, scene.current(character).fatigue.get(cause, 0) + stages)


def set_stages(scene: Scene, character: Character, cause: str, stages: int) -> None:
    """Set how many stages one cause accounts for."""
    before = scene.current(character)
    if not before.build.kind.living or before.dead or before.fatigue.get(cause, 0) == stages:
        return
    causes = {name: count for name, count in {**before.fatigue, cause: stages}.items() if count > 0}
    scene.edit(character).fatigue = causes
    was, now = stats.fatigue(scene.now, before), stats.fatigue(scene.now, scene.current(character))
    if min(was, MAJOR) != min(now, MAJOR):
        scene.say(
            f"{character.name} has {stage_name(now)}{f', from {cause}' if now > was else ''}.",
            character,
            verdict=stage_name(now).capitalize() if cause != DRAIN else "",
            tone=Tone.STUN,
        )
    injury.announce(scene, before)
    if now > was and character.build.quality("insomnia"):
        injury.stun(scene, character, now)
    if cause != DRAIN:
        bearable = MILD if character.build.quality("asthma") else MAJOR
        for stage in range(max(was, bearable) + 1, now + 1):
            _wear_down(scene, character, stage)


def _wear_down(scene: Scene, character: Character, damage: int) -> None:
    lost = injury.hurt(scene, character, damage, Damage.PURE)
    harm = scene.current(character).harm
    scene.edit(character).harm = replace(harm, worn_down=harm.worn_down + lost.hp_lost)
