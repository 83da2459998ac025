"""Melee: both fighters roll, and either may be hit."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.rules.odds import Odds, known_odds
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import arms, costs, critters, hulls, pools, rules
from shadowtable.rulesets.sr2.combat.pools import MELEE
from shadowtable.rulesets.sr2.combat.rules import Hit
from shadowtable.rulesets.sr2.core import asking, erratic, rolling, situations, skills
from shadowtable.rulesets.sr2.core.dice import Result, against
from shadowtable.rulesets.sr2.core.pools import COMBAT_POOL, Extras, Pool
from shadowtable.rulesets.sr2.core.skills import Route
from shadowtable.rulesets.sr2.health import injury
from shadowtable.rulesets.sr2.health.hindrances import able
from shadowtable.rulesets.sr2.health.rules import Code
from shadowtable.rulesets.sr2.magic import innate
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.tables import Weapon

FIGHTING_BACK = Faculty.DEFENCE | Faculty.EXERTION
FOCUS = "Weapon focus"
FRIENDS = range(-4, 5)
POSITIONS = {"": "Level", "attacker": "The attacker's is better", "defender": "The defender's is better"}


class Side(StrEnum):
    NEITHER = ""
    ATTACKER = "attacker"
    DEFENDER = "defender"


class Blow(NamedTuple):
    target: str
    weapon: Weapon
    route: Route
    pool: int = 0  # Combat Pool dice.
    circumstances: Sequence[Part] = ()  # Such as the attacker's pace.
    friends: int = 0  # How many more are in the melee than the foe has.
    better_placed: Side = Side.NEITHER
    extras: Extras = Extras()


def will_against(world: World, who: Character, weapon: Weapon, foe: Character) -> Route | None:
    """A mundane blow at a spirit rolls Willpower, and so takes no Combat Pool."""
    if not foe.build.spirit or innate.is_magical(stats.of(world, who), weapon):
        return None
    return skills.attribute(world, who, "willpower")


def ask_blow(scene: Scene, target: Character, weapon: Weapon) -> Blow:
    ask, world, actor = scene.ask, scene.world, scene.actor
    route = will_against(world, actor, weapon, target) or arms.ask_route(scene, weapon)
    turn = world.turn(actor)
    dice = asking.combat_pool(scene, route, int(turn.last.get("pool", 0)) if turn else 0)
    friends = ask.scale("friends", "More friends in the melee than the foe", FRIENDS, signs=True)
    with ask.folded(asking.MORE):
        placed = Side(ask.one("position", "Position", POSITIONS))
        pace = asking.pace(scene, actor)
    blow = Blow(target.id, weapon, route, dice, [pace], friends, placed, asking.extras(scene, actor, route))
    (pool, guard), code = _pools(world, actor, target, blow), arms.code(stats.of(world, actor), weapon)
    pools.show_attack(scene, pool, target, code, lambda: _odds(world, pool, code, target, guard))
    ask.note(f"Damage {code}. Whoever has more successes hits.")
    return blow


def strike(scene: Scene, blow: Blow) -> None:
    world, actor, target, weapon = scene.world, scene.actor, scene.character(blow.target), blow.weapon
    pool, guard = _pools(world, actor, target, blow)
    if not able(world, actor, Faculty.EXERTION):
        scene.disallow(f"{actor.name} is too exhausted to fight.")
    scene.declare(
        f"{actor.name} strikes at {target.name} ({weapon.name})",
        lambda scene: costs.attack(
            scene, costs.COMPLEX, pool, {"target": target.id, "weapon": weapon.key, "pool": str(blow.pool)}
        ),
        about=[target],
        felt=not target.hidden,
    )
    attack = rolling.roll(scene, pool)
    defence, used = _fight_back(scene, target, guard)
    net = rules.exchange(attack, defence)
    if net is None:
        scene.say("Neither lands a blow.", target, verdict="No blow lands")
    elif net < 0:
        scene.say(f"{target.name} wins the exchange.", target)
        _land(scene, target, arms.melee_weapon(stats.of(world, target)), actor, -net, pool.taken(COMBAT_POOL))
    else:
        if not net:
            scene.say(f"It hits {target.name}: the attacker wins a tie.", target)
        _land(scene, actor, weapon, target, net, used)


def _pools(world: World, actor: Character, target: Character, blow: Blow) -> tuple[Pool, Pool | None]:
    """The attacker's test, and the defender's if they can fight back."""
    theirs = stats.of(world, target)
    parry = arms.melee_weapon(theirs)
    reach = arms.reach(stats.of(world, actor), blow.weapon) - arms.reach(theirs, parry)
    edge = _edge(world, target, reach, blow.friends, blow.better_placed is Side.ATTACKER)
    if will := will_against(world, actor, blow.weapon, target):
        blow = blow._replace(route=will, pool=0)
    pool = pools.plain_blow(world, actor, blow.weapon.name, blow.route)
    pool = pool.plus(FOCUS, innate.focus_dice(stats.of(world, actor), blow.weapon))
    modifiers = [*blow.circumstances, *edge, *pools.other_targets(world.settings, world.phase(actor), target)]
    their_edge = _edge(world, actor, -reach, -blow.friends, blow.better_placed is Side.DEFENDER)
    return pool.as_ordered(blow.pool, modifiers, blow.extras), _guard(world, target, parry, actor, their_edge)


def _edge(world: World, opponent: Character, reach: int, friends: int, superior: bool) -> list[Part]:
    return [
        Part("Reach", -reach),
        Part("Friends in the melee", -friends),
        situations.part(world.settings, "superior-position", superior),
        situations.part(world.settings, "opponent-prone", bool(opponent.effect(injury.PRONE))),
    ]


def _guard(world: World, who: Character, weapon: Weapon, foe: Character, edge: list[Part]) -> Pool | None:
    route = will_against(world, who, weapon, foe) or arms.usual_route(stats.of(world, who), weapon)
    if route is None or not able(world, who, FIGHTING_BACK):
        return None
    return (
        pools.plain_blow(world, who, f"Fighting back ({weapon.name})", route)
        .plus(FOCUS, innate.focus_dice(stats.of(world, who), weapon))
        .under(edge)
        ._replace(needs=FIGHTING_BACK)
    )


def _most_pool_dice(world: World, guard: Pool) -> int:
    return min(guard.route.rating.effective, stats.pool_left(world, guard.who))


def _odds(world: World, pool: Pool, code: Code, target: Character, guard: Pool | None) -> Odds[Hit]:
    """The defender puts all the Combat Pool that they may into fighting back, and resists with the rest."""
    if target.build.vehicle:
        return hulls.odds(world, pool.dice, target, code, code)
    used = _most_pool_dice(world, guard) if guard else 0
    defence = guard.plus(COMBAT_POOL, used).dice if guard else against(0, MELEE.amount)
    victim, spare = injury.victim(stats.of(world, target), "impact"), injury.defence_pool(world, target) - used
    return known_odds(world.settings, rules.blow, pool.dice, defence, code, victim, spare)


def _fight_back(scene: Scene, who: Character, guard: Pool | None) -> tuple[Result, int]:
    """The defender's roll, and the Combat Pool dice that went into it."""
    if guard is None:
        scene.say(f"{who.name} cannot fight back.", who)
        return Result(0), 0
    dice = rolling.offer_pool(scene, who, "fight back", _most_pool_dice(scene.world, guard))
    return rolling.roll(scene, guard.plus(COMBAT_POOL, dice)), dice


def _land(scene: Scene, winner: Character, weapon: Weapon, loser: Character, net: int, used: int) -> None:
    if winner.wear:
        winner = erratic.for_one_use(scene, winner, lambda who: arms.code(stats.of(scene.world, who), weapon))
    code = arms.code(stats.of(scene.world, winner), weapon)
    if loser.build.vehicle:
        hulls.strike(scene, loser, code, code, net)
        return
    play, victim, pool = injury.brace(scene, loser, code, "impact", used)
    level = rules.resist_blow(play, code, net, victim, pool)
    injury.suffer(scene, loser, code, level, force=stats.of(scene.world, winner).values["strength"])
    if winner.build.critter or loser.build.critter:
        critters.after_a_blow(scene, winner, loser, wounded=level > 0)
