"""What a weapon can do in someone's hands."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building.tables import Accessory, AmmoType
from shadowtable.rulesets.sr6.health.rules import Harm
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.stats import Stats
from shadowtable.rulesets.sr6.tables import Damage, Element, Mode, Range, Trait, Weapon


def labelled(weapons: tuple[Weapon, ...]) -> dict[str, str]:
    return {each.key: f"{each.name} {harm(each).code}" for each in weapons}


def modes(settings: Settings, weapon: Weapon) -> Sequence[Mode]:
    """Anything can be used once, and whatever fires bursts can spread them."""
    keys = {"ss", *weapon.modes, *["wide"] * ("bf" in weapon.modes)}
    return [mode for key, mode in settings.modes.items() if key in keys]


def labelled_modes(settings: Settings, weapon: Weapon) -> dict[str, str]:
    return {
        mode.key: f"{mode.name} {weapon.damage + mode.damage}{weapon.kind.letter}"
        for mode in modes(settings, weapon)
    }


def usual_range(weapon: Weapon, last: Mapping[str, str]) -> Range:
    """`last` is their latest attack's form."""
    if last.get("weapon") == weapon.key and last["range"] in weapon.ranges:
        return Range(last["range"])
    return Range.NEAR if Range.NEAR in weapon.ranges and not weapon.melee else next(iter(weapon.ranges))


def harm(weapon: Weapon, extra: int = 0) -> Harm:
    return Harm(weapon.damage + extra, weapon.kind, weapon.element, weapon.status_rating)


def parts(world: World, who: Character, weapon: Weapon) -> Sequence[Accessory]:
    """Those that are fitted to it."""
    return stats.of(world, who).outfit.get(weapon, ())


def steadying(world: World, who: Character, weapon: Weapon, mode: Mode) -> int:
    """The Attack Rating that its accessories win back from recoil, or give on the ground."""
    own = stats.of(world, who)
    fitted = own.outfit.get(weapon, ())
    if Trait.GYRO in own.traits:
        fitted = (*fitted, world.settings.accessories["gyro-mount"])
    if not fitted:
        return 0
    rest = max(part.when_prone for part in fitted) if who.effect("prone") else 0
    return rest + min(max(0, -mode.attack_rating), max(part.eases.get(mode.key, 0) for part in fitted))


def as_loaded(world: World, who: Character, weapon: Weapon) -> Weapon:
    """With the figures of the ammunition that is in it."""
    load = world.settings.ammo_types.get(who.loads.get(weapon.key, "")) if who.loads else None
    return _with_load(stats.of(world, who).built, weapon, load) if load else weapon


@kept
def _with_load(_own: Stats, weapon: Weapon, load: AmmoType) -> Weapon:
    return replace(
        weapon,
        damage=max(0, weapon.damage + load.damage),
        kind=Damage.STUN if load.stuns else weapon.kind,
        element=weapon.element if load.element is Element.NONE else load.element,
        attack_ratings=tuple(
            rating and max(1, rating + load.attack_rating) for rating in weapon.attack_ratings
        ),
    )
