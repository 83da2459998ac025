"""What a spell does once it is cast."""

from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import HOUR, MINUTE
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import blows
from shadowtable.rulesets.minced.core import passives, pools
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.health import elements, injury
from shadowtable.rulesets.minced.health.elements import Harmful
from shadowtable.rulesets.minced.health.hindrances import can
from shadowtable.rulesets.minced.magic import detection, spirits
from shadowtable.rulesets.minced.magic.state import Signature
from shadowtable.rulesets.minced.magic.tables import Spell
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.tables import Damage
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES, in_words

HEALED, MENDED = "magic", "mending"
HATRED = 2


def end_of_scene(world: World) -> int:
    return world.clock + world.settings.scene_minutes * MINUTE


def harm_of(caster: Character, spell: Spell) -> Harmful:
    hatred = HATRED if caster.build.quality("empowered-by-hatred") else 0
    kind = Damage.STUN if spell.stuns else Damage.MAGICAL
    return Harmful(spell.damage + hatred, kind, spell.element, spell.force, spell.pierce)


def describe(caster: Character, spell: Spell) -> str:
    """Its figures, and then its own line."""
    harm = harm_of(caster, spell)
    figures = (
        spell.damage and f"DV {harm.damage} {harm.called}",
        spell.pierce and f"ignores {spell.pierce} Armor",
        spell.blast and f"{spell.blast} m blast",
        spell.heals and f"{spell.heals} HP a success",
        spell.mends and f"{spell.mends} wound modifier a success",
        spell.soothes and f"{spell.soothes} stun a success",
        spell.feet and f"{spell.feet} ft a success",
        in_words(spell.modifiers),
        spell.resisted_by and f"resisted with {ATTRIBUTES[spell.resisted_by]}",
        spell.spirits_only and "on spirits only",
    )
    said = ", ".join(str(each) for each in figures if each)
    return f"{said[:1].upper()}{said[1:]}{'. ' * bool(said)}{spell.about}".strip()


def defence(world: World, spell: Spell, target: Character, cover: int, *, astral: bool) -> Pool | None:
    """An astral form dodges, although its body lies still."""
    if astral and can(world, target.without(stats.PROJECTING), Faculty.DEFENCE):
        pool: Pool | None = pools.skill(world, target, "dodge").needing(Faculty.MIND)
    else:
        pool = blows.defence(world, target, cover)
    return blows.warded(world, target, pool, spell.school)


def resistance(world: World, spell: Spell, target: Character) -> Pool:
    pool = pools.attributes(world, target, spell.resisted_by, opposed=True).tagged("resisting")
    pool = pool.plus("Magic resistance", stats.value(world, target, "mr")).needing(Faculty.MIND)
    return blows.warded(world, target, pool, spell.school) or pool


def family(spell: Spell) -> str:
    return spell.grade_of or spell.key


def pointless(world: World, spell: Spell, target: Character) -> str:
    """Why the spell would do nothing for the target, if so."""
    if spell.restores and not _ailments(spell, target):
        if (spell.heals and target.harm.hp_lost) or (spell.mends and target.harm.wound):
            return f"Magic has done what it can for {target.name}'s wounds."
        return f"{target.name} has {'lost no HP' if spell.heals else f'no need of {spell.name}'}."
    if spell.tasks and not spirits.service_of(target).master:
        return f"{target.name} serves nobody here."
    anchored = (
        world.settings.row(pick) for pick in target.build.picked("spells") if pick.grade == passives.ANCHORED
    )
    twin = next((each for each in anchored if family(each) == family(spell)), None)
    return f"{target.name} has {twin.name} anchored, and the two do not add up." if twin else ""


def take_hold(scene: Scene, caster: Character, spell: Spell, target: Character, successes: int) -> None:
    if spell.restores:
        _restore(scene, spell, scene.current(target), successes)
        return
    if spell.reveals:
        detection.reveal(scene, caster, spell, target)
        return
    if spell.tasks:
        scene.say(f"{target.name} agrees to serve longer.", target, verdict="Serves longer", tone=Tone.GOOD)
        spirits.owe(scene, target, spell.tasks)
        return
    lasting = Effect(
        f"spell-{family(spell)}",
        spell.name,
        spell.modifiers,
        source=caster.id,
        ends=end_of_scene(scene.now),
        kept_up=True,
        about=spell.about,
        details={"school": spell.school.value, "successes": successes},
    )
    if spell.conceals:
        lasting = replace(lasting, key=stats.INVISIBLE, doing=f"Perception must beat {successes}")
    if spell.feet:
        lasting = replace(lasting, doing=f"within {spell.feet * successes} ft")
    scene.affect(target, lasting)
    scene.say(
        f"{target.name} is under {spell.name}{f': {lasting.doing}' if lasting.doing else ''}.",
        target,
        verdict="Takes hold",
        tone=Tone.EFFECT,
    )
    if spell.feet:
        detection.sense(scene, spell, target)


def _ailments(spell: Spell, patient: Character) -> set[str]:
    """What it can still do for them. HP and wounds are each treated once until the next hit."""
    harm = patient.harm
    wanted = {
        "hp": spell.heals and harm.hp_lost and HEALED not in harm.treated,
        "wound": spell.mends and harm.wound and MENDED not in harm.treated,
        "stun": spell.soothes and harm.stun,
        "fire": spell.douses and elements.afflicted(patient),
    }
    return {ailment for ailment, open_now in wanted.items() if open_now}


def _restore(scene: Scene, spell: Spell, patient: Character, successes: int) -> None:
    worth, ailments = injury.healing_successes(scene.now, patient, successes), _ailments(spell, patient)
    if spell.heals and ("hp" in ailments or not ailments):  # With none, the GM has overruled the refusal.
        injury.heal(scene, patient, spell.heals * worth, by=HEALED)
    if spell.mends and ("wound" in ailments or not ailments):
        injury.heal(scene, patient, 0, spell.mends * worth, by=MENDED)
    if "stun" in ailments:
        harm = scene.current(patient).harm
        scene.say(f"{patient.name}'s head clears.", patient, verdict="Stun eased", tone=Tone.GOOD)
        injury.set_harm(scene, patient, replace(harm, stun=max(0, harm.stun - spell.soothes * worth)))
    if "fire" in ailments:
        before = scene.current(patient)
        scene.lift(patient, *elements.LINGERING)
        scene.say(f"{patient.name} is rid of fire and acid.", patient, verdict="Put out", tone=Tone.GOOD)
        injury.announce(scene, before)


def in_effect(character: Character) -> list[Effect]:
    """The spells that have been cast on them."""
    return [effect for effect in character.effects if "school" in effect.details]


def leave_signature(scene: Scene, caster: Character, name: str, force: int) -> None:
    now = scene.now
    lasts = (
        force * now.settings.signature_hours * HOUR // (2 if caster.build.quality("astral-chameleon") else 1)
    )
    fresh = {key: each for key, each in now.astral.signatures.items() if each.fades > now.clock}
    scene.edit_world().astral = replace(
        now.astral, signatures={**fresh, caster.id: Signature(name, now.clock + lasts)}
    )
