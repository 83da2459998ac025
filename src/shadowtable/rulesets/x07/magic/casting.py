"""Casting a spell: the roll, the defence, the split, the effect and the drain."""

from collections.abc import Sequence
from typing import NamedTuple

from shadowtable.engine.actions import area_forms
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.positions import out_of_sight
from shadowtable.engine.model.seats import in_sight
from shadowtable.engine.text import counted, listed
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.core import cover, hiding, planes, pools, rolling
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.core.rolling import USUAL, Modifiers
from shadowtable.rulesets.x07.magic import (
    defence,
    drain,
    forecasts,
    rules,
    sustaining,
    talent,
    targeting,
    weaving,
)
from shadowtable.rulesets.x07.magic.tables import Spell
from shadowtable.rulesets.x07.magic.workings import Working
from shadowtable.rulesets.x07.state import Character, Scene, World

USUAL_FORCE = 4
SPELL_UNSEEN = "spell-unseen"

action = Actions(Faculty.MAGIC)


def casting_pool(world: World, caster: Character, spell: Spell, force: int, test: str = "sorcery") -> Pool:
    tags = (spell.category, f"sorcery.{spell.category}")
    pool = pools.skill(world, caster, test, tags, "casting").plus("Force", force)
    return replace(pool, title=spell.name)


class Casting(NamedTuple):
    working: Working
    targets: Sequence[Character]
    unwilling: Sequence[Character]
    pulse: bool = False
    chanted: bool = False
    tiles: int = 0
    modifiers: Modifiers = USUAL
    area: Area | None = None


def ask_casting(scene: Scene) -> Casting:
    ask, world, caster = scene.ask, scene.world, scene.actor
    spell = weaving.ask_spell(scene)
    force = _ask_force(scene, spell)
    if area := targeting.ask_area(scene, spell, force):
        targets = targeting.in_area(scene, spell, area)
    else:
        targets = targeting.ask_targets(scene, spell)
        targeting.check_sight(scene, spell, targets)
    pulse = world.fighting(caster) and ask.switch("pulse", "Pulse: cast it, and keep building")
    chanted = weaving.can_chant(world, caster, spell) and weaving.ask_chant(scene)
    with ask.folded("More modifiers"):
        unwilling = targeting.ask_unwilling(scene, spell, targets)
        tiles = ask.number("tiles", "Living tiles in the way", 0, 20)
        glass = ask.number("glass", "Armor of glass between", 0, 50) if spell.area else 0
    modifiers = rolling.ask_circumstances(scene, cover.at_stake_in_magic(world, caster))
    drain.foretell(scene, rules.spell_drain(spell, force, len(targets)))
    ask.note(spell.about if spell.touch else f"{spell.about} You must see each target with your own eyes.")
    return Casting(Working(spell, force, glass), targets, unwilling, pulse, chanted, tiles, modifiers, area)


@action.ordered(
    "cast", "Cast a spell", ask=ask_casting, group=talent.MAGIC, offered=talent.can_cast, topic="casting"
)
def cast(scene: Scene, casting: Casting) -> None:
    working, targets, unwilling, pulse, chanted, tiles, modifiers, area = casting
    world, caster, spell, force = scene.world, scene.actor, working.spell, working.force
    pool = modifiers.on(
        scene,
        casting_pool(world, unburdened(caster, spell), spell, force)
        .plus("Centering", talent.metamagic(caster, "centering") if chanted else 0)
        .harder("Living tiles", tiles)
        .harder("Concealment", targeting.concealment(unwilling))
        .harder("Invisible target", max((planes.unseen(world, caster, each) for each in unwilling), default=0)),
    )
    base = rules.spell_drain(spell, force, len(targets))
    forecasts.show(scene, pool, working, unwilling)
    named = area_forms.to_be_named(scene, area, targets)
    scene.declare(
        f"{caster.name} {'pulses' if pulse else 'casts'} {spell.name}{_aimed_at(caster, spell, named)}",
        costs.primary(costs.CASTING),
        _release(working, pulse, chanted),
        about=named,
        felt=bool(in_sight(unwilling)),
    )
    scored = defence.ward_off(scene, spell, unwilling, rolling.roll(scene, pool))
    spent = _work(scene, working, targets, unwilling, scored, base)
    if spell.sustained:
        sustaining.sustain(scene, spell)
        sustaining.relieve(scene)
    drain.suffer(scene, base, spent)
    if spell.area and spell.hostile and scored > spent:
        exposed = [each for each in scene.others() if targeting.can_affect(world, caster, spell, each)]
        cast = {"spell": spell.key, "force": force, "glass": working.glass, "scored": scored, "spent": spent}
        hiding.follow_up(scene, SPELL_UNSEEN, exposed, {name: str(value) for name, value in cast.items()}, area)


