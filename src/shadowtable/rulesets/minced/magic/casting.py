"""Casting a spell, and dropping it."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.minced import attacks, blows, costs, quirks, rolling, stats
from shadowtable.rulesets.minced.blows import Blow
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.magic import gifts, spellwork
from shadowtable.rulesets.minced.magic.drain import Toll
from shadowtable.rulesets.minced.magic.tables import School, Spell
from shadowtable.rulesets.minced.pools import Pool
from shadowtable.rulesets.minced.rows import Element
from shadowtable.rulesets.minced.state import Character, Scene, World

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


@action("cast", "Cast a spell", group="Magic", offered=gifts.castable, topic="spells")
def cast(scene: Scene) -> None:
    ask, world, caster = scene.ask, scene.world, scene.actor
    likeliest = next((each.key for each in in_time(world, caster)), None)
    spell = ask.row("spell", "Spell", gifts.castable(world, caster), likeliest)
    target = _ask_target(scene, spell)
    aimed_at, astral = _ask_form(scene, target) if spell.damage else (target.name, False)
    cover = blows.ask_cover(scene, target) if spell.damage else 0
    pool, strain = _ask_focus(scene, spell, spell_pool(world, caster, spell))
    prepared = spell.key in caster.aura.prepared and ask.switch("prepared", "Release a preparation", True)
    cost = toll(
        caster, spell, strain, Part("Alchemy", -stats.skill(world, caster, "alchemy") if prepared else 0)
    )
    if spell.damage:
        source = blows.ask_brittle(scene, spellwork.harm_of(caster, spell)._replace(astral=astral))
        pool = rolling.ask_modifiers(
            scene, pool if gifts.sees_astrally(caster) else pool.tagged("sight"), target
        )
        skill = stats.skill(world, caster, gifts.casting_skill(spell.school))
        blow = Blow(pool, target, spellwork.defence(world, spell, target, cover, astral=astral), source, skill)
        blow.show(scene)
        remorse = quirks.ask_violence(scene)
    else:
        pool = rolling.ask_modifiers(scene, pool)
        rolling.show(scene, pool)
    ask.note(f"Force {spell.force}. {describe(world, caster, spell)}")
    cost.show(scene)
    if out_of_sight(caster, target):
        scene.disallow(f"{caster.name} has not made {target.name} out from astral space.")
    if not spell.damage and (reason := spellwork.pointless(world, spell, target)):
        scene.disallow(reason)
    at = "" if target is caster else f" {'at' if spell.damage else 'on'} {aimed_at}"
    scene.declare(
        f"{caster.name} casts {spell.name}{at}",
        costs.simple if spell.school is School.CHI else costs.full_turn,
        about=[target],
        felt=not target.hidden,
    )
    if spell.damage:
        blow.play(scene)
        if remorse:
            quirks.regret_violence(scene, caster)
    elif successes := rolling.roll(scene, pool):
        spellwork.take_hold(scene, caster, spell, target, successes)
    else:
        scene.say("The spell fails.")
    if prepared:
        _use_preparation(scene, spell)
    spellwork.leave_signature(scene, caster, spell.name, spell.force)
    cost.take(scene)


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
        if each.npc == caster.npc and not spellwork.pointless(scene.world, spell, each)
    )
    return scene.ask.character("target", "On", living, next(hurt, caster.id) if spell.heals else caster.id)


def _ask_form(scene: Scene, target: Character) -> tuple[str, bool]:
    """What an attack spell is aimed at, and whether that is an astral form."""
    if not (target.effect(stats.PROJECTING) and gifts.sees_astrally(scene.actor)):
        return blows.name_the_body(scene, target), False
    astral = blows.ask_astral(scene, target)
    return f"{target.name}'s {'astral form' if astral else 'body'}", astral


def _ask_focus(scene: Scene, spell: Spell, pool: Pool) -> tuple[Pool, Part]:
    """The pool with the focus, and the drain of going beyond it."""
    force = focus_force(scene.actor)
    beyond = max(0, spell.force - force - scene.actor.build.quality("focused-concentration"))
    label = f"Through the Force {force} focus" + (f" (+{beyond} drain)" if beyond else "")
    if force and scene.ask.switch("focus", label, not beyond):
        return pool.plus("Focus", scene.world.settings.focus_dice), Part("Beyond the focus", beyond)
    return pool, Part("Beyond the focus", 0)


def _use_preparation(scene: Scene, spell: Spell) -> None:
    prepared = list(scene.current(scene.actor).aura.prepared)
    if spell.key in prepared:
        prepared.remove(spell.key)
    gifts.change_aura(scene, scene.actor, prepared=tuple(prepared))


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


def tactic(world: World, caster: Character, foes: Sequence[Character]) -> list[Button]:
    """The attack spell that does the most through the foe's armor, among those that cause no drain yet."""
    if not (caster.build.talent.awakened and costs.ready(world, caster, full=True)):
        return []
    foe = next((each for each in foes if stats.tangible(each) and not out_of_sight(caster, each)), None)
    spells = [
        each
        for each in gifts.castable(world, caster)
        if each.damage and not toll(caster, each).drain(world).fatigue
    ]
    if foe is None or not spells:
        return []
    armor = stats.value(world, foe, "armor")

    def worth(spell: Spell) -> int:
        if spell.element is Element.FIRE and spell.force > armor and not foe.effect(stats.ENGULFED):
            return 3 * spell.damage
        return spell.damage - (armor if spell.element in (Element.NONE, Element.ACID) else 0)

    best = max(spells, key=worth)
    return [Button(best.name, "cast", caster.id, {"spell": best.key, "target": foe.id})]
