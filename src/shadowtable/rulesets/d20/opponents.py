"""New NPCs and vehicles, and the demo's encounter."""

from collections.abc import Iterator
from dataclasses import replace

from shadowtable.engine.content import Pick
from shadowtable.engine.forms import Form
from shadowtable.engine.world import Encounter
from shadowtable.rulesets.d20 import levels
from shadowtable.rulesets.d20.build import Build, Kind, Size, StatBlock
from shadowtable.rulesets.d20.rules import Rules
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.vocabulary import ABILITIES

_KINDS = {
    Kind.MINOR.value: "Dies at 0 HP",
    Kind.MAJOR.value: "Makes death saves",
    Kind.SPIRIT.value: "Spirit",
    Kind.VEHICLE.value: "Vehicle or drone",
}
_KIT = {"weapons": "Weapons", "armor": "Armor", "talents": "Talents"}


def opponent(ask: Form, world: World) -> Character:
    stock = ask.row("stock", "Kind", world.rules.opponents.values())
    name = ask.name("name", "Name", stock.name)
    return Character(name=name, npc=True, build=ask_build(ask, world.rules, stock.build))


def ask_build(ask: Form, rules: Rules, build: Build) -> Build:
    block = build.block or StatBlock()
    hp = ask.number("hp", "Hit points", 1, 10_000, block.hp)
    with ask.folded("Figures" if block.kind is Kind.VEHICLE else "Level, size and Hardness"):
        kind = Kind(ask.one("kind", "Sort", _KINDS, block.kind))
        block = StatBlock(
            kind,
            ask.number("level", "Level", 1, levels.HIGHEST, block.level),
            hp,
            ask.number("ac", "AC (0: from armor and Dexterity)", 0, 40, block.ac),
            Size(ask.one("size", "Size", {each.value: each.capitalize() for each in Size}, block.size)),
            ask.number("speed", "Speed in feet", 0, 2000, block.speed),
            ask.number("hardness", "Hardness", 0, 100, block.hardness),
            ask.number("ballistic", "Ballistic Hardness, besides armor", 0, 100, block.ballistic),
            tuple(ask.many("saves", "Proficient saves", ABILITIES, block.saves)),
        )
    with ask.folded("Abilities and skills"):
        scores = {
            key: ask.number(key, name, 1, 30, build.scores.get(key, 10)) for key, name in ABILITIES.items()
        }
        skills = ask.many(
            "skills", "Skills", {key: row.name for key, row in rules.skills.items()}, build.skills
        )
        kin = {"": "None"} | {key: row.name for key, row in rules.species.items()}
        species = ask.one("species", "Traits of a species", kin, build.species) if kind.living else ""
    with ask.folded("Weapons, armor and talents"):
        picks = (*_ask_kit(ask, rules, build), *(pick for pick in build.picks if pick.table not in _KIT))
    return replace(build, block=block, scores=scores, skills=tuple(skills), species=species, picks=picks)


def _ask_kit(ask: Form, rules: Rules, build: Build) -> Iterator[Pick]:
    """What is carried already stays first, and so stays the usual weapon."""
    for table, label in _KIT.items():
        carried = {pick.key: pick for pick in build.picked(table)}
        choices = carried | {key: Pick(table, key) for key in getattr(rules, table) if key not in carried}
        names = {key: rules.row(pick).name for key, pick in choices.items()}
        yield from (choices[key] for key in ask.many(table, label, names, carried))


def demo_encounters(world: World) -> dict[str, Encounter[Character]]:
    def npc(key: str, number: str = "") -> Character:
        stock = world.rules.opponents[key]
        return Character(name=f"{stock.name} {number}".strip(), npc=True, build=stock.build)

    gangers = (npc("ganger", number) for number in "1234")
    return {"docks": Encounter("Dockside shakedown", (*gangers, npc("gang-boss"), npc("troll-enforcer")))}
