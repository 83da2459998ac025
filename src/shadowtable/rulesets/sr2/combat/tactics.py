"""How someone fights when nobody plays them."""

from collections.abc import Sequence
from typing import Any

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.world import Ground
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import arms, costs
from shadowtable.rulesets.sr2.combat.rules import BURST
from shadowtable.rulesets.sr2.core import skills
from shadowtable.rulesets.sr2.health.hindrances import able
from shadowtable.rulesets.sr2.health.injury import PRONE
from shadowtable.rulesets.sr2.state import Character, World
from shadowtable.rulesets.sr2.tables import Mode, Weapon

SPACING = 2
"""The metres between the foe at whom a grenade is aimed and the others whom it catches."""


def tactic(world: World, actor: Character, foes: Sequence[Character], ground: Ground) -> Any:
    """Attack with the most promising weapon. Against a group, a grenade follows a shot, as it has no recoil."""
    left = costs.actions_left(world, actor)
    if not (left and foes):
        return None
    if left < costs.COMPLEX and len(foes) > 1 and (throw := _grenade(world, actor, foes)):
        return throw
    for weapon in arms.by_promise(world, actor):
        if move := (_shoot if weapon.modes else _strike)(world, actor, weapon, foes[0], left):
            return move
    return None


def _shoot(world: World, actor: Character, gun: Weapon, foe: Character, left: int) -> Button | None:
    phase = world.phase(actor)
    if not arms.loaded(actor, gun):
        return Button("Reload", "reload", actor.id, {"weapon": gun.key}) if left == costs.COMPLEX else None
    # A burst is worth it while compensation soaks up most of its recoil.
    steady = phase.recoil + BURST - gun.compensation <= 1
    mode = Mode.BURST if steady and Mode.BURST in gun.modes else gun.modes[0]
    if (mode is Mode.FULL and left < costs.COMPLEX) or (mode is Mode.SINGLE and gun.key in phase.shots):
        return None
    return _attack(world, actor, gun, foe, mode=mode)


def _strike(world: World, actor: Character, weapon: Weapon, foe: Character, left: int) -> Button | None:
    if actor.effect(PRONE):
        return Button("Stand up", "stand", actor.id)
    return (
        _attack(world, actor, weapon, foe)
        if left == costs.COMPLEX and able(world, actor, Faculty.EXERTION)
        else None
    )


def _attack(world: World, actor: Character, weapon: Weapon, foe: Character, **more: str) -> Button | None:
    """Half the Combat Pool is kept for defence."""
    route = arms.usual_route(world, actor, weapon)
    spare = stats.pool_left(world, actor) - stats.value(world, actor, "combat_pool") // 2
    pool = max(0, min(spare, route.rating.effective if route else 0))
    return Button(
        "Attack", "attack", actor.id, {"target": foe.id, "weapon": weapon.key, "pool": str(pool), **more}
    )


def _grenade(world: World, actor: Character, foes: Sequence[Character]) -> Button | None:
    if not (skills.general(world.settings, actor, "throwing") and actor.build.picked("grenades")):
        return None
    apart = {f"metres_{foe.id}": str(SPACING) for foe in foes[1:]}
    return Button("Grenade", "grenade", actor.id, {"caught": ",".join(foe.id for foe in foes), **apart})
