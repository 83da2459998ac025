"""The buttons that lead to likely actions, and how someone unplayed fights."""

from collections.abc import Sequence

from shadowtable.dice.sums import Total
from shadowtable.engine.widgets import Button
from shadowtable.rulesets.d20 import (
    advancement,
    areas,
    arms,
    attacks,
    combat,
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
from shadowtable.rulesets.d20.combat import Attack, Grade, Outcome
from shadowtable.rulesets.d20.dice import D20, Mode
from shadowtable.rulesets.d20.rows import Weapon, Working
from shadowtable.rulesets.d20.state import Character, World


def moves(world: World, actor: Character) -> list[Button]:
    fights = world.fighting(actor)
    acts = fights and costs.has_action(world, actor)
    moving = (world.is_up(actor) or not fights) and costs.can_move(world, actor, costs.half_speed(world, actor))
    offers = (
        (
            fights and shooting.can_attack_now(world, actor) and attacks.can_attack(world, actor),
            "Attack",
            "attack",
        ),
        (acts and areas.automatics(world, actor), "Spray an area", "spray"),
        (acts and areas.explosives(world, actor), "Explosive", "explosive"),
        (acts and spells.can_cast(world, actor) and spells.casts_left(actor), "Cast", "cast"),
        (acts and _run_dry(world, actor), "Reload", "reload"),
        (fights and moving and not actor.cover and cover.can_take(world, actor), "Take cover", "take-cover"),
        (costs.has_action(world, actor) and reeling.can_steady(world, actor), "Shake off Reeling", "steady"),
        (costs.has_bonus_action(world, actor) and reeling.can_rally(world, actor), "Rally", "rally"),
        (_can_recover_now(world, actor), "Heroic Recovery", "heroic-recovery"),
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
    if foe and shooting.can_attack_now(world, actor) and attacks.can_attack(world, actor):
        return Button("Attack", "attack", actor.id, {"target": target.id})
    return None


def _run_dry(world: World, who: Character) -> list[Weapon]:
    return [
        each
        for each in arms.reloadable(world, who)
        if not arms.is_loaded(who, each, world.rules.autofire_rounds if each.autofire else 1)
    ]


def _can_recover_now(world: World, who: Character) -> bool:
    quick = stats.of(world, who).species.hardy and costs.has_bonus_action(world, who)
    return (quick or costs.has_action(world, who)) and recovery.can_recover(world, who)


def _friend_is_dying(world: World, who: Character) -> bool:
    return any(each.npc == who.npc and dying.is_dying(each) for each in world.characters.values())


def tactic(world: World, actor: Character, foes: Sequence[Character]) -> Button | None:
    """Get up and recover when need be, heal the fallen, open with a blast, and then use the best weapon."""
    turn = world.turn(actor)
    if turn is None or not foes or not stats.able(world, actor):
        return None
    if manoeuvres.can_stand(world, actor) and costs.can_move(world, actor, costs.half_speed(world, actor)):
        return Button("Stand up", "stand-up", actor.id)
    if actor.damage and _can_recover_now(world, actor):
        return Button("Heroic Recovery", "heroic-recovery", actor.id)
    if turn.acted:
        return _best_attack(world, actor, foes[0], further=True) if turn.attacks_left else None
    return (
        _spell(world, actor, foes)
        or _grenade(world, actor, foes)
        or _best_attack(world, actor, foes[0], further=False)
        or _reload(world, actor)
    )


def _spell(world: World, who: Character, foes: Sequence[Character]) -> Button | None:
    known = {each.working: each for each in spells.known(world, who)} if spells.casts_left(who) else {}
    if Working.HEALING in known:
        for friend in world.characters.values():
            if friend.npc == who.npc and friend.dying:
                return Button(
                    "Cast", "cast", who.id, {"spell": known[Working.HEALING].key, "patient": friend.id}
                )
    if Working.BLAST in known and len(foes) > 1 and not who.spent.spells:
        return Button("Cast", "cast", who.id, {"spell": known[Working.BLAST].key, "caught": _caught(foes)})
    return None


def _grenade(world: World, who: Character, foes: Sequence[Character]) -> Button | None:
    if len(foes) > 1 and world.fight and world.fight.round == 1:
        for weapon in areas.explosives(world, who):
            if arms.is_loaded(who, weapon):
                return Button("Explosive", "explosive", who.id, {"weapon": weapon.key, "caught": _caught(foes)})
    return None


def _caught(foes: Sequence[Character]) -> str:
    return ",".join(foe.id for foe in foes)


def _best_attack(world: World, who: Character, foe: Character, *, further: bool) -> Button | None:
    ac, promises = stats.armor_class(world, foe).value, {}
    for weapon in attacks.direct_weapons(world, who):
        if not arms.is_loaded(who, weapon) or (further and weapon.group == arms.SPELL):
            continue
        check, damage = arms.attack_check(world, who, weapon), arms.damage(world, who, weapon)
        hardness = stats.guard(world, foe, weapon.harm).hardness
        promises[weapon.key, "single"] = _promise(check.die, ac, damage, hardness)
        if not further and arms.can_autofire(world, who, weapon):
            burst = combat.dice_for(
                world.rules, Attack(check.die, ac, damage, Grade.NONE, autofire=True), Outcome.HIT
            )
            promises[weapon.key, "auto"] = _promise(
                shooting.with_recoil(world, check, braced=False).die, ac, burst, hardness
            )
    if not promises:
        return None
    key, fire = max(promises, key=promises.__getitem__)
    return Button("Attack", "attack", who.id, {"target": foe.id, "weapon": key, "fire": fire})


def _promise(die: D20, ac: int, damage: Total, hardness: int) -> float:
    """Roughly the damage to expect."""
    hits = min(19, max(1, 21 + die.bonus - ac)) / 20
    hits = {Mode.ADVANTAGE: 1 - (1 - hits) ** 2, Mode.DISADVANTAGE: hits**2}.get(die.mode, hits)
    span = damage.span
    return hits * max(0.1, (span[0] + span[-1]) / 2 - hardness)


def _reload(world: World, who: Character) -> Button | None:
    return Button("Reload", "reload", who.id) if arms.reloadable(world, who) else None
