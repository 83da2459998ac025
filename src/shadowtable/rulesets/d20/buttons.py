"""The buttons that lead to likely actions."""

from shadowtable.engine.widgets import Button
from shadowtable.rulesets.d20 import (
    advancement,
    areas,
    arms,
    attacks,
    costs,
    cover,
    dying,
    manoeuvres,
    recovery,
    reeling,
    shooting,
    spells,
    stats,
)
from shadowtable.rulesets.d20.state import Character, World


def moves(world: World, actor: Character) -> list[Button]:
    fights = world.fighting(actor)
    acts = fights and costs.has_action(world, actor)
    moving = (world.is_up(actor) or not fights) and costs.can_move(world, actor, costs.half_speed(world, actor))
    offers = (
        (fights and _can_attack(world, actor), "Attack", "attack"),
        (acts and areas.automatics(world, actor), "Spray an area", "spray"),
        (acts and areas.explosives(world, actor), "Explosive", "explosive"),
        (acts and spells.can_cast(world, actor) and spells.casts_left(actor), "Cast", "cast"),
        (acts and arms.run_dry(world, actor), "Reload", "reload"),
        (fights and moving and not actor.cover and cover.can_take(world, actor), "Take cover", "take-cover"),
        (costs.has_action(world, actor) and reeling.can_steady(world, actor), "Shake off Reeling", "steady"),
        (costs.has_bonus_action(world, actor) and reeling.can_rally(world, actor), "Rally", "rally"),
        (recovery.can_recover_now(world, actor), "Heroic Recovery", "heroic-recovery"),
        (costs.has_action(world, actor) and _friend_is_dying(world, actor), "Stabilise", "stabilise"),
        (recovery.can_spend_hit_dice(world, actor), "Spend Hit Dice", "hit-dice"),
        (dying.saves_unprompted(world, actor), "Death save", "death-save"),
        (actor.levels_due and advancement.can_advance(world, actor), "Level up", "level-up"),
    )
    standing = (
        [Button("Stand up", "stand-up", actor.id, at_once=True)]
        if moving and manoeuvres.can_stand(world, actor)
        else []
    )
    return [*standing, *(Button(label, action, actor.id) for offered, label, action in offers if offered)]


def against(world: World, actor: Character, target: Character) -> Button | None:
    foe = actor.npc != target.npc and not stats.is_out(target)
    if foe and _can_attack(world, actor):
        return Button("Attack", "attack", actor.id, {"target": target.id})
    return None


def _can_attack(world: World, who: Character) -> bool:
    return shooting.can_attack_now(world, who) and attacks.can_attack(world, who)


def _friend_is_dying(world: World, who: Character) -> bool:
    return any(each.npc == who.npc and dying.is_dying(each) for each in world.characters.values())
