"""Spells. Once a bolt is chosen, it is an attack like any other."""

from shadowtable.dice.sums import Total
from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.text import counted
from shadowtable.rulesets.d20 import areas, arms, attacks, costs, modifiers, recovery, shooting, stats
from shadowtable.rulesets.d20.dice import damage_dice
from shadowtable.rulesets.d20.rows import Spell, Weapon, Working
from shadowtable.rulesets.d20.state import Character, Scene, World

action = Actions(Faculty.MAGIC)


def casting_modifier(world: World, who: Character) -> int:
    return stats.modifier(world, who, stats.best_of(world, who, *arms.CASTING))


def save_dc(world: World, who: Character) -> int:
    return 8 + stats.proficiency(who) + casting_modifier(world, who)


def casts_left(who: Character) -> int:
    return max(0, stats.proficiency(who) - who.spent.spells)


@modifiers.lasting
def known(world: World, who: Character) -> list[Spell]:
    return list(world.settings.spells.values()) if arms.can_cast(world, who) else []


def castable(world: World, who: Character) -> list[Spell]:
    return [each for each in known(world, who) if each.working is Working.BOLT or casts_left(who)]


def bolt(world: World, who: Character, spell: Spell) -> Weapon:
    return next(each for each in arms.weapons(world, who) if each.group == arms.SPELL and each.key == spell.key)


def dice_of(world: World, who: Character, spell: Spell) -> Total:
    dice = damage_dice(spell.dice)
    if spell.working is Working.HEALING:
        return Total(dice.handfuls, dice.bonus + casting_modifier(world, who))
    return dice


@action("cast", "Cast a spell", group="Magic", offered=known, topic="spells")
def cast(scene: Scene) -> None:
    spell = scene.ask.row("spell", "Spell", known(scene.world, scene.actor))
    if spell.working is Working.BOLT:
        attacks.strike(scene, attacks.ask_target(scene), bolt(scene.world, scene.actor, spell))
        return
    scene.ask.note(f"{counted(casts_left(scene.actor), 'cast')} left until a long rest.")
    {Working.BLAST: _blast, Working.HEALING: _healing, Working.WARD: _ward}[spell.working](scene, spell)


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


def _blast(scene: Scene, spell: Spell) -> None:
    scene.ask.note(f"A radius of {spell.radius} ft, within {spell.feet:,} ft.")
    area = areas.ask_area(scene, damage_dice(spell.dice), spell.harm, save_dc(scene.world, scene.actor))
    popping = shooting.ask_popping_out(scene)
    areas.show_damage(scene, area)
    _declare(scene, spell, None, *popping, felt=bool(area.in_sight))
    areas.land(scene, area)


def _healing(scene: Scene, spell: Spell) -> None:
    actor, dice = scene.actor, dice_of(scene.world, scene.actor, spell)
    patient = scene.ask.character("patient", "On", recovery.patients(scene.world, actor))
    recovery.show_healing(scene, spell.name, dice)
    _declare(scene, spell, patient, felt=not patient.hidden)
    recovery.roll_healing(scene, actor, spell.name, dice, patient)


def _ward(scene: Scene, spell: Spell) -> None:
    actor = scene.actor
    target = scene.ask.character("on", "On", (each for each in scene.everyone() if not each.dead), actor.id)
    for effect in stats.kept_up_by(scene.world, actor):
        scene.ask.note(f"{effect.name} will end: a caster concentrates on one spell at a time.")
    _declare(scene, spell, target)
    stage.let_go(scene, actor)
    scene.affect(target, replace(spell.effect(source=actor.id), kept_up=True))


@action(
    "let-go", "Stop concentrating", group="Magic", offered=stats.kept_up_by, needs=Faculty.MIND, topic="spells"
)
def let_go(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} stops concentrating")
    stage.let_go(scene, scene.actor)
