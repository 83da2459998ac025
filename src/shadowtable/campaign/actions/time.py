"""Time passing outside a fight."""

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import NightBegan, TimePassed
from shadowtable.engine.model.clock import DAY, HOUR, MINUTE, duration
from shadowtable.engine.system.system import TableScene

TIME_PASSES = "time-passes"
UNITS = {"minutes": MINUTE, "hours": HOUR, "days": DAY}

action = Actions()


@action(
    "pass-time",
    "Pass time",
    by=By.TABLE,
    group="Between runs",
    offered=lambda world, _: not world.fight,
    previewed=True,
)
def pass_time(scene: TableScene) -> None:
    ask = scene.ask
    amount = ask.number("amount", "How long", 1, 366, 1)
    length = amount * UNITS[ask.one("unit", "Counted in", {unit: unit.capitalize() for unit in UNITS}, "days")]
    activity = ask.one("activity", "Spent", scene.ruleset.downtime.activities)
    scene.declare(f"Time passes: {duration(length)}")
    scene.schedule(TIME_PASSES, until=str(scene.now.clock + length), activity=activity)


@action(TIME_PASSES, "Time passes", by=By.QUEUE)
def time_passes(scene: TableScene) -> None:
    """Goes only as far as the next thing that is due or ends, so that everything happens in its order."""
    now, until, activity = scene.now, int(scene.ask.fixed("until")), scene.ask.fixed("activity")
    ends = [
        effect.ends for each in now.characters.values() for effect in each.effects if effect.ends is not None
    ]
    moment = scene.ruleset.next_moment(now) or until
    stop = max(now.clock, min([until, moment, *ends, *(due.at for due in now.queue)]))
    scene.declare("Time passes")
    scene.tell(TimePassed(stop - now.clock, activity))
    stage.advance_clock(scene, stop - now.clock)
    if stop < until:
        scene.schedule(TIME_PASSES, until=str(until), activity=activity)


@action("new-night", "New game night", by=By.TABLE, group="Between runs", previewed=True)
def new_night(scene: TableScene) -> None:
    scene.declare("A new game night")
    scene.tell(NightBegan())
