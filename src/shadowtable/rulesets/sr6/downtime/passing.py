"""Time passing outside a fight."""

from functools import partial

from shadowtable.engine.actions.events import TimePassed
from shadowtable.engine.model.clock import DAY, HOUR
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import rounds
from shadowtable.rulesets.sr6.health import afflictions, injury, statuses
from shadowtable.rulesets.sr6.health.rules import heal
from shadowtable.rulesets.sr6.matrix import conditioning
from shadowtable.rulesets.sr6.settings import ROUND
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.tables import Damage

ACTIVITIES = {"rest": "Resting", "busy": "Busy"}
BURNING_OUT = ("burning", "corrosive")


def next_round(world: World) -> int | None:
    """Time goes a round at a time for as long as a status is doing damage."""
    if any(_suffering(world, who) for who in world.characters.values()):
        return world.clock + ROUND - world.clock % ROUND
    return None


def elapse(scene: Scene, passed: TimePassed) -> None:
    world, until, activity = scene.now, scene.now.clock + passed.length, passed.activity
    if until == next_round(world):
        rounds.tick_everyone(scene)
        for who in scene.everyone():
            _burn_down(scene, who)
    for who in scene.everyone():
        afflictions.set_timers(scene, who)
        conditioning.betray(scene, who, until, partial(_rested, world, who, activity))
        for kind, boxes in _healing(world, who, activity, until).items():
            injury.heal(scene, who, boxes, kind)


def _suffering(world: World, who: Character) -> bool:
    return rounds.ticking(who) and not statuses.paused(world.settings, who.effects)


def _burn_down(scene: Scene, who: Character) -> None:
    """Fire and acid have no end of their own, and would take an hour of rolls to kill someone tough."""
    for effect in statuses.of_kind(who.effects, *BURNING_OUT) if _suffering(scene.world, who) else ():
        burnt = afflictions.number(effect, "burnt") + 1
        afflictions.note_down(scene, who, effect.key, burnt=burnt)
        if burnt >= scene.world.settings.burns_out:
            afflictions.tell(scene, who, f"{who.name}: {effect.name} has run its course.", effect)
            scene.lift(who, effect.key)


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
        monitor = heal(monitor, stats.of(world, who).sizes, boxes, kind)
    return replace(who, monitor=monitor)
