"""What a weapon can do in someone's hands."""

from collections.abc import Mapping, Sequence

from shadowtable.rulesets.sr6.health.rules import Harm
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.tables import Mode, Range, Weapon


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
