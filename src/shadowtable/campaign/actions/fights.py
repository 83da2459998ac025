"""Starting a fight, passing the turn, and ending it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from shadowtable.campaign import tokens
from shadowtable.campaign.actions import maps
from shadowtable.campaign.actions.encounters import UNTIL_SEEN, bring_on
from shadowtable.engine.actions import stage, unseen_turns
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import FightEnded
from shadowtable.engine.model import names
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.glimpses import as_last_seen
from shadowtable.engine.model.positions import out_of_sight
from shadowtable.engine.model.seats import GM_ONLY, sight_audience
from shadowtable.engine.model.world import Character, Due, Encounter, Fight, Stance, W, World
from shadowtable.engine.system.system import System, TableScene
from shadowtable.engine.text import listed
from shadowtable.errors import ForbiddenError, StaleError

INITIATIVE = "initiative"
OWE_TURN = "owe-turn"

action = Actions(Faculty.LIFE)


def in_a_fight(world: World, _actor: object) -> bool:
    return world.fight is not None


class Muster(NamedTuple):
    fighters: Sequence[str]  # Of those at the table.
    revealed: Sequence[Character] = ()
    arriving: Sequence[Character] = ()
    lurking: Sequence[Character] = ()
    own_dice: bool = False
    encounter: Encounter[Any] | None = None  # For its map.
    awaited: Sequence[Character] = ()  # Hidden, until the party sees them on the map.


def ask_muster(scene: TableScene) -> Muster:
    ask, staged = scene.ask, scene.world.staged
    # The opposition of the scene that is being played is on the table already.
    saved = {key: each for key, each in scene.world.encounters.items() if not (staged and key == staged.key)}
    options = {"": "None"} | {key: encounter.name for key, encounter in saved.items() if encounter.npcs}
    encounter = saved.get(ask.one("encounter", "Bring in an encounter", options)) if saved else None
    npcs = encounter.members if encounter else ()
    members = {str(index): each.name for index, each in enumerate(npcs)}
    lurking = ask.many("unseen", "Keep hidden for now", members) if npcs else []
    ready = (each for each in scene.everyone() if _can_fight(scene.ruleset, scene.world, each))
    fighters = ask.roll_call("who", "Who fights", scene.everyone(), ready)
    hidden = [each for each in fighters if each.hidden]
    revealed, awaited = _ask_who_shows(scene, hidden)
    own_dice = ask.switch("own_dice", "Players roll their own initiative")
    shown = [each for index, each in enumerate(npcs) if str(index) not in lurking]
    own_map = bool(encounter and encounter.site)
    mapped = own_map or bool(scene.world.map)
    if mapped and shown:
        ask.note("Its map comes too, and players will see those who are in view." if own_map else UNTIL_SEEN)
    if stems := [each.stem or each.name for each in (*(() if mapped else shown), *revealed)]:
        ask.note(f"Players will see {listed(names.numbered(stems, names.met(scene.world)))}.")
    if staying := [each.name for each in hidden if each not in revealed]:
        ask.note(f"Fighting unseen: {listed(staying)}.")
    ask.want(fighters or npcs, "Tick who fights, or choose an encounter.")
    unseen = [replace(npcs[int(index)], sneaking=mapped) for index in lurking]
    return Muster([each.id for each in fighters], revealed, shown, unseen, own_dice, encounter, awaited)


def _ask_who_shows(scene: TableScene, hidden: list[Character]) -> tuple[list[Character], list[Character]]:
    """Those who are revealed at once, and those who will be as they come into view."""
    ask, world = scene.ask, scene.world
    cued = bool(world.staged)
    label = "Reveal all the hidden, even out of sight" if world.map else "Reveal the hidden ones"
    if not hidden or ask.switch("reveal", label, cued and not world.map):
        return hidden, []
    # A map reveals them by itself, unless they are sneaking.
    sneaking = world.map and any(each.sneaking for each in hidden)
    if not (sneaking and ask.switch("on_sight", "Reveal the hidden as the party sees them", cued)):
        return [], []
    seen = tokens.in_plain_view(scene.ruleset.combat.footing, world, hidden)
    return seen, [each for each in hidden if each not in seen]


@action.ordered(
    "start-fight",
    "Start a fight",
    ask=ask_muster,
    by=By.TABLE,
    offered=lambda world, _: not world.fight,
    moves_on=True,
)
def start_fight(scene: TableScene, muster: Muster) -> None:
    scene.declare("A fight begins")
    maps.lay_out(scene, muster.encounter)
    arrivals = bring_on(scene, muster.arriving, hidden=False) + bring_on(scene, muster.lurking, hidden=True)
    fighters = [*muster.fighters, *(each.id for each in arrivals if each.side is not Stance.NEUTRAL)]
    for character in muster.revealed:
        scene.edit(character).hidden = False
    for character in muster.awaited:
        scene.edit(character).sneaking = False
    scene.edit_world().fight = Fight()
    scene.schedule(INITIATIVE, who=",".join(fighters), own_dice="on" if muster.own_dice else "")


@action(
    "join-fight",
    "Join the fight",
    group="Fight",
    offered=lambda world, actor: world.fight and not world.fighting(actor),
)
def join_fight(scene: TableScene) -> None:
    scene.declare(f"{scene.actor.name} joins the fight")
    scene.schedule(INITIATIVE, who=scene.actor.id)


@action(INITIATIVE, "Initiative", by=By.QUEUE)
def initiative(scene: TableScene) -> None:
    who, own_dice = scene.ask.fixed("who").split(","), scene.ask.fixed("own_dice")
    joining = [each for each in scene.everyone() if each.id in who and not scene.world.fighting(each)]
    if scene.now.fight is None or not joining:
        return
    scene.declare("Initiative", audience=max(map(sight_audience, joining)))
    # Down as they were last seen, they may be up again, and roll as they are.
    seen = ((each, as_last_seen(scene.world, each)) for each in joining)
    rolling = [each if scene.ruleset.health.is_out(scene.world, was) else was for each, was in seen]
    scene.ruleset.combat.turn_order.join(scene, rolling, unasked=not own_dice)
    if not scene.now.fight.current:
        stage.pass_turn(scene)


def ask_whose_turn_ends(scene: TableScene) -> None:
    fight = scene.world.fight
    current = scene.world.characters.get(fight.current)
    meant, actual = scene.ask.fixed("turn", turn_mark(fight)), turn_mark(fight)
    # When it is played again after a correction, a turn before it may have dropped out.
    if meant != actual and not (scene.ask.lenient and meant.split(":")[:2] == actual.split(":")[:2]):
        raise StaleError("That turn has ended already.")
    if not (scene.seat.gm or (current and scene.seat.plays(current))):
        raise ForbiddenError("It is not your turn.")


@action.ordered(
    "next-turn",
    "Next turn",
    ask=ask_whose_turn_ends,
    by=By.ANYONE,
    offered=in_a_fight,
    quiet=True,
    ends_turn=True,
)
def next_turn(scene: TableScene, _order: None) -> None:
    fight = scene.world.fight
    current = scene.world.characters.get(fight.current)
    # To name someone unseen would make a secret of all that follows, such as the next round.
    watched = current and not (current.hidden or out_of_sight(scene.world, current))
    named = current if fight.aside or watched else None
    scene.declare(f"{named.name}'s turn ends" if named else "Next turn", about=[named])
    if scene.answerer.attended:
        scene.edit_fight().beat = scene.id
    stage.pass_turn(scene)


@action(OWE_TURN, "Next turn", by=By.QUEUE)
def owe_turn(scene: TableScene) -> None:
    scene.declare("Next turn")
    unseen_turns.owe(scene)


@action("end-fight", "End the fight", by=By.TABLE, offered=in_a_fight)
def end_fight(scene: TableScene) -> None:
    stage.ask_about_waiting(scene)
    scene.declare("The fight ends")
    scene.tell(FightEnded())
    scene.edit_world().fight = None


@action("ask-gm", "NPC rolls", by=By.TABLE, quiet=True)
def ask_gm(scene: TableScene) -> None:
    asks = scene.ask.switch("asks", "Ask me before an NPC rolls or decides", scene.world.asks_gm)
    scene.declare("NPCs wait for the GM" if asks else "NPCs answer by themselves", audience=GM_ONLY)
    scene.edit_world().asks_gm = asks


def turn_mark(fight: Fight[Any]) -> str:
    """Names the current turn, so that two people who end it at once do not end the next one too."""
    return f"{fight.round}:{fight.current}:{fight.beat}"


def join_the_fight(scene: TableScene, characters: Sequence[Character]) -> None:
    """Those of them who can."""
    able = [each.id for each in characters if _can_fight(scene.ruleset, scene.now, scene.current(each))]
    scene.schedule(INITIATIVE, who=",".join(able))


def joining(ruleset: System[Any, Any], before: World, now: W) -> W:
    """Whoever comes out of hiding in the middle of a fight rolls for it."""
    if not (before.fight and now.fight):
        return now
    revealed = [
        each.id
        for key, was in before.characters.items()
        if was.hidden and (each := now.characters.get(key)) and not (each.hidden or now.fighting(each))
        if _can_fight(ruleset, now, each)
    ]
    return now.with_due(Due(now.clock, INITIATIVE, values={"who": ",".join(revealed)})) if revealed else now


def without_an_empty_fight(world: W) -> W:
    """A fight whose initiative was never rolled is no fight."""
    empty = world.fight and not world.fight.turns and all(due.action != INITIATIVE for due in world.queue)
    return replace(world, fight=None) if empty else world


def _can_fight(ruleset: System[Any, Any], world: World, character: Character) -> bool:
    """The neutral stay out of it, unless the GM brings them in. One who fell unseen would be missed."""
    glances = (ruleset.glance(world, each) for each in (character, as_last_seen(world, character)))
    return character.side is not Stance.NEUTRAL and any(not (each.out or each.passive) for each in glances)
