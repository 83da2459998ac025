from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Build, Talent
from shadowtable.rulesets.sr6.building import budget, review
from shadowtable.rulesets.sr6.state import Character, World
from tests.support.table import Table

WORLD = World()
RULES = WORLD.settings


def build(letters="dabec", **fields):
    return Build(priorities=dict(zip(review.COLUMNS, letters, strict=False)), **fields)


def faults(made):
    return list(review.review(WORLD, Character(name="Test", build=made)).faults)


@pytest.mark.parametrize(
    ("made", "fault"),
    [
        (build("ddbec"), "Each priority from A to E must be used once."),
        (build("adbec"), "Human is not open at metatype priority A."),
        (build(talent=Talent.ADEPT), "That magic priority is for the mundane."),
        (build(attributes={"body": 7}), "Body 7 is above the maximum of 6."),
        (
            build(attributes={"body": 6, "logic": 6}),
            "Only one attribute may start at its maximum, not Body and Logic.",
        ),
        (build(skills={"con": 7}), "Con 7 is above the starting limit of 6."),
        (build(skills={"con": 6, "stealth": 6}), "Only one skill may start at its limit, not Con and Stealth."),
        (build(skills={"sorcery": 1}), "Sorcery needs Magic."),
        (build(karma_for_nuyen=51), "Karma: 1 over."),
        (build(picks=(Pick("ware", "wired-reflexes", 3),)), "Nuyen: 100,000¥ over."),
        (
            build(picks=(Pick("contacts", "fixer", 2, grade="1"),)),
            "Fixer: Connection and Loyalty go no higher than Charisma.",
        ),
        (
            build(picks=(Pick("gear", "x", own={"name": "Rare", "availability": 7}),)),
            "Rare has an Availability above 6.",
        ),
        (
            build(picks=tuple(Pick("qualities", key) for key in ("sinner", "bad-luck", "distinctive-style"))),
            "Qualities give at most 20 karma in all.",
        ),
    ],
)
def test_a_broken_rule_is_named(made, fault):
    assert faults(made) == [fault]


def test_aptitude_and_exceptional_attribute_raise_one_limit_each():
    picks = (
        Pick("qualities", "aptitude", option="con"),
        Pick("qualities", "exceptional-attribute", option="body"),
    )
    assert faults(build(attributes={"body": 7}, skills={"con": 7}, picks=picks)) == []


def test_adjustment_points_buy_only_special_and_raised_attributes():
    ratings = {"body": 5, "logic": 5, "edge": 3}
    troll, human = (
        budget.spending(RULES, build("cebad", metatype=key, attributes=ratings)) for key in ("troll", "human")
    )
    assert (troll.adjustment, troll.attributes, troll.karma) == (6, 2, 45)
    assert (human.adjustment, human.attributes, human.karma) == (2, 2, 70 + 45)


@given(st.lists(st.integers(1, 6), min_size=4, max_size=4))
def test_karma_buys_the_cheapest_ranks(ranks):
    skills = dict(zip(("con", "stealth", "firearms", "athletics"), ranks, strict=True))
    by_points = (each for each in product(*(range(rank + 1) for rank in ranks)) if sum(each) <= 10)
    cheapest = min(
        sum(5 * n for start, rank in zip(each, ranks, strict=True) for n in range(start + 1, rank + 1))
        for each in by_points
    )
    assert budget.spending(RULES, build("daebc", skills=skills)).karma == cheapest


def test_magic_comes_from_the_priority_and_goes_with_essence():
    def magic(made):
        return stats.value(WORLD, Character(name="Test", build=made), "magic")

    mage = build("dbcae", talent=Talent.MAGICIAN)
    exactly_one = (Pick("ware", "muscle-toner", 2), Pick("ware", "dermal-plating", 2))
    assert [
        magic(each) for each in (mage, replace(mage, talent=Talent.ASPECTED), replace(mage, picks=exactly_one))
    ] == [4, 5, 3]


def test_augmentations_add_four_at_most():
    picks = (Pick("ware", "wired-reflexes", 3), Pick("ware", "reaction-enhancers", 3))
    assert stats.value(WORLD, Character(name="Test", build=build(picks=picks)), "reaction") == 5


def test_a_player_builds_a_character_and_keeps_what_is_left():
    table = Table("sr6")
    table.act("new-character", name="Moth")
    table.act("build", "Moth", by="Moth", step="priorities", metatype="ork", karma_for_nuyen=5)
    table.act("build", "Moth", by="Moth", step="attributes", body=7, agility=5)
    table.act("build", "Moth", by="Moth", step="skills", firearms=5, in_firearms="Rifles")
    table.act("pick", "Moth", by="Moth", table="weapons", key="ak-97")
    table.act(
        "invent",
        "Moth",
        by="Moth",
        table="weapons",
        name="Dragon",
        element="fire",
        status_rating=4,
        list_price=900,
    )
    table.act("finish-build", "Moth", by="Moth")
    assert (table["Moth"].karma, table["Moth"].nuyen) == (45, 157_000)
    assert [item.value for item in table.view().sheet(table.id("Moth"))[0].items] == [
        "12 dice",
        "10 dice",
        "4 dice",
    ]


def test_karma_in_play_and_its_undo():
    table = Table("sr6")
    table.act("pay", karma=40 - table["Slag"].karma)
    before = table["Slag"]
    table.act("improve", "Slag", by="Slag", kind="attribute", attribute="strength")
    assert (table["Slag"].karma, table["Slag"].build.attributes["strength"]) == (0, 8)
    table.undo()
    assert table["Slag"] == before
    with pytest.raises(IllegalError, match="no higher than 9"):
        table.act("improve", "Slag", by="Slag", kind="attribute", attribute="body")
    table.act("improve", "Slag", by="Slag", kind="skill", skill="athletics")
    table.act("improve", "Slag", by="Slag", kind="specialization", skill="close_combat", field="Clubs")
    table.act("improve", "Slag", by="Slag", kind="expertise")
    table.act("improve", "Slag", by="Slag", kind="knowledge", name="Sewers")
    assert (table["Slag"].karma, table["Slag"].build.expertises) == (7, {"close_combat": "Clubs"})
