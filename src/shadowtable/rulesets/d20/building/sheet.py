"""Talents, possessions and a character's life, on the sheet."""

from collections.abc import Iterator

from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import duration
from shadowtable.engine.system.widgets import Item, Section
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat.sheet import weapon_traits
from shadowtable.rulesets.d20.downtime import passing
from shadowtable.rulesets.d20.settings import Settings
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.tables import ARMOR_GROUPS, WEAPON_GROUPS, Armor, Weapon
from shadowtable.rulesets.d20.vocabulary import VOCABULARY


def possession(settings: Settings, pick: Pick) -> Item:
    row = settings.row(pick)
    option = f" ({WEAPON_GROUPS.get(pick.option, pick.option)})" if pick.option else ""
    does = [VOCABULARY.describe(each) for each in row.modifiers]
    if isinstance(row, Armor):
        ac = f"+{row.ac} AC" if row.group == "shields" else f"AC {row.ac}"
        does = [
            ARMOR_GROUPS.get(row.group, row.group),
            ac,
            *([f"ballistic Hardness {row.ballistic}"] if row.ballistic else []),
            *does,
        ]
    elif isinstance(row, Weapon):
        does = [WEAPON_GROUPS.get(row.group, row.group), row.damage, *weapon_traits(row)]
    return Item(
        f"{row.name}{option}",
        f"× {pick.count}" if pick.count > 1 else "",
        row.about or ", ".join(does),
        origin=row.origin,
    )


def _possessions(world: World, who: Character) -> Iterator[Item]:
    own = stats.of(world, who)
    worn = {each.key for each in (own.suit, own.shield) if each}
    for pick in (*who.build.picked("armor"), *who.build.picked("gear")):
        item = possession(world.settings, pick)
        use = ("worn" if pick.key in worn else "not worn") if pick.table == "armor" else item.value
        yield Item(item.label, use, item.note, origin=item.origin)


def _life(world: World, who: Character) -> Iterator[Item]:
    build, own, settings = who.build, stats.of(world, who), world.settings
    if build.species:
        species = own.species
        senses = (
            f"darkvision {species.darkvision} ft"
            if species.darkvision
            else "low-light vision" * species.low_light
        )
        load = f"load {species.load * stats.of(world, who).score('str')} lb"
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
            f"{yen(passing.rent(world, who, build.lifestyle))} a month{paid}.",
        )
    for contact in build.contacts:
        yield Item(contact.name, contact.role, f"Contact: {contact.attitude}, {contact.tier}.")


def sheet(world: World, character: Character) -> list[Section]:
    knacks = stats.of(world, character).knacks
    sections = [
        Section("Talents and feats", tuple(possession(world.settings, pick) for pick in knacks)),
        Section("Armor and gear", tuple(_possessions(world, character))),
        Section("Life", tuple(_life(world, character))),
    ]
    return [section for section in sections if section.items]
