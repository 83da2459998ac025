"""The builder's forms."""

from collections.abc import Mapping

from shadowtable.engine.actions.forms import MAX_NAME, Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.minced.build import Build, Talent
from shadowtable.rulesets.minced.building.review import COLUMNS, SORTED_LEVELS
from shadowtable.rulesets.minced.core import dice_tests, passives
from shadowtable.rulesets.minced.settings import SORTED
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.tables import Priority, Skill
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES

HIGHEST = 20
TALENTS = {
    Talent.MUNDANE: "A mundane has no magic, and so loses none to ware.",
    Talent.ADEPT: "An adept has a centered weapon, two spells that are always on, and casts only chi spells.",
    Talent.ASPECTED: "An aspected magician casts one school very well and summons, but has no astral senses.",
    Talent.MYSTIC: "A mystic adept casts any spell without drain, and begins like an adept.",
    Talent.MAGICIAN: "A magician casts all but chi spells, summons, and can leave their body.",
    Talent.TECHNOMANCER: "A technomancer hacks without a deck, with Complex Forms and sprites.",
}


def priorities(ask: Form, world: World, character: Character) -> Character:
    settings, build = world.settings, character.build
    name = ask.name("name", "Name", character.name) or character.name
    options = {key: f"{row.name}, {row.resource_points} RP" for key, row in settings.metatypes.items()}
    metatype = ask.one("metatype", "Metatype", options, build.metatype)
    levels = {}
    for column, label in COLUMNS.items():
        options = {str(row.level): _cell(row, column) for row in settings.priorities.values()}
        levels[column] = int(ask.one(column, label, options, str(build.priorities.get(column, 0))))
    if settings.method == SORTED:
        levels = _swapped(ask, build.priorities, levels)
    talent = Talent(
        ask.one("talent", "Talent", {each.value: _talent(world, each) for each in Talent}, build.talent)
    )
    ask.note(settings.metatypes[metatype].about)
    ask.note(TALENTS[talent])
    ask.note(
        "Each priority is used once: picking one that is taken swaps the two."
        if settings.method == SORTED
        else f"The priorities may repeat, and add up to {settings.method} at most."
    )
    ask.note("Resource points (RP) buy qualities and licences. Those that are left become nuyen.")
    return replace(
        character, name=name, build=replace(build, metatype=metatype, priorities=levels, talent=talent)
    )


def _swapped(ask: Form, before: Mapping[str, int], levels: dict[str, int]) -> dict[str, int]:
    """Of two columns with one priority, the one that was not just changed takes the priority that fell free."""
    free = set(SORTED_LEVELS) - set(levels.values())
    twins = [column for column, level in levels.items() if list(levels.values()).count(level) > 1]
    if len(free) != 1 or len(twins) != 2:
        return levels
    displaced, level = max(twins, key=lambda column: levels[column] == before.get(column)), free.pop()
    next(each for each in ask.fields if each.name == displaced).value = str(level)
    return levels | {displaced: level}


def _cell(row: Priority, column: str) -> str:
    gives = {
        "attributes": f"{row.attribute_points} points",
        "skills": f"{row.skill_points} points",
        "nuyen": yen(row.nuyen),
    }
    return f"{row.level}: {gives[column]}" if column in gives else str(row.level)


def _talent(world: World, talent: Talent) -> str:
    least = min((row.level for row in world.settings.priorities.values() if talent in row.talents), default=0)
    return f"{talent.capitalize()} (priority {least})" if least else talent.capitalize()


def attributes(ask: Form, world: World, character: Character) -> Character:
    settings, build = world.settings, character.build
    ratings = {
        name: ask.number(
            name, f"{label}, up to {passives.maximum(settings, build, name)}", 1, HIGHEST, build.natural(name)
        )
        for name, label in ATTRIBUTES.items()
    }
    ask.note("Body gives HP. Quickness aims most weapons. Strength carries, and adds to melee damage.")
    ask.note(
        "Charisma talks and summons. Intelligence notices, hacks and drives. Willpower casts. Edge is luck."
    )
    edge = ask.number("edge", f"Edge, {settings.edge_points} points each", 1, HIGHEST, build.edge)
    return replace(character, build=replace(build, attributes=ratings, edge=edge))


def skills(ask: Form, world: World, character: Character) -> Character:
    build = character.build
    ask.note("A test rolls the skill and its attribute. A skill cannot be higher than that attribute.")
    shown = [
        row
        for row in world.settings.skills.values()
        if not row.knowledge and (dice_tests.may_learn(build, row) or row.key in build.skills)
    ]
    for attribute in dict.fromkeys(row.attributes[0] for row in shown):
        with ask.folded(f"{attribute.capitalize()} skills"):
            for skill in shown:
                build = _ask_rating(ask, build, skill) if skill.attributes[0] == attribute else build
    choices = {row.key: row.name for row in shown if len(row.attributes) > 1 and row.key != "escape_artist"}
    with ask.folded("Quickness or Strength"):
        by_strength = ask.many("by_strength", "Governed by Strength", choices, build.by_strength)
    return replace(character, build=replace(build, by_strength=tuple(by_strength)))


def knowledge(ask: Form, world: World, character: Character) -> Character:
    build = character.build
    ask.note("You have twice your Intelligence in free points. A field at 5 can add Reaction Class in a fight.")
    for skill in world.settings.skills.values():
        build = _ask_rating(ask, build, skill) if skill.knowledge else build
    return replace(character, build=build)


def _ask_rating(ask: Form, build: Build, skill: Skill) -> Build:
    """Only a rating above what comes free is stored."""
    free = build.natural(passives.governing(build, skill)) if skill.innate else 0
    label = skill.name.removeprefix("Knowledge (").removesuffix(")") + (" (innate)" if skill.innate else "")
    rating = ask.number(skill.key, label, 0, HIGHEST, max(free, build.skills.get(skill.key, 0)))
    others = {key: each for key, each in build.skills.items() if key != skill.key}
    return replace(build, skills=others | ({skill.key: rating} if rating > free else {}))


def specializations(ask: Form, world: World, character: Character) -> Character:
    build, chosen, subjects = character.build, {}, {}
    ask.note(f"A specialization costs 1 skill point, and adds {world.settings.specialization_dice} dice.")
    for key, skill in world.settings.skills.items():
        if skill.subject and build.skills.get(key):
            subjects[key] = ask.text(
                f"subject_{key}",
                f"{skill.name}: which {skill.subject}",
                build.subjects.get(key, ""),
                most=MAX_NAME,
            )
        elif can_specialize(build, skill) or key in build.specializations:
            chosen[key] = ask_specialization(ask, build, skill, key)
    return replace(character, build=replace(build, specializations=_filled(chosen), subjects=_filled(subjects)))


def can_specialize(build: Build, skill: Skill) -> bool:
    open_ended = skill.group in ("conjuring", "tasking") or skill.key == "animal_handling"
    return bool((skill.specializations or open_ended) and passives.rating(build, skill))


def ask_specialization(ask: Form, build: Build, skill: Skill, name: str, *, optional: bool = True) -> str:
    had = build.specializations.get(skill.key, "")
    if not skill.specializations:
        return ask.text(name, f"{skill.name}: which type", had, required=not optional, most=MAX_NAME)
    options = {each: each for each in (*skill.specializations, had) if each}
    return ask.one(name, skill.name, {"": "None"} | options if optional else options, had)


def _filled(texts: dict[str, str]) -> dict[str, str]:
    return {key: text for key, text in texts.items() if text}
