"""Treating wounds: first aid, and the rule that a wound is treated only once."""

from dataclasses import replace

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.positions import within_touch
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.core import pools, rolling
from shadowtable.rulesets.x07.health import injury
from shadowtable.rulesets.x07.state import Character, Scene, World

DAMAGED_WARE = "damaged-ware"
RECOVERY = "Recovery"

action = Actions()


def warn_if_treated(scene: Scene, patient: Character) -> None:
    monitor = patient.monitor
    if not scene.seat.reads(patient):
        return
    if monitor.treated:
        rest = f"Only {monitor.treatable} more can be healed." if monitor.treatable else "The rest takes time."
        scene.ask.warn(f"{patient.name}'s wound has been treated already. {rest}")
    if monitor.untreatable:
        boxes = counted(monitor.untreatable, "box", "boxes")
        scene.ask.warn(f"{boxes} came from drain, which neither magic nor Biotech heals.")


def treat(scene: Scene, patient: Character, boxes: int) -> None:
    """Heal what is untreated, up to `boxes`. However well it went, the whole wound now counts as treated."""
    if scene.current(patient).dead:
        scene.say(f"{patient.name} is beyond help.", patient, verdict="Beyond help")
        return
    healed = injury.heal(scene, patient, min(boxes, scene.current(patient).monitor.treatable))
    scene.say(f"{patient.name} heals {healed} physical.", patient, verdict=f"Heals {healed}", tone=Tone.GOOD)
    monitor = scene.current(patient).monitor
    scene.edit(patient).monitor = replace(monitor, treated=monitor.treated + monitor.treatable)
    injury.stabilise(scene, patient)


def mark_untreatable(scene: Scene, character: Character, boxes: int) -> None:
    """For physical drain that has just been marked."""
    monitor = scene.current(character).monitor
    scene.edit(character).monitor = replace(monitor, untreatable=monitor.untreatable + boxes)


def _wounded(world: World, medic: Character) -> list[Character]:
    hurt = (
        each
        for each in world.characters.values()
        if each.kind.living and each.monitor.physical and not each.dead
    )
    return sorted(
        within_touch(world, medic, hurt), key=lambda each: (each.npc, not each.monitor.treatable, each.arrived)
    )


def can_give_first_aid(world: World, actor: Character) -> bool:
    return actor.kind.living and bool(_wounded(world, actor))


@action("first-aid", "First aid", group=RECOVERY, offered=can_give_first_aid, topic="first-aid")
def first_aid(scene: Scene) -> None:
    world, medic = scene.world, scene.actor
    patient = scene.ask.character("target", "Patient", _wounded(world, medic))
    pool = rolling.circumstances(scene)(pools.skill(world, medic, "biotech", topic="first-aid"))
    rolling.show(scene, pool)
    warn_if_treated(scene, patient)
    if not any(each.build.has("gear", "medkit") for each in scene.everyone() if each.stands_with(medic)):
        scene.disallow("First aid takes a medkit, and nobody on this side has one.")
    scene.declare(f"{medic.name} gives {patient.name} first aid", costs.primary("giving aid"), about=[patient])
    treat(scene, patient, rolling.roll(scene, pool))


def _with_damaged_ware(world: World, actor: Character) -> list[Character]:
    damaged = (each for each in world.characters.values() if each.effect(DAMAGED_WARE) and not each.dead)
    return within_touch(world, actor, damaged)


@action("mend-ware", "Mend damaged ware", group=RECOVERY, offered=_with_damaged_ware, topic="healing")
def mend_ware(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    patient = scene.ask.character("target", "Patient", _with_damaged_ware(world, actor))
    parts = scene.ask.number("parts", "Parts, in nuyen", 0, 100_000, 300)
    harder = scene.ask.scale("harder", "Limit", range(4))
    tests = [pools.skill(world, actor, skill).harder("Damage", harder) for skill in ("biotech", "mechatronic")]
    for pool in tests:
        rolling.show(scene, pool)
    scene.declare(
        f"{actor.name} works on {patient.name}'s ware",
        ledger.price("Parts for ware", nuyen=parts),
        about=[patient],
    )
    if all(scene.each(tests, lambda pool: rolling.roll(scene, pool))):
        scene.lift(patient, DAMAGED_WARE)
        scene.say("It works again.", verdict="Mended", tone=Tone.GOOD)
    else:
        scene.say("It is still damaged: both tests need a hit.", verdict="Still damaged")
