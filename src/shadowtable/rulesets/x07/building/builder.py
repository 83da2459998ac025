"""The steps in which a runner is made."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from shadowtable.engine.actions.forms import MAX_NAME, Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.builder import Builder, Review, Step
from shadowtable.engine.system.widgets import Item
from shadowtable.engine.text import counted, listed, signed
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Build
from shadowtable.rulesets.x07.building import knowledge, prices, review, shelves
from shadowtable.rulesets.x07.building.prices import campaign
from shadowtable.rulesets.x07.building.rules import essence_lost
from shadowtable.rulesets.x07.core.dice_tests import pool_for
from shadowtable.rulesets.x07.legwork import contacts
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.vocabulary import ATTRIBUTES, PSEUDO_SKILLS, SKILLS, VOCABULARY, label

HIGHEST_NEW_SKILL = 6
ATTRIBUTES_DO = (
    "Strength strikes and soaks, Dexterity aims, Quickness sneaks and drives, Charisma talks, "
    "Intelligence decks and heals, and Willpower works magic and resists it."
)


def _runner(ask: Form, world: World, character: Character) -> Character:
    settings, build, level = world.settings, character.build, campaign(world.settings)
    ask.note(
        f"{level.name} level: {yen(level.money)}, skills up to {level.highest_skill}, "
        f"and availability up to {level.availability}."
    )
    name = ask.name("name", "Name", character.name)
    metatype = ask.row("metatype", "Metatype", settings.metatypes.values(), build.metatype)
    traits = ", ".join(map(VOCABULARY.describe, metatype.modifiers))
    cost = f"It costs {metatype.money_share}% of the money." if metatype.money_share else ""
    ask.note(" ".join(filter(None, (f"{metatype.name}: {traits or 'no modifiers'}.", metatype.about, cost))))
    language = ask.text("language", "Native language", build.language, most=MAX_NAME)
    rumors = ask.text("rumors", "What the street says about you", build.rumors)
    return replace(
        character, name=name, build=replace(build, metatype=metatype.key, language=language, rumors=rumors)
    )


def _attributes(ask: Form, world: World, character: Character) -> Character:
    settings, build, ratings = world.settings, character.build, {}
    for name, title in ATTRIBUTES.items():
        had, shift = build.attributes.get(name, 1), review.metatype_modifier(settings, build, name)
        shown = f"{title}, {signed(shift)} for {settings.metatypes[build.metatype].name}" if shift else title
        ratings[name] = ask.scale(name, shown, sorted({*range(1, settings.highest_attribute + 1), had}), had)
    ask.note(ATTRIBUTES_DO)
    values = campaign(settings).attributes
    left = Counter(values) - Counter(ratings.values())
    ask.note(
        f"Hand out {', '.join(map(str, values))} in any order. "
        + (f"Still to place: {listed(map(str, left.elements()))}." if left else "All are placed.")
    )
    return replace(character, build=replace(build, attributes=ratings))


def _skills(ask: Form, world: World, character: Character) -> Character:
    settings, build, ratings = world.settings, character.build, {}
    free = f" Etiquette {settings.free_etiquette} is free." if settings.free_etiquette else ""
    ask.note(f"A point for each rating, up to {campaign(settings).highest_skill}.{free}")
    for name in SKILLS:
        had = build.skills.get(name, 0)
        if had or name not in review.MAGICAL_SKILLS or build.is_magician:
            dice, about = pool_for(world, character, name).dice.value, settings.skills[name].about
            title = f"{label(name)} · {dice} dice{about and f' · {about}'}"
            ratings[name] = ask.number(name, title, 0, max(HIGHEST_NEW_SKILL, had), had)
    return replace(
        character, build=replace(build, skills={name: each for name, each in ratings.items() if each})
    )


def _contacts(ask: Form, world: World, character: Character) -> Character:
    settings = world.settings
    ask.note(
        f"You have {counted(settings.free_contacts, 'contact')} of power {campaign(settings).power}. Split "
        "their power among more, weaker ones if you like. Each further contact takes a skill point."
    )
    return character


def _totem(ask: Form, _world: World, character: Character) -> Character:
    ask.note("With a totem you are a shaman, and without one a hermetic. Ware halves a totem's dice.")
    return character


def _has_magic(_world: World, character: Character) -> bool:
    """What was picked stays within reach when the quality is given up."""
    build = character.build
    return build.is_magician or bool(build.picked("spells") or build.picked("totems"))


def _has_powers(_world: World, character: Character) -> bool:
    return review.is_adept(character.build) or bool(character.build.picked("powers"))


class RunnerBuilder(Builder[World, Character]):
    steps = (
        Step("runner", "Runner", _runner),
        Step("attributes", "Attributes", _attributes),
        Step("qualities", "Qualities", shelves=[shelves.QUALITIES]),
        Step("skills", "Skills", _skills),
        Step("knowledge", "Knowledge", shelves=[knowledge.SHELF]),
        Step("magic", "Magic", _totem, [shelves.TOTEMS, shelves.SPELLS], _has_magic),
        Step("powers", "Powers", shelves=[shelves.POWERS], applies=_has_powers),
        Step("ware", "Ware", shelves=[shelves.WARE]),
        Step("gear", "Gear", shelves=[shelves.WEAPONS, shelves.ARMOR, shelves.GEAR, shelves.DRUGS]),
        Step("vehicles", "Vehicles", shelves=[shelves.VEHICLES]),
        Step("contacts", "Contacts", _contacts, [contacts.SHELF]),
    )

    def blank(self, world: World) -> Character:
        settings = world.settings
        build = Build(
            metatype=next(iter(settings.metatypes)),
            attributes=dict.fromkeys(ATTRIBUTES, min(campaign(settings).attributes, default=1)),
            skills={"etiquette": settings.free_etiquette} if settings.free_etiquette else {},
            picks=(prices.FREE_COMLINK,),
            language="English",
        )
        return Character(name="", build=build)

    def copy(self, character: Character) -> Character:
        return Character(name=character.name, build=replace(character.build, dormant=()))

    def picks(self, character: Character) -> Sequence[Pick]:
        return (*character.build.picks, *knowledge.as_picks(character.build))

    def with_picks(self, character: Character, picks: tuple[Pick, ...]) -> Character:
        things = tuple(pick for pick in picks if pick.table != knowledge.TABLE)
        return replace(
            character, build=replace(character.build, picks=things, knowledge=knowledge.from_picks(picks))
        )

    def review(self, world: World, character: Character) -> Review:
        return review.review(world.settings, character.build)

    def figures(self, world: World, character: Character) -> Sequence[Item]:
        build = character.build
        tests = (*PSEUDO_SKILLS, "soak", *(name for name in SKILLS if build.skills.get(name)))
        dice = {label(test): pool_for(world, character, test).dice for test in tests}
        numbers = [stats.stat(world, character, name) for name in (*ATTRIBUTES, "edge", "armor")]
        initiative = (stats.value(world, character, name) for name in ("initiative", "initiative_dice"))
        return [
            *(Item(title, str(pool.value), explained=pool) for title, pool in dice.items()),
            *(Item(stat.name, str(stat.value), explained=stat) for stat in numbers),
            Item("Initiative", "{}+{}d6".format(*initiative)),
            Item("Essence", str(prices.decimal(world.settings.essence - essence_lost(world.settings, build)))),
        ]

    def starting_money(self, world: World, character: Character) -> int:
        build = character.build
        return prices.money_allowed(world.settings, build.metatype) - prices.money_spent(world.settings, build)

    def finish(self, scene: Scene, character: Character) -> None:
        """Nothing but the money changes."""
