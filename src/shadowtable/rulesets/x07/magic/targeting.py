"""Whom a spell is cast on."""

from collections.abc import Sequence

from shadowtable.engine.actions import area_forms, map_forms
from shadowtable.engine.model.areas import Area
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import aiming
from shadowtable.rulesets.x07.core import planes
from shadowtable.rulesets.x07.health import healing
from shadowtable.rulesets.x07.magic import sustaining
from shadowtable.rulesets.x07.magic.tables import Spell
from shadowtable.rulesets.x07.state import Character, Scene, World

CONCEALED = sustaining.SPELL + "concealment"


def can_affect(world: World, caster: Character, spell: Spell, target: Character) -> bool:
    """Only fire and force touch things. Every other spell needs an aura."""
    if spell.only_spirits:
        suitable = target.kind is Kind.SPIRIT
    elif spell.heals or spell.cures or spell.stabilises:
        suitable = target.kind.living
    else:
        suitable = planes.has_aura(target) or ((spell.area or spell.lifts) and target.kind is not Kind.IC)
    return suitable and not target.dead and planes.reaches(world, caster, target)


def exposed(world: World, caster: Character, spell: Spell) -> list[Character]:
    return [each for each in world.characters.values() if can_affect(world, caster, spell, each)]


def ask_area(scene: Scene, spell: Spell, force: int) -> Area | None:
    """On a map, an area spell fills as many metres as it has Force. An astral caster is not held by a map."""
    world, caster = scene.world, scene.actor
    if not (world.map and spell.area and spell.hostile) or planes.is_astral(caster):
        return None
    foes = (each for each in aiming.foes_first(scene) if can_affect(world, caster, spell, each))
    if not (aimed := area_forms.ask_aim(scene, caster, foes)):
        return None
    map_forms.tell(scene, aimed[1], "in sight")
    return area_forms.ask_spread(scene, aimed[0], force, exposed(world, caster, spell))


def in_area(scene: Scene, spell: Spell, area: Area) -> list[Character]:
    inside = area_forms.caught(scene, area, exposed(scene.world, scene.actor, spell))
    return [aiming.as_met(each, astrally=planes.sees_astrally(scene.actor)) for each, _line in inside]


def check_sight(scene: Scene, spell: Spell, targets: Sequence[Character]) -> None:
    if not planes.is_astral(scene.actor):
        map_forms.check_spell(scene, scene.actor, targets, touch=spell.touch)


def ask_targets(scene: Scene, spell: Spell) -> list[Character]:
    """Each sort of spell has a field of its own, so that a change of spell never heals the foe just ticked."""
    ask, world, caster = scene.ask, scene.world, scene.actor

    def among(characters: Sequence[Character]) -> list[Character]:
        reached = (
            each for each in characters if scene.seat.sees(each) and can_affect(world, caster, spell, each)
        )
        astrally = planes.sees_astrally(caster)
        return [aiming.as_met(each, astrally=astrally) if spell.hostile else each for each in reached]

    if spell.hostile:
        foes = among([*aiming.foes_first(scene), *([caster] if spell.area else [])])
        likely = [each for each in foes if each.opposes(caster) and not stats.is_out(world, each)]
        return ask.characters("targets", "In the area" if spell.area else "Targets", foes, likely[:1])
    friends = among(
        sorted(scene.everyone(), key=lambda each: (each.id != caster.id, not each.stands_with(caster)))
    )
    if spell.stabilises:
        return ask.characters(
            "dying", "Patients", friends, [each for each in friends if stats.is_dying(world, each)][:1]
        )
    if not spell.heals:
        return ask.characters("on", "On", friends, [] if spell.lifts else [caster], required=not spell.lifts)
    wounded = [each for each in friends if each.monitor.physical and each.stands_with(caster)]
    worst = sorted(wounded, key=lambda each: (-each.monitor.treatable, -each.monitor.physical))
    patients = ask.characters("patients", "Patients", friends, worst[:1])
    for patient in patients:
        healing.warn_if_treated(scene, patient)
    return patients


def ask_unwilling(scene: Scene, spell: Spell, targets: Sequence[Character]) -> list[Character]:
    if spell.hostile:
        return list(targets)
    caster = scene.actor
    others = [each for each in targets if each.id != caster.id and planes.has_aura(each)]
    foes = [each for each in others if spell.lifts and each.opposes(caster)]
    return scene.ask.characters("unwilling", "Who resists it", others, foes, required=False) if others else []


def concealment(targets: Sequence[Character]) -> int:
    """One roll serves for all, so the best hidden target sets the limit."""
    return max((effect.level for each in targets if (effect := each.effect(CONCEALED))), default=0)
