"""The priority builder."""

from collections.abc import Sequence

from shadowtable.dice.sums import total
from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.builder import Builder, Review, Step
from shadowtable.engine.system.widgets import Item
from shadowtable.engine.text import signed
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import CATEGORIES, Build, Focus, Magic
from shadowtable.rulesets.sr2.building import review, shelves
from shadowtable.rulesets.sr2.combat import ammunition
from shadowtable.rulesets.sr2.combat.sheet import derived
from shadowtable.rulesets.sr2.core import crew
from shadowtable.rulesets.sr2.core.sheet import tile
from shadowtable.rulesets.sr2.downtime.upkeep import ask_lifestyle
from shadowtable.rulesets.sr2.magic import shelves as magic_shelves
from shadowtable.rulesets.sr2.matrix import shelves as matrix_shelves
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.tables import Priority
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES, RATED

CASH_DICE = 3
CALLINGS = {
    Magic.MUNDANE: "No magic, and so nothing to lose to cyberware.",
    Magic.ADEPT: "An adept's magic goes into the body, as powers.",
    Magic.MAGICIAN: "A magician casts spells, calls spirits and leaves the body.",
}


def _gives(row: Priority, category: str) -> str:
    magic = [
        f"{who} {kind}"
        for who, kind in (("human", row.human_magic), ("metahuman", row.metahuman_magic))
        if kind is not Magic.MUNDANE
    ]
    return {
        "race": "any" if row.metahumans else "human",
        "magic": ", ".join(magic) or "none",
        "attributes": str(row.attributes),
        "skills": str(row.skills),
        "resources": ledger.yen(row.nuyen),
    }[category]


def _priorities(ask: Form, world: World, who: Character) -> Character:
    settings, build = world.settings, who.build
    priorities = {
        category: ask.one(
            f"priority_{category}",
            f"{category.capitalize()} priority",
            {key: f"{row.name}: {_gives(row, category)}" for key, row in settings.priorities.items()},
            review.priority(settings, build, category).key,
        )
        for category in CATEGORIES
    }
    # A letter that another category still has is swapped with it.
    before = {category: review.priority(settings, build, category).key for category in CATEGORIES}
    kept = [category for category in CATEGORIES if priorities[category] == before[category]]
    free = [letter for letter in before.values() if letter not in priorities.values()]
    for category in kept:
        if free and list(priorities.values()).count(priorities[category]) > 1:
            priorities[category] = free.pop(0)
    for field in ask.fields[-len(CATEGORIES) :]:
        field.value = priorities[field.name.removeprefix("priority_")]
    ask.note("Each letter is given once. Picking one that is taken swaps the two.")
    return replace(who, build=replace(who.build, priorities=priorities))


def _origins(ask: Form, world: World, who: Character) -> Character:
    settings, build = world.settings, who.build
    metatype = ask.row("metatype", "Metatype", settings.metatypes.values(), build.metatype)
    magic = ask.member("magic", "Magic", Magic, build.magic)
    ask.note(metatype.about)
    ask.note(CALLINGS[magic])
    language = ask.name("language", "Native language", build.language)
    lifestyle = ask_lifestyle(ask, settings, who).key
    ask.note(settings.lifestyles[lifestyle].about)
    return replace(
        who,
        build=replace(who.build, metatype=metatype.key, magic=magic, language=language, lifestyle=lifestyle),
    )


def _attributes(ask: Form, world: World, who: Character) -> Character:
    metatype, bought = world.settings.metatypes[who.build.metatype], {}
    for name, label in ATTRIBUTES.items():
        racial, now = metatype.attributes.get(name, 0), who.build.attributes.get(name, 1)
        label += f" ({metatype.name} {signed(racial)})" if racial else ""
        bought[name] = ask.scale(name, label, range(1, max(now, stats.NATURAL_MOST) + 1), now)
    ask.note("Body resists damage, Strength deals it, and Charisma sways people and spirits.")
    ask.note("Quickness and Intelligence make Reaction, and with Willpower the Combat Pool.")
    return replace(who, build=replace(who.build, attributes=bought))


_STEPS: list[Step[World, Character]] = [
    Step("priorities", "Priorities", _priorities),
    Step("origins", "Metatype and magic", _origins),
    Step("attributes", "Attributes", _attributes),
    Step("skills", "Skills", shelves=[shelves.SKILLS]),
    *magic_shelves.STEPS,
    Step("ware", "Cyberware", shelves=[shelves.WARE]),
    Step(
        "weapons",
        "Weapons",
        shelves=[shelves.WEAPONS, shelves.AMMUNITION, shelves.GRENADES, shelves.EXPLOSIVES],
    ),
    Step("gear", "Armor and gear", shelves=[shelves.ARMOR, shelves.GEAR]),
    matrix_shelves.STEP,
    Step("vehicles", "Vehicles", shelves=[shelves.VEHICLES]),
    Step("contacts", "Contacts", shelves=[shelves.CONTACTS]),
]


class Priorities(Builder[World, Character]):
    steps: Sequence[Step[World, Character]] = _STEPS

    def blank(self, world: World) -> Character:
        return Character(
            name="", build=Build(priorities=review.USUAL_PRIORITIES, attributes=dict.fromkeys(ATTRIBUTES, 3))
        )

    def copy(self, character: Character) -> Character:
        return Character(name=character.name, build=replace(character.build, lost=(), scars={}, magic_lost=0))

    def picks(self, character: Character) -> list[Pick]:
        build = character.build
        focus = {key: build.focus.get(key, Focus("")) for key in build.skills}
        known = (
            Pick("skills", key, build.skills[key], each.concentration, each.specialization)
            for key, each in focus.items()
        )
        return [*known, *build.picks]

    def with_picks(self, character: Character, picks: tuple[Pick, ...]) -> Character:
        known = [pick for pick in picks if pick.table == "skills"]
        build = replace(
            character.build,
            skills={pick.key: pick.level for pick in known},
            focus={pick.key: Focus(pick.option, pick.grade) for pick in known if pick.option},
            picks=tuple(pick for pick in picks if pick.table != "skills"),
        )
        # Ware that is taken out takes its wear with it.
        return replace(
            character,
            build=build,
            wear={key: each for key, each in character.wear.items() if build.has("ware", key)},
            dents={bay: boxes for bay, boxes in character.dents.items() if bay in crew.bays(build)},
        )

    def review(self, world: World, character: Character) -> Review:
        return review.review(world.settings, character.build)

    def figures(self, world: World, character: Character) -> list[Item]:
        return [*(tile(world, character, name) for name in RATED), *derived(world, character)]

    def starting_money(self, world: World, character: Character) -> int:
        return max(0, review.unspent(world.settings, character.build)) // 10

    def finish(self, scene: Scene, character: Character) -> None:
        thousands = scene.roll(
            Roller(character, "Starting cash, in thousands", unasked=True, topic="building"), total(CASH_DICE)
        )
        ledger.book(scene, character, "Starting cash", nuyen=1000 * thousands)
        ammunition.fill_every_clip(scene, scene.current(character))
