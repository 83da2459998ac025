"""Extended tests against a status, made one roll at a time. The progress is kept with the status."""

from dataclasses import dataclass

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.clock import duration
from shadowtable.engine.model.effects import Effect
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool, hits
from shadowtable.rulesets.sr6.health import afflictions, statuses
from shadowtable.rulesets.sr6.health.afflictions import number
from shadowtable.rulesets.sr6.health.remedies import HEALTH, ask_patient, can_treat, has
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
        pool = rolling.ask_more(scene, self.pool.plus("Earlier rolls", -rolls))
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
            scene.say(
                "The test is complete." if done else "The dice have run out. It must start again.",
                verdict="" if done else "Out of dice",
            )
        else:
            afflictions.note_down(scene, patient, status.key, rolls=rolls + 1, hits=total)
            scene.say(f"{total} of {hits(self.threshold)}.", verdict=f"{total} of {hits(self.threshold)}")
        return total * done


def ask_status(scene: Scene, patient: Character, kind: str) -> Effect:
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
        patient, ask_status(scene, patient, "bleeding"), pool, threshold, ROUND if world.fight else 0
    )
    if treatment.attempt(scene, f"{medic.name} bandages {patient.name}", costs.actions(1)):
        afflictions.end(scene, patient, "bleeding")
