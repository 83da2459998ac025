"""New NPCs and vehicles, and the demo's encounter."""

from dataclasses import replace

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.pick_forms import ask_picks
from shadowtable.engine.system.parts import Demo
from shadowtable.rulesets.d20.build import Build, Kind, Size, StatBlock
from shadowtable.rulesets.d20.building import rules
from shadowtable.rulesets.d20.settings import Settings
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.vocabulary import ABILITIES

DEMOS = {"docks": Demo("Dockside shakedown", {"ganger": 4, "gang-boss": 1, "troll-enforcer": 1})}
_KINDS = {
    Kind.MINOR.value: "Dies at 0 HP",
    Kind.MAJOR.value: "Makes death saves",
    Kind.SPIRIT.value: "Spirit",
    Kind.VEHICLE.value: "Vehicle or drone",
}
_KIT = ("weapons", "armor", "talents")


def opponent(ask: Form, world: World) -> Character:
    stock = ask.row("stock", "Kind", world.settings.opponents.values())
    name = ask.name("name", "Name", stock.name)
    return Character(name=name, npc=True, build=ask_build(ask, world.settings, stock.build))


def ask_build(ask: Form, settings: Settings, build: Build) -> Build:
    block = build.block or StatBlock()
    hp = ask.number("hp", "Hit points", 1, 10_000, block.hp)
    with ask.folded("Figures" if block.kind is Kind.VEHICLE else "Level, size and Hardness"):
        kind = Kind(ask.one("kind", "Sort", _KINDS, block.kind))
        block = StatBlock(
            kind,
            ask.number("level", "Level", 1, rules.HIGHEST, block.level),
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
            "skills", "Skills", {key: row.name for key, row in settings.skills.items()}, build.skills
        )
        kin = {"": "None"} | {key: row.name for key, row in settings.species.items()}
        species = ask.one("species", "Traits of a species", kin, build.species) if kind.living else ""
    with ask.folded("Weapons, armor and talents"):
        kit = [pick for table in _KIT for pick in ask_picks(ask, settings, build, table)]
    picks = (*kit, *(pick for pick in build.picks if pick.table not in _KIT))
    return replace(build, block=block, scores=scores, skills=tuple(skills), species=species, picks=picks)
