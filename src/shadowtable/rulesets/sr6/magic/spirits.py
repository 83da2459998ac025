"""What a spirit can do to others, and how they get free of it."""

from typing import NamedTuple

from shadowtable.engine.actions import map_forms
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import ask_victim
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.text import counted
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import aiming, costs
from shadowtable.rulesets.sr6.combat.blows import Blow
from shadowtable.rulesets.sr6.core import opposition, pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.core.rules import net_hits
from shadowtable.rulesets.sr6.health import afflictions, injury, statuses
from shadowtable.rulesets.sr6.health.rules import Harm, land
from shadowtable.rulesets.sr6.magic import barriers, rules, servants, talent
from shadowtable.rulesets.sr6.magic.pools import BARRIER
from shadowtable.rulesets.sr6.magic.sustaining import Upkeep
from shadowtable.rulesets.sr6.magic.tables import SpiritPower
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.tables import Range
from shadowtable.rulesets.sr6.vocabulary import ATTACK, GAS, SIGHT, SOAK, SWUNG, TOXIN

BOLT_RATINGS = dict(zip(Range, (0, -2, -8, -10), strict=False))  # Added to twice the Force.
BLOWS, OF_THE_MIND = ("bolt", "engulf", "claws", "venom"), ("fear", "confusion")

action = Actions(Faculty.MAGIC)


class Use(NamedTuple):
    power: SpiritPower
    target: Character
    band: Range = Range.CLOSE


def known(world: World, spirit: Character) -> list[SpiritPower]:
    return (
        [world.settings.row(each) for each in spirit.build.picked("spirit_powers")]
        if spirit.build.force
        else []
    )


def usable(world: World, spirit: Character) -> list[SpiritPower]:
    """Without a body, it has only those that work on a mind."""
    return [
        each
        for each in known(world, spirit)
        if each.use != "spell" and (spirit.tangible or each.use in OF_THE_MIND)
    ]


def reach(spirit: Character, power: SpiritPower) -> list[Range]:
    if power.use != "bolt":
        return [Range.CLOSE]
    return [band for band, shift in BOLT_RATINGS.items() if 2 * spirit.build.force + shift > 0]


def harm_of(spirit: Character, power: SpiritPower) -> Harm:
    force = spirit.build.force
    damage = {"bolt": force, "engulf": force + 2, "breath": force}.get(power.use, rules.half(force) + 1)
    return Harm(damage, power.kind, power.element, magical=True)


def pool_of(world: World, spirit: Character, power: SpiritPower, *tags: str) -> Pool:
    if power.use in OF_THE_MIND:
        return pools.action(world, spirit, power.name, "willpower", "magic", tags=tags)
    if power.use in ("bolt", "binding", "breath"):
        return pools.action(world, spirit, power.name, "agility", "magic", tags=(ATTACK, SIGHT, *tags))
    return pools.skill(world, spirit, "close_combat", (ATTACK, SWUNG, SIGHT, *tags))._replace(title=power.name)


def _blow(scene: Scene, order: Use) -> Blow:
    world, spirit, (power, target, band) = scene.world, scene.actor, order
    shift = {"bolt": BOLT_RATINGS.get(band, 0), "engulf": 1}.get(power.use, 0)
    return Blow(
        pool_of(world, spirit, power, band.circumstance, *pools.fears(spirit, target)),
        2 * spirit.build.force + shift,
        pools.defense(world, target, band, pools.fears(target, spirit)),
        stats.defense_rating(world, target).value,
        harm_of(spirit, power).through(barriers.between(spirit, target)),
        melee=power.use != "bolt",
    )


def ask_use(scene: Scene) -> Use:
    ask, world, spirit = scene.ask, scene.world, scene.actor
    power = ask.row("power", "Power", usable(world, spirit))
    among = (
        each
        for each in aiming.targets(scene, bodiless=True)
        if talent.reaches(spirit, each, mana=power.use in OF_THE_MIND)
    )
    order = Use(power, ask_victim(scene, among))
    if power.use == "bolt":
        if line := map_forms.sighted(scene, spirit, order.target):
            band, target = aiming.ask_by_the_map(scene, line, order.target)
        else:
            usual = aiming.opening(world, spirit, order.target).get("range") or reach(spirit, power)[:2][-1]
            band, target = aiming.ask_range(scene, usual), aiming.ask_cover(scene, order.target)
        if band not in reach(spirit, power):
            raise IllegalError(f"{power.name} does not reach {band.capitalize()} range.")
        order = Use(power, target, band)
    elif not talent.is_astral(spirit):
        map_forms.check_spell(scene, spirit, [order.target], touch=power.use in BLOWS)
    ask.note(power.about)
    if power.use in BLOWS:
        _blow(scene, order).show(scene)
    else:
        rolling.show(scene, pool_of(world, spirit, power))
    return order


@action.ordered(
    "spirit-power", "Use a power", ask=ask_use, group="Fight", offered=usable, topic="spirit-powers"
)
def use(scene: Scene, order: Use) -> None:
    spirit, (power, target, _band), blow = scene.actor, order, _blow(scene, order)
    costs.check_owing(scene)
    scene.declare(
        f"{spirit.name} uses {power.name} on {target.name}",
        costs.actions(1),
        blow.edge_award if power.use in BLOWS else costs.free,
        about=[target],
        felt=not target.hidden,
    )
    hits = rolling.roll(scene, blow.attack).successes
    if power.use in BLOWS:
        net = blow.play(scene, hits)
    else:
        net = net_hits(hits, opposition.resisted(scene, _resistance(scene, order)) if hits else 0)
        if net is None or (not net and power.use in OF_THE_MIND):
            net = None
            scene.say(f"{target.name} shakes it off.", target, verdict="Resisted")
        else:
            scene.say(
                f"{power.name} takes hold on {target.name}.", target, verdict=power.name, tone=Tone.EFFECT
            )
    if net is not None:
        _take_hold(scene, order, net)
    servants.serve(scene, spirit)


