"""What a spell does once it is cast."""

from shadowtable.engine.model.clock import HOUR, MINUTE
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import GM_ONLY, player_of
from shadowtable.engine.text import listed
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import blows
from shadowtable.rulesets.minced.core import passives, pools
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.health import injury
from shadowtable.rulesets.minced.health.elements import Harmful
from shadowtable.rulesets.minced.health.hindrances import can
from shadowtable.rulesets.minced.magic.state import Signature
from shadowtable.rulesets.minced.magic.tables import Spell
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.tables import Damage

WARDED, HEALED = "warded", "magic"
HATRED = 2


def end_of_scene(world: World) -> int:
    return world.clock + world.settings.scene_minutes * MINUTE


def harm_of(caster: Character, spell: Spell) -> Harmful:
    hatred = HATRED if caster.build.quality("empowered-by-hatred") else 0
    return Harmful(spell.damage + hatred, Damage.MAGICAL, spell.element, spell.force)


def defence(world: World, spell: Spell, target: Character, cover: int, *, astral: bool) -> Pool | None:
    """A ward helps even someone who cannot dodge. An astral form dodges, although its body lies still."""
    if astral and can(world, target.without(stats.PROJECTING), Faculty.DEFENCE):
        pool: Pool | None = pools.skill(world, target, "dodge").needing(Faculty.MIND)
    else:
        pool = blows.defence(world, target, cover)
    ward = target.effect(WARDED)
    if ward is None or spell.school not in str(ward.details.get("schools", spell.school)).split():
        return pool
    return (
        pool.plus("Counterspell", ward.level) if pool else pools.flat(world, target, "Counterspell", ward.level)
    )


def family(spell: Spell) -> str:
    return spell.grade_of or spell.key


def pointless(world: World, spell: Spell, target: Character) -> str:
    """Why the spell would do nothing for the target, if so."""
    if spell.heals and not target.harm.hp_lost:
        return f"{target.name} has lost no HP."
    if spell.heals and HEALED in target.harm.treated:
        return f"Magic has done what it can for {target.name}'s wounds."
    anchored = (
        world.settings.row(pick) for pick in target.build.picked("spells") if pick.grade == passives.ANCHORED
    )
    twin = next((each for each in anchored if family(each) == family(spell)), None)
    return f"{target.name} has {twin.name} anchored, and the two do not add up." if twin else ""


def take_hold(scene: Scene, caster: Character, spell: Spell, target: Character, successes: int) -> None:
    if spell.heals:
        worth = injury.healing_successes(scene.now, target, successes)
        injury.heal(scene, target, spell.heals * worth, by=HEALED)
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
    scene.say(f"{target.name} is under {spell.name}{f': {lasting.doing}' if lasting.doing else ''}.", target)
    if spell.feet:
        _sense_life(scene, target)


def _sense_life(scene: Scene, senser: Character) -> None:
    """Who is within reach is the GM's to say, so only the GM is reminded of the hidden."""
    lurking = [
        each.name for each in scene.everyone() if each.hidden and each.build.kind.living and not each.dead
    ]
    scene.say("The GM says what lives within that reach.", senser, audience=player_of(senser))
    if lurking:
        scene.say(f"Hidden and alive: {listed(lurking)}.", audience=GM_ONLY)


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
