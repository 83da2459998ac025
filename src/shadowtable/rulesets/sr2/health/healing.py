"""First aid."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import HOUR
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.positions import within_touch
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Magic
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.core import asking, pools, rolling, situations
from shadowtable.rulesets.sr2.health import injury, rules
from shadowtable.rulesets.sr2.health.rules import DEADLY
from shadowtable.rulesets.sr2.settings import BOXES
from shadowtable.rulesets.sr2.state import Character, Scene, World

STABILISING = 10

action = Actions()


def needs_aid(world: World) -> bool:
    return any(treatable(world, each) for each in world.characters.values() if not each.npc)


def _patients(world: World, medic: Character) -> list[Character]:
    hurt = (each for each in world.characters.values() if each.monitor.physical)
    return [each for each in within_touch(world, medic, hurt) if not (each.dead or each.build.vehicle)]


@action("first-aid", "First aid", group="Wounds", offered=_patients, topic="first-aid")
def first_aid(scene: Scene) -> None:
    ask, world, medic = scene.ask, scene.world, scene.actor
    hurt = sorted(_patients(world, medic), key=lambda each: (not treatable(world, each), each.arrived))
    patient = ask.character("patient", "Patient", hurt)
    boxes = treatable(world, patient) or patient.monitor.physical
    if boxes < patient.monitor.physical and scene.seat.reads(patient):
        ask.note(f"It treats the latest {counted(boxes, 'box', 'boxes')}. The others are past first aid.")
    route = asking.route(scene, medic, "biotech", ("First aid",))
    pool = pools.pool_for(world, medic, "First aid", route, wound(boxes), topic="first-aid").under(
        [
            situations.part(world.settings, asking.situation(scene, "care", "Conditions")),
            situations.part(
                world.settings,
                "no-medkit",
                not ask.switch("medkit", "With a medkit", bool(medic.build.has("gear", "medkit"))),
            ),
        ]
    )
    full = pool.under(constitution(world, patient))
    full = asking.the_rest(scene, full)
    rolling.show(
        scene,
        full
        if scene.seat.reads(patient)
        else full._replace(target=tuple(part for part in full.target if not part.secret)),
    )
    ask.note("" if scene.seat.reads(patient) else "These odds leave out the patient's Body and any magic.")
    if not treatable(world, patient):
        scene.disallow(f"First aid is given once, within the hour. It is too late for {patient.name}.")
    scene.declare(
        f"{medic.name} gives {patient.name} first aid",
        costs.takes(costs.COMPLEX),
        rolling.spending(full),
        about=[patient],
    )
    treat(scene, patient, boxes, helped=rolling.roll(scene, full).successes > 0)


def wound(boxes: int) -> Part:
    level = rules.level_of(boxes)
    return Part(f"{rules.level_name(level)} wound", 2 + 2 * level)


def treat(scene: Scene, patient: Character, boxes: int, *, helped: bool) -> None:
    level = rules.level_of(boxes)
    if level == DEADLY and helped:
        _stabilise(scene, patient)
    elif level == DEADLY:
        hold_on(scene, patient, Part("Dying", STABILISING))
    elif helped:
        monitor = scene.current(patient).monitor
        healed = boxes - rules.boxes(level - 1)
        injury.set_monitor(scene, patient, replace(monitor, physical=max(0, monitor.physical - healed)))
        which = "wound" if boxes == patient.monitor.physical else "new wound"
        left = f"now {rules.level_name(level - 1)}" if level > 1 else "gone"
        scene.say(f"{patient.name}'s {which} is {left}.", patient, verdict=f"Wound {left}", tone=Tone.GOOD)
    else:
        scene.say("It does not help.", verdict="No help")
    treated = scene.edit(patient)
    treated.wounded_at, treated.earlier = None, ()


def treatable(world: World, who: Character) -> int:
    """The boxes from the last hour that have had no first aid. A Deadly wound is treated as a whole."""

    def fresh(wounded_at: int | None) -> bool:
        return wounded_at is not None and world.clock - wounded_at <= HOUR

    if who.dead or who.build.vehicle or not fresh(who.wounded_at):
        return 0
    old = max((each.boxes for each in who.earlier if not fresh(each.wounded_at)), default=0)
    return BOXES if who.monitor.physical >= BOXES else who.monitor.physical - old


def constitution(world: World, patient: Character) -> list[Part]:
    sturdy = rules.sturdiness(stats.natural(world.settings, patient.build, "body"))
    awakened = situations.part(world.settings, "magician-patient", patient.build.magic is Magic.MAGICIAN)
    return [replace(part, secret=patient.npc) for part in (Part("The patient's Body", -sturdy), awakened)]


def hold_on(scene: Scene, patient: Character, target: Part) -> None:
    """The dying may stabilise by their own Body."""
    body = max(1, stats.natural(scene.world.settings, patient.build, "body"))
    if rolling.bare(scene, patient, "Holding on", Part("Natural Body", body), target, "first-aid"):
        _stabilise(scene, patient)
    else:
        scene.say(f"{patient.name} is still dying.", patient, verdict="Still dying", tone=Tone.PHYSICAL)


def _stabilise(scene: Scene, patient: Character) -> None:
    injury.stabilise(scene, patient)
    scene.say(f"{patient.name} is stable.", patient, verdict="Stable", tone=Tone.GOOD)
