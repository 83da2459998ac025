"""What the darkness and the din around someone do to their eyes and ears."""

from shadowtable.engine.model.effects import Effect
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.health import afflictions, statuses
from shadowtable.rulesets.sr6.magic import rules
from shadowtable.rulesets.sr6.state import Character, Scene
from shadowtable.rulesets.sr6.tables import Trait

LIGHTING, DIN = "lighting", "din"
NEEDS_NO_LIGHT = {Trait.THERMOGRAPHIC, Trait.ULTRASOUND}


def settle(scene: Scene, who: Character, changed: Effect) -> None:
    """That effect has come, gone or weakened. Light makes up for darkness, step for step."""
    own, figures = stats.of(scene.now, scene.current(who)), {each.on for each in changed.modifiers}
    if LIGHTING in figures:
        level = rules.half(-stats.added(own, LIGHTING)) - (Trait.LOW_LIGHT in own.traits)
        _dull(scene, who, "blinded", "darkness", 0 if own.traits & NEEDS_NO_LIGHT else level)
    if DIN in figures:
        _dull(scene, who, "deafened", "din", rules.half(stats.added(own, DIN)) - (Trait.DAMPER in own.traits))


def _dull(scene: Scene, who: Character, status: str, cause: str, level: int) -> None:
    row, key = scene.now.settings.statuses[status], f"{status}:{cause}"
    held, level = scene.current(who).effect(key), min(level, row.highest)
    if level <= 0:
        afflictions.end(scene, who, key)
    elif held is None:
        dulled = statuses.make(row, level, cause, on=cause, until=f"they are out of the {cause}")
        afflictions.inflict(scene, who, dulled)
    elif held.level != level:
        afflictions.set_level(scene, who, held, level)
