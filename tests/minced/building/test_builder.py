"""The builder, the shop and karma."""

from dataclasses import replace
from itertools import product

import pytest

from shadowtable.errors import IllegalError
from shadowtable.rulesets.minced.build import Talent
from shadowtable.rulesets.minced.building.review import COLUMNS
from shadowtable.rulesets.minced.system import SYSTEM
from tests.support.dice import successes
from tests.support.minced import budget, fields, pick, review, shown, stat, table_with
from tests.support.table import Table

CHECK = {"body": 5, "quickness": 6, "strength": 4, "charisma": 2, "intelligence": 4, "willpower": 4, "edge": 2}


@pytest.mark.parametrize(
    ("metatype", "points"), [("human", 25), ("elf", 20), ("dwarf", 20), ("ork", 20), ("troll", 15)]
)
def test_starting_resource_points(metatype, points):
    assert budget(table_with(metatype=metatype), "Resource points") == (0, points)


@pytest.mark.parametrize(("method", "ways"), [("5", 40), ("6", 44), ("7", 40), ("sorted", 24)])
def test_the_ways_to_spend_every_priority(method, ways):
    table, found = table_with(house_rules={"method": method}), 0
    for levels in product(range(4), repeat=4):
        ada = SYSTEM.builder.blank(table.world)
        ada = replace(ada, build=replace(ada.build, priorities=dict(zip(COLUMNS, levels, strict=True))))
        checked = SYSTEM.builder.review(table.world, ada)
        found += not checked.faults and checked.budgets[0].spent == checked.budgets[0].allowed
    assert found == ways


def test_an_unspent_priority_gives_five_points():
    assert budget(table_with(house_rules={"method": "7"}), "Resource points") == (0, 30)


def test_a_character_is_built_through_the_forms_and_finished():
    table = Table("minced")
    table.act("new-character", name="Ada")
    table.act("build", "Ada", step="attributes", **CHECK)
    table.act("build", "Ada", step="skills", pistols=6)
    table.act("build", "Ada", step="knowledge", city=4)
    table.act("build", "Ada", step="specializations", pistols="Tasers", subject_city="Seattle")
    table.act("pick", "Ada", table="weapons", key="smg")
    assert [budget(table, label) for label in ("Attribute points", "Skill points", "Knowledge points")] == [
        (21, 21),
        (7, 26),
        (4, 8),
    ]
    table.act("finish-build", "Ada", by="Ada")
    assert [stat(table, name) for name in ("hp", "dr", "reaction")] == [35, 2, 1]
    assert (shown(table, test="pistols"), shown(table, test="perception")) == ("12 dice", "8 dice")
    assert (table["Ada"].nuyen, table["Ada"].lifestyle) == (20_000 + 20_000 - 1000, "high")
    assert fields(table)["test"].options["city"] == "Knowledge (Seattle)"


@pytest.mark.parametrize(
    ("picks", "build_", "fault"),
    [
        (("bad-luck", "addiction 4"), {}, "Qualities give 30 resource points, and may give 20."),
        (("guts", "amnesia", "signature", "day-job"), {}, "4 qualities are more than the 3 allowed."),
        (("lucky", "lightning-reflexes"), {}, "Resource points: 5 over."),
        (("weapons/sniper-rifle",), {}, "no restricted gear"),
        (("ware/wired-reflexes 2",), {}, "Nuyen: 30,000 over."),
        (("astral-chameleon",), {}, "only for the Awakened"),
        (("elf-poser",), {"metatype": "ork"}, "only for humans"),
        (("aged 2",), {"metatype": "elf"}, "only at level 1"),
        (("redliner",), {}, "cyberlimbs"),
        (("eagle-eye", "ware/cybereyes"), {}, "natural eyes"),
        ((), {"skills": {"pistols": 5}}, "Pistols 5 is above its limit of 4."),
        ((), {"skills": {"spellcasting": 1}}, "needs another talent"),
        ((), {"metatype": "troll", "charisma": 5}, "Charisma 5 is above its maximum of 4."),
    ],
)
def test_broken_rules_are_named(picks, build_, fault):
    assert fault in " ".join(review(table_with(*picks, **build_)).faults)