@action(SPELL_UNSEEN, "An area spell near the hidden", by=By.QUEUE, topic="casting")
def spell_unseen(scene: Scene) -> None:
    key = scene.ask.fixed("spell")
    force, glass, scored, spent = (int(scene.ask.fixed(name)) for name in ("force", "glass", "scored", "spent"))
    spell = next(each for each in talent.spells(scene.world, scene.actor) if each.key == key)
    caught = hiding.ask_who_is_caught(scene, f"the {spell.name}")
    if scene.world.settings.split_before_resistance:
        scored, spent = scored - spent, 0
    working = Working(spell, force, glass)
    scene.each(
        caught, lambda each: working.land(scene, each, defence.margin(scene, spell, each, scored) - spent)
    )


def unburdened(caster: Character, spell: Spell) -> Character:
    """A new sustained spell takes the old one's place, so the old one no longer makes it harder."""
    return caster.without(sustaining.SUSTAINING) if spell.sustained else caster


def usual_force(world: World, caster: Character, spell: Spell) -> int:
    if world.fighting(caster):
        return weaving.reach(world, caster, spell)
    return min(talent.most_force(world, caster), USUAL_FORCE)


def _ask_force(scene: Scene, spell: Spell) -> int:
    """Outside a fight there is time to build any Force."""
    world, caster = scene.world, scene.actor
    usual = usual_force(world, caster, spell)
    most = usual if world.fighting(caster) else talent.most_force(world, caster)
    return scene.ask.scale("force", "Force", range(1, most + 1), usual)


def _aimed_at(caster: Character, spell: Spell, targets: Sequence[Character]) -> str:
    if all(each.id == caster.id for each in targets):
        return ""
    return f" {'at' if spell.hostile else 'on'} {listed(each.name for each in targets)}"


def _release(working: Working, pulse: bool, chanted: bool) -> costs.Cost:
    """The built Force is used up, unless it is pulsed."""

    def pay(scene: Scene) -> None:
        caster, spell = scene.current(scene.actor), working.spell
        scene.put(weaving.released(scene.now, caster, spell, working.force, pulse=pulse, chanted=chanted))
        if spell.sustained:
            if burden := caster.effect(sustaining.SUSTAINING):
                scene.ask.warn(f"{burden.name} ends: only one spell can be sustained.")
            sustaining.drop(scene, scene.actor)

    return pay


def _work(
    scene: Scene,
    working: Working,
    targets: Sequence[Character],
    unwilling: Sequence[Character],
    scored: int,
    base: int,
) -> int:
    """Everything between the casting roll and the drain. Returns the hits spent on the drain."""
    spell, force, resisting = working.spell, working.force, {each.id for each in unwilling}
    if scored <= 0:
        scene.say("The spell fails.", verdict="Spell fails")
        return 0

    def margins_after(hits: int) -> list[int]:
        return scene.each(
            targets, lambda each: defence.margin(scene, spell, each, hits) if each.id in resisting else hits
        )

    if resisting and scene.world.settings.split_before_resistance:
        spent = drain.split(scene, base, [scored], scored, _effect_of)
        left = margins_after(scored - spent)
    else:
        margins = margins_after(scored)
        standing = (
            f"{each.name}: {max(0, hits)}"
            for each, hits in zip(targets, margins, strict=True)
            if scene.actor.npc or not (each.hidden or out_of_sight(scene.world, each))
        )
        among = ", ".join(standing) if len(set(margins)) > 1 else ""
        spent = drain.split(scene, base, margins or [scored], force, _effect_of, among)
        left = [margin - spent for margin in margins]
    scene.each(zip(targets, left, strict=True), lambda each: working.land(scene, *each))
    if not targets and spell.lifts and (hits := min(force, scored - spent)):
        moving = f"moves a thing of Strength up to {force} at {hits} m a round"
        scene.say(f"{spell.name} {moving}.", verdict="It moves", tone=Tone.GOOD)
        working.hold(scene, scene.actor, hits, moving)
    return spent


def _effect_of(hits: int) -> str:
    return f"{counted(hits, 'hit')} of effect" if hits else "No effect"
