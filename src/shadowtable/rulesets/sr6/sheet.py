"""A character's sheet."""

from collections.abc import Iterator

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import signed
from shadowtable.rulesets.sr6 import arms, devices, spells, stats, statuses
from shadowtable.rulesets.sr6.dice_tests import pool_for
from shadowtable.rulesets.sr6.passives import ESSENCE, natural, spent_on
from shadowtable.rulesets.sr6.pools import DERIVED
from shadowtable.rulesets.sr6.rows import Bar, Range, Slot, Spell, Weapon
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES, SKILLS, VOCABULARY

POSSESSIONS = {
    "Gear": ("gear",),
    "Ware and powers": ("ware", "powers"),
    "Qualities": ("qualities",),
    "Knowledge and contacts": ("knowledge", "contacts"),
}


def sheet(world: World, character: Character) -> list[Section]:
    build, settings = character.build, world.settings
    trained = [name for name in SKILLS if build.skills.get(name)]
    untrained = [name for name in SKILLS if name not in trained and settings.skills[name].untrained]
    sections = [
        Section("Spells", tuple(_spell(world, character, spell) for spell in spells.known(world, character))),
        Section(
            "Weapons", tuple(_weapon(world, character, weapon) for weapon in stats.weapons(world, character))
        ),
        Section("In a fight", tuple(fighting_figures(world, character)), "tiles"),
        Section("Skills", tuple(pool_item(world, character, name) for name in (*trained, *DERIVED)), "tiles"),
        Section("Untrained", tuple(pool_item(world, character, name) for name in untrained), "tiles"),
        Section("Attributes", tuple(attributes(world, character)), "tiles"),
        Section("Armor and devices", (*_armor(world, character), *_devices(world, character))),
        *(
            Section(
                title, tuple(possession(settings, pick) for table in tables for pick in build.picked(table))
            )
            for title, tables in POSSESSIONS.items()
        ),
    ]
    return [section for section in sections if section.items]


def pool_item(world: World, character: Character, test: str) -> Item:
    pool, build = pool_for(world, character, test), character.build
    fields = [
        f"{fields[test]} +{dice}"
        for fields, dice in ((build.specializations, 2), (build.expertises, 3))
        if test in fields
    ]
    rank = [f"rank {build.skills[test]}"] if build.skills.get(test) else []
    return Item(
        pool.title,
        str(pool.size),
        pool.fails or ", ".join([*rank, *fields]),
        button=Button(pool.title, "test", character.id, {"test": test}),
    )


def fighting_figures(world: World, character: Character) -> Iterator[Item]:
    settings, effects = world.settings, character.effects
    yield pool_item(world, character, "defense")
    yield pool_item(world, character, "soak")
    rating = stats.defense_rating(world, character)
    yield Item(rating.name, str(rating.value), explained=rating)
    initiative = stats.initiative(world, character).plus("Statuses", statuses.initiative_change(effects))
    yield Item(
        "Initiative",
        f"{initiative.value}+{stats.value(world, character, 'initiative_dice')}d6",
        explained=initiative,
    )
    yield Item(
        "Overflow", str(stats.sizes(world, character).overflow + settings.dies_a_box_later), "boxes to death"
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
    pool = arms.pool(
        world,
        character,
        weapon,
        arms.usual_range(weapon),
        ["sight", *(each.key for each in [statuses.disabled(character.effects, "arm")] if each)],
    )
    line = weapon_line(weapon, stats.value(world, character, "strength") * weapon.adds_strength)
    ammo = f", {stats.loaded(character, weapon)} of {weapon.ammo} loaded" if weapon.ammo else ""
    button = Button(weapon.name, "attack", character.id, {"weapon": weapon.key})
    return Item(weapon.name, pool.summary, line + ammo, origin=weapon.origin_of("damage"), button=button)


def _spell(world: World, character: Character, spell: Spell) -> Item:
    code = spells.harm(world, character, spell).code
    line = f"{code}, AR {spells.attack_rating(world, character)}"
    drain = f"drain {spell.drain} against {spells.drain_pool(world, character).summary}"
    button = Button(spell.name, "cast", character.id, {"spell": spell.key})
    return Item(
        spell.name,
        spells.casting_pool(world, character, "sight").summary,
        f"{line}, {drain}",
        origin=spell.origin,
        button=button,
    )


def attributes(world: World, character: Character) -> Iterator[Item]:
    for name in ATTRIBUTES:
        if born := natural(world.settings, character.build, name):
            stat = stats.stat(world, character, name)
            notes = [f"natural {born}"] * (stat.value != born) + [f"maximum −{character.body_lost}"] * (
                name == "body" and character.body_lost > 0
            )
            yield Item(stat.name, str(stat.value), ", ".join(notes), explained=stat)
    yield Item("Essence", f"{(ESSENCE - spent_on(world.settings, character.build, 'ware')).normalize():f}")


def _armor(world: World, character: Character) -> Iterator[Item]:
    worn = {piece.key for piece in stats.worn(world, character)}
    for piece in map(world.settings.row, character.build.picked("armor")):
        lost = piece.defense - stats.protection(character, piece)
        notes = ["not worn"] * (piece.key not in worn) + [f"has lost {lost}"] * (lost > 0)
        button = None if piece.slot is Slot.NATURAL else Button(piece.name, "armor", character.id)
        yield Item(
            piece.name,
            signed(stats.protection(character, piece)),
            ", ".join(notes),
            origin=piece.origin,
            button=button,
        )


def _devices(world: World, character: Character) -> Iterator[Item]:
    for key, name in devices.owned(world, character).items():
        state, score = (
            "online" if character.device(key).online else "offline",
            devices.overwatch(character, key),
        )
        yield Item(
            name,
            state,
            f"Overwatch Score {score}",
            button=Button(name, "device", character.id, {"device": key}),
        )


def possession(settings: Settings, pick: Pick) -> Item:
    row = settings.row(pick)
    if pick.table == "contacts":
        return Item(row.name, f"{pick.level}/{pick.grade or 1}", "Connection and Loyalty")
    name = f"{row.name} {pick.level}" if getattr(row, "levels", 1) > 1 else row.name
    does = ", ".join(VOCABULARY.describe(modifier, pick.level) for modifier in row.modifiers)
    return Item(
        f"{name} ({VOCABULARY.targets.get(pick.option, pick.option)})" if pick.option else name,
        f"× {pick.count}" if pick.count > 1 else "",
        row.about or does,
        origin=None if pick.own or pick.table == "knowledge" else row.origin,
    )
