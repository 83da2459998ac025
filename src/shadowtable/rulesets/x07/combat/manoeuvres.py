"""The rest of a turn: secondary actions, held actions and stand-offs."""

from collections.abc import Mapping, Sequence

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import in_sight, numbers_audience
from shadowtable.engine.text import listed
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.combat.arms import DISARMED
from shadowtable.rulesets.x07.combat.blows import KNOCKED_DOWN
from shadowtable.rulesets.x07.combat.turns import actions_left, roll_stand_off
from shadowtable.rulesets.x07.health import hindrances
from shadowtable.rulesets.x07.state import Character, Scene, World

action = Actions(Faculty.MIND)


def can_hold(world: World, actor: Character) -> bool:
    turn = world.turn(actor)
    own_turn = world.is_current(actor)
    return own_turn and turn is not None and actions_left(world, actor, turn) > 0


def _can_move(world: World, actor: Character) -> bool:
    return world.fighting(actor) or bool(ways_to_recover(world, actor))


def ways_to_recover(world: World, actor: Character) -> dict[str, str]:
    if not hindrances.can(world, actor, Faculty.BODY):
        return {}
    deeds = {KNOCKED_DOWN: "stands up", DISARMED: "picks up their weapons"}
    return {key: deed for key, deed in deeds.items() if actor.effect(key)}


@action("secondary", "Move, talk or look", group="Fight", offered=_can_move, topic="turns")
def secondary(scene: Scene) -> None:
    actor = scene.actor
    deeds = ways_to_recover(scene.world, actor)
    if KNOCKED_DOWN not in deeds and not scene.world.map:
        deeds["move"] = "moves"
    deeds |= {"talk": "talks", "look": "looks around"}
    deed = scene.ask.one("deed", actor.name, deeds)
    scene.ask.verb = deed.capitalize() if deed in ("move", "talk", "look") else "Recover"
    if deed == "move":
        scene.ask.note(f"Up to {stats.value(scene.world, actor, 'qui')} m.")
    scene.declare(f"{actor.name} {deeds[deed]}", costs.secondary)
    scene.lift(actor, deed)


@action("hold", "Hold action", group="Fight", offered=can_hold, topic="held-actions", ends_turn=True)
def hold(scene: Scene) -> None:
    actor, turn = scene.actor, scene.world.turn(scene.actor)
    assert turn is not None
    trigger = scene.ask.text("trigger", "Until", "someone moves", required=True, most=80)
    scene.ask.note("Act out of turn when it happens. The action is lost when your next turn comes.")
    scene.declare(f"{actor.name} holds an action")
    scene.say(f"Until: {trigger}", audience=numbers_audience(actor))
    left = actions_left(scene.world, actor, turn)
    waiting = scene.edit_turn(actor)
    waiting.trigger, waiting.held, waiting.used = trigger, left, turn.used + left
    stage.pass_turn(scene)


@action("stand-off", "Stand-off", by=By.TABLE, group="Fight", topic="held-actions")
def stand_off(scene: Scene) -> None:
    world = scene.world
    holding = [each for each in scene.everyone() if (turn := world.turn(each)) and turn.held]
    rivals = scene.ask.characters(
        "who", "Who waits on whom", (each for each in scene.everyone() if costs.able(world, each)), holding
    )
    scene.ask.want(len(rivals) > 1, "A stand-off takes at least two.")
    seen = in_sight(rivals)
    scene.declare("A stand-off", about=seen if len(seen) > 1 else rivals)
    rolls = scene.each(rivals, lambda each: roll_stand_off(scene, each, "Stand-off", unasked=False))
    rolled = {each.id: roll for each, roll in zip(rivals, rolls, strict=True)}
    for place, level in _places(seen if len(seen) > 1 else [], rolled):
        scene.say(_placing(place, level), *level, verdict="Goes first" if place == 1 else "")
        for character in level:
            scene.edit_turn(character).trigger = f"place {place} in the stand-off"
    if len(seen) < len(rivals):
        everyone = _places(rivals, rolled)
        scene.say(f"With the hidden: {'; '.join(_placing(*each) for each in everyone)}", *rivals)
        for place, level in everyone:
            for character in (each for each in level if each.hidden):
                scene.edit_turn(character).trigger = f"place {place} in the stand-off"


def _places(rivals: Sequence[Character], rolled: Mapping[str, int]) -> list[tuple[int, list[Character]]]:
    scores = sorted({rolled[each.id] for each in rivals}, reverse=True)
    return list(enumerate(([each for each in rivals if rolled[each.id] == best] for best in scores), 1))


def _placing(place: int, level: Sequence[Character]) -> str:
    return f"{place}. {listed(each.name for each in level)}{', at the same moment' if len(level) > 1 else ''}"
