"""Time passing outside a fight."""

from functools import partial

from shadowtable.engine.clock import DAY, HOUR
from shadowtable.engine.explained import listed
from shadowtable.engine.frozen import replace
from shadowtable.engine.seats import GM_ONLY
from shadowtable.rulesets.sr6 import afflictions, conditioning, injury, rounds, stats, wounds
from shadowtable.rulesets.sr6.rows import Damage
from shadowtable.rulesets.sr6.state import Character, Scene, World

ACTIVITIES = {"rest": "Resting", "busy": "Busy"}


def elapse(scene: Scene, length: int, activity: str) -> None:
    world, until = scene.now, scene.now.clock + length
    if length and (victims := [who.name for who in scene.party() if rounds.ticking(who)]):
        scene.say(
            f"No rounds are run for the statuses of {listed(victims)}, and those wounds do not heal.",
            audience=GM_ONLY,
        )
    for who in scene.everyone():
        afflictions.set_timers(scene, who)
        conditioning.betray(scene, who, until, partial(_rested, world, who, activity))
        for kind, boxes in _healing(world, who, activity, until).items():
            injury.heal(scene, who, boxes, kind)


def _healing(world: World, who: Character, activity: str, until: int) -> dict[Damage, int]:
    """Rest heals on the hour and at midnight, so a span heals the same in pieces as it would whole."""
    if activity != "rest" or rounds.ticking(who):
        return {}
    hours, days = (max(0, until // unit - world.clock // unit) for unit in (HOUR, DAY))
    body, willpower = (stats.value(world, who, name) for name in ("body", "willpower"))
    stun = 0 if who.build.group else hours * max(1, (body + willpower) // 4)
    return {Damage.STUN: stun, Damage.PHYSICAL: days * max(1, body // 2)}


def _rested(world: World, who: Character, activity: str, until: int) -> Character:
    monitor = who.monitor
    for kind, boxes in _healing(world, who, activity, until).items():
        monitor = wounds.heal(monitor, stats.sizes(world, who), boxes, kind)
    return replace(who, monitor=monitor)
