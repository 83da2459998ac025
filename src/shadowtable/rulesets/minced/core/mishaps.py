"""What slows a test or spoils it before it is rolled."""

from shadowtable.dice.sums import total
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model.clock import MINUTE, duration
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.text import counted
from shadowtable.rulesets.minced.core import pools, rolling, situations
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.state import Scene

DIM_BULB_MINUTES = 4
WORST_GREMLINS = 3


def take_time(scene: Scene, pool: Pool, minutes: int) -> bool:
    """Say how long a test takes. False if they give it up first."""
    who = pool.who
    restless = minutes and who.build.quality("lack-of-focus")
    if restless and scene.roll(Roller(who, "Lack of Focus: 6 to keep at it", topic="qualities"), total(1)) < 6:
        scene.say(f"{who.name} gets bored, and gives up.", who, verdict="Gives up")
        return False
    length = minutes * MINUTE // (2 if "technical" in pool.tags and who.build.quality("analytical-mind") else 1)
    slow = slowness(pool)
    if slow and scene.world.fighting(who):
        scene.say(f"Dim Bulb: it takes {counted(slow, 'turn')} longer.")
    elif length := length + slow * DIM_BULB_MINUTES * MINUTE:
        scene.say(f"It takes {duration(length)}.")
    return True


def slowness(pool: Pool) -> int:
    """The levels of Dim Bulb that bear on a test."""
    return pool.who.build.quality("dim-bulb") if pool.tags & {"technical", "knowledge"} else 0


def ask_gremlins(scene: Scene, pool: Pool) -> bool:
    if not (pool.who.build.quality("gremlins") and "technical" in pool.tags):
        return False
    return scene.ask.switch("gremlins", "Gremlins: with a computer", situations.is_electronic(pool))


def gremlins_strike(scene: Scene) -> bool:
    actor = scene.actor
    level = actor.build.quality("gremlins")
    if level >= WORST_GREMLINS:
        struck = actor.persona.jinxed
        scene.edit(actor).persona = replace(scene.current(actor).persona, jinxed=not struck)
    else:
        coaxing = pools.attributes(scene.world, actor, "intelligence").titled("Gremlins", "qualities")
        struck = not all(rolling.roll(scene, coaxing) for _ in range(level))
    if struck:
        scene.say("Gremlins: the machine does something else entirely.", verdict="Gremlins strike")
    return struck
