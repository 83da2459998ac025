"""Directing someone whom a spell controls. An order stands until the next, and takes each of their turns."""

from shadowtable.engine.actions.action import Actions, By, Move, anyone
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import ask_victim
from shadowtable.engine.model import positions
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import aiming, blows, costs
from shadowtable.rulesets.sr6.combat.tactics import with_weapons
from shadowtable.rulesets.sr6.health import afflictions
from shadowtable.rulesets.sr6.health.hindrances import able, idling
from shadowtable.rulesets.sr6.magic import sustaining, tactics, talent
from shadowtable.rulesets.sr6.state import Character, Scene, World

ORDERS = {
    "attack": "Attack",
    "still": "Stand still",
    "prone": "Lie down",
    "disarm": "Drop the weapon",
    "other": "Something else",
}

action = Actions(Faculty.MAGIC)


def hold_on(who: Character) -> Effect | None:
    """Of several, the strongest has them."""
    return max(sustaining.spells_on(who, "controls"), key=lambda each: each.level, default=None)


def puppets(world: World, caster: Character) -> list[Character]:
    everyone = world.characters.values() if sustaining.kept_by(caster) else ()
    return [each for each in everyone if (hold := hold_on(each)) and hold.source == caster.id]


@action("direct", "Direct the controlled", group=talent.MAGIC, offered=puppets, topic="control", afar=anyone)
def direct(scene: Scene) -> None:
    ask, world, caster = scene.ask, scene.world, scene.actor
    puppet = ask.character("who", "Whom", puppets(world, caster))
    order, hold = ask.one("order", "Order", ORDERS), hold_on(puppet)
    assert hold
    others = [each for each in aiming.targets(scene, bodiless=True) if each.id != puppet.id]
    target = ask_victim(scene, others) if order == "attack" else None
    errand = ask.text("errand", "What", required=True, most=100) if order == "other" else ""
    ask.note("They do it on each of their turns." if world.fighting(puppet) else "They do it at once.")
    scene.declare(f"{caster.name} directs {puppet.name}", costs.actions(minors=1), about=[puppet])
    words = errand or ORDERS[order].lower() + (f" {target.name}" if target else "")
    scene.say(f"The order: {words}.", target, puppet, verdict="Ordered", tone=Tone.EFFECT)
    afflictions.note_down(
        scene, puppet, hold.key, order=order, target=target.id if target else "", errand=errand
    )
    if not world.fighting(puppet):
        scene.schedule("obey", puppet)


def on_turn(scene: Scene, who: Character) -> None:
    if who.effects and hold_on(who):
        scene.schedule("obey", who)


@action("obey", "Under control", by=By.QUEUE, topic="control")
def obey(scene: Scene) -> None:
    world, puppet, hold = scene.world, scene.actor, hold_on(scene.actor)
    if hold is None or idling(world, puppet):
        return
    order = hold.details.get("order")
    if order == "attack" and (move := _attack(world, puppet, hold)):
        move.carry_out(scene, move.order)
    else:
        scene.declare(f"{puppet.name} is under {hold.details['title']}")
        if order == "other":  # Their actions are left to whoever plays it out.
            scene.say(f"{puppet.name} must: {hold.details['errand']}.", verdict="Must obey", tone=Tone.EFFECT)
            return
        if order == "prone" and not puppet.effect("prone"):
            afflictions.give(scene, puppet, "prone")
        elif order == "disarm" and not puppet.effect("disarmed"):
            blows.disarm(scene, puppet)
        else:
            why = "has no way to make that attack, and " * (order == "attack")
            scene.say(f"{puppet.name} {why}does nothing.", verdict="Held still", tone=Tone.EFFECT)
    spent = scene.edit_turn(puppet)
    spent.majors, spent.minors = 1, stats.of(world, puppet).minors


def _attack(world: World, puppet: Character, hold: Effect) -> Move | None:
    """Their best. Only a mind that is controlled lends its magic."""
    target = world.characters.get(str(hold.details["target"]))
    if target is None or stats.is_out(world, target) or positions.screened(world, puppet, target):
        return None
    if world.fighting(puppet) and not costs.can_attack(world, puppet):
        return None
    magic = tactics.tactic(world, puppet, [target], Ground()) if hold.details["controls"] == "mind" else None
    return magic or (with_weapons(world, puppet, [target], Ground()) if able(world, puppet) else None)