def _resistance(scene: Scene, order: Use) -> Pool:
    world, target, fears = scene.world, order.target, pools.fears(order.target, scene.actor)
    if order.power.use in OF_THE_MIND:
        pool = pools.attributes(world, target, "Resist the power", ("willpower", "logic"), fears)
        return pool.plus(BARRIER, barriers.between(scene.actor, target, barriers.MANA))
    if order.power.use == "breath":
        return pools.defense(world, target, Range.CLOSE, fears)
    ranks = target.build.skills.get("athletics", 0) or -1
    return pools.attributes(world, target, "Slip away", ("reaction",), fears).plus("Athletics", ranks)


def _take_hold(scene: Scene, order: Use, net: int) -> None:
    spirit, power, target, table = scene.actor, order.power, order.target, scene.now.settings.statuses
    match power.use:
        case "fear":
            scene.say(f"{target.name} flees for {counted(net, 'round')}.", target)
            afflictions.give(scene, target, "panicked", rounds=2 * net)
            fear = replace(
                statuses.make(table["frightened"], 1, scene.new_id(), on="a spirit"), source=spirit.id
            )
            afflictions.inflict(scene, target, afflictions.lasting(scene.now, target, fear, 2 * net))
        case "confusion":
            kept = Upkeep(scene, power.name)
            for key in ("confused", "dazed"):
                kept.lay(target, statuses.make(table[key]), net)
            kept.hold(carried=True)
        case "engulf" | "binding":
            hold = statuses.make(table["immobilized"], 1, power.key, power=power.key, until="they break free")
            afflictions.inflict(scene, target, replace(hold, source=spirit.id, kept_up=power.use == "engulf"))
        case "venom":
            afflictions.give(scene, target, "poisoned", spirit.build.force)
        case "breath":
            soak = pools.attributes(
                scene.world, target, "Resist the toxin", ("body", "willpower"), (SOAK, TOXIN, GAS)
            )
            boxes = max(0, spirit.build.force - rolling.roll(scene, soak).successes)
            injury.hurt(scene, target, boxes, power.kind)
            if not boxes:
                return
    for key in power.statuses:
        afflictions.give(scene, target, key)


def _holds(world: World, victim: Character) -> list[tuple[Effect, SpiritPower]]:
    held = (each for each in victim.effects if "power" in each.details)
    return [
        (each, row) for each in held if (row := world.settings.spirit_powers.get(str(each.details["power"])))
    ]


def _engulfed_by(world: World, spirit: Character) -> list[tuple[Character, Effect]]:
    return [
        (victim, hold)
        for victim in (world.characters.values() if spirit.build.force else ())
        for hold, power in _holds(world, victim)
        if hold.source == spirit.id and power.use == "engulf"
    ]


def on_turn(scene: Scene, spirit: Character) -> None:
    for victim, hold in _engulfed_by(scene.now, spirit):
        scene.schedule("engulfed", victim, hold=hold.key)


def disgorge(scene: Scene, spirit: Character) -> None:
    for victim, hold in _engulfed_by(scene.now, spirit):
        afflictions.end(scene, victim, hold.key)


@action("engulfed", "Engulfed", by=By.QUEUE, topic="spirit-powers")
def engulfed(scene: Scene) -> None:
    world, victim = scene.world, scene.actor
    for hold, power in _holds(world, victim):
        if hold.key == scene.ask.fixed("hold") and (spirit := world.characters.get(hold.source)):
            harm = harm_of(spirit, power)
            scene.declare(f"{victim.name} is still engulfed")
            soak = pools.soak(world, victim, harm.element, harm.kind)._replace(title=f"Soak {harm.code}")
            injury.suffer(
                scene, victim, harm, land(scene.play(world.settings, soak=soak.roller()), harm, 0, soak.roll)
            )


@action("break-free", "Break free", group="Fight", offered=_holds, needs=Faculty.BODY, topic="spirit-powers")
def break_free(scene: Scene) -> None:
    world, victim = scene.world, scene.actor
    hold, power = _holds(world, victim)[0]
    spirit, swallowed = world.characters.get(hold.source), power.use == "engulf"
    if swallowed:
        pool = pools.skill(world, victim, "athletics", attribute="strength")
    else:
        pool = pools.action(world, victim, "Break free", "body", "strength")
    pool, spend = rolling.ask_test(scene, pool)
    scene.declare(f"{victim.name} struggles", costs.actions(1), spend.cost)
    hits, held = rolling.roll(scene, pool).successes, 0
    if spirit and hits:
        held = opposition.resisted(
            scene, pools.attributes(world, spirit, "Hold on", ("body" if swallowed else "willpower", "magic"))
        )
    if net_hits(hits, held) is None:
        scene.say(f"{victim.name} is still held.", verdict="Still held")
    else:
        scene.say(f"{victim.name} breaks free.", verdict="Free", tone=Tone.GOOD)
        afflictions.end(scene, victim, hold.key)
