"""Personas and IC attacking each other."""

from fractions import Fraction
from typing import NamedTuple

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.forms import Forecast, Stake
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import ask_victim, likeliest_first
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.rules.odds import chance, known_odds
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.core import asking, reserves, rolling
from shadowtable.rulesets.sr2.core.dice import against
from shadowtable.rulesets.sr2.core.pools import Extras, Pool
from shadowtable.rulesets.sr2.health import injury
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.matrix import alarms, decks, grid, pools, presence, rules
from shadowtable.rulesets.sr2.matrix.grid import MATRIX
from shadowtable.rulesets.sr2.matrix.pools import HACKING_POOL
from shadowtable.rulesets.sr2.matrix.tables import Duty, Program, Role
from shadowtable.rulesets.sr2.settings import BOXES
from shadowtable.rulesets.sr2.state import Character, Scene, World

action = Actions(Faculty.MATRIX)


class Attack(NamedTuple):
    target: str
    utility: str = ""  # IC needs none.
    pool: int = 0
    extras: Extras = Extras()


def weapons(world: World, who: Character) -> dict[str, tuple[Program, int]]:
    owned = decks.utilities(stats.of(world, who)) if who.persona.jacked_in else {}
    return {
        key: each
        for key, each in owned.items()
        if key in who.persona.loaded and each[0].role in (Role.ATTACK, Role.SLOW)
    }


def targets(world: World, who: Character) -> list[Character]:
    if who.build.ice:
        near = grid.company(world, who) if grid.kind_of(world, who).fights else []
        return [each for each in near if each.persona.jacked_in]
    return grid.company(world, who) if weapons(world, who) else []


def _is_black(world: World, who: Character) -> bool:
    return bool(who.build.ice) and grid.kind_of(world, who).duty is Duty.BLACK


def attack_pool(world: World, actor: Character, target: Character, order: Attack) -> Pool:
    if actor.build.ice:
        return pools.by_ic(world, actor, "Attack", target, Role.BOD)
    utility, level = weapons(world, actor)[order.utility]
    bod = Part("Bod", decks.rating(stats.of(world, target), target, Role.BOD), secret=target.npc)
    at = pools.at_the_node(world, actor) if target.build.ice else bod
    pool = pools.test(world, actor, utility.name, pools.program(utility.name, level), at, "cybercombat")
    return pool.plus(HACKING_POOL, order.pool).as_ordered(0, (), order.extras)


def _resistance(world: World, actor: Character, target: Character) -> tuple[Explained, Explained]:
    """The target's dice without the Hacking Pool, and their target number, which the attacker sets."""
    own = stats.of(world, target)
    skill = Part("The attacker's Computer", pools.computer(stats.of(world, actor)), secret=actor.npc)
    at = Explained("Target number", (pools.at_the_node(world, actor) if actor.build.ice else skill,))
    if target.build.ice:
        return Explained("Dice", (Part("Rating", grid.rating(world, target)),)), at
    if _is_black(world, actor):
        flesh = own.explained["willpower" if grid.kind_of(world, actor).stun else "body"]
        return flesh.plus("Hardening", decks.hardening(own)), at
    return Explained("Dice", (Part("MPCP", decks.mpcp(own, target)),)), at


def _needed(world: World, actor: Character) -> int:
    return 1 if actor.build.ice else grid.here(world, actor).colour.needed


def _shield(world: World, actor: Character, target: Character) -> int:
    if _is_black(world, actor):
        return 0
    return max(0, decks.rating(stats.of(world, target), target, Role.SHIELD) - target.persona.shield_worn)


def ask_attack(scene: Scene) -> Attack:
    ask, world, actor = scene.ask, scene.world, scene.actor
    target = ask_victim(scene, likeliest_first(scene, targets(world, actor)))
    order = Attack(target.id)
    if ready := weapons(world, actor):
        usable = {key: each for key, each in ready.items() if target.build.ice or each[0].role is Role.ATTACK}
        key = ask.one("utility", "With", {key: f"{row.name} {level}" for key, (row, level) in usable.items()})
        dice = pools.ask_dice(scene, ready[key][1])
        order = Attack(target.id, key, dice, asking.extras(scene, actor, pools.program("", ready[key][1])))
    pool = attack_pool(world, actor, target, order)

    def forecast() -> Forecast:
        own = rolling.forecast(pool, _needed(world, actor))
        if not scene.seat.reads(target):
            return own
        dice, at = _resistance(world, actor, target)
        resistance = against(dice.value + min(dice.value, pools.left(world, target)), at.value)
        rest = (_needed(world, actor), _shield(world, actor, target))
        odds = known_odds(world.settings, rules.cybercombat, pool.dice, resistance, *rest)
        left = BOXES - target.persona.boxes
        if _is_black(world, actor):
            left = health.boxes_left(target.monitor, stun=grid.kind_of(world, actor).stun)
        chances: dict[str, Fraction] = {
            Stake.HITS: chance(odds, lambda hit: hit.lands),
            Stake.DROPS: chance(odds, lambda hit: hit.boxes >= left),
        }
        return replace(own, chances={**chances, "Fumbles": own.chances["Fumbles"]}, outcomes=odds)

    ask.forecast(forecast, about=[actor] if target.build.ice else [actor, target])
    return order


