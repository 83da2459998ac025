"""Holding an action, and surprise."""

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.rulesets.sr2.core import pools, rolling, skills
from shadowtable.rulesets.sr2.health.hindrances import UNAWARE, able
from shadowtable.rulesets.sr2.settings import COMBAT_TURN
from shadowtable.rulesets.sr2.state import FRESH_PHASE, Character, Scene, World

SURPRISE = Part("Surprise", 4)
IN_WAIT = -2

action = Actions(Faculty.MIND)


def can_hold(world: World, who: Character) -> bool:
    """The table never waits for someone hidden, whose turn the GM takes when it suits."""
    return world.is_current(who) and not (who.hidden or world.phase(who).simple)


def can_step_in(world: World, who: Character) -> bool:
    turn = world.turn(who)
    return bool(
        turn and turn.held and world.fight and world.fight.current and not (who.hidden or world.fight.aside)
    )


@action("hold", "Hold the action", group="Fight", offered=can_hold, topic="holding", ends_turn=True)
def hold(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} holds an action")
    scene.edit_turn(scene.actor).held = True
    scene.edit_fight().beat = scene.id
    stage.pass_turn(scene)


@action("step-in", "Take the held action", group="Fight", offered=can_step_in, topic="holding")
def step_in(scene: Scene) -> None:
    actor, fight = scene.actor, scene.fight
    scene.declare(f"{actor.name} takes the held action")
    scene.edit_turn(scene.character(fight.current)).interrupted = True
    turn = scene.edit_turn(actor)
    turn.held, turn.score, turn.phase = False, fight.turns[fight.current].score, FRESH_PHASE
    going_on = scene.edit_fight()
    going_on.current, going_on.beat = actor.id, scene.id


@action("surprise", "Surprise test", by=By.TABLE, group="The scene", topic="holding")
def surprise(scene: Scene) -> None:
    ask, world = scene.ask, scene.world
    awake = [each for each in scene.everyone() if able(world, each, Faculty.MIND)]
    ambushers = ask.characters("ambushers", "Who springs it", awake)
    foes = (each for each in awake if any(map(each.opposes, ambushers)))
    victims = [each for each in ask.characters("victims", "On whom", awake, foes) if each not in ambushers]
    waiting = ask.switch("waiting", "They lie in wait", True)
    scene.declare("A surprise test", audience=GM_ONLY)
    best = max(_react(scene, each, IN_WAIT * waiting) for each in ambushers)
    for who in victims:
        if _react(scene, who, 0) < best:
            scene.affect(who, world.settings.conditions[UNAWARE].effect(ends=scene.now.clock + COMBAT_TURN))
            scene.say(f"{who.name} is caught unaware.", who, verdict="Surprised", tone=Tone.EFFECT)
        else:
            scene.say(f"{who.name} reacts in time.", who, verdict="Not surprised")


def _react(scene: Scene, who: Character, edge: int) -> int:
    route = skills.attribute(scene.world, who, "reaction")
    pool = pools.pool_for(scene.world, who, "Reaction", route, SURPRISE, topic="holding")
    return rolling.roll(scene, pool.harder("Lying in wait", edge), secret=True).successes
