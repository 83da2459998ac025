"""Devices, programs and complex forms in the builder and the shop."""

from dataclasses import replace
from operator import attrgetter
from typing import Any

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.widgets import Item
from shadowtable.rulesets.sr6.building import budget, fitting
from shadowtable.rulesets.sr6.building.rules import essence_of
from shadowtable.rulesets.sr6.magic.shelves import named
from shadowtable.rulesets.sr6.matrix import persona
from shadowtable.rulesets.sr6.matrix.tables import MatrixDevice, Program, Software
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.vocabulary import MATRIX, SKILLS

TARGETING = "targeting"
FOR_A_SKILL = ("activesoft", "tutorsoft")
AWAKENED_SKILLS = ("astral", "conjuring", "enchanting", "sorcery", "tasking")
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
    return budget.price(world.settings, pick)


def _on_offer(world: World, who: Character, pick: Pick, name: str, does: str) -> Item:
    row = world.settings.row(pick)
    note = f"{does} {budget.rarity(world.settings, pick)}."
    return Item(name, yen(_price(world, who, pick)), note, origin=row.origin_of("about"))


def _device(world: World, who: Character, pick: Pick) -> Item:
    row = world.settings.row(pick)
    return _on_offer(world, who, pick, row.name, f"{figures(row)}.")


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
    return _on_offer(world, who, pick, program_name(world, pick), world.settings.row(pick).about)


def program_name(world: World, pick: Pick) -> str:
    settings = world.settings
    weapon = settings.weapons.get(pick.option) if pick.key == TARGETING else None
    subject = weapon.name if weapon else SKILLS.get(pick.option, pick.option)
    return named(settings, replace(pick, option="")) + f" ({subject})" * bool(subject)


def _configure_program(ask: Form, world: World, who: Character, pick: Pick) -> Pick:
    row = world.settings.row(pick)
    if row.levels > 1:
        pick = replace(pick, level=ask.scale("level", "Rating", range(1, row.levels + 1), pick.level))
    if pick.key in FOR_A_SKILL:
        mundane = {key: name for key, name in SKILLS.items() if key not in AWAKENED_SKILLS}
        return replace(pick, option=ask.one("option", "In", mundane, pick.option))
    if pick.key == TARGETING and (guns := _mounted_guns(world, who)):
        return replace(pick, option=ask.one("option", "For", guns, pick.option))
    if _has_a_subject(row):
        return replace(pick, option=ask.text("option", "Of what", pick.option, most=60))
    return pick


def _has_a_subject(row: Program) -> bool:
    return row.kind in (Software.SKILLSOFT, Software.DATA)


def _mounted_guns(world: World, who: Character) -> dict[str, str]:
    settings, build = world.settings, who.build
    fitted = (settings.row(each) for each in build.picked("weapons") if fitting.in_a_machine(build, each))
    built_in = (settings.weapons[key] for each in build.picked("vehicles") for key in settings.row(each).arms)
    return {each.key: each.name for each in (*fitted, *built_in)}


def ask_cyberjack(ask: Form, world: World, who: Character) -> Character:
    """The builder has it among the ware too, but here it is beside the deck that needs it."""
    settings, build = world.settings, who.build
    if persona.is_living(who):
        ask.note("A technomancer needs no device, and runs no programs.")
        return who
    ask.note(
        "Everyone wants a commlink, and a rigger a console. A decker needs a deck for Attack and Sleaze, "
        "a cyberjack for Data Processing and Firewall, and some programs."
    )
    if persona.CYBERJACK not in settings.ware:
        return who
    had = build.has("ware", persona.CYBERJACK)
    jack, levels = had or Pick("ware", persona.CYBERJACK), settings.ware[persona.CYBERJACK].levels
    jacks = {str(level): replace(jack, level=level) for level in range(1, max(levels, jack.level) + 1)}
    options = {"none": "None"} | {key: f"{key}: {yen(_price(world, who, each))}" for key, each in jacks.items()}
    chosen = jacks.get(ask.one("cyberjack", "Cyberjack", options, str(had.level) if had else "none"))
    if chosen:
        ask.note(f"{jack_line(chosen)} It takes {float(essence_of(settings, build, chosen)):g} Essence.")
    picks = (chosen if each is had else each for each in build.picks) if had else (*build.picks, chosen)
    return replace(who, build=replace(build, picks=tuple(filter(None, picks))))


def jack_line(jack: Pick) -> str:
    return "Data Processing {}, Firewall {}, and +{}D6 Initiative in VR.".format(
        *persona.jack_figures(jack.level)
    )


def persona_figures(world: World, who: Character) -> list[Item]:
    found = persona.figures(world, who) if persona.can_hack(world, who) else {}
    return [
        Item(f"Matrix {MATRIX[name]}" if name == persona.ATTACK else MATRIX[name], str(figure))
        for name, figure in found.items()
    ]


def start_programs(scene: Scene, who: Character) -> None:
    """As many as fit. The legal ones come first, since they draw no Overwatch."""
    owned = sorted(persona.programs(scene.now, who).values(), key=lambda each: each.kind is Software.HACKING)
    if not who.persona.running and (loaded := owned[: persona.slots(scene.now, who, [])]):
        persona.store(scene, who, replace(who.persona, running=tuple(each.key for each in loaded)))


def _form(world: World, _who: Character, pick: Pick) -> Item:
    row = world.settings.row(pick)
    return Item(
        named(world.settings, pick),
        f"Fading {row.fading}",
        "Sustained. " * row.sustained + row.about,
        origin=row.origin_of("about"),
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
    repeats=lambda row: row.key == TARGETING or _has_a_subject(row),
    asks=lambda row: row.levels > 1 or _has_a_subject(row),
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
