"""Casting a spell."""

from typing import NamedTuple

from shadowtable.engine.actions import map_forms
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.targeting import ask_helped, ask_victim, once_more
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import in_sight
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.combat import attacks, blasts, blows, costs
from shadowtable.rulesets.minced.combat.blasts import Blast
from shadowtable.rulesets.minced.combat.blows import IN_THE_OPEN, Blow, Cover
from shadowtable.rulesets.minced.core import quirks, rolling, rules
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.health.elements import Harmful
from shadowtable.rulesets.minced.magic import talent, workings
from shadowtable.rulesets.minced.magic.drain import Toll
from shadowtable.rulesets.minced.magic.tables import School, Spell
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.tables import Element

ELEMENTAL_FOCUS = 2

action = Actions(Faculty.MAGIC)


def spell_pool(world: World, caster: Character, spell: Spell) -> Pool:
    pool = talent.pool(world, caster, talent.casting_skill(spell.school), "spells").titled(spell.name, "spells")
    attuned = spell.element is not Element.NONE and caster.build.option("elemental-focus") == spell.element
    return pool.plus("Elemental Focus", ELEMENTAL_FOCUS if attuned else 0)


def toll(caster: Character, spell: Spell, *changes: Part) -> Toll:
    hateful = bool(spell.damage and caster.build.quality("empowered-by-hatred"))
    return Toll(caster, spell.key, spell.force, (Part("Empowered By Hatred", int(hateful)), *changes))


def focus_force(world: World, caster: Character) -> int:
    return max(
        (pick.level for pick in caster.build.picked("foci") if world.settings.row(pick).channels), default=0
    )


def out_of_sight(caster: Character, target: Character) -> bool:
    """From astral space, a physical being is a blur until it has been made out."""
    if not caster.effect(stats.PROJECTING) or target.id in (caster.id, *caster.aura.sighted):
        return False
    return not (target.build.kind is Kind.SPIRIT or target.effect(stats.PROJECTING))


def in_time(world: World, caster: Character) -> list[Spell]:
    """The spells for which their turn still has room."""
    spells = talent.castable(world, caster)
    return [each for each in spells if costs.ready(world, caster, full=each.school is not School.CHI)]


class Casting(NamedTuple):
    spell: Spell
    target: Character  # Of an area spell, its caster.
    test: Blow | Blast | Pool  # A blow or a blast, for an attack spell.
    toll: Toll
    cover: Cover = IN_THE_OPEN
    prepared: bool = False  # It is released from an alchemical preparation.
    remorse: bool = False  # A pacifist's, when it is not self-defence.


def likeliest(world: World, caster: Character) -> list[Spell]:
    """The spell that they cast last comes first, and those for spirits only where there is one."""
    turn = world.turn(caster)
    known = (each for each in world.characters.values() if caster.npc or not each.hidden)
    haunted = any(each.kind is Kind.SPIRIT for each in known)
    spells = (each for each in in_time(world, caster) if haunted or not each.spirits_only)
    return sorted(spells, key=lambda each: not (turn and each.key == turn.last.get("spell")))


def ask_casting(scene: Scene) -> Casting:
    ask, world, caster = scene.ask, scene.world, scene.actor
    spell = ask.row(
        "spell",
        "Spell",
        talent.castable(world, caster),
        next((each.key for each in likeliest(world, caster)), None),
    )
    target, aimed = _ask_target(scene, spell), bool(spell.damage and not spell.blast)
    catch = blasts.ask_caught(scene, spell.blast) if spell.blast else blasts.Catch()
    # Someone who projects is not where their token is.
    seen = target.id != caster.id and not caster.effect(stats.PROJECTING)
    line = map_forms.sighted(scene, caster, target) if seen else None
    astral = aimed and _ask_astral(scene, target)
    cover = blows.ask_cover(scene, target, line) if aimed else IN_THE_OPEN
    pool, strain = _ask_focus(scene, spell, spell_pool(world, caster, spell))
    prepared = spell.key in caster.aura.prepared and ask.switch("prepared", "Release a preparation", True)
    cost = toll(caster, spell, strain, _alchemy(world, caster, prepared))
    test: Blow | Blast | Pool
    if spell.blast:
        shelter, pool = blasts.ask_cover(scene, catch), rolling.ask_modifiers(scene, _aimed(pool))
        test = Blast(pool, workings.harm_of(caster, spell), catch.caught, shelter, spell.school, catch.area)
        rolling.show(scene, pool)
    elif aimed:
        source = blows.ask_brittle(scene, workings.harm_of(caster, spell)._replace(astral=astral))
        pool = rolling.ask_modifiers(scene, _aimed(pool), target)
        test = _blow(world, spell, pool, target, cover.bonus, source)
        test.show(scene)
    else:
        test = rolling.ask_modifiers(scene, pool, target if spell.hostile else None)
        rolling.show(scene, test)
    remorse = bool(spell.damage) and quirks.ask_violence(scene)
    ask.note(f"Force {spell.force}. {workings.describe(caster, spell)}")
    cost.show(scene)
    return Casting(spell, target, test, cost, cover, prepared, remorse)


def plain_attack(world: World, caster: Character, spell: Spell, catch: blasts.Catch, ground: Ground) -> Casting:
    """From a preparation if there is one, and through a focus if that adds no drain."""
    pool, prepared = spell_pool(world, caster, spell), spell.key in caster.aura.prepared
    if focus_force(world, caster) and not _beyond_the_focus(world, caster, spell):
        pool = pool.plus("Focus", world.settings.focus_dice)
    target = catch.caught[0]
    source = workings.harm_of(caster, spell)
    cost = toll(caster, spell, _alchemy(world, caster, prepared))
    if spell.blast:
        blast = Blast(
            rolling.as_usual(world, _aimed(pool)), source, catch.caught, ground.cover, spell.school, catch.area
        )
        return Casting(spell, caster, blast, cost, prepared=prepared)
    source = source._replace(astral=_meet_astrally(caster, target))
    pool = rolling.as_usual(world, _aimed(pool), target)
    cover = blows.cover_between(world, ground, caster, target)
    return Casting(spell, target, _blow(world, spell, pool, target, cover, source), cost, prepared=prepared)


