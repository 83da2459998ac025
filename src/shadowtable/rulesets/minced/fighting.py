"""The core chapter: its actions, and the buttons that lead to them."""

from shadowtable.engine.actions import Actions
from shadowtable.engine.widgets import Button
from shadowtable.rulesets.minced import (
    attacks,
    care,
    costs,
    editing,
    hazards,
    inventory,
    locks,
    manoeuvres,
    obligations,
    quirks,
    stats,
    surprise,
    tactics,
    testing,
)
from shadowtable.rulesets.minced.blows import COVER, PRETTY
from shadowtable.rulesets.minced.chapter import Chapter
from shadowtable.rulesets.minced.inventory import DISARMED
from shadowtable.rulesets.minced.matrix import piloting
from shadowtable.rulesets.minced.state import Character, Scene, World


def moves(world: World, actor: Character) -> list[Button]:
    if not costs.able(world, actor) or not stats.tangible(actor):
        return []
    turn = world.turn(actor)
    if turn is None:
        untreated = (each for each in world.characters.values() if care.FIRST_AID not in each.harm.treated)
        medic = actor.build.has("gear", "medkit") and any(
            each.playable and care.needs_aid(each) for each in untreated
        )
        offers = [
            (manoeuvres.afflicted(actor), _douse(actor)),
            (bool(medic), Button("First aid", "first-aid", actor.id)),
        ]
        return [button for offered, button in offers if offered]
    mine, ready = world.is_current(actor), costs.ready(world, actor)
    mobile, weapon = (
        mine and not turn.moved and not actor.effect(stats.ENGULFED),
        inventory.in_hand(world, actor),
    )
    empty = bool(
        weapon and weapon.rounds and inventory.rounds_left(actor, weapon) < 3 and weapon.key in actor.fired
    )
    offers = [
        (mine and not turn.acted and manoeuvres.afflicted(actor), _douse(actor)),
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
        (mobile and not actor.effect(COVER), Button("Take cover", "take-cover", actor.id)),
    ]
    return [button for offered, button in offers if offered]


def _douse(actor: Character) -> Button:
    return Button("Put it out", "douse", actor.id, {"target": actor.id}, at_once=True)


def against(world: World, actor: Character, target: Character) -> Button | None:
    foe = actor.npc != target.npc and not stats.is_out(world, target) and stats.tangible(target)
    if foe and costs.ready(world, actor) and piloting.guns(world, actor):
        return Button("Shoot", "drone-attack", actor.id, {"target": target.id})
    if foe and costs.ready(world, actor) and attacks.can_attack(world, actor):
        return Button("Attack", "attack", actor.id, {"target": target.id})
    return None


def fight_over(scene: Scene) -> None:
    for character in scene.now.characters.values():
        scene.lift(character, COVER, PRETTY, DISARMED, attacks.AIMING, manoeuvres.EXPERTISE)
        scene.change(character, fired={})
        if manoeuvres.afflicted(character):
            scene.say(
                f"Fire or acid is still at work on {character.name}, and goes on as time passes.", character
            )


def refill_edge(scene: Scene) -> None:
    for character in scene.everyone():
        scene.change(character, edge_spent=0)
    scene.say("Everyone has all their Edge tests again.")


_MODULES = (attacks, manoeuvres, surprise, testing, locks, hazards, care, quirks, obligations, editing)
CHAPTER = Chapter(
    Actions.of(*(module.action for module in _MODULES)),
    moves=moves,
    mark=editing.mark,
    tactic=tactics.tactic,
    joined=quirks.fight_begins,
    fight_over=fight_over,
    new_night=refill_edge,
)
