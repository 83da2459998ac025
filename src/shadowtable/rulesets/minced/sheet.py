"""The character sheet."""

from collections.abc import Iterable, Iterator, Sequence

from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import counted
from shadowtable.rulesets.minced import dice_tests, inventory, passives, pools, qualities, quirks, stats
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.rows import Armor, Damage, Skill, Weapon
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES, REPUTATION, VOCABULARY

IF_ANY = ("mr", "er", "biofeedback", "object_resistance", "concealability", *REPUTATION)


def sheet(world: World, character: Character, from_chapters: Sequence[Section]) -> list[Section]:
    build, settings = character.build, world.settings
    weapons = inventory.carried(settings, build)
    innate = [row for row in settings.skills.values() if row.innate]
    learned = [
        row
        for key, row in settings.skills.items()
        if not row.innate and (build.skills.get(key) or build.option("aptitude") == key)
    ]
    sections = [
        Section("Weapons", tuple(_weapon(world, character, weapon) for weapon in weapons)),
        Section("Skills", _skills(world, character, (row for row in learned if not row.knowledge)), "tiles"),
        *from_chapters,
        Section("Attributes", tuple(_attributes(world, character)), "tiles"),
        Section("Defences", tuple(defences(world, character)), "tiles"),
        Section(
            "Innate skills", _skills(world, character, innate if build.kind is Kind.PERSON else ()), "tiles"
        ),
        Section("Knowledge", _skills(world, character, (row for row in learned if row.knowledge)), "tiles"),
        Section("Qualities", tuple(_quality(world, character, pick) for pick in build.picked("qualities"))),
        Section(
            "Ware and gear",
            tuple(
                possession(settings, pick)
                for table in ("armor", "ware", "gear")
                for pick in build.picked(table)
            ),
        ),
        Section("Circumstances", tuple(_circumstances(world, character))),
    ]
    return [section for section in sections if section.items]


def _weapon(world: World, character: Character, weapon: Weapon) -> Item:
    traits = [inventory.damage_code(world, character, weapon)]
    if reach := inventory.reach(world, character, weapon):
        traits.append(f"reach {reach}")
    if weapon.rounds:
        traits.append(f"{inventory.rounds_left(character, weapon)} of {weapon.rounds} rounds")
    button = Button(weapon.name, "attack", character.id, {"weapon": weapon.key})
    pool = inventory.weapon_pool(world, character, weapon)
    return Item(weapon.name, pool.summary, ", ".join(traits), origin=weapon.origin_of("damage"), button=button)


def _skills(world: World, character: Character, skills: Iterable[Skill]) -> tuple[Item, ...]:
    return tuple(_skill(world, character, skill) for skill in skills)


def _skill(world: World, character: Character, skill: Skill) -> Item:
    """The tile shows the pool."""
    build, key = character.build, skill.key
    name = dice_tests.skill_name(build, skill)
    name = name.removeprefix("Knowledge (").removesuffix(")") if skill.knowledge else name
    rating, special = stats.skill(world, character, key), build.specializations.get(key)
    if not dice_tests.can_roll(build, skill):
        return Item(name, str(rating), "rating")
    dice, note = (
        dice_tests.pool_for(world, character, key).dice,
        f"rating {rating}{f', {special}' if special else ''}",
    )
    return Item(name, str(dice.value), note, button=Button(name, "test", character.id, {"test": key}))


def _stat(world: World, character: Character, name: str) -> Item:
    stat = stats.stat(world, character, name)
    return Item(stat.name, str(stat.value), explained=stat)


def _attributes(world: World, character: Character) -> Iterator[Item]:
    if character.kind is Kind.BARRIER:
        return
    yield from (_stat(world, character, name) for name in (*ATTRIBUTES, "reaction"))
    initiative = stats.stat(world, character, "initiative")
    yield Item("Initiative", f"{initiative.value}+1d6", explained=initiative)
    if character.kind is Kind.PERSON:
        yield _stat(world, character, "edge")
        yield essence(world, character)


def essence(world: World, character: Character) -> Item:
    return Item("Essence", f"{passives.essence(world.settings, character.build).normalize():f}")


def defences(world: World, character: Character) -> Iterator[Item]:
    yield from (_stat(world, character, name) for name in ("hp", "armor"))
    if character.kind.living:
        yield _stat(world, character, "dr")
        yield Item("Wound Threshold", str(stats.guard(world, character, Damage.PHYSICAL).threshold))
        yield _stat(world, character, "stun_threshold")
        for pool in (pools.dodge(world, character), pools.defend(world, character)):
            yield Item(f"{pool.title} dice", str(pool.dice.value), explained=pool.dice)
    yield from (_stat(world, character, name) for name in IF_ANY if stats.value(world, character, name))


def _quality(world: World, character: Character, pick: Pick) -> Item:
    row = world.settings.row(pick)
    return Item(
        qualities.name(world.settings, pick), note=row.about, button=quirks.button(world, character, row)
    )


def possession(settings: Settings, pick: Pick) -> Item:
    row = settings.row(pick)
    name = f"{row.name} {pick.level}" if getattr(row, "levels", 1) > 1 else row.name
    does = ", ".join(VOCABULARY.describe(modifier, pick.level) for modifier in row.modifiers)
    value = f"Armor {row.armor}" if isinstance(row, Armor) else f"× {pick.count}" if pick.count > 1 else ""
    return Item(name, value, " ".join(filter(None, (row.about, does))), origin=row.origin)


def _circumstances(world: World, character: Character) -> Iterator[Item]:
    settings, build = world.settings, character.build
    if build.kind is not Kind.PERSON:
        return
    strength, vision = (
        stats.value(world, character, "strength"),
        settings.metatypes[build.metatype or "human"].vision,
    )
    free = counted(stats.value(world, character, "free_actions"), "free action")
    yield Item("Movement", f"{stats.value(world, character, 'movement')} ft", f"{free} a turn")
    yield Item("Carries", f"{3 * strength} lb", f"{5 * strength} lb when encumbered")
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
