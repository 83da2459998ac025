"""This chapter in the builder."""

from collections.abc import Iterator

from shadowtable.engine.actions.forms import MAX_NAME, Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.faults import Excess
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.builder import Budget, Shelf, Step
from shadowtable.engine.system.widgets import Item
from shadowtable.engine.text import counted
from shadowtable.rulesets.minced.build import Build, Talent
from shadowtable.rulesets.minced.building import prices
from shadowtable.rulesets.minced.core.passives import ANCHORED
from shadowtable.rulesets.minced.magic import talent, workings
from shadowtable.rulesets.minced.magic.tables import Spell
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.vocabulary import in_words


def allowance(settings: Settings, build: Build) -> int:
    """The spells or Complex Forms that the priority gives."""
    level = build.priorities.get("magic", 0)
    return next(
        (row.talents.get(build.talent, 0) for row in settings.priorities.values() if row.level == level), 0
    )


def _anchored(build: Build) -> list[Pick]:
    return [pick for pick in build.picked("spells") if pick.grade == ANCHORED]


def _anchors(settings: Settings, build: Build) -> int:
    return settings.starting_anchors if build.talent.has_chi else 0


def _learned(build: Build) -> int:
    return len(build.picked("spells")) - len(_anchored(build))


def resource_points(world: World, character: Character) -> int:
    settings, build = world.settings, character.build
    return settings.spell_points * max(0, _learned(build) - allowance(settings, build))


def budgets(world: World, character: Character) -> list[Budget]:
    settings, build = world.settings, character.build
    free = allowance(settings, build) if build.talent.awakened else 0
    found = [
        Budget("Free spells", min(free, _learned(build)), free, forfeit=True),
        Budget("Anchored spells", len(_anchored(build)), _anchors(settings, build), forfeit=True),
    ]
    return [each for each in found if each.allowed]


def faults(world: World, character: Character) -> list[str]:
    return sorted(set(_faults(world, character)))


def _faults(world: World, character: Character) -> Iterator[str]:
    settings, build = world.settings, character.build
    if build.talent.awakened and not talent.has_magic(world, character):
        yield f"Below {settings.least_magic_essence} Essence there is no magic."
        return
    for pick in build.picked("spells"):
        spell: Spell = settings.row(pick)
        if spell.school not in talent.schools(settings, build):
            yield f"{spell.name} is a {spell.school} spell, which this character cannot cast."
        elif spell.force > (most := talent.highest_force(world, character, spell.school)):
            yield Excess(
                f"{spell.name} has Force {spell.force}, and Force Potency allows {most}.",
                f"spell {pick.key}",
                spell.force - most,
            )
    anchored = [workings.family(settings.row(pick)) for pick in _anchored(build)]
    if len(anchored) > _anchors(settings, build):
        allowed = counted(_anchors(settings, build), "anchored spell")
        yield Excess(
            f"This character begins with {allowed}, not {len(anchored)}.",
            "anchors",
            len(anchored) - _anchors(settings, build),
        )
    if len(set(anchored)) < len(anchored):
        yield "Only one grade of a spell can be anchored."


def figures(world: World, character: Character) -> list[Item]:
    potencies = talent.potencies(world, character)
    return [
        Item(f"Force Potency, {skill}", str(each.value), explained=each) for skill, each in potencies.items()
    ]


def _edit(ask: Form, world: World, character: Character) -> Character:
    settings, build = world.settings, character.build
    if build.talent is Talent.ASPECTED:
        aspects = {key: f"{row.name} ({row.school})" for key, row in settings.aspects.items()}
        build = replace(build, aspect=ask.one("aspect", "Aspect", aspects, build.aspect))
        ask.note(settings.aspects[build.aspect].about)
    if build.talent.has_chi:
        weapons = {"": "None yet"} | {key: row.name for key, row in settings.weapons.items() if not row.natural}
        build = replace(build, centered=ask.one("centered", "Centered weapon", weapons, build.centered))
        ask.note(f"The centered weapon rolls {settings.centering_dice} more dice.")
    if build.talent is Talent.ADEPT:
        sight = ask.switch("second_sight", "Perceives astrally, if the GM agrees", build.second_sight)
        build = replace(build, second_sight=sight)
    return replace(character, build=replace(build, tradition=_ask_tradition(ask, settings, build)))


def _ask_tradition(ask: Form, settings: Settings, build: Build) -> str:
    followed = talent.mentor(settings, build)
    options = {key: row.name for key, row in settings.mentors.items()} | {"": "None, or one of my own"}
    if key := ask.one("mentor", "Mentor spirit or order", options, followed.key if followed else ""):
        tradition: str = settings.mentors[key].name
        ask.note(settings.mentors[key].about)
    else:
        usual = "" if followed else build.tradition
        tradition = ask.text("tradition", "Its name (optional)", usual, most=MAX_NAME)
    ask.note(
        "Whom they follow changes no dice. For the Shaman of the rules, who binds and banishes spirits, "
        "be an aspected magician and choose that aspect."
    )
    return tradition


def _describe_spell(world: World, character: Character, pick: Pick) -> Item:
    spell: Spell = world.settings.row(pick)
    name = spell.name + (", anchored" if pick.grade == ANCHORED else "")
    return Item(name, f"Force {spell.force}", workings.describe(character, spell), origin=spell.origin)


def _anchor(ask: Form, world: World, character: Character, pick: Pick) -> Pick:
    build = character.build
    if not ((build.talent.has_chi and world.settings.row(pick).can_be_anchored) or pick.grade):
        return pick
    known = build.has("spells", pick.key)
    usual = pick.grade == ANCHORED if known else len(_anchored(build)) < _anchors(world.settings, build)
    return replace(pick, grade=ANCHORED if ask.switch("anchored", "Anchored: always in effect", usual) else "")


def _describe_focus(world: World, character: Character, pick: Pick) -> Item:
    row = world.settings.row(pick)
    return Item(
        f"{row.name}, Force {pick.level}",
        yen(prices.for_character(world, character, pick)),
        f"{row.about} {in_words(row.modifiers, pick.level)}".strip(),
        origin=row.origin,
    )


def _force(ask: Form, world: World, _character: Character, pick: Pick) -> Pick:
    return replace(pick, level=ask.number("level", "Force", 1, world.settings.row(pick).levels, pick.level))


def _applies(_world: World, character: Character) -> bool:
    build = character.build
    return build.talent.awakened or bool(build.picked("spells") or build.picked("foci"))


SPELLS: Shelf[World, Character] = Shelf(
    "spells",
    _describe_spell,
    offers=lambda world, character, spell: spell.school in talent.schools(world.settings, character.build),
    asks=lambda spell: spell.can_be_anchored,
    group=lambda spell: spell.school.capitalize(),
    configure=_anchor,
)
FOCI: Shelf[World, Character] = Shelf(
    "foci",
    _describe_focus,
    offers=lambda _world, character, _focus: character.build.talent.awakened,
    asks=lambda _focus: True,
    configure=_force,
    price=prices.for_character,
)
STEP = Step("magic", "Magic", _edit, (SPELLS, FOCI), _applies)
