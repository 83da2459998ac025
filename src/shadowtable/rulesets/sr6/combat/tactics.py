"""How someone unplayed fights."""

from collections.abc import Sequence
from operator import attrgetter

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building.rules import by_build
from shadowtable.rulesets.sr6.combat import arms, costs
from shadowtable.rulesets.sr6.health.hindrances import able
from shadowtable.rulesets.sr6.magic import spells
from shadowtable.rulesets.sr6.magic.pools import spell_harm
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.tables import Mode, Range, Weapon

SERIOUS_FIRE = 3


def tactic(world: World, actor: Character, foes: Sequence[Character]) -> Button | None:
    """Put out a bad fire. Otherwise make the most promising attack on the first foe, reloading if need be."""
    if not foes or not costs.can_attack(world, actor):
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
    return _worth(magic + rank, spell_harm(world, actor, known[0]).damage) if known and magic and rank else 0
