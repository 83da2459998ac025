"""Extended tests against a status, made one roll at a time. The progress is kept with the status."""

from dataclasses import dataclass

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.clock import DAY, HOUR, duration
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import afflictions, costs, pools, rolling, statuses
from shadowtable.rulesets.sr6.afflictions import number
from shadowtable.rulesets.sr6.pools import Pool, hits
from shadowtable.rulesets.sr6.remedies import HEALTH, ask_patient, can_treat, has
from shadowtable.rulesets.sr6.rows import Bar
from shadowtable.rulesets.sr6.settings import ROUND
from shadowtable.rulesets.sr6.state import Character, Cost, Scene

WITHOUT_A_KIT = 2

action = Actions()


@dataclass(frozen=True)
class Treatment:
    patient: Character
    status: Effect
    pool: Pool
    threshold: int
    interval: int  # 0 where nothing counts the time.

    def attempt(self, scene: Scene, title: str, cost: Cost = costs.free) -> int:
        """One roll. Once the threshold is reached it gives the hits in all, and otherwise 0."""
        patient, status, clock = self.patient, self.status, scene.world.clock
        rolls, total = number(status, "rolls"), number(status, "hits")
        with scene.ask.folded(rolling.MORE):
            pool = rolling.ask_modifiers(scene)(self.pool.plus("Earlier rolls", -rolls))
        if pool.fails:
            raise IllegalError(f"{pool.who.name} cannot use {pool.title}: {pool.fails}.")
        scene.ask.note(f"{total} of {hits(self.threshold)} so far.")
        rolling.show(scene, pool, max(1, self.threshold - total))
        if 0 < (wait := number(status, "next") - clock) <= self.interval:
            scene.disallow(f"The next roll is due in {duration(wait)}.")
        scene.declare(
            title,
            cost,
            lambda scene: afflictions.note_down(scene, patient, status.key, next=clock + self.interval),
            about=[patient],
            audience=afflictions.audience(status),
        )
        total += rolling.roll(scene, pool).successes
        done = total >= self.threshold
        if done or pool.size <= 1:
            afflictions.note_down(scene, patient, status.key, rolls=0, hits=0)
            scene.say("The test is complete." if done else "The dice have run out. It must start again.")
        else:
            afflictions.note_down(scene, patient, status.key, rolls=rolls + 1, hits=total)
            scene.say(f"{total} of {hits(self.threshold)}.")
        return total * done


def _ask_status(scene: Scene, patient: Character, kind: str) -> Effect:
    held = {each.key: each for each in statuses.of_kind(patient.effects, kind)}
    if len(held) == 1:
        return held.popitem()[1]
    return held[scene.ask.one("status", "Which", {key: each.name for key, each in held.items()})]


@action("bandage", "Stop the bleeding", group=HEALTH, offered=can_treat(has("bleeding")), topic="removal")
def bandage(scene: Scene) -> None:
    world, medic, patient = scene.world, scene.actor, ask_patient(scene, has("bleeding"))
    carried = any(
        who.build.has("gear", key)
        for who in (medic, patient)
        if scene.seat.reads(who)
        for key in ("medkit", "first-aid-kit")
    )
    threshold = world.settings.first_aid + (
        0 if scene.ask.switch("kit", "With a medkit or first aid kit", carried) else WITHOUT_A_KIT
    )
    pool = pools.skill(world, medic, "biotech", field="First aid")
    treatment = Treatment(
        patient, _ask_status(scene, patient, "bleeding"), pool, threshold, ROUND if world.fight else 0
    )
    if treatment.attempt(scene, f"{medic.name} bandages {patient.name}", costs.actions(1)):
        afflictions.end(scene, patient, "bleeding")


@action(
    "treat-cerebropathy",
    "Treat Cerebropathy",
    group=HEALTH,
    offered=can_treat(has("cerebropathy")),
    topic="matrix",
)
def treat_cerebropathy(scene: Scene) -> None:
    patient = ask_patient(scene, has("cerebropathy"))
    status = _ask_status(scene, patient, "cerebropathy")
    treatment = Treatment(
        patient, status, pools.skill(scene.world, scene.actor, "biotech"), number(status, "host", 1), DAY
    )
    if treatment.attempt(scene, f"{scene.actor.name} treats {patient.name} for a day"):
        afflictions.lower(scene, patient, status.key)


@action("clean-virus", "Clean a device", group="Matrix", offered=can_treat(has("cybervirus")), topic="matrix")
def clean_virus(scene: Scene) -> None:
    owner = ask_patient(scene, has("cybervirus"))
    virus = _ask_status(scene, owner, "cybervirus")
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
    status = _ask_status(scene, victim, "psychotropic")
    if statuses.barring(ally.effects, Bar.SPEAKING):
        raise IllegalError(f"{ally.name} cannot speak.")
    pool = pools.skill(scene.world, ally, "influence", field="Leadership")
    treatment = Treatment(victim, status, pool, 2 * number(status, "host", 1), DAY)
    if total := treatment.attempt(scene, f"{ally.name} spends a day with {victim.name}"):
        afflictions.note_down(scene, victim, status.key, support=total)
        scene.say(f"{victim.name}'s next Composure test has {total} more dice.", victim, audience=GM_ONLY)
