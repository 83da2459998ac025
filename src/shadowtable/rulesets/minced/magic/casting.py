"""Casting a spell, and dropping it."""

from typing import NamedTuple

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.combat import attacks, blows, costs
from shadowtable.rulesets.minced.combat.blows import IN_THE_OPEN, Blow, Cover
from shadowtable.rulesets.minced.core import quirks, rolling
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.health.elements import Harmful
from shadowtable.rulesets.minced.magic import gifts, spellwork
from shadowtable.rulesets.minced.magic.drain import Toll
from shadowtable.rulesets.minced.magic.tables import School, Spell
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.tables import Element

ELEMENTAL_FOCUS = 2

action = Actions(Faculty.MAGIC)


def spell_pool(world: World, caster: Character, spell: Spell) -> Pool:
    pool = gifts.pool(world, caster, gifts.casting_skill(spell.school), "spells").titled(spell.name, "spells")
    attuned = spell.element is not Element.NONE and caster.build.option("elemental-focus") == spell.element
    return pool.plus("Elemental Focus", ELEMENTAL_FOCUS if attuned else 0)


def toll(caster: Character, spell: Spell, *changes: Part) -> Toll:
    hateful = bool(spell.damage and caster.build.quality("empowered-by-hatred"))
    return Toll(caster, spell.key, spell.force, (Part("Empowered By Hatred", int(hateful)), *changes))


def focus_force(caster: Character) -> int:
    return max((pick.level for pick in caster.build.picked("foci")), default=0)


def out_of_sight(caster: Character, target: Character) -> bool:
    """From astral space, a physical being is a blur until it has been made out."""
    if not caster.effect(stats.PROJECTING) or target.id in (caster.id, *caster.aura.sighted):
        return False
    return not (target.build.kind is Kind.SPIRIT or target.effect(stats.PROJECTING))


def in_time(world: World, caster: Character) -> list[Spell]:
    """The spells for which their turn still has room."""
    spells = gifts.castable(world, caster)
    return [each for each in spells if costs.ready(world, caster, full=each.school is not School.CHI)]


class Casting(NamedTuple):
    spell: Spell
    target: Character
    test: Blow | Pool  # A blow, for an attack spell.
    toll: Toll
    cover: Cover = IN_THE_OPEN
    prepared: bool = False  # It is released from an alchemical preparation.
    remorse: bool = False  # A pacifist's, when it is not self-defence.


def ask_casting(scene: Scene) -> Casting:
    ask, world, caster = scene.ask, scene.world, scene.actor
    likeliest = next((each.key for each in in_time(world, caster)), None)
    spell = ask.row("spell", "Spell", gifts.castable(world, caster), likeliest)
    target = _ask_target(scene, spell)
    astral = bool(spell.damage) and _ask_astral(scene, target)
    cover = blows.ask_cover(scene, target) if spell.damage else IN_THE_OPEN
    pool, strain = _ask_focus(scene, spell, spell_pool(world, caster, spell))
    prepared = spell.key in caster.aura.prepared and ask.switch("prepared", "Release a preparation", True)
    cost = toll(caster, spell, strain, _alchemy(world, caster, prepared))
    test: Blow | Pool
    if spell.damage:
        source = blows.ask_brittle(scene, spellwork.harm_of(caster, spell)._replace(astral=astral))
        pool = rolling.ask_modifiers(scene, _aimed(pool), target)
        test = _blow(world, spell, pool, target, cover.bonus, source)
        test.show(scene)
    else:
        test = rolling.ask_modifiers(scene, pool)
        rolling.show(scene, test)
    remorse = bool(spell.damage) and quirks.ask_violence(scene)
    ask.note(f"Force {spell.force}. {describe(world, caster, spell)}")
    cost.show(scene)
    return Casting(spell, target, test, cost, cover, prepared, remorse)


def plain_attack(world: World, caster: Character, spell: Spell, target: Character, ground: Ground) -> Casting:
    """From a preparation if there is one, and through a focus if that adds no drain."""
    pool, prepared = spell_pool(world, caster, spell), spell.key in caster.aura.prepared
    if focus_force(caster) and not _beyond_the_focus(caster, spell):
        pool = pool.plus("Focus", world.settings.focus_dice)
    source = spellwork.harm_of(caster, spell)._replace(astral=_meet_astrally(caster, target))
    pool, cover = rolling.as_usual(world, _aimed(pool), target), blows.cover_on(world, ground, target)
    cost = toll(caster, spell, _alchemy(world, caster, prepared))
    return Casting(spell, target, _blow(world, spell, pool, target, cover, source), cost, prepared=prepared)


def _aimed(pool: Pool) -> Pool:
    return pool if gifts.sees_astrally(pool.who) else pool.tagged("sight")


def _alchemy(world: World, caster: Character, prepared: bool) -> Part:
    return Part("Alchemy", -stats.skill(world, caster, "alchemy") if prepared else 0)


