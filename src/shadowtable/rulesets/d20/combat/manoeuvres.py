"""Moving, and the actions that need no roll."""

from collections.abc import Collection
from typing import NamedTuple

from shadowtable.engine.actions.action import Actions, By, no_inputs
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import costs, shooting
from shadowtable.rulesets.d20.combat.blasts import DROP_FEET
from shadowtable.rulesets.d20.core import groups
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.vocabulary import DODGING, EMPTY_HANDED, FRIGHTENED, PRONE, READIED, SURPRISED

_PRICES: dict[str, tuple[str, tuple[costs.Cost, ...]]] = {
    "action": ("Action", (costs.action,)),
    "bonus": ("Bonus action", (costs.bonus_action,)),
    "reaction": ("Reaction", (costs.reaction,)),
    "full": ("Full round", (costs.full_round,)),
    "free": ("Free", ()),
}

action = Actions()


def can_walk(world: World, who: Character) -> bool:
    return world.fighting(who) and stats.of(world, who).speed > 0


def _walks_unmapped(world: World, who: Character) -> bool:
    """On a map, it is their token that is moved."""
    return not world.map and can_walk(world, who)


class Stride(NamedTuple):
    feet: int
    difficult: bool = False
    stays: bool = False  # Behind the same cover.
    closes: bool = False  # On the other side. Only a simulation keeps count of that.


