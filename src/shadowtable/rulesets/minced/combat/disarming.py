"""Knocking a weapon out of someone's hand."""

from shadowtable.engine.actions import map_forms
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.targeting import ask_victim
from shadowtable.rulesets.minced.combat import arms, blows, costs
from shadowtable.rulesets.minced.combat.attacks import ask_weapon, can_attack, pool_against, targets
from shadowtable.rulesets.minced.core import rolling
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.state import Scene

DISARMING_NET = 2

action = Actions()


@action(
    "disarm",
    "Disarm",
    group="Fight",
    offered=lambda world, actor: actor.kind.living and can_attack(world, actor),
    topic="actions",
)
def disarm(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    armed = [each for each in targets(scene) if each.kind.living and arms.held(world, each)]
    target = ask_victim(scene, armed)
    weapon = ask_weapon(
        scene, "weapon", "With", [each for each in arms.weapons(world, actor) if each.melee], None
    )
    map_forms.check_reach(scene, actor, target, arms.reach(world, actor, weapon))
    pool = rolling.ask_modifiers(
        scene, pool_against(world, actor, target, weapon, None).tagged("disarm"), target
    )
    rolling.show(scene, pool, DISARMING_NET)
    scene.declare(
        f"{actor.name} tries to disarm {target.name}", costs.simple, about=[target], felt=not target.hidden
    )
    if target.build.quality("unsteady-hands") or _beats(scene, pool, blows.defence(world, target, 0)):
        arms.drop(scene, target)
    else:
        scene.say(f"{target.name} holds on.", target, verdict="Holds on")


def _beats(scene: Scene, pool: Pool, defence: Pool | None) -> bool:
    return (
        rolling.roll_opposed(scene, pool, defence) if defence else rolling.roll(scene, pool)
    ) >= DISARMING_NET
