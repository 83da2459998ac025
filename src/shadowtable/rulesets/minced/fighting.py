"""The core chapter: its actions, and the buttons that lead to them."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.minced import (
    attacks,
    care,
    costs,
    dice_tests,
    editing,
    elements,
    hazards,
    inventory,
    locks,
    manoeuvres,
    obligations,
    quirks,
    stats,
    surprise,
    tactics,
)
from shadowtable.rulesets.minced.blows import COVER, PRETTY
from shadowtable.rulesets.minced.chapter import Chapter
from shadowtable.rulesets.minced.hindrances import can, can_beat_out_flames
from shadowtable.rulesets.minced.inventory import DISARMED
from shadowtable.rulesets.minced.matrix import piloting
from shadowtable.rulesets.minced.state import Character, Scene, World


def moves(world: World, actor: Character) -> list[Button]:
    fights_fire = manoeuvres.afflicted(actor) and can_beat_out_flames(world, actor)
    if not (fights_fire or can(world, actor, Faculty.BODY)):
        return []
    turn = world.turn(actor)
    if turn is None:
        untreated = (each for each in world.characters.values() if care.FIRST_AID not in each.harm.treated)
        medic = actor.build.has("gear", "medkit") and any(
            each.playable and care.needs_aid(each) for each in untreated
        )
        offers = [(fights_fire, _douse(actor)), (bool(medic), Button("First aid", "first-aid", actor.id))]
        return [button for offered, button in offers if offered]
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
    foe = actor.npc != target.npc and not stats.is_out(world, target) and stats.tangible(target)
    if not (foe and costs.ready(world, actor)):
        return None
    what = " the body" if target.effect(stats.PROJECTING) else ""
    if piloting.guns(world, actor):
        return Button(f"Shoot{what}", "drone-attack", actor.id, {"target": target.id})
    if attacks.can_attack(world, actor):
        return Button(f"Attack{what}", "attack", actor.id, {"target": target.id})
    return None


def fight_over(scene: Scene) -> None:
    for character in scene.now.characters.values():
        scene.lift(character, COVER, PRETTY, DISARMED, attacks.AIMING, manoeuvres.EXPERTISE)
        scene.edit(character).fired = {}
        if manoeuvres.afflicted(character):
            scene.say(
                f"Fire or acid is still at work on {character.name}, and goes on as time passes.", character
            )


def fallen(scene: Scene, character: Character) -> None:
    scene.lift(character, COVER, attacks.AIMING, *(elements.LINGERING if character.dead else ()))


def refill_edge(scene: Scene) -> None:
    for character in scene.everyone():
        scene.edit(character).edge_spent = 0
    scene.say("Everyone has all their Edge tests again.")


_MODULES = (attacks, manoeuvres, surprise, dice_tests, locks, hazards, care, quirks, obligations, editing)
CHAPTER = Chapter(
    Actions.of(*(module.action for module in _MODULES)),
    moves=moves,
    mark=editing.mark,
    tactic=tactics.tactic,
    joined=quirks.fight_begins,
    fallen=fallen,
    fight_over=fight_over,
    new_night=refill_edge,
)
