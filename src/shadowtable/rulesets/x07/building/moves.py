"""The buttons that this chapter offers."""

from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.x07.building import abilities, advancement
from shadowtable.rulesets.x07.state import Character, World


def moves(world: World, actor: Character) -> list[Button]:
    if world.fight:
        return [
            Button(
                world.settings.row(pick).name,
                "trigger-ware",
                actor.id,
                {"ware": pick.key},
                at_once=True,
                icon="activity",
            )
            for pick in abilities.temporary_ware(world, actor)
        ]
    spends = advancement.in_play(world, actor) and actor.karma > 0
    return [Button("Spend karma", "raise", actor.id, icon="trending-up")] if spends else []
