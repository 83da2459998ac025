"""Magazines. They count within a fight, and are all full again for the next."""

from shadowtable.engine.actions import supplies
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07.combat import aiming, costs
from shadowtable.rulesets.x07.core import crew
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.tables import Weapon

action = Actions(Faculty.MIND)  # As for any attack.


def _gun(weapon: Weapon) -> str:
    """A launcher has one magazine for all its kinds of grenade."""
    return weapon.key.partition(":")[0]


def rounds_left(world: World, shooter: Character, weapon: Weapon) -> int | None:
    """None if they are not counted."""
    if weapon.uses or not (weapon.magazine and world.settings.magazines):
        return None
    turn = world.turn(shooter)
    return max(0, weapon.magazine - (turn.uses.get(_gun(weapon), 0) if turn else 0))


def note(world: World, shooter: Character, weapon: Weapon) -> str:
    left = rounds_left(world, shooter, weapon)
    return "" if left is None else f", {counted(left, 'shot')}"


def fire(scene: Scene, shooter: Character, weapon: Weapon, rounds: int = 1) -> None:
    left, turn = rounds_left(scene.now, shooter, weapon), scene.now.turn(shooter)
    if left is None or turn is None:
        return
    if left < rounds:
        scene.disallow(f"{weapon.name} has {counted(left, 'shot')} left. Reload it first.")
    scene.edit_turn(shooter).uses = {**turn.uses, _gun(weapon): weapon.magazine - max(0, left - rounds)}


def _supply(world: World, shooter: Character, weapon: Weapon) -> tuple[Character, str] | None:
    """A runner's launcher fires the grenades that they carry. An NPC has as many as the GM says."""
    owner, grenade = world.characters.get(shooter.owner, shooter), weapon.key.partition(":")[2]
    return (owner, grenade) if grenade and world.settings.magazines and not owner.npc else None


def can_launch(world: World, shooter: Character, weapon: Weapon) -> bool:
    supply = _supply(world, shooter, weapon)
    return supply is None or supply[0].build.has("weapons", supply[1]) is not None


def launch(scene: Scene, shooter: Character, weapon: Weapon) -> None:
    fire(scene, shooter, weapon)
    if supply := _supply(scene.now, shooter, weapon):
        owner, grenade = supply
        if not can_launch(scene.now, shooter, weapon):
            scene.disallow(f"{owner.name} has no {scene.now.settings.weapons[grenade].name.lower()} to launch.")
        supplies.use_up(scene, owner, "weapons", grenade)


def used(world: World, actor: Character) -> list[Weapon]:
    """The guns that are not full, the emptiest first."""
    shooter = crew.mind(world, actor)
    turn = world.turn(shooter)
    if turn is None or not turn.uses:
        return []
    guns = {_gun(each): each for each in aiming.weapons(world, shooter) if _gun(each) in turn.uses}
    counted_ones = (each for each in guns.values() if rounds_left(world, shooter, each) is not None)
    return sorted(counted_ones, key=lambda each: each.magazine - turn.uses[_gun(each)])


def runs_low(world: World, shooter: Character, weapon: Weapon) -> bool:
    needed = world.settings.burst_rounds if weapon.burst else 1
    left = rounds_left(world, shooter, weapon)
    return left is not None and left < min(needed, weapon.magazine)


def ask_gun(scene: Scene) -> Weapon:
    return scene.ask.row("weapon", "Weapon", used(scene.world, scene.actor))


@action.ordered("reload", "Reload", ask=ask_gun, group="Fight", offered=used, topic="ammunition")
def reload(scene: Scene, weapon: Weapon) -> None:
    shooter = crew.mind(scene.world, scene.actor)
    scene.declare(f"{scene.actor.name} reloads", lambda paying: costs.secondary(paying, shooter))
    if turn := scene.now.turn(shooter):
        scene.edit_turn(shooter).uses = {key: fired for key, fired in turn.uses.items() if key != _gun(weapon)}
    scene.say(
        f"It holds {counted(weapon.magazine, 'shot')}.", audience=numbers_audience(shooter), verdict="Reloaded"
    )
