"""The extended tests against what a host has done to a brain or a device."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.clock import DAY, HOUR
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6.core import pools
from shadowtable.rulesets.sr6.health import afflictions, statuses
from shadowtable.rulesets.sr6.health.afflictions import number
from shadowtable.rulesets.sr6.health.remedies import ask_patient, can_treat, has
from shadowtable.rulesets.sr6.health.treatments import Treatment, ask_status
from shadowtable.rulesets.sr6.state import Scene
from shadowtable.rulesets.sr6.tables import Bar

action = Actions()


@action(
    "treat-cerebropathy",
    "Treat Cerebropathy",
    group="Health",
    offered=can_treat(has("cerebropathy")),
    topic="matrix",
)
def treat_cerebropathy(scene: Scene) -> None:
    patient = ask_patient(scene, has("cerebropathy"))
    status = ask_status(scene, patient, "cerebropathy")
    treatment = Treatment(
        patient, status, pools.skill(scene.world, scene.actor, "biotech"), number(status, "host", 1), DAY
    )
    if treatment.attempt(scene, f"{scene.actor.name} treats {patient.name} for a day"):
        afflictions.lower(scene, patient, status.key)


@action(
    "clean-virus",
    "Clean a device",
    group="Matrix",
    offered=can_treat(has("cybervirus"), touch=False),
    topic="matrix",
)
def clean_virus(scene: Scene) -> None:
    owner = ask_patient(scene, has("cybervirus"), touch=False)
    virus = ask_status(scene, owner, "cybervirus")
    if owner.device(statuses.instance_of(virus)).online:
        scene.disallow("The device must be taken offline first.")
    treatment = Treatment(
        owner, virus, pools.skill(scene.world, scene.actor, "electronics"), number(virus, "host", 1), HOUR
    )
    if treatment.attempt(scene, f"{scene.actor.name} works on {owner.name}'s device for an hour"):
        afflictions.lower(scene, owner, virus.key)
        afflictions.set_timers(scene, owner)


@action(
    "counsel",
    "Talk someone through conditioning",
    by=By.GM,
    group="Matrix",
    offered=can_treat(has("psychotropic")),
    needs=Faculty.BODY,
    topic="conditioning",
)
def counsel(scene: Scene) -> None:
    ally = scene.actor
    victim = ask_patient(scene, lambda who: who.id != ally.id and has("psychotropic")(who))
    status = ask_status(scene, victim, "psychotropic")
    if statuses.barring(ally.effects, Bar.SPEAKING):
        raise IllegalError(f"{ally.name} cannot speak.")
    pool = pools.skill(scene.world, ally, "influence", field="Leadership")
    treatment = Treatment(victim, status, pool, 2 * number(status, "host", 1), DAY)
    if total := treatment.attempt(scene, f"{ally.name} spends a day with {victim.name}"):
        afflictions.note_down(scene, victim, status.key, support=total)
        scene.say(f"{victim.name}'s next Composure test has {total} more dice.", victim, audience=GM_ONLY)
