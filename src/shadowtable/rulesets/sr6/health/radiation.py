"""Irradiated: its daily damage, and the clinic."""

from shadowtable.dice.pools import Glitch
from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import GM_ONLY, Audience
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building.rules import maximum, natural
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.health import afflictions, injury, rules, statuses
from shadowtable.rulesets.sr6.state import Character, Scene
from shadowtable.rulesets.sr6.tables import Damage, Trait

action = Actions()


@action("radiation", "Radiation", by=By.QUEUE, topic="radiation")
def radiation(scene: Scene) -> None:
    world, victim = scene.world, scene.actor
    dose = victim.effect("irradiated")
    if dose is None or victim.dead:
        return
    audience = afflictions.audience(dose)
    scene.declare(
        f"A new day for {victim.name}", lambda scene: afflictions.set_timers(scene, victim), audience=audience
    )
    if statuses.paused(world.settings, victim.effects):
        return
    pool = pools.soak(world, victim, kind=Damage.STUN)._replace(title=f"Soak {dose.name}")
    soaked = rolling.resist(scene, pool, secret=dose.secret)
    worse = soaked.glitch is Glitch.GLITCH or (
        soaked.glitch is Glitch.CRITICAL and world.settings.critical_glitch_adds_box
    )
    boxes = max(0, dose.level - soaked.successes) + worse
    injury.hurt(scene, victim, boxes, Damage.PHYSICAL, dose.name, audience)
    body = stats.value(world, victim, "body")
    if rules.bleeds(boxes, Damage.PHYSICAL, body) and not world.settings.only_hits_bleed:
        afflictions.give(scene, victim, "bleeding")
    nausea = scene.current(victim).effect("nauseated")
    if boxes and not nausea:
        row = world.settings.statuses["nauseated"]
        until = "" if dose.secret else "a day's dose is soaked"
        afflictions.inflict(scene, victim, statuses.make(row, cause="radiation", until=until))
    elif not boxes:
        _settle_stomach(scene, victim)
    if soaked.glitch is Glitch.CRITICAL:
        _waste(scene, scene.current(victim), audience)


def _settle_stomach(scene: Scene, victim: Character) -> None:
    nausea = scene.current(victim).effect("nauseated")
    if nausea and nausea.details.get("cause") == "radiation":
        afflictions.end(scene, victim, "nauseated")


def _waste(scene: Scene, victim: Character, audience: Audience) -> None:
    settings, build = scene.world.settings, victim.build
    highest = max(1, maximum(settings, build, "body") - victim.body_lost - 1)
    body = natural(settings, build, "body")
    # Someone imported above their maximum loses one point, like anyone else.
    wasted = replace(build, attributes={**build.attributes, "body": body - (body > highest)})
    sufferer = scene.edit(victim)
    sufferer.body_lost, sufferer.build = victim.body_lost + 1, wasted
    scene.say(
        f"{victim.name}'s maximum Body drops to {highest}.",
        victim,
        audience=audience if not victim.npc else GM_ONLY,
    )


@action(
    "clinic",
    "Radiation treatment",
    group="Health",
    offered=lambda world, who: who.effect("irradiated") and not world.fighting(who),
    needs=Faculty.LIFE,
    topic="radiation",
)
def clinic(scene: Scene) -> None:
    patient = scene.actor
    dose = patient.effect("irradiated")
    assert dose is not None
    covered = patient.npc or stats.has(scene.world, patient, Trait.DOCWAGON)
    if covered:
        scene.ask.note("DocWagon covers it.")
    fee = ledger.price("Outpatient treatment", nuyen=0 if covered else scene.world.settings.radiation_fee)
    scene.declare(f"{patient.name} is treated for radiation", fee, audience=afflictions.audience(dose))
    afflictions.lower(scene, patient, "irradiated")
    if dose.level == 1:
        _settle_stomach(scene, patient)