def _blow(world: World, spell: Spell, pool: Pool, target: Character, cover: int, source: Harmful) -> Blow:
    defence = spellwork.defence(world, spell, target, cover, astral=source.astral)
    return Blow(pool, target, defence, source, stats.skill(world, pool.who, gifts.casting_skill(spell.school)))


@action.ordered("cast", "Cast a spell", ask=ask_casting, group="Magic", offered=gifts.castable, topic="spells")
def cast(scene: Scene, casting: Casting) -> None:
    caster, spell, target, test = scene.actor, casting.spell, casting.target, casting.test
    if out_of_sight(caster, target):
        scene.disallow(f"{caster.name} has not made {target.name} out from astral space.")
    if isinstance(test, Blow):
        at = f" at {target.name}'s astral form" if test.source.astral else f" at {blows.name_the_body(target)}"
    else:
        at = "" if target is caster else f" on {target.name}"
        if reason := spellwork.pointless(scene.world, spell, target):
            scene.disallow(reason)
    scene.declare(
        f"{caster.name} casts {spell.name}{at}",
        costs.simple if spell.school is School.CHI else costs.full_turn,
        blows.remember(casting.cover),
        about=[target],
        felt=not target.hidden,
    )
    if isinstance(test, Blow):
        test.land(scene, test.roll(scene))
    elif successes := rolling.roll(scene, test):
        spellwork.take_hold(scene, caster, spell, target, successes)
    else:
        scene.say("The spell fails.")
    if casting.remorse:
        quirks.regret_violence(scene, caster)
    if casting.prepared:
        _use_preparation(scene, spell)
    spellwork.leave_signature(scene, caster, spell.name, spell.force)
    casting.toll.take(scene)


def describe(world: World, caster: Character, spell: Spell) -> str:
    if spell.damage:
        kind = "magical" if spell.element is Element.NONE else spell.element
        return f"DV {spellwork.harm_of(caster, spell).damage} {kind}."
    return spell.about or ", ".join(map(world.settings.vocabulary.describe, spell.modifiers)) + "."


def _ask_target(scene: Scene, spell: Spell) -> Character:
    caster = scene.actor
    if spell.damage:
        return scene.ask.character("target", "Target", attacks.targets(scene))
    if spell.school is School.CHI:
        return caster
    living = [each for each in scene.everyone() if each.build.kind.living and not each.dead]
    hurt = (
        each.id
        for each in living
        if each.stands_with(caster) and not spellwork.pointless(scene.world, spell, each)
    )
    return scene.ask.character("target", "On", living, next(hurt, caster.id) if spell.heals else caster.id)


def _meet_astrally(caster: Character, target: Character) -> bool:
    return bool(target.effect(stats.PROJECTING)) and gifts.sees_astrally(caster)


def _ask_astral(scene: Scene, target: Character) -> bool:
    """Whether an attack spell is aimed at an astral form."""
    if _meet_astrally(scene.actor, target):
        return blows.ask_astral(scene, target)
    blows.note_the_body(scene, target)
    return False


def _beyond_the_focus(caster: Character, spell: Spell) -> int:
    return max(0, spell.force - focus_force(caster) - caster.build.quality("focused-concentration"))


def _ask_focus(scene: Scene, spell: Spell, pool: Pool) -> tuple[Pool, Part]:
    """The pool with the focus, and the drain of going beyond it."""
    force, beyond = focus_force(scene.actor), _beyond_the_focus(scene.actor, spell)
    label = f"Through the Force {force} focus" + (f" (+{beyond} drain)" if beyond else "")
    if force and scene.ask.switch("focus", label, not beyond):
        return pool.plus("Focus", scene.world.settings.focus_dice), Part("Beyond the focus", beyond)
    return pool, Part("Beyond the focus", 0)


def _use_preparation(scene: Scene, spell: Spell) -> None:
    prepared = list(scene.current(scene.actor).aura.prepared)
    if spell.key in prepared:
        prepared.remove(spell.key)
    gifts.edit_aura(scene, scene.actor).prepared = tuple(prepared)


def _sustained(world: World, caster: Character) -> dict[str, str]:
    return {
        f"{each.id}/{effect.key}": f"{effect.name} on {each.name}"
        for each in world.characters.values()
        for effect in each.effects
        if effect.source == caster.id
        and (effect.key == spellwork.WARDED or effect in spellwork.in_effect(each))
        and (caster.npc or not each.hidden)
    }


@action("drop-spell", "Drop a spell", group="Magic", needs=Faculty.MIND, offered=_sustained, topic="spells")
def drop_spell(scene: Scene) -> None:
    sustained = _sustained(scene.world, scene.actor)
    chosen = scene.ask.one("spell", "Which", sustained)
    holder, key = chosen.split("/", 1)
    scene.declare(f"{scene.actor.name} drops {sustained[chosen]}", about=[scene.character(holder)])
    scene.lift(scene.character(holder), key)
