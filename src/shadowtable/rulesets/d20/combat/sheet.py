"""Weapons on the sheet, and cover on the board."""

from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import listed, signed
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import ammunition, arms, cover, powers
from shadowtable.rulesets.d20.magic.tables import Gift
from shadowtable.rulesets.d20.state import Character, Cover, World
from shadowtable.rulesets.d20.tables import Weapon


def weapon_traits(weapon: Weapon) -> list[str]:
    ranges = dict.fromkeys(f"{feet:,}" for feet in (weapon.normal_range, weapon.long_range))
    traits = (
        f"{'/'.join(ranges)} ft" * weapon.ranged,
        f"{weapon.rounds} rounds" * (weapon.rounds > 1),
        "Burst Fire" * weapon.burst,
        "autofire" * weapon.autofire,
        f"{signed(weapon.accuracy)} to hit" * bool(weapon.accuracy),
        "halves Hardness" * weapon.rending,
        "mounted" * weapon.mounted,
        f"radius {weapon.radius} ft" * bool(weapon.radius),
        "finesse" * weapon.finesse,
        f"versatile {weapon.damage}/{weapon.versatile}" * bool(weapon.versatile),
        "two-handed" * weapon.two_handed,
    )
    return list(filter(None, traits))


def weapon_item(world: World, who: Character, weapon: Weapon) -> Item:
    roll = (
        f"DC {arms.save_dc(stats.of(world, who), weapon)}"
        if weapon.radius
        else str(arms.attack_check(stats.of(world, who), who, weapon).die)
    )
    untrained = [] if arms.is_proficient(stats.of(world, who), weapon) else ["not proficient"]
    spare = ammunition.spare(world, who, weapon)
    spares = [] if spare is None else [f"{spare} spare"]
    note = ", ".join(
        [arms.summary(world, who, weapon), *spares, weapon.harm, *weapon_traits(weapon), *untrained]
    )
    button = Button(weapon.name, "explosive" if weapon.radius else "attack", who.id, {"weapon": weapon.key})
    return Item(weapon.name, roll, note, origin=weapon.origin_of("damage"), button=button)


def sheet(world: World, character: Character) -> list[Section]:
    carried = (each for each in arms.weapons(stats.of(world, character)) if each.group != arms.SPELL)
    items = tuple(weapon_item(world, character, each) for each in carried)
    gifts = tuple(_power_item(character, each) for each in powers.owned(world, character))
    return [Section("Weapons", items), Section("Powers", gifts)]


def _power_item(who: Character, gift: Gift) -> Item:
    limits = [f"Takes {powers.TAKES[gift.takes]}", *["1 Karma"] * gift.karma]
    once = f" Once {powers.PERIODS[gift.once_per]}." if gift.once_per else ""
    button = Button(gift.name, "use", who.id, {"power": gift.key})
    note = f"{gift.about} {listed(limits)}.{once}"
    return Item(
        gift.name, "used" if powers.is_spent(who, gift) else "ready", note, origin=gift.origin, button=button
    )


def board(world: World, seat: Seat) -> list[Section]:
    def item(key: str, piece: Cover) -> Item:
        hardness = "" if piece.soft else f"Hardness {world.settings.materials[piece.material].hardness}"
        names = [each.name for each in cover.sheltered_by(world, key) if seat.sees(each)]
        note = " · ".join(filter(None, (hardness, f"Shelters {listed(names)}" if names else "")))
        button = Button("Edit", "edit-cover", values={"which": key}) if seat.gm else None
        return Item(piece.name, cover.describe(world.settings, piece), note, button=button)

    items = tuple(item(key, piece) for key, piece in cover.known(world, seat).items())
    return [Section("Cover", items)] if items else []
