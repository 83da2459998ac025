"""The core chapter: its actions, the buttons that lead to them, and how someone unplayed fights."""

from collections.abc import Sequence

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
    testing,
)
from shadowtable.rulesets.minced.blows import COVER, PRETTY
from shadowtable.rulesets.minced.chapter import Chapter
from shadowtable.rulesets.minced.inventory import DISARMED
from shadowtable.rulesets.minced.rows import Weapon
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
    mine, ready = costs.is_current(world, actor), costs.ready(world, actor)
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
    if foe and costs.ready(world, actor) and attacks.can_attack(world, actor):
        return Button("Attack", "attack", actor.id, {"target": target.id})
    return None


def tactic(world: World, actor: Character, foes: Sequence[Character]) -> list[Button]:
    """Put out a fire; else attack the first foe with the most promising weapon, reloading if need be."""
    turn = world.turn(actor)
    if turn is None or turn.acted:
        return []
    if actor.effect(stats.ENGULFED):
        return [] if turn.moved else [_douse(actor)]
    target = next(filter(stats.tangible, foes), None)
    if target is None or costs.unfit(actor) or not attacks.can_attack(world, actor):
        return []
    if actor.effect(DISARMED) and not turn.moved:
        return [Button("Pick up the weapon", "pick-up", actor.id)]

    def promise(weapon: Weapon) -> int:
        dice = inventory.weapon_pool(world, actor, weapon).check.dice
        return dice * (3 * inventory.damage(world, actor, weapon) + dice)

    usable = [each for each in inventory.weapons(world, actor) if not (turn.moved and _empty(actor, each))]
    used = [each for each in usable if each.key == turn.last.get("weapon")]
    if not usable:
        return []
    weapon = used[0] if used and used[0].key != inventory.UNARMED else max(usable, key=promise)
    if _empty(actor, weapon):
        return [Button("Reload", "reload", actor.id, {"weapon": weapon.key})]
    return [Button("Attack", "attack", actor.id, {"target": target.id, "weapon": weapon.key})]


def _empty(actor: Character, weapon: Weapon) -> bool:
    return bool(weapon.rounds) and not inventory.rounds_left(actor, weapon)


def fight_over(scene: Scene) -> None:
    for character in scene.now.characters.values():
        scene.lift(character, COVER, PRETTY, DISARMED, attacks.AIMING, manoeuvres.EXPERTISE)
        scene.change(character, fired={})
        if manoeuvres.afflicted(character):
            scene.say(f"Fire or acid is still at work on {character.name}, and goes on as time passes.")


def refill_edge(scene: Scene) -> None:
    for character in scene.everyone():
        scene.change(character, edge_spent=0)
    scene.say("Everyone has all their Edge tests again.")


_MODULES = (attacks, manoeuvres, testing, locks, hazards, care, quirks, obligations, editing)
CHAPTER = Chapter(
    Actions.of(*(module.action for module in _MODULES)),
    moves=moves,
    mark=editing.mark,
    tactic=tactic,
    joined=quirks.fight_begins,
    fight_over=fight_over,
    new_night=refill_edge,
)
