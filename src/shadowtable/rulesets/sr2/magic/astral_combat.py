"""Melee between the astrally active."""

from typing import NamedTuple

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.targeting import ask_victim, likeliest_first
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.stats import kept
from shadowtable.engine.rules.odds import Odds, known_odds
from shadowtable.engine.system.astral import apart
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.combat import pools as attack_pools
from shadowtable.rulesets.sr2.combat import rules as combat
from shadowtable.rulesets.sr2.core import asking, planes, pools, reserves, rolling, skills
from shadowtable.rulesets.sr2.core.dice import Result, against
from shadowtable.rulesets.sr2.core.pools import Extras, Pool
from shadowtable.rulesets.sr2.core.skills import Route
from shadowtable.rulesets.sr2.health import injury
from shadowtable.rulesets.sr2.health.rules import Code, Victim
from shadowtable.rulesets.sr2.magic import foci, talent
from shadowtable.rulesets.sr2.magic.tables import Serves
from shadowtable.rulesets.sr2.magic.talent import ASTRAL_POOL, MAGIC
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.stats import Stats

action = Actions(Faculty.MAGIC)


class Style(NamedTuple):
    """A way to fight in astral space."""

    route: Route
    code: Code
    focus: int = 0


class Strike(NamedTuple):
    target: str
    style: Style
    pool: int = 0
    stun: bool = False
    extras: Extras = Extras()


@kept
def styles(own: Stats) -> list[Style]:
    """The most promising first."""
    if spirit := own.build.spirit:
        return [Style(talent.flat("Force", spirit.level), Code(spirit.level, 2))]
    charisma, sorcery = own.values["charisma"], skills.own_routes(own, "sorcery")[:1]
    found = [Style(route, Code(charisma, 1)) for route in (*sorcery, *skills.routes(own, "unarmed_combat", ()))]
    blades = (pick.level for pick in foci.active(own) if own.settings.row(pick).serves is Serves.WEAPON)
    if focus := max(blades, default=0):
        routes = (*sorcery, *skills.routes(own, "armed_combat", ()))
        found += [Style(route, Code(charisma + focus // 2, 2), focus) for route in routes]
    return sorted(found, key=lambda each: (-each.focus, -skills.promise(each.route)))


def foes(world: World, who: Character) -> list[Character]:
    if not planes.is_active(who):
        return []
    present = (each for each in world.characters.values() if each.id != who.id and planes.is_active(each))
    return sorted(
        (each for each in present if not (stats.is_out(each) or apart(who, each))),
        key=lambda each: not who.opposes(each),
    )


def blow_pool(world: World, who: Character, style: Style, dice: int = 0) -> Pool:
    pool = talent.test(
        world, who, "Astral combat", style.route, attack_pools.MELEE, "melee", topic="astral-combat"
    )
    return pool.plus("Weapon focus", style.focus).plus(ASTRAL_POOL, dice)


def most_pool(world: World, who: Character, style: Style) -> int:
    return min(style.route.rating.effective, talent.astral_left(world, who))


def _victim(world: World, who: Character) -> Victim:
    own = stats.of(world, who)
    return Victim(own.values["willpower"], 0 if planes.is_astral(who) else own.values["impact"])


def ask_strike(scene: Scene) -> Strike:
    ask, world, actor = scene.ask, scene.world, scene.actor
    target = ask_victim(scene, likeliest_first(scene, foes(world, actor)))
    ways = {f"{each.route.key}-{each.route.name}-{each.focus}": each for each in styles(stats.of(world, actor))}
    style = ways[
        ask.one("style", "With", {key: f"{each.route.label}, {each.code}" for key, each in ways.items()})
    ]
    dice = asking.count(scene, "pool", "Astral Pool dice", most_pool(world, actor, style))
    stun = ask.switch("stun", "To stun, and not to wound")
    strike = Strike(target.id, style, dice, stun, asking.extras(scene, actor, style.route))
    pool, code = _attack(world, actor, strike), style.code._replace(stun=stun)

    def odds() -> Odds[combat.Hit]:
        guard = next(iter(styles(stats.of(world, target))), None)
        used = most_pool(world, target, guard) if guard else 0
        defence = blow_pool(world, target, guard, used).dice if guard else against(0, 4)
        spare = talent.astral_left(world, target) - used
        return known_odds(world.settings, combat.blow, pool.dice, defence, code, _victim(world, target), spare)

    attack_pools.show_attack(scene, pool, target, code, odds)
    ask.note("Whoever has more successes hits, and the wound shows on the body.")
    return strike


def _attack(world: World, actor: Character, strike: Strike) -> Pool:
    return blow_pool(world, actor, strike.style, strike.pool).as_ordered(0, (), strike.extras)


@action.ordered(
    "astral-strike", "Astral combat", ask=ask_strike, group=MAGIC, offered=foes, topic="astral-combat"
)
def strike(scene: Scene, order: Strike) -> None:
    world, actor, target = scene.world, scene.actor, scene.character(order.target)
    pool = _attack(world, actor, order)
    scene.declare(
        f"{actor.name} strikes at {target.name} in astral space",
        costs.takes(costs.COMPLEX),
        rolling.spending(pool),
        reserves.drawing(ASTRAL_POOL, order.pool),
        about=[target],
        felt=not target.hidden,
    )
    attack, defence, used = rolling.roll(scene, pool), Result(0), 0
    if guard := next(iter(styles(stats.of(world, target))), None):
        used = reserves.offer(scene, target, ASTRAL_POOL, "fight back", most_pool(world, target, guard))
        defence = rolling.roll(scene, blow_pool(world, target, guard, used))
    net = combat.exchange(attack, defence)
    if net is not None and net >= 0:
        _land(scene, order.style.code._replace(stun=order.stun), target, net, used)
    elif net is not None and guard:
        scene.say(f"{target.name} wins the exchange.", target)
        stun = scene.choose(target, "Your blow lands", {"": "Wound", "stun": "Stun"}, "") == "stun"
        _land(scene, guard.code._replace(stun=stun), actor, -net, order.pool)
    else:
        scene.say("Neither lands a blow.", target, verdict="No blow lands")


def _land(scene: Scene, code: Code, loser: Character, net: int, used: int) -> None:
    world, victim = scene.world, _victim(scene.world, loser)
    dice = reserves.offer(scene, loser, ASTRAL_POOL, f"resist {code}", talent.astral_left(world, loser) - used)
    target = Explained("Target number", (Part("Power", code.power),)).plus("Impact armor", -victim.armor)
    willpower = stats.of(world, loser).explained["willpower"]
    play = scene.play(
        world.settings,
        pool=pools.roller(loser, ASTRAL_POOL, Explained("Dice", (Part(ASTRAL_POOL, dice),)), target, "damage"),
        body=pools.roller(loser, f"Willpower against {code}", willpower, target, "damage"),
    )
    injury.suffer(scene, loser, code, combat.resist_blow(play, code, net, victim, dice))