def test_costs_offset_awards_and_a_made_mans_code_is_free():
    assert not review(table_with("adrenaline-surge", "bad-luck", "addiction 4")).faults
    table = table_with("made-man", "code-of-honor", "guts", "amnesia")
    assert (review(table).faults, budget(table, "Resource points")) == ([], (15, 25))


def test_a_talent_needs_its_priority():
    assert "Magic priority 0 makes no magician." in review(table_with(talent=Talent.MAGICIAN)).faults


@pytest.mark.parametrize(("metatype", "paid"), [("human", 900), ("dwarf", 1040), ("troll", 1600)])
def test_sized_goods_cost_dwarves_and_trolls_more(metatype, paid):
    assert budget(table_with("weapons/heavy-pistol", "gear/commlink", metatype=metatype), "Nuyen")[0] == paid


def test_what_metatypes_and_body_give():
    dwarf = table_with(metatype="dwarf")
    assert (stat(dwarf, "movement"), shown(dwarf, test="pathogens")) == (15, "5 dice on 4+")
    assert [stat(table_with(body=body), "dr") for body in (1, 2, 3, 4, 5)] == [0, 0, 1, 1, 2]
    assert stat(table_with(quickness=5, strength=5, skills={"blades": 5, "unarmed": 5}), "reaction") == 2


def test_raising_pistols_from_4_to_6_costs_11_and_undo_gives_it_back():
    table = table_with(quickness=6, state={"karma": 11})
    for _ in range(2):
        table.act("raise-skill", "Ada", by="Ada", skill="pistols")
    assert (table["Ada"].karma, shown(table, test="pistols")) == (0, "12 dice")
    table.undo()
    assert (table["Ada"].karma, shown(table, test="pistols")) == (6, "11 dice")


def test_an_innate_skill_stays_behind_its_attribute():
    table = table_with(state={"karma": 10})
    table.act("raise-attribute", "Ada", by="Ada", attribute="intelligence")
    assert (table["Ada"].karma, shown(table, test="perception")) == (5, "9 dice")
    with pytest.raises(IllegalError, match="limit for Pistols is 4"):
        table.act("raise-skill", "Ada", by="Ada", skill="pistols")


def test_specializations_and_qualities_cost_karma():
    table = table_with("bad-luck", state={"karma": 30})
    table.act("specialize", "Ada", skill="pistols", field="Tasers")
    table.act("gain-quality", "Ada", quality="high-pain-tolerance", level=2)
    table.act("lose-quality", "Ada", quality="bad-luck")
    assert (table["Ada"].karma, table["Ada"].build.picks) == (8, (pick("high-pain-tolerance 2"),))


def test_a_weapon_of_ones_own_can_be_bought_and_used():
    table = table_with(state={"nuyen": 900})
    table.act("buy", "Ada", by="Ada", table="weapons", key="", name="Icer", element="cold", list_price=900)
    table.act("attack", "Ada", dice=[successes(1, 8), successes(0, 3)])
    assert (table["Ada"].nuyen, stat(table, "body", "Mook")) == (0, 2)


def test_a_fence_pays_five_percent_for_each_rank_of_negotiation():
    table = table_with("weapons/heavy-pistol", skills={"negotiation": 3})
    table.act("fence", "Ada", item="0-heavy-pistol")
    assert (table["Ada"].nuyen, table["Ada"].build.picks) == (105, ())


def test_the_list_of_qualities_names_a_missing_prerequisite():
    table = table_with()
    shelf = next(each for step in SYSTEM.builder.steps for each in step.shelves if each.table == "qualities")
    assert shelf.describe(table.world, table["Ada"], pick("sensitive-system")).note.endswith(
        "for the Awakened."
    )


def test_strength_4_carries_12_pounds_or_20_when_encumbered():
    table = table_with()
    items = {item.label: item for section in SYSTEM.sheet(table.world, table["Ada"]) for item in section.items}
    assert (items["Carries"].value, items["Carries"].note) == ("12 lb", "20 lb when encumbered")


def test_selling_an_implant_says_that_its_essence_comes_back():
    table = table_with("ware/smartlink")
    assert any("Essence 5.5 → 6" in note for note in table.form("sell", "Ada").form.notes)
