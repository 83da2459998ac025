"""New NPCs and vehicles, and the demo's encounter."""

from dataclasses import replace

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.pick_forms import ask_picks
from shadowtable.engine.content.grades import by_grade
from shadowtable.engine.system.parts import Demo
from shadowtable.rulesets.d20.build import Build, Kind, Size, StatBlock
from shadowtable.rulesets.d20.building import rules
from shadowtable.rulesets.d20.core.rules import modifier
from shadowtable.rulesets.d20.settings import Settings
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.vocabulary import ABILITIES

DEMOS = {
    "docks": Demo("Dockside shakedown", {"ganger": 4, "street-shaman": 1, "gang-boss": 1, "troll-enforcer": 1})
}
_KINDS = {
    Kind.MINOR.value: "Dies at 0 HP",
    Kind.MAJOR.value: "Makes death saves",
    Kind.SPIRIT.value: "Spirit",
    Kind.VEHICLE.value: "Vehicle or drone",
}
_KIT = ("weapons", "armor", "talents", "implants", "spells")


def opponent(ask: Form, world: World) -> Character:
    rows = world.settings.opponents
    stock = rows[ask.one("stock", "Kind", by_grade(rows.values()), next(iter(rows)))]
    ask.note(f"{stock.about} {stock.grade_note}".strip())
    name = ask.name("name", "Name", stock.name)
    build = _ask_class(ask, world.settings, stock.build) if stock.build.kind.living else stock.build
    return Character(name=name, npc=True, build=ask_build(ask, world.settings, build))


def _ask_class(ask: Form, settings: Settings, build: Build) -> Build:
    """The non-heroic have a class's Hit Dice, saves and skills. Their HP are the average of their dice."""
    with ask.folded("From a class"):
        classes = {"": "No: as printed"} | {key: row.name for key, row in settings.classes.items()}
        if not (key := ask.one("career", "Work out as a non-heroic", classes)):
            return build
        level, elite = ask.number("career_level", "Of level", 1, rules.HIGHEST, 1), ask.switch("elite", "Elite")
    career = settings.classes[key]
    best_first = dict.fromkeys((*career.saves, "dex", "con", *ABILITIES))
    scores = dict(zip(best_first, rules.ELITE if elite else rules.NON_HEROIC, strict=True))
    hp = max(1, level * (career.hit_die + 1) // 2 + level * modifier(scores["con"]))
    block = replace(build.block or StatBlock(), level=level, hp=hp, saves=career.saves, threshold=0)
    skills = (*career.given_skills, *career.skill_list[: career.skills]) or build.skills
    return replace(build, block=block, scores=scores, skills=skills)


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
            ask.member("size", "Size", Size, block.size),
            ask.number("speed", "Speed in feet", 0, 2000, block.speed),
            ask.number("hardness", "Hardness", 0, 100, block.hardness),
            ask.number("ballistic", "Ballistic Hardness, besides armor", 0, 100, block.ballistic),
            tuple(ask.many("saves", "Proficient saves", ABILITIES, block.saves)),
            ask.number("threshold", "Wound threshold (0: worked out)", 0, 200, block.threshold),
            block.armor,
            block.nimble,
            block.skill,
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
    with ask.folded("Weapons, armor, talents, implants and spells"):
        kit = [pick for table in _KIT for pick in ask_picks(ask, settings, build, table)]
    picks = (*kit, *(pick for pick in build.picks if pick.table not in _KIT))
    return replace(build, block=block, scores=scores, skills=tuple(skills), species=species, picks=picks)
