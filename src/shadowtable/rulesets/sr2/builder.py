"""The priority builder."""

from collections.abc import Sequence
from typing import Any

from shadowtable.dice.sums import total
from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.forms import MAX_NAME, Form
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.builder import Builder, Review, Shelf, Step
from shadowtable.engine.system.widgets import Item
from shadowtable.engine.text import counted, signed
from shadowtable.rulesets.sr2 import arms, prices, review, sheet, skills, stats
from shadowtable.rulesets.sr2.build import CATEGORIES, Build, Focus, Magic
from shadowtable.rulesets.sr2.rows import Priority
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES

CASH_DICE = 3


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
    return replace(who, build=replace(build, priorities=priorities))


def _origins(ask: Form, world: World, who: Character) -> Character:
    settings, build = world.settings, who.build
    metatype = ask.row("metatype", "Metatype", settings.metatypes.values(), build.metatype)
    magic = Magic(ask.one("magic", "Magic", {each.value: each.capitalize() for each in Magic}, build.magic))
    language = ask.name("language", "Native language", build.language)
    options = {key: f"{row.name}, {ledger.yen(row.price)}" for key, row in settings.lifestyles.items()}
    lifestyle = ask.one("lifestyle", "Lifestyle, a month", options, build.lifestyle)
    return replace(
        who, build=replace(build, metatype=metatype.key, magic=magic, language=language, lifestyle=lifestyle)
    )


def _attributes(ask: Form, world: World, who: Character) -> Character:
    metatype, bought = world.settings.metatypes[who.build.metatype], {}
    for name, label in ATTRIBUTES.items():
        racial, now = metatype.attributes.get(name, 0), who.build.attributes.get(name, 1)
        label += f" ({metatype.name} {signed(racial)})" if racial else ""
        bought[name] = ask.scale(name, label, range(1, max(now, stats.NATURAL_MOST) + 1), now)
    return replace(who, build=replace(who.build, attributes=bought))


def _configure_skill(ask: Form, world: World, _who: Character, pick: Pick) -> Pick:
    """A skill's pick holds its concentration as the option, and its specialization as the grade."""
    row = world.settings.skills[pick.key]
    points = ask.scale("level", "Points", range(1, max(pick.level, review.MOST_SKILL) + 1), pick.level)
    if row.concentrations:
        options = {"": "None"} | {name: name for name in (*row.concentrations, pick.option) if name}
        concentration = ask.one("option", "Concentration", options, pick.option)
    else:
        concentration = ask.text("option", "Concentration (optional)", pick.option, most=MAX_NAME)
    fitting = [
        each.name
        for each in world.settings.weapons.values()
        if (each.skill, each.concentration) == (row.key, concentration)
    ]
    if not concentration:
        specialization = ""
    elif fitting:
        options = {"": "None"} | {name: name for name in (*fitting, pick.grade) if name}
        specialization = ask.one("grade", "Specialization", options, pick.grade)
    else:
        specialization = ask.text("grade", "Specialization (optional)", pick.grade, most=MAX_NAME)
    return replace(pick, level=points, option=concentration, grade=specialization)


def _describe_skill(world: World, who: Character, pick: Pick) -> Item:
    row, trial = world.settings.skills[pick.key], replace(BUILDER.with_picks(who, (pick,)), stale={})
    ratings = ", ".join(route.label for route in skills.own_routes(world.settings, trial, pick.key))
    on_offer = pick.key not in who.build.skills and pick.level == 1
    return Item(row.name, "" if on_offer else counted(pick.level, "point"), ratings if pick.option else "")


