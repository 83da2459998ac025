"""Healing, as time passes."""

from dataclasses import replace

from shadowtable.engine.actions.events import TimePassed
from shadowtable.engine.model.clock import HOUR
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.x07.building import prices
from shadowtable.rulesets.x07.downtime.rules import mend
from shadowtable.rulesets.x07.health import injury
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.tables import Damage

ACTIVITIES = {"rest": "Resting at home", "clinic": "In a clinic", "busy": "Busy"}


def elapse(scene: Scene, passed: TimePassed) -> None:
    length, activity = passed.length, passed.activity
    for character in scene.everyone():
        unwell = (
            character.monitor.physical
            or character.monitor.stun
            or character.health.rested
            or character.health.slept
        )
        if unwell and character.kind.living and not character.dead:
            _recover(scene, scene.current(character), length, activity)


def _recover(scene: Scene, character: Character, length: int, activity: str) -> None:
    monitor, health = character.monitor, character.health
    if activity == "clinic":
        injury.stabilise(scene, character)
    physical, rested = mend(
        scene.now.settings,
        monitor.physical + monitor.overflow,
        health.rested,
        length,
        activity,
        _worst(scene, character),
    )
    hours, slept = divmod(health.slept + (length // 3 if activity == "busy" else length), HOUR)
    stun = min(hours, monitor.stun)
    for boxes, kind in ((physical, Damage.PHYSICAL), (stun, Damage.STUN)):
        if boxes:
            left = (monitor.stun if kind is Damage.STUN else monitor.physical + monitor.overflow) - boxes
            scene.say(
                f"{character.name} heals {boxes} {kind}, leaving {left}.",
                character,
                audience=numbers_audience(character),
            )
            injury.heal(scene, character, boxes, kind)
    scene.edit(character).health = replace(health, rested=rested, slept=slept if stun < monitor.stun else 0)


def _worst(scene: Scene, character: Character) -> int:
    """A wound that was deadly heals like a severe one, once a clinic has taken the worst off it."""
    settings, monitor = scene.now.settings, scene.current(character).monitor
    if not settings.healing_keeps_its_pace:
        return 0
    worst = min(max(monitor.worst, monitor.physical), settings.boxes - 1)
    scene.edit(character).monitor = replace(monitor, worst=worst)
    return worst


def usual_pay(world: World) -> dict[str, int]:
    karma = world.settings.evening_karma
    return {"karma": karma, "nuyen": karma * prices.campaign(world.settings).nuyen_per_karma}
