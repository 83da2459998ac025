"""Starting a fight, passing the turn, and ending it."""

from typing import Any

from shadowtable.campaign.actions.encounters import bring_on
from shadowtable.engine.actions import Actions, By
from shadowtable.engine.scene import Scene
from shadowtable.engine.seats import GM_ONLY, sight_audience
from shadowtable.engine.world import Fight, World
from shadowtable.errors import ForbiddenError, InputError, StaleError

action = Actions()


def in_a_fight(world: World, _actor: object) -> bool:
    return world.fight is not None


@action("start-fight", "Start a fight", by=By.TABLE, offered=lambda world, _: world.fight is None)
def start_fight(scene: Scene[Any, Any]) -> None:
    ask, saved = scene.ask, scene.world.encounters
    options = {"": "None"} | {key: encounter.name for key, encounter in saved.items()}
    encounter = saved.get(ask.one("encounter", "Reveal an encounter", options)) if saved else None
    glances = {each.id: scene.ruleset.glance(scene.world, each) for each in scene.everyone()}
    ready = (
        each
        for each in scene.everyone()
        if not (each.hidden or glances[each.id].out or glances[each.id].passive)
    )
    fighters = ask.characters("who", "Who fights", scene.everyone(), ready, required=False)
    hidden = [each for each in fighters if each.hidden]
    revealed = hidden if hidden and ask.switch("reveal", "Reveal the hidden ones", True) else []
    own_dice = ask.switch("own_dice", "Players roll their own initiative")
    scene.declare("A fight begins")
    fighters += bring_on(scene, encounter.npcs if encounter else (), hidden=False)
    if not fighters:
        raise InputError("Tick who fights, or choose an encounter.")
    for character in revealed:
        scene.change(character, hidden=False)
    scene.update(fight=Fight())
    scene.schedule("initiative", who=",".join(each.id for each in fighters), own_dice="on" if own_dice else "")


@action(
    "join-fight",
    "Join the fight",
    group="Fight",
    offered=lambda world, actor: world.fight and not world.fighting(actor),
)
def join_fight(scene: Scene[Any, Any]) -> None:
    scene.declare(f"{scene.actor.name} joins the fight")
    scene.schedule("initiative", who=scene.actor.id)


@action("initiative", "Initiative", by=By.QUEUE)
def initiative(scene: Scene[Any, Any]) -> None:
    who, own_dice = scene.ask.fixed("who").split(","), scene.ask.fixed("own_dice")
    joining = [each for each in scene.everyone() if each.id in who and not scene.world.fighting(each)]
    if scene.now.fight is None or not joining:
        return
    scene.declare("Initiative", audience=max(map(sight_audience, joining)))
    scene.ruleset.turn_order.join(scene, joining, unasked=not own_dice)
    if not scene.now.fight.current:
        scene.ruleset.turn_order.next_turn(scene)


@action("next-turn", "Next turn", by=By.ANYONE, offered=in_a_fight, quiet=True)
def next_turn(scene: Scene[Any, Any]) -> None:
    fight = scene.world.fight
    current = scene.world.characters.get(fight.current)
    if scene.ask.fixed("turn", turn_mark(fight)) != turn_mark(fight):
        raise StaleError("That turn has ended already.")
    if not (scene.seat.gm or (current and scene.seat.plays(current))):
        raise ForbiddenError("It is not your turn.")
    scene.declare(f"{current.name}'s turn ends" if current and not current.hidden else "Next turn")
    scene.change_fight(beat=scene.id)
    scene.ruleset.turn_order.next_turn(scene)


@action("end-fight", "End the fight", by=By.TABLE, offered=in_a_fight)
def end_fight(scene: Scene[Any, Any]) -> None:
    scene.declare("The fight ends")
    scene.ruleset.turn_order.finish(scene)
    scene.update(fight=None)


@action("ask-gm", "NPC rolls", by=By.TABLE, quiet=True)
def ask_gm(scene: Scene[Any, Any]) -> None:
    asks = scene.ask.switch("asks", "Ask me before an NPC rolls or decides", scene.world.asks_gm)
    scene.declare("NPCs wait for the GM" if asks else "NPCs answer by themselves", audience=GM_ONLY)
    scene.update(asks_gm=asks)


def turn_mark(fight: Fight[Any]) -> str:
    """Names the current turn, so that two people who end it at once do not end the next one too."""
    return f"{fight.round}:{fight.current}:{fight.beat}"
