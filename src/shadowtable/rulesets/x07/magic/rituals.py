"""The minutes or hours that conjuring and enchanting take."""

from shadowtable.engine import stage
from shadowtable.engine.clock import duration, time_of_day
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.magic import talent
from shadowtable.rulesets.x07.state import Scene


def ask_time(scene: Scene, length: int) -> int:
    """How far the rite moves the clock. While time could cost someone dearly, that is left to the GM."""
    world = scene.world
    if world.fight or (scene.actor.npc and not scene.ask.switch("clock", "Move the clock on")):
        return 0
    for each in filter(scene.seat.sees, scene.others()):
        if each.playable and (stats.is_dying(world, each) or talent.is_astral(each)):
            scene.ask.note(f"{each.name} has no time to lose, so the GM passes the {duration(length)}.")
            return 0
    if scene.actor.npc:
        return length
    return length * scene.ask.switch(
        "clock", f"Move the clock on, to {time_of_day(world.clock + length)}", True
    )


def spend(scene: Scene, length: int) -> None:
    if length:
        scene.ruleset.elapse(scene, length, "busy")
        stage.advance_clock(scene, length)
