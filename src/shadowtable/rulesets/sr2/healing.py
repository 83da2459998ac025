"""First aid, and sleeping off stun and fatigue."""

from shadowtable.engine.actions import Actions
from shadowtable.engine.clock import HOUR
from shadowtable.engine.explained import Explained, Part, counted
from shadowtable.engine.frozen import replace
from shadowtable.engine.seats import numbers_audience
from shadowtable.rulesets.sr2 import asking, damage, injury, pools, rolling, situations, stats, turns, wounds
from shadowtable.rulesets.sr2.build import Magic
from shadowtable.rulesets.sr2.damage import DEADLY
from shadowtable.rulesets.sr2.exploding import against
from shadowtable.rulesets.sr2.state import Character, Recovery, Scene, World

STABILISING = 10
RECOVERY = 2

action = Actions()


def needs_aid(world: World, _medic: Character) -> bool:
    return any(_treatable(world, each) for each in world.characters.values() if not each.npc)


@action("first-aid", "First aid", group="Tests", offered=stats.able, topic="first-aid")
def first_aid(scene: Scene) -> None:
    ask, world, medic = scene.ask, scene.world, scene.actor
    hurt = [each for each in scene.everyone() if each.monitor.physical and not each.dead]
    patient = ask.character("patient", "Patient", sorted(hurt, key=lambda each: not _treatable(world, each)))
    level = damage.level_of(patient.monitor.physical)
    route = asking.route(scene, medic, "biotech", ("First aid",))
    wound = Part(f"{damage.level_name(level)} wound", 2 + 2 * level)
    pool = pools.pool(world, medic, "First aid", route, wound, topic="first-aid").under(
        [
            asking.situation(scene, "care", "Conditions"),
            situations.part(
                world.rules,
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
        scene.object(f"First aid is given once, within the hour. It is too late for {patient.name}.")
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
        healed = patient.monitor.physical - damage.boxes(level - 1)
        injury.set_monitor(scene, patient, replace(monitor, physical=max(0, monitor.physical - healed)))
        scene.say(
            f"{patient.name}'s wound is {f'now {damage.level_name(level - 1)}' if level > 1 else 'gone'}.",
            patient,
        )
    else:
        scene.say("It does not help.")
    scene.change(patient, wounded_at=None)


def _treatable(world: World, who: Character) -> bool:
    fresh = who.wounded_at is not None and world.clock - who.wounded_at <= HOUR
    return fresh and who.monitor.physical > 0 and not who.dead


def _constitution(world: World, patient: Character) -> list[Part]:
    sturdy = min(3, (stats.natural(world.rules, patient.build, "body") - 1) // 3)
    awakened = situations.part(world.rules, "magician-patient", patient.build.magic is Magic.MAGICIAN)
    return [replace(part, secret=patient.npc) for part in (Part("The patient's Body", -sturdy), awakened)]


def _stabilise(scene: Scene, patient: Character, helped: bool) -> None:
    if not helped:
        body = max(1, stats.natural(scene.world.rules, patient.build, "body"))
        dice, target = (
            Explained("Dice", (Part("Natural Body", body),)),
            Explained("Target number", (Part("Dying", STABILISING),)),
        )
        roller = pools.roller(patient, "Holding on", dice, target, "first-aid")
        helped = scene.roll(roller, against(body, STABILISING)).successes > 0
    if helped:
        injury.stabilise(scene, patient)
    scene.say(f"{patient.name} is {'stable' if helped else 'still dying'}.", patient)


def rest(scene: Scene, who: Character, length: int) -> None:
    """Boxes clear one at a time, each after an hour divided by the successes of its own test."""
    rules, monitor, recovery = scene.world.rules, who.monitor, who.recovery
    while length and wounds.to_sleep_off(rules, monitor):
        if not recovery.left:
            successes = _recovery_test(scene, replace(who, monitor=monitor))
            recovery = Recovery(HOUR // max(1, successes), clears=successes > 0)
        spent = min(length, recovery.left)
        length, recovery = length - spent, replace(recovery, left=recovery.left - spent)
        if recovery.clears and not recovery.left:
            monitor = wounds.recover(monitor)
    if cleared := wounds.to_sleep_off(rules, who.monitor) - wounds.to_sleep_off(rules, monitor):
        scene.say(
            f"{who.name} sleeps off {counted(cleared, 'box', 'boxes')}.", who, audience=numbers_audience(who)
        )
    if (monitor, recovery) != (who.monitor, who.recovery):
        scene.change(who, recovery=recovery)
        injury.set_monitor(scene, who, monitor)


def _recovery_test(scene: Scene, who: Character) -> int:
    world = scene.world
    dice = max((stats.stat(world, who, name) for name in ("body", "willpower")), key=lambda stat: stat.value)
    target = Explained("Target number", (Part("Rest", RECOVERY),)).plus(
        "Wounds", wounds.wound_modifier(world.rules, who.monitor)
    )
    roller = pools.roller(who, "Recovery", dice, target, "recovery", unasked=True, secret=who.npc)
    return scene.roll(roller, against(max(1, dice.value), target.value)).successes