@action.ordered(
    "matrix-attack", "Matrix attack", ask=ask_attack, group=MATRIX, offered=targets, topic="cybercombat"
)
def attack(scene: Scene, order: Attack) -> None:
    world, actor, target = scene.world, scene.actor, scene.character(order.target)
    pool, needed = attack_pool(world, actor, target, order), _needed(world, actor)
    scene.declare(
        f"{actor.name} attacks {target.name} in the Matrix",
        pools.paying(pool),
        about=[target],
        felt=not target.hidden,
    )
    successes, (dice, at) = rolling.roll(scene, pool).successes, _resistance(world, actor, target)
    if successes >= needed:
        most = min(dice.value, pools.left(world, target))
        dice = dice.plus(HACKING_POOL, reserves.offer(scene, target, HACKING_POOL, "resist the attack", most))
    net = pools.margin(scene, successes, target, "Resisting in the Matrix", dice, at, needed)
    if not net:
        scene.say(f"{target.name} shrugs it off.", target, verdict="Miss")
    elif order.utility and weapons(world, actor)[order.utility][0].role is Role.SLOW:
        _slow(scene, target, net)
    elif _is_black(world, actor):
        _sear(scene, actor, target, net)
    else:
        _damage(scene, actor, target, net)
    if actor.build.ice:
        grid.edit_persona(scene, actor).dormant = False
    elif target.build.ice and not scene.current(target).dead:
        grid.edit_persona(scene, target).harried = bool(net) or target.persona.harried
        alarms.trigger(scene, target, actor, "" if net else order.utility)


def _slow(scene: Scene, ice: Character, net: int) -> None:
    persona = scene.current(ice).persona
    before = persona.slowed if persona.slowed_at == scene.now.clock else 0
    slowed = grid.edit_persona(scene, ice)
    slowed.slowed, slowed.slowed_at = before + net, scene.now.clock
    scene.say(
        f"{ice.name} loses {net} from its next initiative.", ice, verdict=f"Slowed by {net}", tone=Tone.EFFECT
    )


def _sear(scene: Scene, ice: Character, decker: Character, net: int) -> None:
    stun = grid.kind_of(scene.world, ice).stun
    boxes = f"{net} {'stun' if stun else 'physical'}"
    tone = Tone.STUN if stun else Tone.PHYSICAL
    scene.say(f"It reaches {decker.name}'s body: {boxes}.", decker, verdict=f"Hit: {boxes}", tone=tone)
    grid.edit_persona(scene, decker).gripped = grid.rating(scene.world, ice)
    injury.set_monitor(scene, decker, health.wound(scene.current(decker).monitor, net, stun=stun))


def _damage(scene: Scene, actor: Character, target: Character, net: int) -> None:
    world = scene.world
    if shield := _shield(world, actor, target):
        grid.edit_persona(scene, target).shield_worn = target.persona.shield_worn + 1
        scene.say(f"Shield stops {min(net, shield)}.", target, audience=numbers_audience(target))
    net = max(0, net - shield)
    boxes = counted(net, "box", "boxes")
    scene.say(
        f"{target.name} takes {boxes} in the Matrix.", target, verdict=f"Hit: {boxes}", tone=Tone.PHYSICAL
    )
    grid.edit_persona(scene, target).boxes = min(BOXES, scene.current(target).persona.boxes + net)
    if target.persona.boxes + net >= BOXES and actor.build.ice and grid.kind_of(world, actor).burns:
        burn(scene, actor, target, grid.rating(world, actor))
    crash_if_full(scene, scene.current(target))


def burn(scene: Scene, ice: Character, decker: Character, rating: int) -> None:
    own = stats.of(scene.world, decker)
    mpcp = decks.mpcp(own, decker)
    pool = Pool(
        own.settings,
        ice,
        "Burning the deck",
        pools.program("Rating", rating),
        (Part("MPCP", mpcp),),
        topic="ic",
    )
    if lost := min(mpcp, max(0, rolling.roll(scene, pool).successes - decks.hardening(own))):
        grid.edit_persona(scene, decker).burned = decker.persona.burned + lost
        scene.say(f"{decker.name}'s deck loses {lost} MPCP.", decker)


def crash_if_full(scene: Scene, who: Character) -> None:
    full = who.persona.boxes >= BOXES
    if who.build.ice and full != who.dead:
        scene.edit(who).dead = full
        grid.edit_persona(scene, who).tracing = ""
        if full:
            scene.say(f"{who.name} crashes.", who, verdict="IC crashed", tone=Tone.GOOD)
    elif full:
        presence.dump(scene, who)
