"""The foot of a sheet: what a character is made of, and how they live."""

from collections.abc import Iterator

from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import counted
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.building import qualities
from shadowtable.rulesets.minced.core import passives, quirks
from shadowtable.rulesets.minced.core.sheet import learned, skill_tiles, stat_tile
from shadowtable.rulesets.minced.health import doses
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.tables import Armor, Gear
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES, in_words


def sheet(world: World, character: Character) -> list[Section]:
    build, settings = character.build, world.settings
    innate = (row for row in settings.skills.values() if row.innate and build.kind is Kind.PERSON)
    knowledge = (row for row in learned(world, character) if row.knowledge)
    owned = (pick for table in ("armor", "ware", "gear") for pick in build.picked(table))
    return [
        Section("Attributes", tuple(_attributes(world, character)), "tiles"),
        Section("Innate skills", skill_tiles(world, character, innate), "tiles"),
        Section("Knowledge", skill_tiles(world, character, knowledge), "tiles"),
        Section("Qualities", tuple(_quality(world, character, pick) for pick in build.picked("qualities"))),
        Section("Martial arts", tuple(possession(settings, pick) for pick in build.picked("techniques"))),
        Section("Ware and gear", tuple(_owned(settings, character, pick) for pick in owned), gear=True),
        Section("Circumstances", tuple(_circumstances(world, character))),
    ]


def _attributes(world: World, character: Character) -> Iterator[Item]:
    if character.kind is Kind.BARRIER:
        return
    yield from (stat_tile(world, character, name) for name in (*ATTRIBUTES, "reaction"))
    if character.kind is Kind.PERSON:
        yield stat_tile(world, character, "edge")
        yield essence(world, character)


def essence(world: World, character: Character) -> Item:
    return Item("Essence", f"{passives.essence(world.settings, character.build).normalize():f}")


def _quality(world: World, character: Character, pick: Pick) -> Item:
    row = world.settings.row(pick)
    return Item(
        qualities.name(world.settings, pick), note=row.about, button=quirks.button(world, character, row)
    )


def _owned(settings: Settings, character: Character, pick: Pick) -> Item:
    item = possession(settings, pick)
    if pick.table == "gear" and settings.row(pick).minutes:
        return replace(item, button=Button("Take a dose", "dose", character.id, {"dose": pick.key}))
    return item


def possession(settings: Settings, pick: Pick) -> Item:
    row = settings.row(pick)
    name = f"{row.name} {pick.level}" if getattr(row, "levels", 1) > 1 else row.name
    does = in_words(row.modifiers, pick.level)
    if isinstance(row, Gear) and row.minutes:
        does = f"{does}, {doses.course(row)}"
    value = f"Armor {row.armor}" if isinstance(row, Armor) else f"× {pick.count}" if pick.count > 1 else ""
    return Item(name, value, " ".join(filter(None, (row.about, does))), origin=row.origin)


def _circumstances(world: World, character: Character) -> Iterator[Item]:
    settings, build = world.settings, character.build
    if build.kind is not Kind.PERSON:
        return
    strength = stats.value(world, character, "strength")
    vision = settings.metatypes[build.metatype or "human"].vision
    free = counted(stats.value(world, character, "free_actions"), "free action")
    yield Item("Movement", f"{stats.value(world, character, 'movement')} ft", f"{free} a turn")
    pounds, easily = stats.of(world, character).pounds, stats.value(world, character, "load")
    most = easily + (stats.ENCUMBERED - stats.UNENCUMBERED) * strength
    yield Item("Carries", f"{easily} lb", f"{most} lb when encumbered")
    yield Item(
        "Load", f"{pounds} lb", "Overloaded" if pounds > most else "Encumbered" if pounds > easily else ""
    )
    if vision:
        yield Item("Vision", vision.capitalize())
    if character.lifestyle:
        yield Item("Lifestyle", settings.lifestyles[character.lifestyle].name)
    if character.debt:
        yield Item("Owes", yen(character.debt), button=Button("Pay off the debt", "repay", character.id))
    for key in character.hardships:
        yield Item(settings.hardships[key].name, note="Fatigue builds as time passes.")
    for cause, stages in character.fatigue.items():
        yield Item(f"Fatigue from {cause.replace('-', ' ')}", counted(stages, "stage"))
