"""The minutes or hours that conjuring and enchanting take."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.clock import duration
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.core import planes
from shadowtable.rulesets.x07.magic import drain
from shadowtable.rulesets.x07.state import Scene

action = Actions()


def ask_time(scene: Scene, length: int) -> int:
    """How far the rite moves the clock. While time could cost someone dearly, that is left to the GM."""
    world = scene.world
    if world.fight or (scene.actor.npc and not scene.ask.switch("clock", "Move the clock on")):
        return 0
    for each in filter(scene.seat.sees, scene.others()):
        if each.playable and (stats.is_dying(world, each) or planes.is_astral(each)):
            scene.ask.note(f"{each.name} has no time to lose, so the GM passes the {duration(length)}.")
            return 0
    if scene.actor.npc:
        return length
    return length * scene.ask.switch("clock", f"Move the clock on, to {world.time(world.clock + length)}", True)


def finish(scene: Scene, length: int, base: int, spent: int = 0) -> None:
    """The time passes as any other does, and the drain comes at its end."""
    if not length:
        drain.suffer(scene, base, spent)
        return
    scene.schedule("rite-ends", scene.actor, after=length, base=str(base), spent=str(spent))
    scene.schedule("time-passes", until=str(scene.now.clock + length), activity="busy")


@action("rite-ends", "A rite ends", by=By.QUEUE, topic="drain")
def rite_ends(scene: Scene) -> None:
    base, spent = int(scene.ask.fixed("base")), int(scene.ask.fixed("spent"))
    scene.declare(f"{scene.actor.name}'s rite ends")
    drain.suffer(scene, base, spent)
