"""Melee: both fighters roll, and either may be hit."""

from shadowtable.engine.explained import Part
from shadowtable.rulesets.sr2 import arms, damage, injury, pools, rolling, shooting, stats, turns
from shadowtable.rulesets.sr2.exploding import Result
from shadowtable.rulesets.sr2.rows import Weapon
from shadowtable.rulesets.sr2.state import Character, Scene, World

MELEE = Part("Melee", 4)
MOST_FRIENDS = 4
POSITIONS = {"": "Level", "attacker": "The attacker's is better", "defender": "The defender's is better"}


def strike(scene: Scene, target: Character, weapon: Weapon) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    parry = melee_weapon(world, target)
    with ask.folded(rolling.MORE if weapon.skill in actor.build.skills else ""):
        route = rolling.ask_route(scene, actor, weapon.skill, arms.uses(weapon))
    pool = pools.pool(world, actor, weapon.name, route, MELEE, "melee", topic="melee")
    pool = pool.plus(rolling.COMBAT_POOL, rolling.ask_combat_pool(scene, route))
    friends = ask.scale(
        "friends", "More friends in the melee than the foe", range(-MOST_FRIENDS, MOST_FRIENDS + 1), signs=True
    )
    reach = arms.reach(world, actor, weapon) - arms.reach(world, target, parry)
    with ask.folded(rolling.MORE):
        position = ask.one("position", "Position", POSITIONS)
        pool = rolling.ask_pace(scene, pool)
    pool = pool.under(
        [
            *_edge(world, target, reach, friends, position == "attacker"),
            shooting.other_targets(world, actor, target),
        ]
    )
    pool = rolling.ask_the_rest(scene, pool)
    rolling.show(scene, pool)
    ask.note(f"Damage {arms.code(world, actor, weapon)}. Whoever has more successes hits.")
    if not stats.fit(world, actor):
        scene.object(f"{actor.name} is too exhausted to fight.")
    scene.declare(
        f"{actor.name} strikes at {target.name} ({weapon.name})",
        turns.takes(turns.COMPLEX),
        rolling.spending(pool),
        lambda scene: shooting.remember(scene, target),
    )
    attack = rolling.roll(scene, pool)
    defence, used = _defend(scene, target, parry, _edge(world, actor, -reach, -friends, position == "defender"))
    net = attack.successes - defence.successes
    if net < 0:
        scene.say(f"{target.name} wins the exchange.")
        _land(scene, target, parry, actor, -net, pool.taken(rolling.COMBAT_POOL))
    elif attack.fumble and not attack.successes:
        scene.say("Neither lands a blow.")
    else:
        _land(scene, actor, weapon, target, net, used)


def melee_weapon(world: World, who: Character) -> Weapon:
    weapon = arms.best(world, who, [each for each in arms.weapons(world, who) if not each.modes])
    return weapon or world.rules.weapons[arms.UNARMED]


def _edge(world: World, opponent: Character, reach: int, friends: int, superior: bool) -> list[Part]:
    return [
        Part("Reach", -reach),
        Part("Friends in the melee", -friends),
        shooting.fixed(world, "superior-position", superior),
        shooting.fixed(world, "opponent-prone", bool(opponent.effect(injury.PRONE))),
    ]


def _defend(scene: Scene, who: Character, weapon: Weapon, edge: list[Part]) -> tuple[Result, int]:
    """The defender's roll, and the Combat Pool dice that went into it."""
    world = scene.world
    route = arms.usual_route(world, who, weapon)
    if route is None or not stats.fit(world, who) or who.effect(injury.UNAWARE):
        scene.say(f"{who.name} cannot fight back.")
        return Result(0), 0
    pool = pools.pool(world, who, f"Fighting back ({weapon.name})", route, MELEE, "melee", topic="melee").under(
        edge
    )
    most = min(pool.most_pool_dice, stats.pool_left(world, who))
    dice = rolling.offer_pool(scene, who, "Combat Pool dice to fight back", most)
    return rolling.roll(scene, pool.plus(rolling.COMBAT_POOL, dice)), dice


def _land(scene: Scene, winner: Character, weapon: Weapon, loser: Character, net: int, used: int) -> None:
    code = arms.code(scene.world, winner, weapon)
    staged = injury.resisting(
        scene,
        loser,
        code,
        "impact",
        lambda play, victim, pool: damage.resist_blow(play, code, net, victim, pool),
        used,
    )
    injury.suffer(scene, loser, code, staged, force=stats.value(scene.world, winner, "strength"))
