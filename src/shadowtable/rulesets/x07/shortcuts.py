"""The commonest moves of a simulated fight, without their forms. See `engine.ruleset.Shortcut`."""

from typing import NamedTuple

from shadowtable.engine.forms import Form
from shadowtable.engine.frozen import remembered
from shadowtable.engine.seats import GM
from shadowtable.engine.world import Values
from shadowtable.rulesets.x07 import (
    aiming,
    attacks,
    blows,
    checks,
    combat,
    costs,
    injury,
    inventory,
    pools,
    stats,
)
from shadowtable.rulesets.x07.checks import Check
from shadowtable.rulesets.x07.legwork import cover
from shadowtable.rulesets.x07.magic import casting, defence, drain, formulas, talent, targeting, weaving
from shadowtable.rulesets.x07.magic.tables import Spell
from shadowtable.rulesets.x07.rows import Damage, Weapon
from shadowtable.rulesets.x07.state import Character, Scene, World


class Shot(NamedTuple):
    weapon: Weapon
    aim: Values
    check: Check
    damage: int
    reach: int | None


class Bolt(NamedTuple):
    spell: Spell
    kind: Damage
    force: int
    check: Check
    base: int  # Of the drain.
    released: Character  # The caster, once it has left them.


def attack(scene: Scene, sent: Values) -> bool:
    world = scene.world
    assert world.fight is not None
    actor, target = world.characters[scene.actor_id], world.characters[sent["target"]]
    turn, attackers = world.fight.turns[actor.id], world.fight.turns[target.id].attackers
    place = attackers.index(actor.id) if actor.id in attackers else len(attackers)
    last_aim = turn.aims.get(target.id, {}).items()
    shot = _shot(world, actor, sent["weapon"], place, sent.get("range"), sent.get("cover"), *last_aim)
    guard = shot and _guard(world, target, shot.reach)
    if shot is None or guard is None or turn.held or actor.id in world.scrutiny.covers:
        return False
    weapon, aim, check, damage, _reach = shot

    last = {"weapon": weapon.key, "target": target.id}
    aims = {**turn.aims, target.id: aim} if aim else turn.aims
    scene.change_turn(actor, used=turn.used + 1, kind=attacks.ATTACKING, last=last, aims=aims)
    if place == len(attackers):
        scene.change_turn(target, attackers=(*attackers, actor.id))
    if actor.effects:
        scene.lift(actor, costs.WEAVING)

    hit = combat.attack(scene.play(world.rules), combat.Attack(check, *guard, damage, weapon.fixed))
    if hit.boxes:
        injury.hurt(scene, target, hit.boxes, weapon.kind)
        if not weapon.ranged:
            blows.knock_down(scene, target, hit.boxes)
    return True


def cast(scene: Scene, sent: Values) -> bool:
    """A pulsed bolt at one foe, whom no magician could defend."""
    world = scene.world
    assert world.fight is not None
    caster, target = world.characters[scene.actor_id], world.characters.get(sent["targets"])
    turn, bolt = world.fight.turns[caster.id], _bolt(world, caster, sent["spell"], sent["force"])
    will = target and _will(world, target)
    if not (bolt and target and will) or turn.held or caster.id in world.scrutiny.covers:
        return False
    for each in world.characters.values():
        if each.npc == target.npc and each.build.is_magician and costs.able(world, each):
            return False
    spell, kind, force, check, base, released = bolt

    scene.change_turn(caster, used=turn.used + 1, kind=costs.CASTING)
    scene.put(released)
    play, spent = scene.play(world.rules), 0
    if (scored := checks.hits(play, "test", check)) and (margin := checks.resist(play, scored, will)) > 0:
        spent = drain.ways_to_split(world, caster, base, margin, margin, force)[1]
        if hits := min(margin - spent, force):
            injury.hurt(scene, target, formulas.spell_damage(spell, force, hits), kind)
    drain.take(scene, caster, drain.after(world, caster, base, spent))
    return True


@remembered
def _bolt(world: World, caster: Character, key: str, typed: str) -> Bolt | None:
    spell, force = next(each for each in talent.spells(world, caster) if each.key == key), int(typed)
    simple = spell.hostile and not (spell.area or spell.sustained or spell.heals or spell.lifts)
    usual = not (talent.metamagic(caster, "centering") or world.rules.split_before_resistance)
    if spell.damage is None or not (simple and usual and _is_plain(world, caster)):
        return None
    check = casting.casting_pool(world, caster, spell, force).check
    released = weaving.released(world, caster, spell, force, pulse=True, chanted=False)
    return Bolt(spell, spell.damage, force, check, formulas.spell_drain(spell, force), released)


@remembered
def _will(world: World, target: Character) -> Check | None:
    plain = _is_plain(world, target) and not targeting.concealment([target])
    return defence.resistance(world, target).check if plain else None


@remembered
def _shot(
    world: World,
    actor: Character,
    key: str,
    place: int,
    distance: str | None,
    shelter: str | None,
    *last_aim: tuple[str, str],
) -> Shot | None:
    if not _is_plain(world, actor):
        return None
    weapon = next(each for each in aiming.weapons(world, actor) if each.key == key)
    if weapon.uses:
        return None
    ground = {name: each for name, each in (("range", distance), ("cover", shelter)) if each}
    situations = attacks.situations_of(Form(GM, ground, showing=False), world, actor, weapon, dict(last_aim))
    pool, easier = aiming.weapon_pool(world, actor, weapon, situations), aiming.steps_easier(world.rules, place)
    aim, damage = {each.category: each.key for each in situations}, inventory.base_damage(world, actor, weapon)
    return Shot(weapon, aim, pool.check.harder(-easier), damage, aiming.reach(world, actor, weapon))


@remembered
def _guard(world: World, target: Character, reach: int | None) -> tuple[Check, Check] | None:
    """Their Dodge and their soak."""
    if not _is_plain(world, target) or aiming.cannot_dodge(world, target):
        return None
    return aiming.dodge_pool(world, target, reach).check, pools.soak(world, target).check


@remembered
def _is_plain(world: World, who: Character) -> bool:
    """Alive, on their own feet and in plain sight."""
    unseen = who.hidden or cover.sneaks(who) or stats.value(world, who, "invisibility")
    return who.kind.living and who.on_foot and not unseen


SHORTCUTS = {"attack": attack, "cast": cast}
