"""The buttons that lead to the likeliest actions in a fight."""

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import arms, attacks, costs
from shadowtable.rulesets.minced.combat.arms import DISARMED
from shadowtable.rulesets.minced.combat.blows import COVER
from shadowtable.rulesets.minced.core import quirks
from shadowtable.rulesets.minced.health import elements
from shadowtable.rulesets.minced.health.hindrances import can, can_beat_out_flames
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.tables import Weapon


def leading(world: World, actor: Character) -> list[Button]:
    turn = world.turn(actor)
    in_time = turn is None or (costs.can_move(world, actor) and not turn.acted)
    douse = Button("Put it out", "douse", actor.id, {"target": actor.id}, at_once=True, icon="droplets")
    return [douse] if in_time and _fights_fire(world, actor) else []


def _fights_fire(world: World, actor: Character) -> bool:
    return elements.afflicted(actor) and can_beat_out_flames(world, actor)


def in_the_flesh(world: World, actor: Character) -> bool:
    """Whether they are in a fight, and have the use of their body."""
    return world.fighting(actor) and (can(world, actor, Faculty.BODY) or _fights_fire(world, actor))


def moves(world: World, actor: Character) -> list[Button]:
    if not in_the_flesh(world, actor):
        return []
    ready = costs.ready(world, actor)
    mobile, weapon = costs.can_move(world, actor), arms.in_hand(world, actor)
    empty = bool(weapon and weapon.rounds and arms.rounds_left(actor, weapon) < 3 and weapon.key in actor.fired)
    offers = [
        *((True, card) for card in (_likely_weapons(world, actor, weapon) if ready else ())),
        (mobile and empty, Button("Reload", "reload", actor.id, icon="refresh-cw")),
        (
            mobile and bool(actor.effect(DISARMED)),
            Button("Pick up the weapon", "pick-up", actor.id, at_once=True, icon="hand"),
        ),
        (
            mobile and ready and bool(weapon and not weapon.melee),
            Button("Take aim", "aim", actor.id, at_once=True, icon="focus"),
        ),
        (
            mobile and not (actor.effect(COVER) or actor.effect(quirks.FLASHBACK)),
            Button("Take cover", "take-cover", actor.id, icon="brick-wall"),
        ),
    ]
    return [button for offered, button in offers if offered]


def _likely_weapons(world: World, actor: Character, in_hand: Weapon | None) -> list[Button]:
    """The one in hand, and the first of each other kind: to shoot, to strike and to throw."""
    if not can(world, actor, Faculty.BODY):
        return []
    first: dict[str, Weapon] = {}
    for weapon in sorted(arms.weapons(world, actor), key=lambda each: each is not in_hand):
        if weapon.key != arms.UNARMED or not first or actor.build.skills.get("unarmed"):
            first.setdefault("bomb" if weapon.blast else "sword" if weapon.melee else "crosshair", weapon)
    return [
        Button(
            weapon.name,
            "grenade" if weapon.blast else "attack",
            actor.id,
            {"weapon": weapon.key},
            icon=icon,
            note=", ".join(filter(None, (arms.damage_code(world, actor, weapon), arms.supply(actor, weapon)))),
            pool=arms.pool_of(stats.of(world, actor), weapon, None).summary,
        )
        for icon, weapon in first.items()
    ]


def against(world: World, actor: Character, target: Character) -> Button | None:
    if not (stats.tangible(target) and costs.ready(world, actor) and attacks.can_attack(world, actor)):
        return None
    label = "Attack the body" if target.effect(stats.PROJECTING) else "Attack"
    return Button(label, "attack", actor.id, {"target": target.id})
