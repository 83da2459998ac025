"""The buttons that this chapter offers."""

from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.x07.core import pools
from shadowtable.rulesets.x07.health import healing
from shadowtable.rulesets.x07.state import Character, World


def moves(world: World, actor: Character) -> list[Button]:
    """After a fight, whoever has the medkit is offered the wounded."""
    untreated = any(each.monitor.treatable and each.playable for each in world.characters.values())
    medic = (
        world.fight is None and actor.build.has("gear", "medkit") and healing.can_give_first_aid(world, actor)
    )
    if not (medic and untreated):
        return []
    pool = pools.skill(world, actor, "biotech").summary
    return [
        Button(
            "First aid", "first-aid", actor.id, icon="briefcase-medical", note="A box for each hit", pool=pool
        )
    ]
