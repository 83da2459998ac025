"""The actions of a phase."""

from shadowtable.engine.actions import map_forms
from shadowtable.engine.actions.action import Actions, no_inputs
from shadowtable.engine.actions.targeting import ask_victim, likeliest_first, once_more
from shadowtable.engine.model.world import ground_between
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import arms, costs, melee, shooting
from shadowtable.rulesets.sr2.combat.melee import Blow
from shadowtable.rulesets.sr2.combat.shooting import Shot
from shadowtable.rulesets.sr2.core import gait
from shadowtable.rulesets.sr2.health.injury import PRONE
from shadowtable.rulesets.sr2.state import Character, Scene, World

action = Actions()


def can_aim(world: World, actor: Character) -> bool:
    return world.fighting(actor) and bool(arms.guns(stats.of(world, actor)))


def _targets(scene: Scene) -> list[Character]:
    return likeliest_first(scene, (each for each in scene.others() if each.exposed))


def ask_attack(scene: Scene) -> Shot | Blow:
    ask, world, actor = scene.ask, scene.world, scene.actor
    own, turn = stats.of(world, actor), world.turn(actor)
    last = turn.last if turn else {}
    target = ask_victim(scene, _targets(scene), once_more(scene, last.get("target")))
    weapons = arms.weapons(own)
    labels = {key: f"{weapon.name} {arms.code(own, weapon)}" for key, weapon in weapons.items()}
    weapon = weapons[ask.one("weapon", "Weapon", labels, last.get("weapon"))]
    if weapon.modes:
        return shooting.ask_shot(scene, target, weapon, {**ground_between(actor, target), **last})
    map_forms.check_reach(scene, actor, target, arms.reach(own, weapon))
    if gait.out_of_reach(actor, target, arms.reach(own, weapon)):
        scene.disallow(f"{target.name} is out of reach, as one of them floats.")
    return melee.ask_blow(scene, target, weapon)


@action.ordered("attack", "Attack", ask=ask_attack, group="Fight", topic="ranged")
def attack(scene: Scene, order: Shot | Blow) -> None:
    if isinstance(order, Shot):
        shooting.shoot(scene, order)
    else:
        melee.strike(scene, order)


@action("aim", "Take aim", group="Fight", offered=can_aim, topic="ranged")
def aim(scene: Scene) -> None:
    actor, turn = scene.actor, scene.world.turn(scene.actor)
    scene.ask.note(
        "Each Simple Action of aiming takes 1 off the next shot's target number, up to half the skill."
    )
    scene.declare(f"{actor.name} takes aim", costs.takes(costs.SIMPLE))
    scene.edit_turn(actor).aimed = 1 + (turn.aimed if turn else 0)


def lose_aim(scene: Scene, who: Character) -> None:
    if (turn := scene.now.turn(who)) and turn.aimed:
        scene.edit_turn(who).aimed = 0


@action.ordered(
    "stand",
    "Stand up",
    ask=no_inputs,
    group="Fight",
    offered=lambda _, actor: actor.effect(PRONE),
    topic="knockdown",
)
def stand(scene: Scene, _order: None) -> None:
    scene.declare(f"{scene.actor.name} stands up", costs.takes(costs.SIMPLE))
    scene.lift(scene.actor, PRONE)


@action("other-action", "Other action", group="Fight", offered=World.fighting, topic="initiative")
def other_action(scene: Scene) -> None:
    what = scene.ask.text("what", "What", "Readies a weapon", required=True, most=100)
    size = int(scene.ask.one("size", "Action", {"0": "Free", "1": "Simple", "2": "Complex"}, "1"))
    scene.declare(f"{scene.actor.name}: {what}", *([costs.takes(size)] if size else []))
