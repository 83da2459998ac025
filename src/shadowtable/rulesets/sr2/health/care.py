"""Doctors, paramedics and patches."""

from shadowtable.engine.actions import ledger, supplies
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import HOUR, MINUTE, duration
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.positions import within_touch
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.core import asking, situations
from shadowtable.rulesets.sr2.core import rules as core
from shadowtable.rulesets.sr2.health import bills, healing, mending, rules
from shadowtable.rulesets.sr2.health.hindrances import is_dying
from shadowtable.rulesets.sr2.state import Character, Mending, Scene, World
from shadowtable.rulesets.sr2.tables import Gear
from shadowtable.rulesets.sr2.vocabulary import TARGET

TRAUMA_TARGET = 4
STIMULANT_LASTS = 10 * MINUTE

action = Actions(Faculty.LIFE)


def is_hurt(world: World, who: Character) -> bool:
    return bool(who.monitor.physical) and mending.heals(who) and not world.fighting(who)


def can_call(world: World, who: Character) -> bool:
    return is_hurt(world, who) and bool(healing.treatable(world, who))


def patches(world: World, who: Character) -> list[Gear]:
    rows = map(world.settings.row, who.build.picked("gear"))
    return [row for row in rows if row.stabilises or row.stimulant]


@action("care", "Medical care", group="Wounds", offered=is_hurt, topic="healing")
def care(scene: Scene) -> None:
    ask, actor, settings = scene.ask, scene.actor, scene.world.settings
    before, wound = actor.mending or Mending(), bills.wound_row(settings, actor.monitor.physical)
    usual = "hospital" if mending.lacks_a_doctor(settings, actor) else before.care
    row = settings.care[ask.one("care", "Care", mending.care_options(settings, actor), usual)]
    magical = row.doctor and ask.switch("magical", "A magician tends them too", before.magical)
    chosen = replace(before, care=row.key, magical=magical, asked=True)
    changed = (chosen.care, magical) != (before.care, before.magical)
    ask.note(row.about)
    ask.note(bills.tariff(settings, actor, row))
    if mending.lacks_a_doctor(settings, replace(actor, mending=chosen)):
        ask.note("Without a doctor, this wound will not heal.")
    else:
        target = max(2, mending.stage_target(settings, actor, chosen).value)
        longest = duration(HOUR * rules.stage_hours(wound.base_hours, wound.least_hours, 1, before.setback))
        ask.note(
            f"The next stage is natural Body at TN {target}. It takes {longest}, divided by the successes."
        )
    if changed and before.left:
        ask.note("The stage under way is billed, and starts again.")
    if changed and actor.playable and (daily := bills.a_day(settings, actor, row)) > max(0, actor.nuyen):
        scene.disallow(f"{actor.name} cannot pay the {ledger.yen(daily)} for the first day.")
    scene.declare(f"{actor.name} is looked after", audience=numbers_audience(actor))
    if changed:
        bills.settle(scene, actor)
        chosen = replace(chosen, left=0, unbilled=0)
    scene.edit(actor).mending = chosen
    scene.say(f"Care for {actor.name}: {row.name}.", verdict=row.name.partition(",")[0], tone=Tone.GOOD)


@action("paramedic", "Call a paramedic", group="Wounds", offered=can_call, topic="first-aid")
def paramedic(scene: Scene) -> None:
    world, patient, settings = scene.world, scene.actor, scene.world.settings
    boxes, skill = healing.treatable(world, patient), settings.paramedic_skill
    conditions = situations.part(settings, asking.situation(scene, "care", "Conditions"))
    target = Explained(
        "Target number", (healing.wound(boxes), conditions, *healing.constitution(world, patient))
    )
    insured = any(settings.row(pick).paramedics for pick in patient.build.picked("gear"))
    fee = 0 if insured or not patient.playable else bills.wound_row(settings, boxes).fee
    scene.ask.note(f"First aid with Biotech {skill}, at TN {max(2, target.value)}.")
    scene.declare(f"A paramedic sees to {patient.name}", ledger.price("Paramedic", nuyen=fee))
    numbers = (Explained("Dice", (Part("Biotech", skill),)), target)
    roller = Roller(
        None, "The paramedic", numbers, unasked=True, secret=patient.npc, topic="first-aid", in_the_open=True
    )
    result = scene.roll(roller, core.dice_for(settings, core.skilled(skill), target.value))
    healing.treat(scene, patient, boxes, helped=result.successes > 0)


@action("patch", "Use a patch", group="Wounds", offered=patches, needs=Faculty.BODY, topic="first-aid")
def patch(scene: Scene) -> None:
    actor = scene.actor
    row = scene.ask.row("patch", "Patch", patches(scene.world, actor))
    needy = filter(
        is_dying if row.stabilises else _is_groggy, within_touch(scene.world, actor, scene.everyone())
    )
    patient = scene.ask.character("patient", "Patient", sorted(needy, key=actor.opposes))
    scene.ask.note(row.about)
    if row.stabilises and patient.mending and patient.mending.patched:
        scene.disallow(f"{patient.name} has had a trauma patch for this wound already.")
    scene.declare(
        f"{actor.name} puts a patch on {patient.name} ({row.name})",
        costs.takes(costs.SIMPLE),
        supplies.using_up("gear", row.key),
        about=[patient],
    )
    if row.stabilises:
        scene.edit(patient).mending = replace(scene.current(patient).mending or Mending(), patched=True)
        healing.hold_on(scene, patient, Part(row.name, TRAUMA_TARGET))
    else:
        _stimulate(scene, patient, row)


def _is_groggy(who: Character) -> bool:
    return bool(who.monitor.stun) and not stats.is_out(who)


def _stimulate(scene: Scene, who: Character, row: Gear) -> None:
    settings, masked = scene.world.settings, replace(who.monitor, stun=max(0, who.monitor.stun - row.stimulant))
    relief = rules.wound_modifier(settings, who.monitor) - rules.wound_modifier(settings, masked)
    eased, ends = (Modifier("tests", -relief, TARGET),), scene.now.clock + STIMULANT_LASTS
    scene.affect(who, Effect("stimulant", row.name, eased, ends=ends, about=row.about))
    scene.say(f"{who.name} perks up for ten minutes.", who, verdict="Perks up", tone=Tone.GOOD)
