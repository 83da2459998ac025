"""Devices, programs and complex forms in the builder and the shop."""

from dataclasses import replace
from operator import attrgetter
from typing import Any

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.widgets import Item
from shadowtable.rulesets.sr6.magic.shelves import named
from shadowtable.rulesets.sr6.matrix.tables import MatrixDevice
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.vocabulary import MATRIX, SKILLS

FIGURES = {
    "rating": "Device Rating",
    "attack": "Attack",
    "sleaze": "Sleaze",
    "data_processing": "Data Processing",
    "firewall": "Firewall",
    "slots": "Program slots",
}


def emerged(_world: World, who: Character) -> object:
    return who.build.talent.attribute == "resonance" or who.build.picked("forms")


def figures(device: MatrixDevice) -> str:
    return ", ".join(
        f"{title} {figure}" for name, title in FIGURES.items() if (figure := getattr(device, name))
    )


def _price(world: World, _who: Character, pick: Pick) -> int:
    return int(world.settings.row(pick).price * pick.level * pick.count)


def _device(world: World, who: Character, pick: Pick) -> Item:
    row = world.settings.row(pick)
    return Item(row.name, yen(_price(world, who, pick)), figures(row), origin=row.origin)


def _own_device(ask: Form, _world: World) -> dict[str, Any]:
    columns = {
        name: ask.number(name, title, 0, 20, int(name in ("rating", "data_processing")))
        for name, title in FIGURES.items()
    }
    return {
        **columns,
        "kind": "cyberdeck" if columns["attack"] or columns["sleaze"] else "commlink",
        "price": ask.number("list_price", "Price", 0, 10_000_000),
    }


def _program(world: World, who: Character, pick: Pick) -> Item:
    row = world.settings.row(pick)
    return Item(
        named(world.settings, pick), yen(_price(world, who, pick)), row.about, origin=row.origin_of("about")
    )


def _configure_program(ask: Form, world: World, _who: Character, pick: Pick) -> Pick:
    levels = world.settings.row(pick).levels
    if levels > 1:
        pick = replace(pick, level=ask.scale("level", "Rating", range(1, levels + 1), pick.level))
    if pick.key in ("activesoft", "tutorsoft"):
        mundane = {
            key: name
            for key, name in SKILLS.items()
            if key not in ("astral", "conjuring", "enchanting", "sorcery", "tasking")
        }
        pick = replace(pick, option=ask.one("option", "In", mundane, pick.option))
    return pick


def _form(world: World, _who: Character, pick: Pick) -> Item:
    row = world.settings.row(pick)
    return Item(
        named(world.settings, pick),
        f"Fading {row.fading}",
        "Sustained. " * row.sustained + row.about,
        origin=row.origin,
    )


def choices(world: World, kind: str) -> dict[str, str]:
    if kind == "program":
        return {key: row.name for key, row in world.settings.programs.items() if row.runs}
    return dict(MATRIX) if kind else {}


def ask_choice(ask: Form, world: World, pick: Pick) -> Pick:
    options = choices(world, world.settings.row(pick).choice)
    return replace(pick, option=ask.one("option", "For", options, pick.option)) if options else pick


DEVICES = Shelf[World, Character](
    "devices", _device, invent=_own_device, price=_price, group=attrgetter("group")
)
PROGRAMS = Shelf[World, Character](
    "programs",
    _program,
    repeats=lambda row: row.key in ("activesoft", "tutorsoft"),
    asks=lambda row: row.levels > 1,
    configure=_configure_program,
    price=_price,
    group=attrgetter("group"),
)
FORMS = Shelf[World, Character](
    "forms",
    _form,
    offers=lambda _world, who, _row: who.build.talent.attribute == "resonance",
    repeats=lambda row: bool(row.choice),
    asks=lambda row: bool(row.choice),
    configure=lambda ask, world, _who, pick: ask_choice(ask, world, pick),
)
