"""Blows on the astral."""

from typing import NamedTuple

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.targeting import ask_victim
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.astral import apart
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import aiming, costs
from shadowtable.rulesets.sr6.combat.blows import Blow
from shadowtable.rulesets.sr6.combat.duels import Duel
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.core.rolling import Spend
from shadowtable.rulesets.sr6.health.by_hand import KINDS
from shadowtable.rulesets.sr6.health.rules import Harm
from shadowtable.rulesets.sr6.magic import barriers, foci, rules, servants, talent
from shadowtable.rulesets.sr6.magic.pools import astral_rating, attack_rating, tradition
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.tables import Damage, Weapon
from shadowtable.rulesets.sr6.vocabulary import ATTACK, SOAK

action = Actions(Faculty.MAGIC)


class Strike(NamedTuple):
    target: Character
    kind: Damage = Damage.PHYSICAL
    weapon: Weapon | None = None  # A weapon focus.
    spend: Spend = rolling.NO_EDGE


def rivals(world: World, who: Character) -> list[Character]:
    if not talent.sees_astrally(who):
        return []
    return [
        each
        for each in world.characters.values()
        if each.id != who.id and talent.sees_astrally(each) and not each.dead
    ]


def _foci(world: World, who: Character) -> dict[str, int]:
    return {each.option: each.level for each in foci.active(stats.of(world, who), "weapon")}


def duel(world: World, actor: Character, order: Strike) -> Duel:
    target, weapon = order.target, order.weapon
    tags = (ATTACK, *pools.fears(actor, target))
    pool = pools.skill(
        world,
        actor,
        "close_combat" if weapon else "astral",
        tags,
        field=weapon.specialization if weapon else "Astral Combat",
        attribute="willpower",
    )
    blow = Blow(
        pool.plus("Weapon focus", _foci(world, actor)[weapon.key]) if weapon else pool,
        attack_rating(world, actor),
        pools.attributes(world, target, "Astral Defense", ("logic", "intuition"), pools.fears(target, actor)),
        astral_rating(world, target).value,
        Harm(weapon.damage if weapon else rules.half(tradition(world, actor)), order.kind, magical=True),
        spend=order.spend,
    )
    return Duel(blow, pools.attributes(world, target, "Soak", ("willpower",), (SOAK,)))


def _duel(scene: Scene, order: Strike) -> Duel:
    blow, soak = duel(scene.world, scene.actor, order)
    return Duel(blow._replace(attack=order.spend.on(scene, blow.attack)), soak)


def ask_strike(scene: Scene) -> Strike:
    ask, world, actor = scene.ask, scene.world, scene.actor
    near = (each for each in aiming.targets(scene, bodiless=True) if not apart(actor, each))
    target = ask_victim(scene, filter(talent.sees_astrally, near))
    weapons = {each.key: each for each in stats.of(world, actor).weapons if each.key in _foci(world, actor)}
    names = {key: each.name for key, each in weapons.items()}
    weapon = weapons.get(ask.one("weapon", "With", names | {"": "Their will"})) if weapons else None
    order = Strike(target, Damage(ask.one("kind", "Damage", KINDS)), weapon)
    with ask.folded("Edge"):
        order = order._replace(spend=_duel(scene, order).blow.ask_edge(scene, *rolling.AGAINST_SOMEONE))
    _duel(scene, order).show(scene)
    return order


@action.ordered(
    "astral-strike", "Astral strike", ask=ask_strike, group="Fight", offered=rivals, topic="astral-combat"
)
def strike(scene: Scene, order: Strike) -> None:
    fight, target = _duel(scene, order), order.target
    if fight.blow.attack.fails == "untrained":
        raise IllegalError("Astral cannot be used untrained.")
    costs.check_owing(scene)
    if barriers.between(scene.actor, target, barriers.MANA):
        scene.disallow(f"A mana barrier stands between {scene.actor.name} and {target.name}.")
    scene.declare(
        f"{scene.actor.name} strikes at {target.name} on the astral",
        costs.actions(1),
        fight.blow.edge_award,
        order.spend.cost,
        about=[target],
        felt=not target.hidden,
    )
    fight.play(scene, rolling.roll(scene, fight.blow.attack).successes)
    servants.serve(scene, scene.actor)
