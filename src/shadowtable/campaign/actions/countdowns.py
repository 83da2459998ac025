"""Countdowns, such as an alarm. They run on the game's clock, and are the GM's until shown."""

from dataclasses import replace
from typing import Any, NamedTuple

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import DAY, HOUR, MINUTE, SECOND, time_left
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, Audience
from shadowtable.engine.model.world import Countdown
from shadowtable.engine.system.system import TableScene
from shadowtable.errors import InputError

MOST = 20
UNITS = {"rounds": 0, "seconds": SECOND, "minutes": MINUTE, "hours": HOUR, "days": DAY}
RUNS_OUT = "countdown-runs-out"

action = Actions()


class Ticking(NamedTuple):
    key: str
    name: str
    left: str
    gone: int  # In percent.
    shown: bool


def ticking(world: Any, round_length: int) -> tuple[Ticking, ...]:
    return tuple(
        Ticking(key, each.name, _left(world, each, round_length), _gone(world, each), each.shown)
        for key, each in world.countdowns.items()
    )


@action("start-countdown", "Start a countdown", by=By.TABLE, group="Scene")
def start_countdown(scene: TableScene) -> None:
    name = scene.ask.name("name", "Until", "Alarm")
    length, unit = _ask_length(scene, "How long", 1, 3, "rounds")
    shown = scene.ask.switch("shown", "Players see it")
    countdown = Countdown(name, length, scene.now.clock + length, shown, unit)
    if len(scene.now.countdowns) >= MOST:
        raise InputError(f"At most {MOST} countdowns run at once. Remove one first.")
    scene.declare(f"{name} in {time_left(length, _round(scene))}", audience=_audience(countdown))
    _set(scene, scene.new_id(), countdown)


@action("change-countdown", "Change the countdown", by=By.TABLE, offered=lambda world, _: world.countdowns)
def change_countdown(scene: TableScene) -> None:
    running = scene.world.countdowns
    key = scene.ask.one("countdown", "Countdown", {key: each.name for key, each in running.items()})
    old = running[key]
    change, _ = _ask_length(scene, "More time, or less", -999, 0, old.unit)
    ends = max(scene.now.clock, max(old.ends, scene.now.clock) + change) if change else old.ends
    new = replace(old, length=max(old.length, ends - scene.now.clock), ends=ends)
    new = replace(new, shown=scene.ask.switch("shown", "Players see it", old.shown))
    if scene.ask.switch("remove", "Remove it"):
        scene.declare(f"{old.name} is no longer counted down", audience=_audience(old))
        stop(scene, key)
        return
    scene.declare(f"{new.name}: {_left(scene.now, new, _round(scene)).lower()}", audience=_audience(new))
    _set(scene, key, new)


@action(RUNS_OUT, "A countdown runs out", by=By.QUEUE)
def runs_out(scene: TableScene) -> None:
    if countdown := scene.world.countdowns.get(scene.ask.fixed("countdown")):
        audience = _audience(countdown)
        scene.declare(countdown.name, audience=audience)
        scene.say(f"Time is up: {countdown.name}.", audience=audience, verdict="Time is up", tone=Tone.EFFECT)


def stop(scene: TableScene, key: str) -> None:
    _set(scene, key, None)


def _gone(world: Any, countdown: Countdown) -> int:
    return int(min(100, 100 * (countdown.length - (countdown.ends - world.clock)) // countdown.length))


def _left(world: Any, countdown: Countdown, round_length: int) -> str:
    remaining = countdown.ends - world.clock
    return f"{time_left(remaining, round_length)} left" if remaining > 0 else "Time is up"


def _ask_length(scene: TableScene, label: str, least: int, usual: int, unit: str) -> tuple[int, str]:
    amount = scene.ask.number("amount", label, least, 999, usual)
    unit = scene.ask.one("unit", "Counted in", {each: each.capitalize() for each in UNITS}, unit)
    return amount * (UNITS[unit] or _round(scene)), unit


def _set(scene: TableScene, key: str, countdown: Countdown | None) -> None:
    now = scene.now
    rescheduled = not (countdown and key in now.countdowns and now.countdowns[key].ends == countdown.ends)
    draft = scene.edit_world()
    draft.countdowns = {at: each for at, each in {**now.countdowns, key: countdown}.items() if each}
    if rescheduled:
        draft.queue = tuple(
            due for due in now.queue if (due.action, due.values) != (RUNS_OUT, {"countdown": key})
        )
        if countdown:
            scene.schedule(RUNS_OUT, after=countdown.ends - now.clock, countdown=key)


def _round(scene: TableScene) -> int:
    return scene.ruleset.combat.round_length


def _audience(countdown: Countdown) -> Audience:
    return EVERYONE if countdown.shown else GM_ONLY
