"""Keeping a spell up through a wound."""

from shadowtable.engine.actions import stage
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.core import pools, rolling
from shadowtable.rulesets.d20.health.injury import Wounded
from shadowtable.rulesets.d20.health.rules import concentration_dc
from shadowtable.rulesets.d20.state import Scene


def hold_on(scene: Scene, wound: Wounded) -> None:
    who = scene.now.characters[wound.who]
    if stats.kept_up_by(scene.now, who):
        dc = concentration_dc(wound.damage)
        check = pools.save(scene.world, who, "con").named("Concentration", dc, "spells")
        if not rolling.passes(scene, check, dc):
            scene.say(f"{who.name} loses concentration.", who)
            stage.let_go(scene, who)


def adjourn(scene: Scene) -> None:
    """Nobody concentrates in their sleep."""
    for who in scene.everyone():
        stage.let_go(scene, who)
