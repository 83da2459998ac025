from typing import NamedTuple

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model.faculties import Faculty
from tests.brawl import stats
from tests.brawl.combat import rules
from tests.brawl.health import wounds

action = Actions()


class Swing(NamedTuple):
    target: str


def ready(world, actor):
    turn = world.turn(actor)
    return turn is None or (world.is_current(actor) and not turn.swung)


def ask_swing(scene):
    standing = (each for each in scene.others() if not wounds.is_out(scene.world, each))
    foes_first = sorted(standing, key=lambda each: each.npc == scene.actor.npc)
    return Swing(scene.ask.character("target", "Target", foes_first).id)


@action.ordered("attack", "Attack", ask=ask_swing, group="Fight")
def swing(scene, order):
    world, actor, target = scene.world, scene.actor, scene.character(order.target)
    scene.declare(f"{actor.name} swings at {target.name}", _the_turns_swing, about=[target], felt=True)
    ours, theirs = stats.of(world, actor).brawn, stats.of(world, target).brawn
    rollers = {
        "attack": Roller(actor, "Swing", (ours,)),
        "dodge": Roller(target, "Dodge", (theirs,), needs=Faculty.DEFENCE),
    }
    hit = rules.attack(
        scene.play(world.settings, **rollers), dice=max(0, ours.value), dodge=max(0, theirs.value)
    )
    wounds.bruise(scene, target, scene.current(target).bruises + hit.bruises)


def _the_turns_swing(scene):
    if not ready(scene.now, scene.actor):
        scene.disallow(f"{scene.actor.name} cannot swing now.")
    scene.edit_turn(scene.actor).swung = True
