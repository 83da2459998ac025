"""Time passing outside a fight."""

from functools import partial

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import TimePassed
from shadowtable.engine.model.clock import DAY, HOUR
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import in_sight, numbers_audience
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import rounds
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.health import afflictions, injury, statuses
from shadowtable.rulesets.sr6.health.hindrances import able
from shadowtable.rulesets.sr6.health.rules import heal, marked
from shadowtable.rulesets.sr6.matrix import conditioning
from shadowtable.rulesets.sr6.settings import ROUND
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.tables import Damage, Trait
from shadowtable.rulesets.sr6.vocabulary import HEALING

ACTIVITIES = {"rest": "Resting", "busy": "Busy"}
BURNING_OUT = ("burning", "corrosive")
ATTENDED = 2

action = Actions()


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
        if world.settings.rest_buys_hits:
            for kind, boxes in _healing(world, who, activity, until).items():
                injury.heal(scene, who, boxes, kind)
        elif marked(who.monitor) and any(due := _rests(world, who, activity, until)):
            # Through the queue, it comes after that midnight's radiation.
            scene.schedule("rest", who, passed.length, hours=str(due[0]), days=str(due[1]))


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


def _rests(world: World, who: Character, activity: str, until: int) -> tuple[int, int]:
    """Hours and days. Rest heals on the hour and at midnight, so a span counts the same in pieces as whole."""
    if activity != "rest" or rounds.ticking(who) or who.dead or who.machine:
        return 0, 0
    hours, days = (max(0, until // unit - world.clock // unit) for unit in (HOUR, DAY))
    return hours * bool(who.monitor.stun), days * bool(who.monitor.physical)


@action("rest", "Rest", by=By.QUEUE, topic="healing")
def rest(scene: Scene) -> None:
    world, who = scene.world, scene.actor
    rolls = {unit: int(scene.ask.fixed(unit)) for unit in ("hours", "days")}
    scene.declare(f"{who.name} rests", audience=numbers_audience(who))
    own = stats.of(world, who)
    nursed = any(
        each.stands_with(who) and each.build.skills.get("biotech") and able(world, each)
        for each in in_sight(scene.others())
    )
    spans = (("hours", Damage.STUN, "willpower"), ("days", Damage.PHYSICAL, "body"))
    for unit, kind, second in spans:
        pool = pools.attributes(world, who, f"Healing {kind.capitalize()}", ("body", second), (HEALING,))
        pool = pool._replace(dice=pool.dice.ignoring("Wounds", "resting")).plus("Attended", ATTENDED * nursed)
        hurt = who.monitor.stun if kind is Damage.STUN else who.monitor.physical + who.monitor.overflow
        healed = 0
        for _ in range(rolls[unit] if pool.size else 0):
            if healed < hurt:
                hits = rolling.roll(scene, pool, unasked=True).successes + stats.added(own, "healing_hits")
                healed += hits * (1 + (Trait.QUICK_HEALER in own.traits))
        injury.heal(scene, who, healed, kind)


def _healing(world: World, who: Character, activity: str, until: int) -> dict[Damage, int]:
    """With a hit bought for every four dice."""
    hours, days = _rests(world, who, activity, until)
    body, willpower = (stats.value(world, who, name) for name in ("body", "willpower"))
    stun = 0 if who.build.group else hours * max(1, (body + willpower) // 4)
    return {Damage.STUN: stun, Damage.PHYSICAL: days * max(1, body // 2)}


def _rested(world: World, who: Character, activity: str, until: int) -> Character:
    monitor = who.monitor
    for kind, boxes in _healing(world, who, activity, until).items():
        monitor = heal(monitor, stats.of(world, who).sizes, boxes, kind)
    return replace(who, monitor=monitor)
