"""Melee: both fighters roll, and either may be hit."""

from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.rules.odds import Odds, known_odds
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import arms, costs, pools, rules
from shadowtable.rulesets.sr2.combat.pools import MELEE
from shadowtable.rulesets.sr2.combat.rules import Hit
from shadowtable.rulesets.sr2.core import asking, erratic, rolling, situations
from shadowtable.rulesets.sr2.core.dice import Result, against
from shadowtable.rulesets.sr2.core.pools import COMBAT_POOL, Pool
from shadowtable.rulesets.sr2.health import injury
from shadowtable.rulesets.sr2.health.hindrances import able
from shadowtable.rulesets.sr2.health.rules import Code
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.tables import Weapon

FIGHTING_BACK = Faculty.DEFENCE | Faculty.EXERTION
FRIENDS = range(-4, 5)
POSITIONS = {"": "Level", "attacker": "The attacker's is better", "defender": "The defender's is better"}


def strike(scene: Scene, target: Character, weapon: Weapon) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    parry, code = arms.melee_weapon(world, target), arms.code(world, actor, weapon)
    with ask.folded(asking.MORE if weapon.skill in actor.build.skills else ""):
        route = asking.route(scene, actor, weapon.skill, arms.uses(weapon))
    pool = pools.plain_blow(world, actor, weapon.name, route).plus(
        COMBAT_POOL, asking.combat_pool(scene, route)
    )
    friends = ask.scale("friends", "More friends in the melee than the foe", FRIENDS, signs=True)
    with ask.folded(asking.MORE):
        position = ask.one("position", "Position", POSITIONS)
        pace = asking.pace(scene, actor)
    reach = arms.reach(world, actor, weapon) - arms.reach(world, target, parry)
    edge = _edge(world, target, reach, friends, position == "attacker")
    pool = asking.the_rest(scene, pool.under([pace, *edge, costs.other_targets(world, actor, target)]))
    guard = _guard(world, target, parry, _edge(world, actor, -reach, -friends, position == "defender"))
    pools.show_attack(scene, pool, target, code, lambda: _odds(world, pool, code, target, guard))
    ask.note(f"Damage {code}. Whoever has more successes hits.")
    if not able(world, actor, Faculty.EXERTION):
        scene.disallow(f"{actor.name} is too exhausted to fight.")
    scene.declare(
        f"{actor.name} strikes at {target.name} ({weapon.name})",
        costs.takes(costs.COMPLEX),
        rolling.spending(pool),
        lambda scene: costs.count_attack(scene, target),
        about=[target],
        felt=not target.hidden,
    )
    attack = rolling.roll(scene, pool)
    defence, used = _fight_back(scene, target, guard)
    net = rules.exchange(attack, defence)
    if net is None:
        scene.say("Neither lands a blow.", target)
    elif net < 0:
        scene.say(f"{target.name} wins the exchange.", target)
        _land(scene, target, parry, actor, -net, pool.taken(COMBAT_POOL))
    else:
        if not net:
            scene.say(f"It hits {target.name}: the attacker wins a tie.", target)
        _land(scene, actor, weapon, target, net, used)


def _edge(world: World, opponent: Character, reach: int, friends: int, superior: bool) -> list[Part]:
    return [
        Part("Reach", -reach),
        Part("Friends in the melee", -friends),
        situations.part(world.settings, "superior-position", superior),
        situations.part(world.settings, "opponent-prone", bool(opponent.effect(injury.PRONE))),
    ]


def _guard(world: World, who: Character, weapon: Weapon, edge: list[Part]) -> Pool | None:
    """The defender's test, if they can fight back."""
    route = arms.usual_route(world, who, weapon)
    if route is None or not able(world, who, FIGHTING_BACK):
        return None
    return (
        pools.plain_blow(world, who, f"Fighting back ({weapon.name})", route)
        .under(edge)
        ._replace(needs=FIGHTING_BACK)
    )


def _most_pool_dice(world: World, guard: Pool) -> int:
    return min(guard.route.rating.effective, stats.pool_left(world, guard.who))


def _odds(world: World, pool: Pool, code: Code, target: Character, guard: Pool | None) -> Odds[Hit]:
    """The defender puts all the Combat Pool that they may into fighting back, and resists with the rest."""
    used = _most_pool_dice(world, guard) if guard else 0
    defence = guard.plus(COMBAT_POOL, used).dice if guard else against(0, MELEE.amount)
    victim, spare = injury.victim(world, target, "impact"), injury.defence_pool(world, target) - used
    return known_odds(world.settings, rules.blow, pool.dice, defence, code, victim, spare)


def _fight_back(scene: Scene, who: Character, guard: Pool | None) -> tuple[Result, int]:
    """The defender's roll, and the Combat Pool dice that went into it."""
    if guard is None:
        scene.say(f"{who.name} cannot fight back.", who)
        return Result(0), 0
    dice = rolling.offer_pool(scene, who, "Combat Pool dice to fight back", _most_pool_dice(scene.world, guard))
    return rolling.roll(scene, guard.plus(COMBAT_POOL, dice)), dice


def _land(scene: Scene, winner: Character, weapon: Weapon, loser: Character, net: int, used: int) -> None:
    if winner.wear:
        winner = erratic.for_one_use(scene, winner, lambda who: arms.code(scene.world, who, weapon))
    code = arms.code(scene.world, winner, weapon)
    play, victim, pool = injury.brace(scene, loser, code, "impact", used)
    level = rules.resist_blow(play, code, net, victim, pool)
    injury.suffer(scene, loser, code, level, force=stats.value(scene.world, winner, "strength"))
