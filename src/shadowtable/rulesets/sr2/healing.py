"""First aid, and sleeping off stun and fatigue."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.clock import HOUR
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import asking, damage, injury, pools, rolling, situations, stats, turns, wounds
from shadowtable.rulesets.sr2.build import Magic
from shadowtable.rulesets.sr2.damage import DEADLY
from shadowtable.rulesets.sr2.exploding import against
from shadowtable.rulesets.sr2.settings import BOXES
from shadowtable.rulesets.sr2.state import Character, Recovery, Scene, World

STABILISING = 10
RECOVERY = 2

action = Actions()


def needs_aid(world: World, _medic: Character) -> bool:
    return any(_treatable(world, each) for each in world.characters.values() if not each.npc)


def _patients(world: World, _medic: Character) -> list[Character]:
    return [each for each in world.characters.values() if each.monitor.physical and not each.dead]


@action("first-aid", "First aid", group="Tests", offered=_patients, topic="first-aid")
def first_aid(scene: Scene) -> None:
    ask, world, medic = scene.ask, scene.world, scene.actor
    hurt = sorted(_patients(world, medic), key=lambda each: (not _treatable(world, each), each.arrived))
    patient = ask.character("patient", "Patient", hurt)
    boxes = _treatable(world, patient) or patient.monitor.physical
    level = damage.level_of(boxes)
    if boxes < patient.monitor.physical and scene.seat.reads(patient):
        ask.note(f"It treats the latest {counted(boxes, 'box', 'boxes')}. The others are past first aid.")
    route = asking.route(scene, medic, "biotech", ("First aid",))
    wound = Part(f"{damage.level_name(level)} wound", 2 + 2 * level)
    pool = pools.pool(world, medic, "First aid", route, wound, topic="first-aid").under(
        [
            asking.situation(scene, "care", "Conditions"),
            situations.part(
                world.settings,
                "no-medkit",
                not ask.switch("medkit", "With a medkit", bool(medic.build.has("gear", "medkit"))),
            ),
        ]
    )
    full = pool.under(_constitution(world, patient))
    full = asking.the_rest(scene, full)
    rolling.show(
        scene,
        full
        if scene.seat.reads(patient)
        else full._replace(target=tuple(part for part in full.target if not part.secret)),
    )
    if not _treatable(world, patient):
        scene.disallow(f"First aid is given once, within the hour. It is too late for {patient.name}.")
    scene.declare(
        f"{medic.name} gives {patient.name} first aid",
        turns.takes(turns.COMPLEX),
        rolling.spending(full),
        about=[patient],
    )
    helped = rolling.roll(scene, full).successes > 0
    if level == DEADLY:
        _stabilise(scene, patient, helped)
    elif helped:
        monitor = scene.current(patient).monitor
        healed = boxes - damage.boxes(level - 1)
        injury.set_monitor(scene, patient, replace(monitor, physical=max(0, monitor.physical - healed)))
        which = "wound" if boxes == patient.monitor.physical else "new wound"
        left = f"now {damage.level_name(level - 1)}" if level > 1 else "gone"
        scene.say(f"{patient.name}'s {which} is {left}.", patient)
    else:
        scene.say("It does not help.")
    draft = scene.edit(patient)
    draft.wounded_at, draft.earlier = None, ()


def _treatable(world: World, who: Character) -> int:
    """The boxes from the last hour that have had no first aid. A Deadly wound is treated as a whole."""

    def fresh(wounded_at: int | None) -> bool:
        return wounded_at is not None and world.clock - wounded_at <= HOUR

    if who.dead or not fresh(who.wounded_at):
        return 0
    old = max((each.boxes for each in who.earlier if not fresh(each.wounded_at)), default=0)
    return BOXES if who.monitor.physical >= BOXES else who.monitor.physical - old


def _constitution(world: World, patient: Character) -> list[Part]:
    sturdy = min(3, (stats.natural(world.settings, patient.build, "body") - 1) // 3)
    awakened = situations.part(world.settings, "magician-patient", patient.build.magic is Magic.MAGICIAN)
    return [replace(part, secret=patient.npc) for part in (Part("The patient's Body", -sturdy), awakened)]


def _stabilise(scene: Scene, patient: Character, helped: bool) -> None:
    if not helped:
        body = max(1, stats.natural(scene.world.settings, patient.build, "body"))
        dice, target = (
            Explained("Dice", (Part("Natural Body", body),)),
            Explained("Target number", (Part("Dying", STABILISING),)),
        )
        roller = pools.roller(patient, "Holding on", dice, target, "first-aid")
        helped = scene.roll(roller, against(body, STABILISING)).successes > 0
    if helped:
        injury.stabilise(scene, patient)
    scene.say(f"{patient.name} is {'stable' if helped else 'still dying'}.", patient)


def rest(scene: Scene, who: Character, length: int, *, until_awake: bool) -> None:
    """Boxes clear one at a time, each after an hour divided by the successes of its own test."""
    settings, monitor, recovery = scene.world.settings, who.monitor, who.recovery
    while length and wounds.to_sleep_off(settings, monitor) and (wounds.is_down(monitor) or not until_awake):
        if not recovery.left:
            successes = _recovery_test(scene, replace(who, monitor=monitor))
            recovery = Recovery(HOUR // max(1, successes), clears=successes > 0)
        spent = min(length, recovery.left)
        length, recovery = length - spent, replace(recovery, left=recovery.left - spent)
        if recovery.clears and not recovery.left:
            monitor = wounds.recover(monitor)
    if cleared := wounds.to_sleep_off(settings, who.monitor) - wounds.to_sleep_off(settings, monitor):
        scene.say(
            f"{who.name} sleeps off {counted(cleared, 'box', 'boxes')}.", who, audience=numbers_audience(who)
        )
    if (monitor, recovery) != (who.monitor, who.recovery):
        scene.edit(who).recovery = recovery
        slept = replace(scene.current(who).monitor, stun=monitor.stun, fatigue=monitor.fatigue)
        injury.set_monitor(scene, who, slept)


def _recovery_test(scene: Scene, who: Character) -> int:
    world = scene.world
    dice = max((stats.stat(world, who, name) for name in ("body", "willpower")), key=lambda stat: stat.value)
    target = Explained("Target number", (Part("Rest", RECOVERY),)).plus(
        "Wounds", wounds.wound_modifier(world.settings, who.monitor)
    )
    roller = pools.roller(who, "Recovery", dice, target, "recovery", unasked=True, secret=who.npc)
    return scene.roll(roller, against(max(1, dice.value), target.value)).successes
