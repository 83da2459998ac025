"""The spells that heal wounds and purge poison."""

from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import MINUTE
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.health import afflictions, healing, injury
from shadowtable.rulesets.sr6.magic import cast_order, talent
from shadowtable.rulesets.sr6.magic.cast_order import Casting
from shadowtable.rulesets.sr6.magic.tables import Procedure
from shadowtable.rulesets.sr6.state import Character, Scene
from shadowtable.rulesets.sr6.tables import Damage

HEALED = "spell"  # As a method of treatment.
TOXIN = Effect(
    "toxin", "Toxin", kept_up=True, doing="Antidote goes on with no new Drain"
)  # What is left of one.


def treat(scene: Scene, order: Casting, hits: int) -> int:
    """Gives the Drain. An Antidote that goes on against the same toxin has none."""
    patient = order.target or scene.actor
    if not CURES[order.spell.procedure](scene, order, patient, cast_order.past_the_barrier(scene, order, hits)):
        cast_order.fails(scene, order)
    return 0 if order.spell.procedure is Procedure.ANTIDOTE and patient.effect(TOXIN.key) else order.drain


def _heal(scene: Scene, order: Casting, patient: Character, hits: int) -> bool:
    eager = stats.added(stats.of(scene.world, patient), "healing_hits")
    left = net = talent.health_net(scene.world, patient, hits + eager) if hits else 0
    if net:
        scene.say(f"{order.title} works on {patient.name}.", patient, verdict="Healed", tone=Tone.GOOD)
        for kind in Damage:
            boxes = min(left, healing.untreated(scene.current(patient), HEALED, kind))
            injury.heal(scene, patient, boxes, kind)
            left -= boxes
        afflictions.end(scene, patient, order.spell.status)
    now = scene.current(patient)
    scene.edit(patient).treated = {**now.treated, HEALED: now.monitor}
    return net > 0


def _stabilize(scene: Scene, _order: Casting, patient: Character, hits: int) -> bool:
    overflow = scene.current(patient).monitor.overflow
    if works := 0 < overflow <= hits:
        scene.say(f"{patient.name} is out of danger.", patient, verdict="Stable", tone=Tone.GOOD)
        injury.heal(scene, patient, overflow, Damage.PHYSICAL)
    return works


def _purge(scene: Scene, order: Casting, patient: Character, hits: int) -> bool:
    power = fought.level if (fought := patient.effect(TOXIN.key)) else order.toxin
    if (left := power - hits) > 0:
        ends = scene.now.clock + MINUTE
        scene.affect(
            patient, replace(TOXIN, name=f"Toxin {left}", level=left, source=scene.actor_id, ends=ends)
        )
        scene.say(f"The toxin in {patient.name} is down to Power {left}.", patient, verdict="Toxin weakened")
    elif hits:
        scene.say(f"{patient.name} is purged of poison.", patient, verdict="Cured", tone=Tone.GOOD)
        afflictions.end(scene, patient, *((TOXIN.key, "dazed", "nauseated") if power else ()))
    if hits:
        afflictions.end(scene, patient, "poisoned")
    return bool(hits or power)


CURES = {Procedure.HEAL: _heal, Procedure.STABILIZE: _stabilize, Procedure.ANTIDOTE: _purge}
