"""Starting a fight, passing the turn, and ending it."""

from typing import Any

from shadowtable.campaign.actions.encounters import bring_on
from shadowtable.campaign.state import Game
from shadowtable.engine import stage, unseen_turns
from shadowtable.engine.actions import Actions, By
from shadowtable.engine.explained import listed
from shadowtable.engine.faculties import Faculty
from shadowtable.engine.frozen import replace
from shadowtable.engine.ruleset import Ruleset
from shadowtable.engine.scene import Scene
from shadowtable.engine.seats import GM_ONLY, sight_audience
from shadowtable.engine.world import Character, Due, Fight, W, World
from shadowtable.errors import ForbiddenError, InputError, StaleError

OWE_TURN = "owe-turn"

action = Actions(Faculty.LIFE)


def in_a_fight(world: World, _actor: object) -> bool:
    return world.fight is not None


@action("start-fight", "Start a fight", by=By.TABLE, offered=lambda world, _: world.fight is None)
def start_fight(scene: Scene[Any, Any]) -> None:
    ask, saved = scene.ask, scene.world.encounters
    options = {"": "None"} | {key: encounter.name for key, encounter in saved.items()}
    encounter = saved.get(ask.one("encounter", "Bring in an encounter", options)) if saved else None
    npcs = encounter.npcs if encounter else ()
    members = {str(index): each.name for index, each in enumerate(npcs)}
    lurking = ask.many("unseen", "Keep hidden for now", members) if npcs else []
    ready = (each for each in scene.everyone() if _can_fight(scene.ruleset, scene.world, each))
    fighters = ask.characters("who", "Who fights", scene.everyone(), ready, required=False)
    hidden = [each for each in fighters if each.hidden]
    revealed = hidden if hidden and ask.switch("reveal", "Reveal the hidden ones") else []
    own_dice = ask.switch("own_dice", "Players roll their own initiative")
    shown = [each for index, each in enumerate(npcs) if str(index) not in lurking]
    if shown or revealed:
        ask.note(f"Players will see {listed(each.name for each in (*revealed, *shown))}.")
    if hidden and not revealed:
        ask.note(f"Fighting unseen: {listed(each.name for each in hidden)}.")
    scene.declare("A fight begins")
    fighters += bring_on(scene, shown, hidden=False)
    fighters += bring_on(scene, [npcs[int(index)] for index in lurking], hidden=True)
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
        stage.pass_turn(scene)


@action("next-turn", "Next turn", by=By.ANYONE, offered=in_a_fight, quiet=True)
def next_turn(scene: Scene[Any, Any]) -> None:
    fight = scene.world.fight
    current = scene.world.characters.get(fight.current)
    meant, actual = scene.ask.fixed("turn", turn_mark(fight)), turn_mark(fight)
    # When it is played again after a correction, a turn before it may have dropped out.
    if meant != actual and not (scene.ask.lenient and meant.split(":")[:2] == actual.split(":")[:2]):
        raise StaleError("That turn has ended already.")
    if not (scene.seat.gm or (current and scene.seat.plays(current))):
        raise ForbiddenError("It is not your turn.")
    named = current if fight.aside or (current and not current.hidden) else None
    scene.declare(f"{named.name}'s turn ends" if named else "Next turn", about=[named])
    scene.change_fight(beat=scene.id)
    stage.pass_turn(scene)


@action(OWE_TURN, "Next turn", by=By.QUEUE)
def owe_turn(scene: Scene[Any, Any]) -> None:
    scene.declare("Next turn")
    unseen_turns.owe(scene)


@action("end-fight", "End the fight", by=By.TABLE, offered=in_a_fight)
def end_fight(scene: Scene[Any, Any]) -> None:
    stage.ask_about_waiting(scene)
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


def joining(ruleset: Ruleset[Any, Any], before: World, now: W) -> W:
    """Whoever comes out of hiding in the middle of a fight rolls for it."""
    if not (before.fight and now.fight):
        return now
    revealed = [
        each.id
        for key, was in before.characters.items()
        if was.hidden and (each := now.characters.get(key)) and not (each.hidden or now.fighting(each))
        if _can_fight(ruleset, now, each)
    ]
    return now.with_due(Due(now.clock, "initiative", values={"who": ",".join(revealed)})) if revealed else now


def awaits_initiative(game: Game[Any], character: str) -> bool:
    waiting = (each.declaration for each in game.paused.values())
    rolling = (each for each in (*waiting, *game.world.queue) if each.action == "initiative")
    return any(character in each.values["who"].split(",") for each in rolling)


def without_an_empty_fight(world: W) -> W:
    """A fight whose initiative was never rolled is no fight."""
    empty = world.fight and not world.fight.turns and all(due.action != "initiative" for due in world.queue)
    return replace(world, fight=None) if empty else world


def _can_fight(ruleset: Ruleset[Any, Any], world: World, character: Character) -> bool:
    glance = ruleset.glance(world, character)
    return not (glance.out or glance.passive)