def ask_stride(scene: Scene) -> Stride:
    ask, actor = scene.ask, scene.actor
    crawls, left = actor.effect(PRONE) is not None, costs.feet_left(scene.world, actor)
    feet = ask.number("feet", "Feet", 1, 2000, max(5, left // 2 if crawls else left))
    difficult = ask.switch("difficult", "Over difficult ground")
    ask.note(f"{left} ft of movement are left{', and crawling costs double' if crawls else ''}.")
    if actor.effect(FRIGHTENED) and ask.switch("toward", "Toward what frightens them"):
        scene.disallow(f"{actor.name} is Frightened, and cannot move nearer to it.")
    return Stride(feet, difficult, bool(actor.cover) and ask.switch("stays", "Stays behind the same cover"))


@action.ordered(
    "move", "Move", ask=ask_stride, group="Move", offered=_walks_unmapped, needs=Faculty.DEFENCE, topic="turns"
)
def move(scene: Scene, stride: Stride) -> None:
    actor, feet = scene.actor, stride.feet
    crawls = actor.effect(PRONE) is not None
    price = costs.movement(feet * (1 + crawls + stride.difficult))
    scene.declare(f"{actor.name} {'crawls' if crawls else 'moves'} {feet} ft", price)
    if not stride.stays:
        scene.edit(actor).cover = ""
    if stride.closes:
        scene.edit_turn(actor).closed += feet


@action.ordered("dash", "Dash", ask=no_inputs, group="Move", offered=can_walk, topic="turns")
def dash(scene: Scene, _order: None) -> None:
    actor, turn = scene.actor, scene.world.turn(scene.actor)
    assert turn is not None
    scene.ask.note(f"The action adds {stats.of(scene.world, actor).speed} ft of movement.")
    scene.declare(f"{actor.name} dashes", costs.action)
    scene.edit_turn(actor).dashes = turn.dashes + 1


def can_drop(world: World, who: Character) -> bool:
    return who.build.kind.living and not who.effect(PRONE) and stats.of(world, who).speed > 0


@action("drop-prone", "Drop prone", group="Move", offered=can_drop, needs=Faculty.DEFENCE, topic="prone")
def drop_prone(scene: Scene) -> None:
    scene.ask.note(f"It takes {DROP_FEET} ft of movement.")
    scene.declare(f"{scene.actor.name} drops prone", costs.movement(DROP_FEET))
    scene.affect(scene.actor, scene.world.settings.conditions[PRONE].effect())


def can_stand(world: World, who: Character) -> bool:
    return who.effect(PRONE) is not None and stats.of(world, who).speed > 0


@action.ordered(
    "stand-up", "Stand up", ask=no_inputs, group="Move", offered=can_stand, needs=Faculty.DEFENCE, topic="prone"
)
def stand_up(scene: Scene, _order: None) -> None:
    scene.declare(f"{scene.actor.name} stands up", costs.movement(costs.half_speed(scene.world, scene.actor)))
    scene.lift(scene.actor, PRONE)
    if scene.actor.effect(EMPTY_HANDED):
        shooting.pick_up(scene)


@action("dodge", "Dodge", group="Fight", offered=World.fighting, topic="turns")
def dodge(scene: Scene) -> None:
    scene.ask.note(
        "Until their next turn, attackers they see have disadvantage, and Dexterity saves advantage."
    )
    scene.declare(f"{scene.actor.name} dodges", costs.action)
    scene.affect(scene.actor, scene.world.settings.conditions[DODGING].effect())


@action("ready", "Ready an attack", group="Fight", offered=World.fighting, topic="turns")
def ready(scene: Scene) -> None:
    scene.ask.note("Until their next turn, they may make one attack as a reaction.")
    scene.declare(f"{scene.actor.name} readies an attack", costs.action)
    scene.affect(scene.actor, scene.world.settings.conditions[READIED].effect())


@action("improvise", "Do something else", group="Fight", offered=World.fighting, topic="turns")
def improvise(scene: Scene) -> None:
    what = scene.ask.text("what", "What", most=100)
    label, price = _PRICES[
        scene.ask.one("takes", "It takes", {key: label for key, (label, _) in _PRICES.items()})
    ]
    scene.declare(f"{scene.actor.name}: {what or 'something else'} ({label.lower()})", *price)


@action(
    "surprise",
    "Surprise",
    by=By.TABLE,
    group="Scene",
    offered=lambda world, _: not world.fight or world.fight.round == 1,
    topic="turns",
)
def surprise(scene: Scene) -> None:
    caught = scene.ask.characters(
        "who", "Who is surprised", (each for each in scene.everyone() if not each.dead)
    )
    row = scene.world.settings.conditions[SURPRISED]
    scene.ask.note(row.about)
    groups.declare_for(scene, "Surprised:", caught)
    for who in caught:
        scene.affect(who, row.effect())


@action("wear", "Armor worn", group="Fight", offered=lambda _, who: who.build.picked("armor"), topic="attacks")
def wear(scene: Scene) -> None:
    actor = scene.actor
    owned = {pick.key: scene.world.settings.row(pick).name for pick in actor.build.picked("armor")}
    worn = scene.ask.many("worn", "In use", owned, owned.keys() - set(actor.stowed))
    scene.ask.note("The best suit and the best shield count. In a fight, changing takes the action.")
    scene.declare(f"{actor.name} changes their armor", costs.action)
    _stow(scene, owned, worn)


def _belongings(world: World, who: Character) -> dict[str, str]:
    picks = (*who.build.picked("weapons"), *who.build.picked("gear"))
    return {} if who.build.block else {pick.key: world.settings.row(pick).name for pick in picks}


@action("carry", "What is carried", group="Sheet", offered=_belongings, topic="load")
def carry(scene: Scene) -> None:
    actor, owned = scene.actor, _belongings(scene.world, scene.actor)
    carried = scene.ask.many("carried", "Carried", owned, owned.keys() - set(actor.stowed))
    after = stats.of(scene.world, replace(actor, stowed=_stowed(actor, owned, carried)))
    scene.ask.note(f"That is {after.weight:.0f} lb, of a load of {after.load} lb. Speed: {after.speed} ft.")
    scene.ask.note(
        "What is left behind weighs nothing and does nothing. In a fight, changing takes the action."
    )
    scene.declare(f"{actor.name} repacks", costs.action)
    _stow(scene, owned, carried)


def _stowed(who: Character, among: Collection[str], kept: Collection[str]) -> tuple[str, ...]:
    return (*(key for key in who.stowed if key not in among), *(key for key in among if key not in kept))


def _stow(scene: Scene, among: Collection[str], kept: Collection[str]) -> None:
    scene.edit(scene.actor).stowed = _stowed(scene.actor, among, kept)
