"""The buttons that lead to the likeliest actions in a fight."""

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import attacks, costs, inventory
from shadowtable.rulesets.minced.combat.blows import COVER
from shadowtable.rulesets.minced.combat.inventory import DISARMED
from shadowtable.rulesets.minced.core import quirks
from shadowtable.rulesets.minced.health import elements
from shadowtable.rulesets.minced.health.hindrances import can, can_beat_out_flames
from shadowtable.rulesets.minced.rigging import piloting
from shadowtable.rulesets.minced.state import Character, World


def moves(world: World, actor: Character) -> list[Button]:
    fights_fire = elements.afflicted(actor) and can_beat_out_flames(world, actor)
    if not (fights_fire or can(world, actor, Faculty.BODY)):
        return []
    turn = world.turn(actor)
    if turn is None:
        return [_douse(actor)] if fights_fire else []
    ready = costs.ready(world, actor)
    mobile, weapon = costs.can_move(world, actor), inventory.in_hand(world, actor)
    empty = bool(
        weapon and weapon.rounds and inventory.rounds_left(actor, weapon) < 3 and weapon.key in actor.fired
    )
    offers = [
        (fights_fire and mobile and not turn.acted, _douse(actor)),
        (ready and attacks.can_attack(world, actor), Button("Attack", "attack", actor.id)),
        (mobile and empty, Button("Reload", "reload", actor.id)),
        (
            mobile and bool(actor.effect(DISARMED)),
            Button("Pick up the weapon", "pick-up", actor.id, at_once=True),
        ),
        (
            mobile and ready and bool(weapon and not weapon.melee),
            Button("Take aim", "aim", actor.id, at_once=True),
        ),
        (
            mobile and not (actor.effect(COVER) or actor.effect(quirks.FLASHBACK)),
            Button("Take cover", "take-cover", actor.id),
        ),
    ]
    return [button for offered, button in offers if offered]


def _douse(actor: Character) -> Button:
    return Button("Put it out", "douse", actor.id, {"target": actor.id}, at_once=True)


def against(world: World, actor: Character, target: Character) -> Button | None:
    foe = actor.opposes(target) and not stats.is_out(world, target) and stats.tangible(target)
    if not (foe and costs.ready(world, actor)):
        return None
    what = " the body" if target.effect(stats.PROJECTING) else ""
    if piloting.guns(world, actor):
        return Button(f"Shoot{what}", "drone-attack", actor.id, {"target": target.id})
    if attacks.can_attack(world, actor):
        return Button(f"Attack{what}", "attack", actor.id, {"target": target.id})
    return None
