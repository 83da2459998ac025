"""Weapons and fighting figures on the sheet."""

from collections.abc import Iterator

from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import arms
from shadowtable.rulesets.sr6.combat.pools import weapon_pool
from shadowtable.rulesets.sr6.core.sheet import pool_item
from shadowtable.rulesets.sr6.health import statuses
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.tables import Bar, Range, Weapon


def sheet(world: World, character: Character) -> list[Section]:
    return [
        Section(
            "Weapons", tuple(_weapon(world, character, weapon) for weapon in stats.of(world, character).weapons)
        ),
        Section("In a fight", tuple(fighting_figures(world, character)), "tiles"),
    ]


def fighting_figures(world: World, character: Character) -> Iterator[Item]:
    settings, effects = world.settings, character.effects
    yield pool_item(world, character, "defense")
    yield pool_item(world, character, "soak")
    rating = stats.defense_rating(world, character)
    yield Item(rating.name, str(rating.value), explained=rating)
    initiative = stats.of(world, character).initiative.plus("Statuses", statuses.initiative_change(effects))
    yield Item(
        "Initiative",
        f"{initiative.value}+{stats.of(world, character).initiative_dice.value}d6",
        explained=initiative,
    )
    yield Item(
        "Overflow", str(stats.of(world, character).sizes.overflow + settings.dies_a_box_later), "boxes to death"
    )
    sprint = (
        "no Sprint"
        if statuses.barring(effects, Bar.SPRINTING)
        else f"Sprint {statuses.distance(effects, settings.sprint)} m"
    )
    yield Item(
        "Move",
        f"{statuses.distance(effects, settings.move)} m",
        sprint,
        button=Button("Move", "move", character.id),
    )


def weapon_line(weapon: Weapon, strength: int = 0) -> str:
    ratings = "/".join(str(weapon.ranges[band] + strength) if band in weapon.ranges else "–" for band in Range)
    modes = "/".join(weapon.modes).upper()
    return ", ".join(filter(None, (arms.harm(weapon).code, f"AR {ratings}", modes)))


def _weapon(world: World, character: Character, weapon: Weapon) -> Item:
    pool = weapon_pool(
        world,
        character,
        weapon,
        arms.usual_range(weapon, {}),
        ["sight", *(each.key for each in [statuses.disabled(character.effects, "arm")] if each)],
    )
    line = weapon_line(weapon, stats.value(world, character, "strength") * weapon.adds_strength)
    ammo = f", {stats.loaded(character, weapon)} of {weapon.ammo} loaded" if weapon.ammo else ""
    button = Button(weapon.name, "attack", character.id, {"weapon": weapon.key})
    return Item(weapon.name, pool.summary, line + ammo, origin=weapon.origin_of("damage"), button=button)
