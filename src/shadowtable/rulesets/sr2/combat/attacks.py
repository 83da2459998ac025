"""The actions of a phase."""

from shadowtable.engine.actions.action import Actions
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import arms, costs, melee, shooting
from shadowtable.rulesets.sr2.health.injury import PRONE
from shadowtable.rulesets.sr2.state import Character, Scene, World

action = Actions()


def can_aim(world: World, actor: Character) -> bool:
    return world.fighting(actor) and bool(arms.guns(world, actor))


def can_reload(world: World, actor: Character) -> bool:
    return any(gun.key in actor.fired for gun in arms.guns(world, actor))


def _targets(scene: Scene) -> list[Character]:
    """The other side first, and on each side those who are standing."""
    npc, alive = scene.actor.npc, [each for each in scene.others() if not each.dead]
    return sorted(alive, key=lambda each: (each.npc == npc, stats.is_out(each)))


@action("attack", "Attack", group="Fight", topic="ranged")
def attack(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    turn = world.turn(actor)
    last = turn.last if turn else {}
    again = world.characters.get(last.get("target", ""))
    usual = again.id if again and not stats.is_out(again) else None
    target = ask.character("target", "Target", _targets(scene), usual)
    chosen = ask.one("weapon", "Weapon", arms.labels(world, actor), last.get("weapon"))
    weapon = arms.weapons(world, actor)[chosen]
    if weapon.modes:
        shooting.shoot(scene, target, weapon, last)
    else:
        melee.strike(scene, target, weapon)


@action("aim", "Take aim", group="Fight", offered=can_aim, topic="ranged")
def aim(scene: Scene) -> None:
    actor, turn = scene.actor, scene.world.turn(scene.actor)
    scene.ask.note(
        "Each Simple Action of aiming takes 1 off the next shot's target number, up to half the skill."
    )
    scene.declare(f"{actor.name} takes aim", costs.takes(costs.SIMPLE))
    scene.edit_turn(actor).aimed = 1 + (turn.aimed if turn else 0)


def lose_aim(scene: Scene, who: Character) -> None:
    scene.edit_turn(who).aimed = 0


@action("reload", "Reload", group="Fight", offered=can_reload, topic="autofire")
def reload(scene: Scene) -> None:
    actor = scene.actor
    gun = scene.ask.row(
        "weapon", "Weapon", (gun for gun in arms.guns(scene.world, actor) if gun.key in actor.fired)
    )
    scene.declare(f"{actor.name} reloads ({gun.name})", costs.takes(costs.COMPLEX))
    scene.edit(actor).fired = {key: rounds for key, rounds in actor.fired.items() if key != gun.key}


@action("stand", "Stand up", group="Fight", offered=lambda _, actor: actor.effect(PRONE), topic="knockdown")
def stand(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} stands up", costs.takes(costs.SIMPLE))
    scene.lift(scene.actor, PRONE)


@action("other-action", "Other action", group="Fight", offered=World.fighting, topic="initiative")
def other_action(scene: Scene) -> None:
    what = scene.ask.text("what", "What", "Readies a weapon", required=True, most=100)
    size = int(scene.ask.one("size", "Action", {"0": "Free", "1": "Simple", "2": "Complex"}, "1"))
    scene.declare(f"{scene.actor.name}: {what}", *([costs.takes(size)] if size else []))
