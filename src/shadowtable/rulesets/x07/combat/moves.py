"""The buttons that this chapter offers."""

from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.combat import aiming, ammunition, arms, attacks, costs, grappling, manoeuvres
from shadowtable.rulesets.x07.combat.arms import DISARMED
from shadowtable.rulesets.x07.combat.blows import KNOCKED_DOWN
from shadowtable.rulesets.x07.combat.pools import weapon_pool
from shadowtable.rulesets.x07.core import crew, planes
from shadowtable.rulesets.x07.health import injury
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.tables import Weapon


def moves(world: World, actor: Character) -> list[Button]:
    ready = world.fighting(actor) and attacks.ready(world, actor)
    grapples = costs.ready_for(world, actor, grappling.GRAPPLING)
    recoveries = manoeuvres.ways_to_recover(world, actor) if costs.has_secondary(world, actor) else {}
    offers = (
        (grapples and actor.effect(injury.HELD), Button("Break free", "break-free", actor.id, icon="unlink")),
        (
            grapples and grappling.held_by(world, actor),
            Button("Work the hold", "grapple", actor.id, icon="hand"),
        ),
        (
            KNOCKED_DOWN in recoveries,
            Button(
                "Stand up", "secondary", actor.id, {"deed": KNOCKED_DOWN}, at_once=True, icon="person-standing"
            ),
        ),
        (
            DISARMED in recoveries,
            Button("Pick up weapons", "secondary", actor.id, {"deed": DISARMED}, at_once=True, icon="hand"),
        ),
        (manoeuvres.can_hold(world, actor), Button("Hold", "hold", actor.id, icon="hourglass")),
    )
    weapons = _likely_weapons(world, actor) if ready else []
    return [
        *_replica(world, actor),
        *weapons,
        *_reloads(world, actor),
        *(button for offered, button in offers if offered),
    ]


def rank(move: Button) -> tuple[bool, ...]:
    """Among all chapters' moves: a replica, then a specialist's cards, then weapons, and small buttons last."""
    replica, ram = move.at_once and move.action == "attack", move.action == "ram"
    return not replica, not move.pool, ram, move.action in ("attack", "grenade"), move.action == "first-aid"


def _likely_weapons(world: World, actor: Character) -> list[Button]:
    """The latest or else the first of each kind: to shoot, to strike and to throw."""
    first: dict[str, Weapon] = {}
    mind = crew.mind(world, actor)
    latest = turn.last.get("weapon") if (turn := world.turn(mind)) else None
    loaded = (
        each
        for each in aiming.weapons(world, actor)
        if not each.area or ammunition.can_launch(world, mind, each)
    )
    for weapon in sorted(loaded, key=lambda each: each.key != latest):
        first.setdefault("bomb" if weapon.area else "crosshair" if weapon.ranged else "sword", weapon)
    return [
        Button(
            weapon.name,
            "grenade" if weapon.area else "attack",
            actor.id,
            {"weapon": weapon.key},
            icon=icon,
            note=arms.damage_code(world, actor, weapon)
            + arms.left(actor, weapon)
            + ammunition.note(world, crew.mind(world, actor), weapon),
            pool=weapon_pool(world, actor, weapon).summary,
        )
        for icon, weapon in first.items()
    ]


def _reloads(world: World, actor: Character) -> list[Button]:
    shooter = crew.mind(world, actor)
    return [
        Button(f"Reload {gun.name}", "reload", actor.id, {"weapon": gun.key}, at_once=True, icon="refresh-cw")
        for gun in ammunition.used(world, actor)
        if ammunition.runs_low(world, shooter, gun) and costs.has_secondary(world, shooter)
    ]


def against(world: World, actor: Character, target: Character) -> Button | None:
    if not (attacks.ready(world, actor) and aiming.tangible(target) and attacks.can_attack(world, actor)):
        return None
    label = "Attack the body" if planes.is_astral(target) else "Attack"
    return Button(label, "attack", actor.id, {"target": target.id})


def _replica(world: World, actor: Character) -> list[Button]:
    """The same attack again, in one tap."""
    turn = world.turn(actor)
    if turn is None or turn.kind != attacks.ATTACKING or not attacks.ready(world, actor):
        return []
    target = world.characters.get(turn.last.get("target", ""))
    if target is None or stats.is_out(world, target) or not aiming.tangible(target):
        return []
    weapons = {each.key: each for each in attacks.single_target_weapons(world, actor)}
    weapon = weapons.get(turn.last.get("weapon", ""))
    if weapon is None or 0 < weapon.uses <= turn.uses.get(weapon.key, 0):
        return []
    left = ammunition.rounds_left(world, actor, weapon)
    if left is not None and left < (world.settings.burst_rounds if "burst" in turn.last else 1):
        return []
    label = f"Repeat on {aiming.as_met(target).name}"
    return [Button(label, "attack", actor.id, turn.last, at_once=True, icon="repeat", note=weapon.name)]
