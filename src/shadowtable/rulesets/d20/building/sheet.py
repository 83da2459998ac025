"""Talents, possessions and a character's life, on the sheet."""

from collections.abc import Iterator

from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.rows import Row
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import duration
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.widgets import Item, Section
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat.sheet import weapon_traits
from shadowtable.rulesets.d20.downtime import rent
from shadowtable.rulesets.d20.magic.sheet import figures as spell_figures
from shadowtable.rulesets.d20.magic.tables import Spell
from shadowtable.rulesets.d20.rigging.sheet import figures as vehicle_figures
from shadowtable.rulesets.d20.rigging.tables import Vehicle
from shadowtable.rulesets.d20.settings import Settings
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.tables import (
    ARMOR_GROUPS,
    ARMOR_KINDS,
    SHIELDS,
    WEAPON_GROUPS,
    Armor,
    Implant,
    Knack,
    Weapon,
)
from shadowtable.rulesets.d20.vocabulary import ABILITIES, VEHICLE_SKILLS, VOCABULARY


def possession(settings: Settings, pick: Pick) -> Item:
    """Its figures, and then the line about it."""
    row = settings.row(pick)
    names = WEAPON_GROUPS | ABILITIES | {key: settings.skills[key].name for key in VEHICLE_SKILLS}
    option = f" ({names.get(pick.option, pick.option)})" if pick.option else ""
    level = f" {pick.level}" if isinstance(row, Implant) and row.levels > 1 else ""
    does = ", ".join(filter(None, _figures(row, pick)))
    note = " ".join(filter(None, (does and f"{does[0].upper()}{does[1:]}.", row.about)))
    return Item(
        f"{row.name}{level}{option}", f"× {pick.count}" if pick.count > 1 else "", note, origin=row.origin
    )


def _figures(row: Row, pick: Pick) -> Iterator[str]:
    if isinstance(row, Spell):
        yield from (spell_figures(row), row.dice * (row.dice != "0"))
        return
    if isinstance(row, Armor):
        yield ARMOR_KINDS[row.group]
        yield f"+{row.ac} AC" if row.group == SHIELDS else f"AC {row.ac}"
        yield f"ballistic Hardness {row.ballistic}" * bool(row.ballistic)
        yield f"Strength {row.strength}" * bool(row.strength)
    elif isinstance(row, Weapon):
        yield from (f"{row.damage} {row.harm}", *weapon_traits(row))
    elif isinstance(row, Implant):
        yield f"Strain {row.strain * pick.level}"
    elif isinstance(row, Vehicle):
        yield vehicle_figures(row)
    for each in row.modifiers:
        yield VOCABULARY.describe(each, pick.level) + " a level" * (each.per_level and isinstance(row, Knack))
    if weight := getattr(row, "weight", 0):
        yield f"{float(weight * pick.count):g} lb"


def carrying(world: World, who: Character) -> Iterator[Item]:
    own = stats.of(world, who)
    if world.settings.load_counts and not who.build.block:
        state = f"{own.burden.name.capitalize()}." if own.burden else "More than that slows them."
        yield Item("Load", f"{own.weight:.0f} of {own.load} lb", state)
    if own.strain:
        harm = f"Exhaustion {own.overstrain}, until implants come out." if own.overstrain else ""
        yield Item("Strain", f"{own.strain} of {own.strain_limit}", harm)


def _possessions(world: World, who: Character) -> Iterator[Item]:
    worn = {each.key for each in stats.of(world, who).worn}
    yield from carrying(world, who)
    for pick in who.build.picked("armor"):
        yield replace(possession(world.settings, pick), value="worn" if pick.key in worn else "not worn")
    for pick in (
        *who.build.picked("gear"),
        *(each for each in who.build.picked("weapons") if each.key in who.stowed),
    ):
        item = possession(world.settings, pick)
        yield replace(item, value="left behind") if pick.key in who.stowed else item


def _life(world: World, who: Character) -> Iterator[Item]:
    build, own, settings = who.build, stats.of(world, who), world.settings
    if build.species:
        species = own.species
        senses = (
            f"darkvision {species.darkvision} ft"
            if species.darkvision
            else "low-light vision" * species.low_light
        )
        load = f"load {own.load} lb"
        yield Item(
            species.name,
            own.size.capitalize(),
            f"{species.about} {', '.join(filter(None, (f'Reach {species.reach} ft', senses, load)))}.",
        )
    if build.block:
        return
    groups = (name for key, name in (WEAPON_GROUPS | ARMOR_GROUPS).items() if key in own.proficiencies)
    yield Item("Proficient with", note=", ".join(groups))
    yield Item("Background", settings.backgrounds[build.background].name, "With clothes and a commlink.")
    yield Item("Languages", ", ".join(build.languages))
    if build.lifestyle:
        paid = f", paid for {duration(who.rent_in)} more" if who.rent_in else ""
        yield Item(
            "Lifestyle",
            settings.lifestyles[build.lifestyle].name,
            f"{yen(rent.monthly(world, who, build.lifestyle))} a month{paid}.",
        )
    for contact in build.contacts:
        yield Item(contact.name, contact.role, f"Contact: {contact.attitude}, {contact.tier}.")


def sheet(world: World, character: Character) -> list[Section]:
    knacks = stats.of(world, character).knacks
    sections = [
        Section("Talents and feats", tuple(possession(world.settings, pick) for pick in knacks)),
        Section("Armor and gear", tuple(_possessions(world, character)), gear=True),
        Section(
            "Implants",
            tuple(possession(world.settings, pick) for pick in character.build.picked("implants")),
            gear=True,
        ),
        Section("Life", tuple(_life(world, character))),
    ]
    return [section for section in sections if section.items]
