"""Shooting, striking and disarming."""

from collections.abc import Sequence
from typing import NamedTuple

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.targeting import ask_victim, likeliest_first, once_more
from shadowtable.engine.model import positions
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.world import Ground, Values
from shadowtable.engine.text import counted, signed
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import arms, blows, costs, distance
from shadowtable.rulesets.minced.combat.blows import IN_THE_OPEN, Blow, Cover
from shadowtable.rulesets.minced.core import quirks, rolling
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.health.elements import Harmful
from shadowtable.rulesets.minced.health.hindrances import can
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.tables import Mode, Weapon

AIMING = "aiming"
TWO_WEAPONS = 4
ALL_ARMOR = 1000
HANDS = {"main": "Main hand", "off": "Off hand", "both": "Two weapons at once"}

action = Actions()


def can_attack(world: World, character: Character) -> bool:
    return can(world, character, Faculty.BODY) and bool(arms.aimed(world, character))


def targets(scene: Scene) -> list[Character]:
    return likeliest_first(scene, (each for each in scene.others() if stats.tangible(each) and not each.dead))


class Strike(NamedTuple):
    """One weapon's part in an attack."""

    weapon: Weapon
    mode: Mode | None
    blow: Blow


class Assault(NamedTuple):
    target: Character
    strikes: Sequence[Strike]  # Two, with two weapons at once.
    cover: Cover = IN_THE_OPEN
    remorse: bool = False  # A pacifist's, when it is not self-defence.
    picked: Values = distance.NOTHING_PICKED  # What the attacker's next form opens on.


def ask_assault(scene: Scene) -> Assault:
    ask, world, actor = scene.ask, scene.world, scene.actor
    turn = world.turn(actor)
    last = turn.last if turn else {}
    target = ask_victim(scene, targets(scene), once_more(scene, last.get("target")))
    blows.note_the_body(scene, target)
    weapon = ask_weapon(scene, "weapon", "Weapon", arms.aimed(world, actor), last.get("weapon"))
    mode = ask_mode(scene, weapon, actor)
    apart = distance.ask_towards(scene, actor, weapon, target, stats.value(world, actor, "scope"))
    cover = (
        IN_THE_OPEN
        if weapon.melee
        else blows.ask_cover(scene, target, apart.line, distance.name_of(weapon, apart))
    )
    with ask.folded(rolling.MORE):
        hand = ask.one("hand", "Held in", HANDS)
        held = [(weapon, mode), *_ask_second_weapon(scene, hand)]
        called = ask.switch("called", f"Called shot: ignores Armor, costs {_call_cost(world, actor)} successes")
        unaware = ask.switch("unaware", "The target is unaware: no dodging or defending")
    defence = None if unaware else blows.defence(world, target, cover.bonus)
    defence = defence and rolling.ask_defender(scene, defence)
    for other, _ in held[1:]:
        if not distance.carries(other, apart.metres) or (
            other.melee and not positions.in_reach(world, actor, target, other.reach)
        ):
            scene.disallow(f"The {other.name} does not reach that far.")
    plain = [
        distance.at(pool_against(world, actor, target, each, firing, hand, called=called), each, apart.metres)
        for each, firing in held
    ]
    pools = rolling.ask_for_all(scene, plain, target)
    sources = [source_of(world, actor, each, firing, called=called) for each, firing in held]
    sources[0] = blows.ask_brittle(scene, sources[0])
    strikes = [
        Strike(each, firing, _blow(world, each, pool, target, defence, source))
        for pool, source, (each, firing) in zip(pools, sources, held, strict=True)
    ]
    for strike in strikes:
        strike.blow.show(scene)
    return Assault(target, strikes, cover, quirks.ask_violence(scene), picks(apart, mode))


def picks(apart: distance.Apart, mode: Mode | None) -> Values:
    return {**apart.picked, **({"mode": mode.key} if mode else {})}


def plain_assault(
    world: World, actor: Character, target: Character, weapon: Weapon, mode: Mode | None, ground: Ground
) -> Assault:
    """With one weapon in the main hand, and no called shot."""
    pool = distance.at(
        pool_against(world, actor, target, weapon, mode), weapon, distance.gap(world, ground, actor, target)
    )
    pool = rolling.as_usual(world, pool, target)
    defence = blows.defence(
        world, target, 0 if weapon.melee else blows.cover_between(world, ground, actor, target)
    )
    blow = _blow(world, weapon, pool, target, defence, source_of(world, actor, weapon, mode))
    return Assault(target, [Strike(weapon, mode, blow)])


def _blow(
    world: World, weapon: Weapon, pool: Pool, target: Character, defence: Pool | None, source: Harmful
) -> Blow:
    skill = stats.skill(world, pool.who, weapon.skill)
    return Blow(pool, target, defence, source, skill, arms.on_autopilot(pool.who))


@action.ordered("attack", "Attack", ask=ask_assault, group="Fight", offered=can_attack, topic="attacks")
def attack(scene: Scene, assault: Assault) -> None:
    actor, target, weapon = scene.actor, assault.target, assault.strikes[0].weapon
    scene.declare(
        f"{actor.name} {'strikes' if weapon.melee else 'shoots'} {blows.name_the_body(target)} ({weapon.name})",
        *costs_of(assault, actor),
        remember({"weapon": weapon.key, "target": target.id, **assault.picked}),
        about=[target],
        felt=not target.hidden,
    )
    land(scene, assault)


