"""Weapons and fighting figures on the sheet."""

from collections.abc import Iterator

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import arms, grenades
from shadowtable.rulesets.sr6.combat.pools import strength_behind, weapon_pool
from shadowtable.rulesets.sr6.core import crew
from shadowtable.rulesets.sr6.core.sheet import pool_item
from shadowtable.rulesets.sr6.health import statuses
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.tables import Bar, Range, Weapon


@stats.personal
def sheet(world: World, character: Character) -> list[Section]:
    own = stats.of(world, character)
    weapons = (_weapon(world, character, weapon) for weapon in own.weapons)
    explosives = (_explosive(world, character, pick) for pick in character.build.picked("explosives"))
    figures = tuple(fighting_figures(world, character))
    return [
        Section("Weapons", (*weapons, *explosives), gear=True),
        Section("In a fight", figures[:4] if character.machine else figures, "tiles"),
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
    code = f"{weapon.launches.capitalize()}s" if weapon.launches else arms.harm(weapon).code
    return ", ".join(filter(None, (code, f"AR {ratings}", modes)))


def _weapon(world: World, character: Character, weapon: Weapon) -> Item:
    pool = weapon_pool(
        world,
        character,
        weapon,
        arms.usual_range(weapon, {}),
        ["sight", *(each.key for each in [statuses.disabled(character.effects, "arm")] if each)],
    )
    line = weapon_line(arms.as_loaded(world, character, weapon), strength_behind(world, character, weapon))
    load = world.settings.ammo_types.get(character.loads.get(weapon.key, ""))
    notes = [
        line,
        f"{stats.loaded(character, weapon)} of {weapon.ammo} loaded" * bool(weapon.ammo),
        load.name if load else "",
        *(part.name for part in arms.parts(world, character, weapon)),
    ]
    button = None
    if not weapon.launches:
        action = "gunnery" if character.machine and stats.driver(world, character) else "attack"
        button = crew.button_for(world, character, weapon.name, action, {"weapon": weapon.key})
    owned = sum(each.count for each in character.build.picked("weapons") if each.handle == weapon.key)
    return Item(
        weapon.name + f" × {owned}" * (owned > 1),
        pool.summary,
        ", ".join(filter(None, notes)),
        origin=weapon.origin_of("damage"),
        button=button,
    )


def _explosive(world: World, character: Character, pick: Pick) -> Item:
    blast = grenades.blast_of(world, pick)
    name = f"{blast.row.name} {pick.level}" if blast.row.levels > 1 else blast.row.name
    missiles = grenades.at_hand(world, character)
    uses = (
        *(("grenade", key) for key, each in missiles.items() if each.pick == pick),
        *(("detonate", key) for key, each in grenades.charges(world, character).items() if each == pick),
    )
    button = next((Button(name, use, character.id, {"what": key}) for use, key in uses), None)
    return Item(name, f"× {pick.count}", blast.line(world.settings), origin=blast.row.origin, button=button)
