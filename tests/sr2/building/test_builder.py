"""The priority builder, and karma."""

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from tests.support.pages import on_sheet
from tests.support.sr2 import change, sr2_table

NEW = "Newcomer"


@pytest.fixture
def table():
    table = sr2_table()
    table.act("new-character", name=NEW)
    return table


def faults(table):
    return list(table.state.ruleset.builder.review(table.world, table[NEW]).faults)


def numbers(table, *labels, name=NEW):
    return [on_sheet(table, name)[label].value for label in labels]


def test_a_troll_magician_needs_the_top_two_priorities(table):
    table.act("build", NEW, step="origins", metatype="troll", magic="magician")
    assert faults(table) == [
        "Troll needs a higher priority for Race.",
        "Troll magician needs a higher priority for Magic.",
    ]
    table.act("build", NEW, step="priorities", priority_race="a", priority_magic="b")
    assert list(table[NEW].build.priorities.values()) == ["a", "b", "e", "d", "c"]
    table.act("build", NEW, step="priorities", priority_attributes="d")
    assert table[NEW].build.priorities["skills"] == "e"
    assert faults(table) == ["Attribute points: 1 over."]
    table.act("build", NEW, step="attributes", charisma=2)
    assert faults(table) == ["Charisma comes to less than 1."]
    assert numbers(table, "Body", "Reaction", "Combat Pool", "Walk / run", "English") == [
        "8",
        "1",
        "2",
        "2 / 4",
        "3",
    ]


@pytest.mark.parametrize(
    ("specialization", "general", "note"),
    [("", "4", "Pistols 6"), ("Light pistol", "3", "Pistols 5, Light pistol 7")],
)
def test_narrowing_a_skill(table, specialization, general, note):
    table.act("pick", NEW, table="skills", key="firearms", level=5, option="Pistols", grade=specialization)
    item = on_sheet(table, NEW)["Firearms"]
    assert (item.value, item.note) == (general, note)


def test_essence_is_exact_and_magic_rounds_down(table):
    table.act("build", NEW, step="origins", magic="adept")
    for key in ("datajack", "headware-memory", "smartlink"):
        table.act("pick", NEW, table="ware", key=key)
    assert numbers(table, "Essence", "Magic") == ["5", "5"]
    table.act("pick", NEW, table="ware", key="dermal-plating", grade="alpha")
    assert numbers(table, "Essence", "Magic") == ["4.6", "4"]
    table.act("pick", NEW, table="ware", key="wired-reflexes", level=3)
    assert "Essence: 0.4 over." in faults(table)


def test_starting_cash_after_two_free_contacts(table):
    for key in ("fixer", "bartender", "mechanic"):
        table.act("pick", NEW, table="contacts", key=key)
    table.act("finish-build", NEW, dice=[[1, 2, 6]])
    assert table[NEW].nuyen == (90_000 - 5000) // 10 + 9000


def test_the_best_armor_counts_a_helmet_adds_and_heavy_armor_costs_pool(table):
    change(
        table,
        NEW,
        {"picks": tuple(Pick("armor", key) for key in ("armor-jacket", "full-heavy-armor", "helmet"))},
    )
    assert numbers(table, "Ballistic armor", "Impact armor", "Combat Pool") == ["9", "7", "0"]


def test_karma_raises_a_skill_and_undo_restores_it(table):
    change(table, "Fenris", karma=7)
    table.act("improve", "Fenris", by="Fenris", rating="athletics")
    assert (table["Fenris"].karma, numbers(table, "Athletics", name="Fenris")) == (1, ["3"])
    table.undo()
    assert (table["Fenris"].karma, numbers(table, "Athletics", name="Fenris")) == (7, ["2"])
    with pytest.raises(IllegalError, match="natural maximum"):
        table.act("improve", "Fenris", by="Fenris", rating="quickness")