def _aimed(pool: Pool) -> Pool:
    return pool if talent.sees_astrally(pool.who) else pool.tagged("sight")


def _alchemy(world: World, caster: Character, prepared: bool) -> Part:
    return Part("Alchemy", -stats.skill(world, caster, "alchemy") if prepared else 0)


def _blow(world: World, spell: Spell, pool: Pool, target: Character, cover: int, source: Harmful) -> Blow:
    defence = workings.defence(world, spell, target, cover, astral=source.astral)
    return Blow(pool, target, defence, source, stats.skill(world, pool.who, talent.casting_skill(spell.school)))


@action.ordered("cast", "Cast a spell", ask=ask_casting, group="Magic", offered=talent.castable, topic="spells")
def cast(scene: Scene, casting: Casting) -> None:
    caster, spell, target, test = scene.actor, casting.spell, casting.target, casting.test
    struck = test.caught if isinstance(test, Blast) else [target]
    for each in struck:
        if out_of_sight(caster, each):
            scene.disallow(f"{caster.name} has not made {each.name} out from astral space.")
    if isinstance(test, Blow):
        at = f" at {target.name}'s astral form" if test.source.astral else f" at {blows.name_the_body(target)}"
    else:
        at = "" if target is caster else f" on {target.name}"
        if reason := workings.pointless(scene.world, spell, target):
            scene.disallow(reason)
    scene.declare(
        f"{caster.name} casts {spell.name}{at}",
        costs.simple if spell.school is School.CHI else costs.full_turn,
        blows.remember(casting.cover),
        _remember(spell, target),
        about=[target],
        felt=bool(in_sight(struck)),
    )
    if isinstance(test, Blow):
        test.land(scene, test.roll(scene))
    elif isinstance(test, Blast):
        test.land(scene)
    else:
        _work(scene, spell, target, test)
    if casting.remorse:
        quirks.regret_violence(scene, caster)
    if casting.prepared:
        _use_preparation(scene, spell)
    workings.leave_signature(scene, caster, spell.name, spell.force)
    casting.toll.take(scene)


def _work(scene: Scene, spell: Spell, target: Character, pool: Pool) -> None:
    successes = rolling.roll(scene, pool)
    if not successes:
        scene.say("The spell fails.", verdict="Spell fails")
        return
    if spell.resisted_by:
        theirs = rolling.roll(scene, workings.resistance(scene.world, spell, target), against=successes)
        if not rules.net(pool.settings, successes, theirs):
            scene.say(f"{target.name} shakes it off.", target, verdict="Shaken off")
            return
    workings.take_hold(scene, scene.actor, spell, target, successes)


def _remember(spell: Spell, target: Character) -> costs.Cost:
    last = {"spell": spell.key} | ({"target": target.id} if spell.hostile and not spell.blast else {})

    def pay(scene: Scene) -> None:
        if (turn := scene.now.turn(scene.actor)) and not last.items() <= turn.last.items():
            scene.edit_turn(scene.actor).last = {**turn.last, **last}

    return pay


def _ask_target(scene: Scene, spell: Spell) -> Character:
    caster, turn = scene.actor, scene.world.turn(scene.actor)
    if spell.blast or (spell.school is School.CHI and not spell.hostile):
        return caster
    if spell.hostile:
        foes = (each for each in attacks.targets(scene) if spell.affects(each.kind))
        return ask_victim(scene, foes, once_more(scene, turn.last.get("target")) if turn else None)
    living = [each for each in scene.everyone() if spell.affects(each.kind) and not each.dead]
    needy = (
        each.id
        for each in living
        if each.stands_with(caster) and not workings.pointless(scene.world, spell, each)
    )
    usual = next(needy, caster.id) if spell.restores or spell.spirits_only else caster.id
    return ask_helped(scene, "On", living, usual)


def _meet_astrally(caster: Character, target: Character) -> bool:
    return bool(target.effect(stats.PROJECTING)) and talent.sees_astrally(caster)


def _ask_astral(scene: Scene, target: Character) -> bool:
    """Whether an attack spell is aimed at an astral form."""
    if _meet_astrally(scene.actor, target):
        return blows.ask_astral(scene, target)
    blows.note_the_body(scene, target)
    return False


def _beyond_the_focus(world: World, caster: Character, spell: Spell) -> int:
    return max(0, spell.force - focus_force(world, caster) - caster.build.quality("focused-concentration"))


def _ask_focus(scene: Scene, spell: Spell, pool: Pool) -> tuple[Pool, Part]:
    """The pool with the focus, and the drain of going beyond it."""
    force, beyond = focus_force(scene.world, scene.actor), _beyond_the_focus(scene.world, scene.actor, spell)
    label = f"Through the Force {force} focus" + (f" (+{beyond} drain)" if beyond else "")
    if force and scene.ask.switch("focus", label, not beyond):
        return pool.plus("Focus", scene.world.settings.focus_dice), Part("Beyond the focus", beyond)
    return pool, Part("Beyond the focus", 0)


def _use_preparation(scene: Scene, spell: Spell) -> None:
    prepared = list(scene.current(scene.actor).aura.prepared)
    if spell.key in prepared:
        prepared.remove(spell.key)
    talent.edit_aura(scene, scene.actor).prepared = tuple(prepared)
