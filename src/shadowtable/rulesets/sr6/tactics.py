"""The buttons of a fight, and how someone unplayed fights."""

from collections.abc import Sequence
from operator import attrgetter

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.sr6 import arms, costs, edge, manoeuvres, remedies, spells, stats, statuses
from shadowtable.rulesets.sr6.hindrances import able
from shadowtable.rulesets.sr6.passives import by_build
from shadowtable.rulesets.sr6.rows import Mode, Range, Weapon
from shadowtable.rulesets.sr6.state import Character, World

SERIOUS_FIRE = 3


def _can_attack(world: World, actor: Character) -> bool:
    return costs.has_the_turn(world, actor) and bool(costs.payment(world, actor, *_price(actor)))


def _price(actor: Character) -> tuple[int, int]:
    if not actor.effects:
        return 1, 0
    majors, minors = costs.with_limb(1, 0, statuses.disabled(actor.effects, "arm"))
    return majors, minors + bool(actor.effect("cover"))


def moves(world: World, actor: Character) -> list[Button]:
    if actor.draft:
        return []
    fighting, key = world.fighting(actor), actor.id

    def affords(majors: int, minors: int, limb: str = "") -> bool:
        price = costs.with_limb(majors, minors, statuses.disabled(actor.effects, limb) if limb else None)
        return not fighting or (costs.has_the_turn(world, actor) and bool(costs.payment(world, actor, *price)))

    def ailing(status: str) -> bool:
        return any(who.npc == actor.npc for who in remedies.patients(world, remedies.has(status)))

    major, minor, attacking = affords(1, 0), affords(0, 1), _can_attack(world, actor)
    dry = (each for each in manoeuvres.to_reload(world, actor) if 2 * stats.loaded(actor, each) <= each.ammo)
    to_reload = next((each.key for each in dry if affords(not each.quick_reload, each.quick_reload, "arm")), "")
    offers = (
        (major and ailing("burning"), Button("Put out the fire", "put-out", key)),
        (attacking and spells.can_cast(world, actor), Button("Cast", "cast", key)),
        (attacking, Button("Attack", "attack", key, _with_what_is_loaded(world, actor))),
        (
            major and ailing("bleeding") and actor.build.skills.get("biotech"),
            Button("Stop the bleeding", "bandage", key),
        ),
        (actor.effect("prone") and affords(0, 1, "leg"), Button("Stand up", "stand-up", key, at_once=True)),
        (minor and actor.effect("off-balance"), Button("Regain balance", "steady", key, at_once=True)),
        (
            actor.effect("disarmed") and affords(1, 0, "arm"),
            Button("Pick up the weapon", "ready", key, at_once=True),
        ),
        (to_reload, Button("Reload", "reload", key, {"weapon": to_reload})),
        (minor and fighting and not actor.effect("cover"), Button("Take cover", "take-cover", key)),
        (not fighting and able(world, actor), Button("Test", "test", key)),
        (fighting and not major and edge.spendable(world, actor), Button("Edge", "spend-edge", key)),
    )
    return [button for offered, button in offers if offered]


def _with_what_is_loaded(world: World, actor: Character) -> dict[str, str]:
    """Nothing, unless the attack that the form would begin with is short of ammunition."""
    turn, weapons = world.turn(actor), arms.in_hand(world, actor)
    last = turn.last if turn else {}
    usual = next((each for each in weapons if each.key == last.get("weapon")), weapons[0])
    if not usual.ammo or stats.loaded(actor, usual) >= world.settings.modes[last.get("mode", "ss")].bullets:
        return {}
    loaded = next(each for each in (usual, *weapons) if not each.ammo or stats.loaded(actor, each))
    return {"weapon": loaded.key, "mode": "ss"}


def against(world: World, actor: Character, target: Character) -> Button | None:
    if actor.npc == target.npc or stats.is_out(world, target) or not _can_attack(world, actor):
        return None
    if spells.can_cast(world, actor):
        return Button("Cast", "cast", actor.id, {"target": target.id})
    return Button("Attack", "attack", actor.id, {"target": target.id, **_with_what_is_loaded(world, actor)})


def tactic(world: World, actor: Character, foes: Sequence[Character]) -> Button | None:
    """Put out a bad fire. Otherwise make the most promising attack on the first foe, reloading if need be."""
    if not foes or not _can_attack(world, actor):
        return None
    fire, target = actor.effect("burning"), {"target": foes[0].id}
    if fire and fire.level >= SERIOUS_FIRE:
        return Button("Put out the fire", "put-out", actor.id)
    weapon = _best_weapon(world, actor, arms.in_hand(world, actor))
    if weapon is None:
        known = spells.known(world, actor)
        spell = known[(world.fight.round - 1 if world.fight else 0) % len(known)]
        return Button("Cast", "cast", actor.id, target | {"spell": spell.key})
    if actor.effect("prone") and (weapon.melee or weapon.bow) and _can_stand_first(world, actor):
        return Button("Stand up", "stand-up", actor.id)
    loaded = stats.loaded(actor, weapon)
    modes = [each for each in arms.modes(world.settings, weapon) if not weapon.ammo or each.bullets <= loaded]
    if not modes:
        return Button("Reload", "reload", actor.id, {"weapon": weapon.key})
    values = target | {"weapon": weapon.key} | ({"range": "close"} if weapon.melee else {})
    if len(foes) > 1 and any(each.key == "fa" and _can_spray(world, actor, weapon, each) for each in modes):
        return Button(
            "Attack", "attack", actor.id, values | {"mode": "fa", "also": ",".join(foe.id for foe in foes)}
        )
    heaviest = max(
        (each for each in modes if each.key not in ("wide", "fa")), key=attrgetter("damage"), default=modes[0]
    )
    return Button("Attack", "attack", actor.id, values | {"mode": heaviest.key})


def _can_stand_first(world: World, actor: Character) -> bool:
    return able(world, actor, Faculty.MOVEMENT) and costs.payment(world, actor, 1, 1) is not None


def _can_spray(world: World, actor: Character, weapon: Weapon, full_auto: Mode) -> bool:
    """Only once a first burst has found the range, since full auto is not possible at every one."""
    turn = world.turn(actor)
    band = turn.last.get("range") if turn else None
    return band is not None and weapon.ranges.get(Range(band), 0) + full_auto.attack_rating >= 0


def _worth(dice: int, damage: int) -> int:
    return dice * (damage + dice // 3)


@by_build
def _best_weapon(world: World, actor: Character, weapons: tuple[Weapon, ...]) -> Weapon | None:
    """None if a spell is better."""
    usable = (each for each in weapons if stats.value(world, actor, "strength") >= each.strength)
    best = max(usable, key=lambda weapon: _promise(world, actor, weapon))
    return None if _spell_promise(world, actor) >= max(1, _promise(world, actor, best)) else best


def _promise(world: World, actor: Character, weapon: Weapon) -> int:
    """Worked out as if unhurt. Closing to melee takes time, so it counts for half."""
    rank = actor.build.skills.get(weapon.skill, 0)
    row = world.settings.skills[weapon.skill]
    dice = stats.value(world, actor, row.attribute) + (rank or -1) if rank or row.untrained else 0
    return _worth(dice, weapon.damage) // (2 if weapon.melee else 1)


def _spell_promise(world: World, actor: Character) -> int:
    known, magic = spells.known(world, actor), stats.value(world, actor, "magic")
    rank = actor.build.skills.get("sorcery", 0)
    return _worth(magic + rank, spells.harm(world, actor, known[0]).damage) if known and magic and rank else 0
