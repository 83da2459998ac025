"""Treat and Heal."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import HOUR
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2.health import injury
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.magic import rules, sustaining
from shadowtable.rulesets.sr2.magic.tables import Does, Spell
from shadowtable.rulesets.sr2.settings import BOXES, COMBAT_TURN
from shadowtable.rulesets.sr2.state import Character, Scene, World

MENDING, MENDED = "spell:mending", "spell-mends"

action = Actions()


def curable(who: Character) -> int:
    """The boxes taken since the last cure."""
    return max(0, who.monitor.physical + who.monitor.overflow - who.past_magic)


def level(who: Character) -> int:
    return max(1, health.level_of(who.monitor.physical))


def obstacle(world: World, spell: Spell, patient: Character) -> str:
    if not patient.monitor.physical:
        return f"{patient.name} has no Physical wound."
    if not curable(patient) or patient.effect(MENDING):
        return f"Magic has done what it can for {patient.name}'s wounds."
    hurt_at = patient.hurt_at or patient.wounded_at
    if spell.does is Does.TREAT and (hurt_at is None or world.clock - hurt_at > HOUR):
        return f"{spell.name} works within the hour. It is too late for {patient.name}."
    return ""


def begin(scene: Scene, spell: Spell, patient: Character, successes: int) -> None:
    """In a fight the spell has to be held. Outside one, nothing is in its way."""
    most, wound = min(successes, curable(patient) or patient.monitor.physical), level(patient)
    if not most:
        scene.say(f"{patient.name} has nothing to mend.", patient, verdict="No effect")
        return
    turns = {n: rules.healing_turns(wound, successes - n) for n in range(most, 0, -1)}
    options = {str(n): f"{counted(n, 'box', 'boxes')} in {counted(each, 'turn')}" for n, each in turns.items()}
    fighting = scene.world.fighting(scene.actor)
    boxes = (
        int(scene.choose(scene.actor, "Mend more, or mend sooner?", options, str(most))) if fighting else most
    )
    if not (fighting and scene.now.fight):
        scene.say(f"It is held for {counted(turns[boxes], 'turn')}.")
        _mend(scene, patient, boxes)
        return
    details: dict[str, int | str] = {sustaining.CASTING: sustaining.key_of(scene), "boxes": boxes}
    doing = options[str(boxes)]
    scene.affect(
        patient, Effect(MENDING, spell.name, source=scene.actor_id, kept_up=True, doing=doing, details=details)
    )
    scene.schedule(MENDED, patient, turns[boxes] * COMBAT_TURN)
    scene.say(f"{patient.name} mends {doing}, if it is held.", patient, verdict="Mending", tone=Tone.GOOD)


@action(MENDED, "A wound closes", by=By.QUEUE, topic="healing-spells", quiet=True)
def mended(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name}'s wound closes")
    _finish(scene, scene.actor)


def finish_all(scene: Scene) -> None:
    """Once the fight is over, there is time."""
    for who in scene.everyone():
        _finish(scene, scene.current(who))


def _finish(scene: Scene, patient: Character) -> None:
    if effect := patient.effect(MENDING):
        scene.lift(patient, MENDING)
        scene.unschedule(MENDED, patient)
        sustaining.relieve(scene)
        _mend(scene, patient, int(effect.details["boxes"]))


def _mend(scene: Scene, patient: Character, boxes: int) -> None:
    """Overflow goes first, and no first aid can follow."""
    if (now := scene.current(patient)).dead:
        return
    left = max(0, now.monitor.physical + now.monitor.overflow - boxes)
    mends = counted(boxes, "box", "boxes")
    scene.say(f"{patient.name} mends {mends}.", patient, verdict=f"Mends {mends}", tone=Tone.GOOD)
    injury.set_monitor(
        scene, patient, replace(now.monitor, physical=min(BOXES, left), overflow=max(0, left - BOXES))
    )
    cured = scene.edit(patient)
    cured.past_magic, cured.wounded_at, cured.earlier = left, None, ()
