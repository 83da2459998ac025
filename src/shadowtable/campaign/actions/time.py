"""Time passing outside a fight, the date, and game nights."""

import re
from calendar import month_name, monthrange
from datetime import date, timedelta

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import Adjourned, NightBegan, TimePassed
from shadowtable.engine.model.clock import DAY, HOUR, MINUTE, duration
from shadowtable.engine.system.system import TableScene

TIME_PASSES = "time-passes"
UNITS = {"minutes": MINUTE, "hours": HOUR, "days": DAY}
MONTHS = {str(number): month_name[number] for number in range(1, 13)}
FIRST_DAY = date(2070, 1, 1)  # What the form offers for day 1.
A_LONG_WHILE = 8 * HOUR
NEW_NIGHT = "A new game night"

action = Actions()


@action(
    "pass-time",
    "Pass time",
    by=By.TABLE,
    group="Between runs",
    offered=lambda world, _: not world.fight,
    previewed=True,
    moves_on=True,
)
def pass_time(scene: TableScene) -> None:
    ask = scene.ask
    amount = ask.number("amount", "How long", 1, 366, 1)
    counting = any(each.ends > scene.world.clock for each in scene.world.countdowns.values())
    units = {unit: unit.capitalize() for unit in UNITS}
    length = amount * UNITS[ask.one("unit", "Counted in", units, "minutes" if counting else "days")]
    activity = ask.one("activity", "Spent", scene.ruleset.downtime.activities)
    scene.declare(f"Time passes: {duration(length)}")
    if length >= A_LONG_WHILE:
        scene.tell(Adjourned())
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
    scene.declare(NEW_NIGHT)
    scene.tell(NightBegan())


@action("set-date", "Set the date", by=By.TABLE, group="Campaign")
def set_date(scene: TableScene) -> None:
    ask, world = scene.ask, scene.world
    today = (date.min if world.calendar else FIRST_DAY) + timedelta(world.wall_clock // DAY)
    day = ask.number("day", "Day", 1, 31, today.day)
    month = int(ask.one("month", "Month", MONTHS, str(today.month)))
    year = ask.number("year", "Year", 1900, 2999, today.year)
    if day > (last := monthrange(year, month)[1]):
        ask.mark(f"{month_name[month]} {year} has {last} days.")
    typed = re.fullmatch(r"([01]?[0-9]|2[0-3])[:.h]?([0-5][0-9])", ask.text("time", "Time", world.time()[-5:]))
    if not typed:
        ask.mark("Type the time as hours and minutes, such as 23:40.")
    hour, minute = map(int, typed.groups()) if typed else (0, 0)
    moment = (date(year, month, min(day, last)) - date.min).days * DAY + hour * HOUR + minute * MINUTE
    scene.edit_world().calendar = moment - world.clock
    ask.note(f"It will be {scene.now.time()}. No time passes, so nothing heals, ends or falls due.")
    scene.declare(f"It is {scene.now.time()}")
