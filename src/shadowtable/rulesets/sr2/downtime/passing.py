"""Sleeping off stun and fatigue."""

from shadowtable.engine.actions.events import TimePassed
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import HOUR
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.core import rolling
from shadowtable.rulesets.sr2.health import injury
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.state import Character, Exertion, Recovery, Scene

RECOVERY = 2
ACTIVITIES = {"rest": "At complete rest", "busy": "Up and about"}


def recover(scene: Scene, passed: TimePassed) -> None:
    living = [who for who in scene.everyone() if not who.dead]
    scene.each(living, lambda who: _rest(scene, who, passed.length, until_awake=passed.activity != "rest"))
    for who in living:
        if passed.length and who.exertion != Exertion():
            scene.edit(who).exertion = Exertion()


def _rest(scene: Scene, who: Character, length: int, *, until_awake: bool) -> None:
    """Boxes clear one at a time, each after an hour divided by the successes of its own test."""
    settings, monitor, recovery = scene.world.settings, who.monitor, who.recovery
    while length and health.to_sleep_off(settings, monitor) and (health.is_down(monitor) or not until_awake):
        if not recovery.left:
            successes = _recovery_test(scene, replace(who, monitor=monitor))
            recovery = Recovery(HOUR // max(1, successes), clears=successes > 0)
        spent = min(length, recovery.left)
        length, recovery = length - spent, replace(recovery, left=recovery.left - spent)
        if recovery.clears and not recovery.left:
            monitor = health.recover(monitor)
    if cleared := health.to_sleep_off(settings, who.monitor) - health.to_sleep_off(settings, monitor):
        scene.say(
            f"{who.name} sleeps off {counted(cleared, 'box', 'boxes')}.",
            who,
            audience=numbers_audience(who),
            verdict=f"Recovers {cleared} stun",
            tone=Tone.GOOD,
        )
    if (monitor, recovery) != (who.monitor, who.recovery):
        scene.edit(who).recovery = recovery
        slept = replace(scene.current(who).monitor, stun=monitor.stun, fatigue=monitor.fatigue)
        injury.set_monitor(scene, who, slept)


def _recovery_test(scene: Scene, who: Character) -> int:
    world = scene.world
    dice = max(
        (stats.of(world, who).explained[name] for name in ("body", "willpower")), key=lambda stat: stat.value
    )
    target = Explained("Target number", (Part("Rest", RECOVERY),)).plus("Wounds", stats.wounds(world, who))
    return rolling.bare(scene, who, "Recovery", dice, target, "recovery", unasked=True, secret=who.npc)