def costs_of(assault: Assault, holder: Character) -> list[costs.Cost]:
    """The actor's time, and the rounds of whoever holds the weapons."""
    mode = assault.strikes[0].mode
    return [
        costs.full_turn if mode and mode.full_turn else costs.simple,
        *[fires(holder, each.weapon, each.mode) for each in assault.strikes],
        blows.remember(assault.cover),
    ]


def land(scene: Scene, assault: Assault) -> None:
    """Two weapons strike at once, so the first one's wound does not stop the second from being dodged."""
    for blow, struck in [(each.blow, each.blow.roll(scene)) for each in assault.strikes]:
        blow.land(scene, struck)
    if assault.remorse:
        quirks.regret_violence(scene, scene.actor)


def ask_weapon(scene: Scene, name: str, label: str, weapons: list[Weapon], default: str | None) -> Weapon:
    by_key = {weapon.key: weapon for weapon in weapons}
    options = {key: each.name for key, each in by_key.items()}
    if scene.ask.showing:
        options = {
            key: f"{each.name}, {arms.damage_code(scene.world, scene.actor, each)}"
            for key, each in by_key.items()
        }
    return by_key[scene.ask.one(name, label, options, default)]


def ask_mode(scene: Scene, weapon: Weapon, holder: Character) -> Mode | None:
    if scene.ask.showing and weapon.rounds and scene.world.fighting(scene.actor):
        scene.ask.note(f"{counted(arms.rounds_left(holder, weapon), 'round')} left.")
    modes = {key: scene.world.settings.modes[key] for key in weapon.modes}
    if len(modes) < 2:
        return next(iter(modes.values()), None)
    labels = {key: _mode_label(each) for key, each in modes.items()}
    turn = scene.world.turn(scene.actor)
    latest = modes.get(turn.last.get("mode", "")) if turn else None
    # A form never opens on a mode for which the rounds or the time have run out.
    again = (
        latest
        and (not weapon.rounds or latest.rounds <= arms.rounds_left(holder, weapon))
        and not (latest.full_turn and turn and turn.moved)
    )
    return modes[scene.ask.one("mode", "Firing mode", labels, latest.key if latest and again else None)]


def _mode_label(mode: Mode) -> str:
    odds = f"{'harder' if mode.dice < 0 else 'easier'} by {abs(mode.dice)}"
    return f"{mode.name}: {odds}, DV {signed(mode.damage)}" if mode.dice else mode.name


def _ask_second_weapon(scene: Scene, hand: str) -> list[tuple[Weapon, Mode | None]]:
    if hand != "both":
        return []
    spare = arms.aimed(scene.world, scene.actor)
    first = scene.ask.values["weapon"]
    pair = scene.actor.build.has("weapons", first)
    twice = first == arms.UNARMED or (pair and pair.count > 1)
    return [
        (
            ask_weapon(
                scene, "second", "Second weapon", [each for each in spare if twice or each.key != first], None
            ),
            None,
        )
    ]


def _call_cost(world: World, attacker: Character) -> int:
    return (
        min(world.settings.called_shot, 2)
        if attacker.build.quality("sharpshooter")
        else world.settings.called_shot
    )


def pool_against(
    world: World,
    actor: Character,
    target: Character,
    weapon: Weapon,
    mode: Mode | None,
    hand: str = "main",
    *,
    called: bool = False,
) -> Pool:
    pool = arms.pool_of(stats.of(world, actor), weapon, mode).rolled_by(actor)
    if reach := arms.reach(world, actor, weapon):
        guarded = arms.reach(world, target, arms.in_hand(world, target))
        pool = pool.plus("Reach", max(0, reach - guarded))
    if hand == "both":
        pool = pool.tagged("two_weapons").plus(
            "Two weapons", -TWO_WEAPONS // (2 if actor.build.quality("ambidextrous") else 1)
        )
    elif hand == "off" and not actor.build.quality("ambidextrous"):
        pool = pool.plus("Off hand", -world.settings.off_hand)
    return (
        pool.tagged("called_shot").plus_successes("Called shot", -_call_cost(world, actor)) if called else pool
    )


def source_of(
    world: World, actor: Character, weapon: Weapon, mode: Mode | None, *, called: bool = False
) -> Harmful:
    damage = arms.damage(stats.of(world, actor), weapon) + (mode.damage if mode else 0)
    return Harmful(damage, weapon.kind, weapon.element, pierce=ALL_ARMOR if called else weapon.pierce)


def fires(holder: Character, weapon: Weapon, mode: Mode | None) -> costs.Cost:
    """Rounds are counted in a fight. Outside one, there is time to reload."""

    def pay(scene: Scene) -> None:
        shooter, rounds = scene.current(holder), mode.rounds if mode else 1
        if weapon.single_use and (pick := shooter.build.has("weapons", weapon.key)):
            scene.edit(shooter).build = shooter.build.less(pick)
        if scene.now.fight is None or not weapon.rounds:
            return
        if (left := arms.rounds_left(shooter, weapon)) < rounds:
            scene.disallow(f"The {weapon.name} has {counted(left, 'round')} left. Reload it first.")
        scene.edit(shooter).fired = {**shooter.fired, weapon.key: shooter.fired.get(weapon.key, 0) + rounds}

    return pay


def remember(last: Values) -> costs.Cost:
    """Keeps the weapon and target for next time, and uses up an aim."""

    def pay(scene: Scene) -> None:
        actor = scene.actor
        if (turn := scene.now.turn(actor)) and not last.items() <= turn.last.items():
            scene.edit_turn(actor).last = {**turn.last, **last}
        scene.lift(actor, AIMING)

    return pay
