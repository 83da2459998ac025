"""The combat chapter: its actions, the buttons that lead to them, and how someone unplayed fights."""

from collections.abc import Sequence

from shadowtable.engine.actions import Actions
from shadowtable.engine.widgets import Button
from shadowtable.rulesets.x07 import (
    aiming,
    attacks,
    costs,
    editing,
    grappling,
    grenades,
    injury,
    inventory,
    manoeuvres,
    stats,
    testing,
)
from shadowtable.rulesets.x07.blows import KNOCKED_DOWN
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.chapter import Chapter
from shadowtable.rulesets.x07.inventory import DISARMED
from shadowtable.rulesets.x07.rows import Weapon
from shadowtable.rulesets.x07.state import Character, Scene, World


def moves(world: World, actor: Character) -> list[Button]:
    if not costs.able(world, actor):
        return []
    ready = world.fighting(actor) and costs.ready(world, actor)
    offers = (
        (ready and attacks.can_attack(world, actor), Button("Attack", "attack", actor.id)),
        (ready and grenades.area_weapons(world, actor), Button("Grenade", "grenade", actor.id)),
        (actor.effect(injury.HELD), Button("Break free", "break-free", actor.id)),
        (grappling.held_by(world, actor), Button("Work the hold", "grapple", actor.id)),
        (
            actor.effect(KNOCKED_DOWN),
            Button("Stand up", "secondary", actor.id, {"deed": KNOCKED_DOWN}, at_once=True),
        ),
        (
            actor.effect(DISARMED),
            Button("Pick up weapons", "secondary", actor.id, {"deed": DISARMED}, at_once=True),
        ),
        (manoeuvres.can_hold(world, actor), Button("Hold", "hold", actor.id)),
    )
    return [*_replica(world, actor), *(button for offered, button in offers if offered)]


def against(world: World, actor: Character, target: Character) -> Button | None:
    foe = actor.npc != target.npc and not stats.is_out(world, target) and aiming.tangible(target)
    if foe and costs.ready(world, actor) and attacks.can_attack(world, actor):
        return Button("Attack", "attack", actor.id, {"target": target.id})
    return None


def tactic(world: World, actor: Character, foes: Sequence[Character]) -> list[Button]:
    """Open with a grenade, if there is one. Then attack the first foe with the most promising weapon."""
    turn = world.turn(actor)
    if turn is None or turn.kind not in ("", attacks.ATTACKING) or not attacks.can_attack(world, actor):
        return []

    def promise(weapon: Weapon) -> int:
        dice = aiming.weapon_pool(world, actor, weapon).dice.value
        return dice * (inventory.base_damage(world, actor, weapon) + (0 if weapon.fixed else dice // 3))

    usable = [
        weapon
        for weapon in attacks.single_target_weapons(world, actor)
        if (weapon.ranged or not actor.effect(injury.HELD))
        and not 0 < weapon.uses <= turn.uses.get(weapon.key, 0)
    ]
    targets = [foe for foe in foes if aiming.tangible(foe) and foe.kind is not Kind.STRUCTURE]
    if (
        len(targets) > 1
        and not turn.used
        and world.fight
        and world.fight.round == 1
        and grenades.area_weapons(world, actor)
    ):
        caught = {"caught": ",".join(foe.id for foe in targets)} | {
            f"metres_{foe.id}": "3" for foe in targets[1:]
        }
        return [Button("Grenade", "grenade", actor.id, caught)]
    if not (usable and targets):
        return []
    return [
        Button("Attack", "attack", actor.id, {"target": targets[0].id, "weapon": max(usable, key=promise).key})
    ]


def refill_edge(scene: Scene) -> None:
    for character in scene.everyone():
        scene.change(character, edge_spent=0)
    scene.say("Everyone's Edge is full.")


def _replica(world: World, actor: Character) -> list[Button]:
    """The same attack again, in one tap."""
    turn = world.turn(actor)
    if turn is None or turn.kind != attacks.ATTACKING or not costs.ready(world, actor):
        return []
    target = world.characters.get(turn.last.get("target", ""))
    if target is None or stats.is_out(world, target):
        return []
    return [Button(f"Repeat on {target.name}", "attack", actor.id, turn.last, at_once=True)]


_MODULES = (attacks, grenades, grappling, manoeuvres, testing, injury, editing)
CHAPTER = Chapter(
    Actions.of(*(module.action for module in _MODULES)), moves=moves, tactic=tactic, new_night=refill_edge
)
