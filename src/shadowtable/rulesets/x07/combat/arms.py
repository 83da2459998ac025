"""What a character carries."""

from dataclasses import replace

from shadowtable.engine.actions import supplies
from shadowtable.engine.model.stats import kept
from shadowtable.engine.text import signed
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Build, Kind
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.stats import Stats
from shadowtable.rulesets.x07.tables import Power, Weapon

DISARMED = "disarmed"
UNARMED = "unarmed"
ELEMENTAL_ATTACK = "elemental-attack"


def weapons(world: World, character: Character) -> list[Weapon]:
    """The weapons to hand, bare hands last."""
    return to_hand(stats.of(world, character))


@kept
def to_hand(stats: Stats) -> list[Weapon]:
    settings, build = stats.settings, stats.build
    carried: list[Weapon] = [settings.row(pick) for pick in build.picked("weapons")]
    implanted = (settings.row(pick).weapon for pick in build.picked("ware"))
    carried += [settings.weapons[key] for key in implanted if key]
    if stats.is_under(DISARMED):
        carried = [weapon for weapon in carried if weapon.natural]
    carried = [load for weapon in carried for load in _loads(settings, weapon)]
    if build.kind in (Kind.VEHICLE, Kind.IC):
        return carried
    return [
        *carried,
        *_elemental_attack(settings, build),
        *_strikes(settings, build),
        settings.weapons[UNARMED],
    ]


def _loads(settings: Settings, weapon: Weapon) -> list[Weapon]:
    """A launcher fires any kind of grenade, for that grenade's damage."""
    if not (weapon.area and weapon.skill == "heavy_weapons"):
        return [weapon]
    grenades = [each for each in settings.weapons.values() if each.thrown]
    return [
        replace(
            weapon,
            key=f"{weapon.key}:{each.key}",
            name=f"{weapon.name}: {each.name.lower()}",
            damage=each.damage,
            kind=each.kind,
            ignores_armor=each.ignores_armor,
            inflicts=each.inflicts,
        )
        for each in grenades
    ]


def _elemental_attack(settings: Settings, build: Build) -> list[Weapon]:
    """Its short range is the spirit's Force in metres."""
    kinds = build.picked("spirits") if build.kind is Kind.SPIRIT else []
    if not any(ELEMENTAL_ATTACK in settings.row(pick).powers for pick in kinds):
        return []
    return [replace(settings.weapons[ELEMENTAL_ATTACK], short_range=build.level)]


def _strikes(settings: Settings, build: Build) -> list[Weapon]:
    """An adept's ways to strike bare-handed."""
    hands = settings.weapons[UNARMED]
    powers: list[Power] = [settings.row(pick) for pick in build.picked("powers") if not build.is_dormant(pick)]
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


def traits(world: World, character: Character, weapon: Weapon) -> str:
    """Its figures, for a sheet or a shelf."""
    settings = world.settings
    found = (
        damage_code(world, character, weapon),
        f"short range {weapon.short_range} m" if weapon.ranged else f"reach {weapon.reach}",
        "area" if weapon.area else weapon.fixed and "hits add no damage",
        weapon.accuracy and f"{signed(weapon.accuracy)} to the dice",
        weapon.ignores_armor and f"ignores {weapon.ignores_armor} armor",
        weapon.inflicts and f"leaves them {settings.conditions[weapon.inflicts].name.lower()}",
        weapon.burst and f"bursts for +{weapon.burst} dice",
        settings.magazines and weapon.magazine and f"holds {weapon.magazine}",
        weapon.quiet and "quiet",
    )
    return ", ".join(each for each in found if isinstance(each, str) and each)


def throw(scene: Scene, character: Character, weapon: Weapon) -> None:
    if weapon.thrown:
        supplies.use_up(scene, character, "weapons", weapon.key)


def left(character: Character, weapon: Weapon) -> str:
    """How many there are to throw, to follow the weapon's name."""
    count = sum(pick.count for pick in character.build.picked("weapons") if pick.key == weapon.key)
    return f" × {count}" if weapon.thrown else ""
