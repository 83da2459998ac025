"""Grenades and charges."""

from shadowtable.dice.sums import total
from shadowtable.engine.actions import Actions, By
from shadowtable.engine.explained import Explained, Part
from shadowtable.engine.requests import Roller
from shadowtable.rulesets.sr2 import arms, asking, damage, injury, pools, rolling, stats, turns
from shadowtable.rulesets.sr2.damage import DEADLY, Code
from shadowtable.rulesets.sr2.pools import COMBAT_POOL, Pool
from shadowtable.rulesets.sr2.rows import Explosive
from shadowtable.rulesets.sr2.state import Character, Scene, World

DEMOLITIONS = Part("Setting a charge", 2)
MOST_KILOGRAMS = 200
Caught = list[tuple[Character, int]]
"""Each with their distance in metres."""

action = Actions()


def has_grenades(world: World, actor: Character) -> bool:
    return stats.able(world, actor) and bool(actor.build.picked("grenades"))


def has_explosives(world: World, actor: Character) -> bool:
    return stats.able(world, actor) and bool(actor.build.picked("explosives"))


@action("grenade", "Grenade", group="Fight", offered=has_grenades, topic="grenades")
def grenade(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    row = ask.row("grenade", "Grenade", (world.rules.row(pick) for pick in actor.build.picked("grenades")))
    ways = (
        each
        for each in world.rules.deliveries.values()
        if not each.needs or actor.build.has("gear", each.needs)
    )
    delivery = ask.row("delivery", "Delivery", ways)
    arm = stats.value(world, actor, "strength") if delivery.times_strength else 1
    band = asking.band(scene, tuple(end * arm for end in delivery.ranges))
    caught = _ask_caught(scene, "from the aim")
    route = asking.route(scene, actor, delivery.skill, ("Grenades",))
    pool = pools.pool(world, actor, row.name, route, band.target, "ranged", topic="grenades")
    pool = pool.plus(COMBAT_POOL, asking.combat_pool(scene, route))
    with ask.folded(asking.MORE):
        pool = pool.under([asking.pace(scene, actor), asking.visibility(scene, actor)])
    pool = asking.the_rest(scene, pool)
    rolling.show(scene, pool)
    scene.declare(
        f"{actor.name} lets fly: {row.name}",
        turns.takes(turns.SIMPLE),
        rolling.spending(pool),
        lambda scene: arms.use_up(scene, actor, "grenades", row.key),
    )
    thrown = rolling.roll(scene, pool).successes
    drift = scene.roll(Roller(actor, "Scatter", unasked=True, topic="grenades"), total(delivery.scatter_dice))
    scatter = max(0, drift - delivery.per_success * thrown)
    scene.say(f"It lands {scatter} m off." if scatter else "It lands on the spot.")
    caught = scene.each(caught, lambda each: (each[0], _after_scatter(scene, *each, scatter)))
    explode(scene, Code(row.power, row.level.step, row.stun), row.falloff, caught, thrown)


@action("charge", "Set off a charge", group="Fight", offered=has_explosives, topic="explosives")
def charge(scene: Scene) -> None:
    ask, actor = scene.ask, scene.actor
    owned = {pick.key: pick for pick in actor.build.picked("explosives")}
    row = ask.row("explosive", "Explosive", map(scene.world.rules.row, owned.values()))
    kilograms = ask.number("kilograms", "Kilograms", 1, min(MOST_KILOGRAMS, owned[row.key].count), 1)
    caught = _ask_caught(scene, "from the charge")
    pool = (
        _ask_demolitions(scene, actor)
        if ask.switch("skilled", "Set with Demolitions", "demolitions" in actor.build.skills)
        else None
    )
    ask.note(f"Power {damage.charge_power(scene.world.rules, row.rating, kilograms)} before Demolitions.")
    scene.declare(
        f"{actor.name} sets off {kilograms} kg of {row.name}",
        turns.takes(turns.COMPLEX),
        *([rolling.spending(pool)] if pool else []),
        lambda scene: arms.use_up(scene, actor, "explosives", row.key, kilograms),
    )
    if pool and not scene.seat.gm and not _skill_counts(scene, actor):
        pool = None
    _detonate(scene, row, kilograms, caught, pool)


@action("explosion", "Explosion", by=By.TABLE, group="The scene", topic="explosives")
def explosion(scene: Scene) -> None:
    ask = scene.ask
    row = ask.row("explosive", "Explosive", scene.world.rules.explosives.values())
    kilograms = ask.number("kilograms", "Kilograms", 1, MOST_KILOGRAMS, 1)
    caught = _ask_caught(scene, "from the charge")
    setter = ask.character_or_none(
        "setter", "Demolitions by", scene.everyone(), "Nobody: no skill went into it"
    )
    pool = _ask_demolitions(scene, setter) if setter else None
    ask.note(f"Power {damage.charge_power(scene.world.rules, row.rating, kilograms)} before Demolitions.")
    scene.declare(f"{kilograms} kg of {row.name} goes off", *([rolling.spending(pool)] if pool else []))
    _detonate(scene, row, kilograms, caught, pool)


def explode(scene: Scene, code: Code, falloff: int, caught: Caught, thrown: int | None = None) -> None:
    """Each resists the Power that reaches them. `thrown` is the successes of a grenade's throw."""
    rules = scene.world.rules
    scene.say(f"The blast is {code}.")
    own_dice = rules.blast_dice and (thrown is None or rules.grenades_stage_themselves)
    for_each = own_dice and rules.blast_rolls_for_each
    shared = _roll_the_blast(scene, code) if own_dice and caught and not for_each else thrown or 0

    def reach(who: Character, metres: int) -> None:
        felt = code._replace(power=code.power - falloff * metres)
        if felt.power <= 0:
            scene.say(f"{who.name} is out of its reach.", who)
            return
        successes = _roll_the_blast(scene, felt) if for_each else shared
        play, victim, pool = injury.brace(scene, who, felt, "impact")
        injury.suffer(
            scene, who, felt, damage.resist(play, felt, successes, victim, pool), injury.force_of(felt)
        )

    scene.each(caught, lambda each: reach(*each))


def _roll_the_blast(scene: Scene, code: Code) -> int:
    dice = damage.blast_dice(code.power)
    half = Explained("Dice", (Part(f"Half of Power {code.power}", dice.dice),))
    roller = Roller(None, "The blast", (half,), lambda _count: f"TN {dice.target}", topic="explosives")
    return scene.roll(roller, dice).successes


def _ask_caught(scene: Scene, whence: str) -> Caught:
    own_side = bool(scene.actor_id) and scene.actor.npc
    living = sorted((each for each in scene.everyone() if not each.dead), key=lambda each: each.npc == own_side)
    caught = scene.ask.characters("caught", "Who is near", living, required=False)
    return [
        (who, scene.ask.number(f"metres_{who.id}", f"{who.name}: metres {whence}", 0, 200)) for who in caught
    ]


def _after_scatter(scene: Scene, who: Character, metres: int, scatter: int) -> int:
    """The GM knows which way it went."""
    if not scatter:
        return metres
    options = {str(each): f"{each} m" for each in range(abs(metres - scatter), metres + scatter + 1)}
    title = f"It scatters {scatter} m. How far is it from {who.name}?"
    return int(scene.choose(None, title, options, str(max(metres, scatter))))


def _ask_demolitions(scene: Scene, who: Character) -> Pool:
    route = asking.route(scene, who, "demolitions")
    pool = asking.the_rest(
        scene, pools.pool(scene.world, who, "Demolitions", route, DEMOLITIONS, topic="explosives")
    )
    rolling.show(scene, pool)
    return pool


def _skill_counts(scene: Scene, who: Character) -> bool:
    options = {"yes": "Yes: roll Demolitions", "no": "No skill went into it"}
    return scene.choose(None, f"Did {who.name} set the charge with skill?", options, "yes") == "yes"


def _detonate(scene: Scene, row: Explosive, kilograms: int, caught: Caught, demolitions: Pool | None) -> None:
    skill = rolling.roll(scene, demolitions).successes if demolitions else 0
    explode(
        scene,
        Code(damage.charge_power(scene.world.rules, row.rating, kilograms) + skill, DEADLY),
        row.rating,
        caught,
    )
