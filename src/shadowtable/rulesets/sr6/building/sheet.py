"""What a character owns and knows, on the sheet."""

from collections.abc import Iterator

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.parts import Ratings
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import signed
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building.rules import natural
from shadowtable.rulesets.sr6.matrix import devices
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.tables import Slot
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES, VOCABULARY

POSSESSIONS = {
    "Gear": ("gear",),
    "Ware": ("ware",),
    "Qualities": ("qualities",),
    "Knowledge and contacts": ("knowledge", "contacts"),
}


def sheet(world: World, character: Character) -> list[Section]:
    def listing(tables: tuple[str, ...]) -> tuple[Item, ...]:
        return tuple(
            possession(world.settings, pick) for table in tables for pick in character.build.picked(table)
        )

    return [
        Section("Armor and devices", (*_armor(world, character), *_devices(world, character))),
        *(Section(title, listing(tables)) for title, tables in POSSESSIONS.items()),
    ]


def _armor(world: World, character: Character) -> Iterator[Item]:
    worn = {piece.key for piece in stats.worn(world, character)}
    for piece in map(world.settings.row, character.build.picked("armor")):
        lost = piece.defense - piece.after(character.wear)
        notes = ["not worn"] * (piece.key not in worn) + [f"has lost {lost}"] * (lost > 0)
        button = None if piece.slot is Slot.NATURAL else Button(piece.name, "armor", character.id)
        yield Item(
            piece.name,
            signed(piece.after(character.wear)),
            ", ".join(notes),
            origin=piece.origin,
            button=button,
        )


def _devices(world: World, character: Character) -> Iterator[Item]:
    for key, name in stats.devices(world, character).items():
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


def ratings(world: World, character: Character) -> Ratings:
    build = character.build
    return Ratings(
        build.metatype, {name: natural(world.settings, build, name) for name in ATTRIBUTES}, build.skills
    )
