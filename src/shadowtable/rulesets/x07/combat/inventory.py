"""What a character carries."""

from dataclasses import replace
from functools import lru_cache

from shadowtable.engine.model.frozen import remembered
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Build, Kind
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.tables import Power, Weapon

DISARMED = "disarmed"
UNARMED = "unarmed"
ELEMENTAL_ATTACK = "elemental-attack"


@remembered
def weapons(world: World, character: Character) -> list[Weapon]:
    """The weapons to hand, bare hands last."""
    carried: list[Weapon] = [world.settings.row(pick) for pick in character.build.picked("weapons")]
    if character.effect(DISARMED):
        carried = [weapon for weapon in carried if weapon.natural]
    carried = [load for weapon in carried for load in _loads(world, weapon)]
    if character.kind in (Kind.VEHICLE, Kind.IC):
        return carried
    return [
        *carried,
        *_elemental_attack(world, character),
        *_strikes(world, character),
        world.settings.weapons[UNARMED],
    ]


def _loads(world: World, weapon: Weapon) -> list[Weapon]:
    """A launcher fires any kind of grenade, for that grenade's damage."""
    if not (weapon.area and weapon.skill == "heavy_weapons"):
        return [weapon]
    grenades = [each for each in world.settings.weapons.values() if each.thrown]
    return [
        replace(weapon, key=f"{weapon.key}:{each.key}", damage=each.damage, kind=each.kind) for each in grenades
    ]


def _elemental_attack(world: World, spirit: Character) -> list[Weapon]:
    """Its short range is the spirit's Force in metres."""
    kinds = spirit.build.picked("spirits") if spirit.kind is Kind.SPIRIT else []
    if not any(ELEMENTAL_ATTACK in world.settings.row(pick).powers for pick in kinds):
        return []
    return [replace(world.settings.weapons[ELEMENTAL_ATTACK], short_range=spirit.build.level)]


def _strikes(world: World, character: Character) -> list[Weapon]:
    """An adept's ways to strike bare-handed."""
    hands = world.settings.weapons[UNARMED]
    build = character.build
    powers: list[Power] = [
        world.settings.row(pick) for pick in build.picked("powers") if not build.is_dormant(pick)
    ]
    return [
        replace(
            hands,
            key=f"{UNARMED}:{power.key}",
            name=power.name,
            damage=hands.damage + power.damage,
            kind=power.strikes,
        )
        for power in powers
        if power.strikes
    ]


def base_damage(world: World, character: Character, weapon: Weapon) -> int:
    return weapon.damage + (stats.value(world, character, "str") if weapon.adds_strength else 0)


def damage_code(world: World, character: Character, weapon: Weapon) -> str:
    return f"{base_damage(world, character, weapon)}{weapon.kind.letter}"


def use_up(scene: Scene, character: Character, table: str, key: str) -> None:
    now = scene.current(character)
    scene.edit(now).build = _one_less(now.build, table, key)


@lru_cache(maxsize=256)
def _one_less(build: Build, table: str, key: str) -> Build:
    """Builds are compared by identity, so simulated fights share this one."""
    return replace(build, picks=build.left_after(table, key))


def throw(scene: Scene, character: Character, weapon: Weapon) -> None:
    if weapon.thrown:
        use_up(scene, character, "weapons", weapon.key)


def left(character: Character, weapon: Weapon) -> str:
    """How many there are to throw, to follow the weapon's name."""
    count = sum(pick.count for pick in character.build.picked("weapons") if pick.key == weapon.key)
    return f" × {count}" if weapon.thrown else ""
