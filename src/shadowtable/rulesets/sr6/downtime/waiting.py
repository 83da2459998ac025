"""Work that takes minutes or hours, and so moves the clock."""

from shadowtable.rulesets.sr6.combat import rounds
from shadowtable.rulesets.sr6.state import Scene

LABEL = "Move the clock on by the time that it takes"


def ask(scene: Scene, *, brief: bool = False, usual: bool = True) -> bool:
    """Whether it does. Only the GM can keep what is `brief` off the clock."""
    if scene.world.fight:
        return False
    for each in filter(scene.seat.sees, scene.party()):
        if rounds.ticking(each.as_known()) and not each.dead:
            scene.ask.note(f"{each.name} has no time to lose, so the GM passes the time that this takes.")
            return False
    if brief and not scene.seat.gm:
        scene.ask.note("The clock moves on by the time that it takes.")
        return True
    return scene.ask.switch("clock", LABEL, usual and not scene.actor.npc)


def spend(scene: Scene, length: int) -> None:
    """It passes as any other time does, once the action is over, unless a fight has begun meanwhile."""
    if length and not scene.now.fight:
        scene.schedule("time-passes", until=str(scene.now.clock + length), activity="busy")