def _configure(ask: Form, world: World, _who: Character, pick: Pick) -> Pick:
    settings, row = world.settings, world.settings.row(pick)
    if pick.table == "ware":
        level = (
            ask.scale("level", "Level", range(1, len(row.prices) + 1), pick.level) if len(row.prices) > 1 else 1
        )
        grade = "normal" if row.bioware else ask.row("grade", "Grade", settings.grades.values(), pick.grade).key
        return replace(pick, level=level, grade="" if grade == "normal" else grade)
    if pick.table == "spells":
        return replace(pick, level=ask.scale("level", "Force", range(1, 7), pick.level))
    if pick.table == "contacts":
        return replace(pick, option=ask.text("option", "Name (optional)", pick.option, most=MAX_NAME))
    label = "Kilograms" if pick.table == "explosives" else "How many"
    return replace(pick, count=ask.number("count", label, 1, max(200, pick.count), pick.count))


def _describe(world: World, _who: Character, pick: Pick) -> Item:
    return prices.describe(world.settings, pick)


def _describe_contact(world: World, who: Character, pick: Pick) -> Item:
    known = who.build.picked("contacts")
    place = known.index(pick) if pick in known else len(known)
    item = prices.describe(world.settings, pick)
    return replace(item, value="Free") if place < prices.FREE_CONTACTS else item


def _price(world: World, _who: Character, pick: Pick) -> int:
    return prices.price(world.settings, pick)


def _too_much_ware(world: World, who: Character, pick: Pick) -> str:
    fits = stats.essence_cost(world.settings, pick) <= stats.essence(world.settings, who.build)
    return "" if fits else f"{who.name} has too little Essence left for that."


def _always(_row: Any) -> bool:
    return True


def _goods(table: str, **more: Any) -> Shelf[World, Character]:
    return Shelf(table, _describe, price=_price, **more)


_ASKED: dict[str, Any] = {"asks": _always, "configure": _configure}
_STEPS: list[Step[World, Character]] = [
    Step("priorities", "Priorities", _priorities),
    Step("origins", "Metatype and magic", _origins),
    Step("attributes", "Attributes", _attributes),
    Step(
        "skills", "Skills", shelves=[Shelf("skills", _describe_skill, asks=_always, configure=_configure_skill)]
    ),
    Step(
        "spells",
        "Spells",
        shelves=[Shelf("spells", _describe, invent=lambda _ask, _world: {}, **_ASKED)],
        applies=lambda _world, who: who.build.magic is Magic.MAGICIAN or who.build.picked("spells"),
    ),
    Step("ware", "Cyberware", shelves=[_goods("ware", cannot_buy=_too_much_ware, **_ASKED)]),
    Step(
        "weapons",
        "Weapons",
        shelves=[
            _goods("weapons", offers=lambda _world, _who, row: row.key != arms.UNARMED),
            _goods("grenades", repeats=_always, **_ASKED),
            _goods("explosives", repeats=_always, **_ASKED),
        ],
    ),
    Step(
        "gear",
        "Armor and gear",
        shelves=[
            _goods("armor"),
            _goods(
                "gear",
                repeats=_always,
                invent=lambda ask, _world: {"price": ask.number("price", "List price", 0, 10_000_000)},
            ),
        ],
    ),
    Step("contacts", "Contacts", shelves=[Shelf("contacts", _describe_contact, repeats=_always, **_ASKED)]),
]


class Priorities(Builder[World, Character]):
    steps: Sequence[Step[World, Character]] = _STEPS

    def blank(self, world: World) -> Character:
        return Character(
            name="", build=Build(priorities=review.USUAL_PRIORITIES, attributes=dict.fromkeys(ATTRIBUTES, 3))
        )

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
        )

    def review(self, world: World, character: Character) -> Review:
        return review.review(world.settings, character.build)

    def figures(self, world: World, character: Character) -> list[Item]:
        return [*sheet.attributes(world, character), *sheet.derived(world, character)]

    def starting_money(self, world: World, character: Character) -> int:
        return max(0, review.unspent(world.settings, character.build)) // 10

    def finish(self, scene: Scene, character: Character) -> None:
        thousands = scene.roll(
            Roller(character, "Starting cash, in thousands", unasked=True, topic="building"), total(CASH_DICE)
        )
        ledger.book(scene, character, "Starting cash", nuyen=1000 * thousands)


BUILDER = Priorities()
