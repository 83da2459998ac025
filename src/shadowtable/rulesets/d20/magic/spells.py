"""Spells. Once a bolt is chosen, it is an attack like any other."""

from typing import NamedTuple

from shadowtable.dice.sums import Total
from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.widgets import Button
from shadowtable.engine.text import counted
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import areas, arms, attacks, costs, shooting
from shadowtable.rulesets.d20.combat.areas import Blast, Catch
from shadowtable.rulesets.d20.combat.shooting import Stance
from shadowtable.rulesets.d20.combat.shots import Shot
from shadowtable.rulesets.d20.core.dice import damage_dice
from shadowtable.rulesets.d20.core.rules import proficiency
from shadowtable.rulesets.d20.health import recovery
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.tables import Spell, Weapon, Working

action = Actions(Faculty.MAGIC)


def casting_modifier(world: World, who: Character) -> int:
    own = stats.of(world, who)
    return own.modifier(own.best_of(*arms.CASTING))


def save_dc(world: World, who: Character) -> int:
    return 8 + stats.of(world, who).proficiency + casting_modifier(world, who)


def casts_left(who: Character) -> int:
    return max(0, proficiency(who.build.level) - who.spent.spells)


def known(world: World, who: Character) -> list[Spell]:
    return stats.of(world, who).spells


def castable(world: World, who: Character) -> list[Spell]:
    return [each for each in known(world, who) if each.working is Working.BOLT or casts_left(who)]


def bolt(world: World, who: Character, spell: Spell) -> Weapon:
    return next(
        each
        for each in arms.weapons(stats.of(world, who))
        if each.group == arms.SPELL and each.key == spell.key
    )


def bolts(world: World, who: Character) -> dict[str, Button]:
    spells = (each for each in known(world, who) if each.working is Working.BOLT)
    return {each.key: Button(each.name, "cast", who.id, {"spell": each.key}) for each in spells}


def dice_of(world: World, who: Character, spell: Spell) -> Total:
    dice = damage_dice(spell.dice)
    if spell.working is Working.HEALING:
        return Total(dice.handfuls, dice.bonus + casting_modifier(world, who))
    return dice


class AtArea(NamedTuple):
    spell: Spell
    catch: Catch
    stance: Stance


class OnOne(NamedTuple):
    spell: Spell
    target: Character


Casting = Shot | AtArea | OnOne


def ask_casting(scene: Scene) -> Casting:
    ask, world, actor = scene.ask, scene.world, scene.actor
    spell = ask.row("spell", "Spell", known(world, actor))
    if spell.working is Working.BOLT:
        return attacks.ask_shot(scene, attacks.ask_target(scene), bolt(world, actor, spell))
    ask.note(f"{counted(casts_left(actor), 'cast')} left until a long rest.")
    if spell.working is Working.BLAST:
        ask.note(f"A radius of {spell.radius} ft, within {spell.feet:,} ft.")
        return AtArea(spell, areas.ask_catch(scene, _blast_of(scene, spell)), shooting.ask_stance(scene))
    if spell.working is Working.HEALING:
        return OnOne(spell, ask.character("patient", "On", recovery.patients(world, actor)))
    target = ask.character("on", "On", (each for each in scene.everyone() if not each.dead), actor.id)
    for effect in stats.kept_up_by(world, actor):
        ask.note(f"{effect.name} will end: a caster concentrates on one spell at a time.")
    return OnOne(spell, target)


@action.ordered("cast", "Cast a spell", ask=ask_casting, group="Magic", offered=known, topic="spells")
def cast(scene: Scene, casting: Casting) -> None:
    if isinstance(casting, Shot):
        attacks.attack.carry_out(scene, casting)
    elif isinstance(casting, AtArea):
        _blast(scene, *casting)
    else:
        (_healing if casting.spell.working is Working.HEALING else _ward)(scene, *casting)


def _declare(
    scene: Scene, spell: Spell, target: Character | None, *more: costs.Cost, felt: bool = False
) -> None:
    title = f"{scene.actor.name} casts {spell.name}{f' on {target.name}' if target else ''}"
    scene.declare(title, costs.action, _use_a_cast, *more, about=[target], felt=felt)


def _use_a_cast(scene: Scene) -> None:
    who = scene.current(scene.actor)
    if not casts_left(who):
        scene.disallow(f"{who.name} has no casts left until a long rest.")
    scene.edit(who).spent = replace(who.spent, spells=who.spent.spells + 1)


def _blast_of(scene: Scene, spell: Spell) -> Blast:
    return Blast(damage_dice(spell.dice), spell.harm, save_dc(scene.world, scene.actor))


def _blast(scene: Scene, spell: Spell, catch: Catch, stance: Stance) -> None:
    blast = _blast_of(scene, spell)
    areas.show_damage(scene, blast)
    _declare(scene, spell, None, stance.take, felt=bool(catch.in_sight))
    areas.land(scene, blast, catch)


def _healing(scene: Scene, spell: Spell, patient: Character) -> None:
    actor, dice = scene.actor, dice_of(scene.world, scene.actor, spell)
    recovery.show_healing(scene, spell.name, dice)
    _declare(scene, spell, patient, felt=not patient.hidden)
    recovery.roll_healing(scene, actor, spell.name, dice, patient)


def _ward(scene: Scene, spell: Spell, target: Character) -> None:
    _declare(scene, spell, target)
    stage.let_go(scene, scene.actor)
    scene.affect(target, replace(spell.effect(source=scene.actor.id), kept_up=True))


@action(
    "let-go", "Stop concentrating", group="Magic", offered=stats.kept_up_by, needs=Faculty.MIND, topic="spells"
)
def let_go(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} stops concentrating")
    stage.let_go(scene, scene.actor)
