"""The buttons that lead to getting better."""

from shadowtable.engine.model.positions import within_touch
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.d20.combat import costs
from shadowtable.rulesets.d20.health import dying, healing, reeling
from shadowtable.rulesets.d20.state import Character, World


def moves(world: World, actor: Character) -> list[Button]:
    acts = costs.has_action(world, actor)
    offers = (
        (acts and reeling.can_steady(world, actor), "Shake off Reeling", "steady", "activity"),
        (
            costs.has_bonus_action(world, actor) and reeling.can_rally(world, actor),
            "Rally",
            "rally",
            "megaphone",
        ),
        (healing.can_recover_now(world, actor), "Heroic Recovery", "heroic-recovery", "heart-pulse"),
        (acts and _friend_is_dying(world, actor), "Stabilise", "stabilise", "cross"),
        (healing.can_spend_hit_dice(world, actor), "Spend Hit Dice", "hit-dice", "bed"),
        (dying.saves_unprompted(world, actor), "Death save", "death-save", "skull"),
    )
    return [Button(label, action, actor.id, icon=icon) for offered, label, action, icon in offers if offered]


def _friend_is_dying(world: World, who: Character) -> bool:
    near = within_touch(world, who, filter(dying.is_dying, world.characters.values()))
    return any(each.stands_with(who) for each in near)
