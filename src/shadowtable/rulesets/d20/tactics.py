"""The buttons that lead to likely actions, and how someone unplayed fights."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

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
from shadowtable.rulesets.d20.build import Build
from shadowtable.rulesets.d20.combat import Attack, Outcome
from shadowtable.rulesets.d20.dice import D20, Mode
from shadowtable.rulesets.d20.rows import Weapon, Working
from shadowtable.rulesets.d20.rules import Rules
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


class _Option(NamedTuple):
    weapon: Weapon
    fire: str
    rounds: int
    die: D20
    damage: float


def _options(world: World, who: Character) -> Sequence[_Option]:
    usual = not (who.effects or who.exhaustion or who.stowed)
    return _usual_options(world.rules, who.build) if usual else list(_each_option(world, who))


@lru_cache(maxsize=512)
def _usual_options(rules: Rules, build: Build) -> Sequence[_Option]:
    return list(_each_option(World(settings=rules.settings), Character(name="", build=build)))


def _each_option(world: World, who: Character) -> Iterator[_Option]:
    for weapon in attacks.direct_weapons(world, who):
        check, damage = arms.attack_check(world, who, weapon), arms.damage(world, who, weapon)
        if arms.hands_free(world, who) or not weapon.two_handed:
            yield _Option(weapon, "single", 1, check.die, _average(damage))
        if weapon.autofire:
            die = shooting.with_recoil(world, check, braced=False).die
            burst = combat.dice_for(world.rules, Attack(die, 0, damage, autofire=True), Outcome.HIT)
            yield _Option(weapon, "auto", world.rules.autofire_rounds, die, _average(burst))


def _average(dice: Total) -> float:
    return dice.bonus + sum(sides + 1 for sides in dice.sides) / 2


def _best_attack(world: World, who: Character, foe: Character, *, further: bool) -> Button | None:
    ac = stats.armor_class(world, foe).value

    def promise(option: _Option) -> float:
        """Roughly the damage to expect."""
        hits = min(19, max(1, 21 + option.die.bonus - ac)) / 20
        hits = {Mode.ADVANTAGE: 1 - (1 - hits) ** 2, Mode.DISADVANTAGE: hits**2}.get(option.die.mode, hits)
        return hits * max(0.1, option.damage - stats.guard(world, foe, option.weapon.harm).hardness)

    loaded = (each for each in _options(world, who) if arms.is_loaded(who, each.weapon, each.rounds))
    usable = (
        each for each in loaded if not further or (each.fire == "single" and each.weapon.group != arms.SPELL)
    )
    best = max(usable, key=promise, default=None)
    if best is None or (not further and best.weapon.group == arms.UNARMED and _run_dry(world, who)):
        return None
    return Button("Attack", "attack", who.id, {"target": foe.id, "weapon": best.weapon.key, "fire": best.fire})


def _reload(world: World, who: Character) -> Button | None:
    return Button("Reload", "reload", who.id) if arms.reloadable(world, who) else None
