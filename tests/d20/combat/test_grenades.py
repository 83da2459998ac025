"""Explosives, and autofire at an area."""

import pytest

from tests.support.d20 import D20Table

BOTH = ["Ganger", "Ganger 2"]
BLAST = [3, 3, 3, 3, 3]


@pytest.fixture
def table():
    return D20Table().fight("Tracer", npcs=["ganger"] * 2, hp=100)


def lost(table):
    return [100 - table.hp(name) for name in BOTH]


def test_one_damage_roll_and_a_save_each(table):
    """The DC is 8, 2 for proficiency, 3 for Dexterity and 1 for Grenade Expert."""
    table.act("explosive", "Tracer", caught=BOTH, dice=[BLAST, [12], [13]])
    assert lost(table) == [15, 7]


@pytest.mark.parametrize(
    ("values", "damage"),
    [
        ({"distance": "long"}, [15, 7]),
        ({"indirect": True}, [15, 7]),
        ({"distance": "long", "indirect": True}, [7, 3]),
    ],
)
def test_long_range_and_indirect_fire(table, values, damage):
    table.act("explosive", "Tracer", caught=BOTH, dice=[BLAST, [1, 2], [1, 20]], **values)
    assert lost(table) == damage


def test_grenades_run_out(table):
    for _ in range(2):
        table.act("explosive", "Tracer", caught=["Ganger"], dice=[BLAST, [20]])
    assert "Hand grenade" not in table.sheet("Tracer", "Weapons")


def test_cover_helps_the_save_and_may_be_damaged(table):
    table.act("add-cover", grade="three-quarters", who=["Ganger"])
    table.act("add-cover", grade="full", who=["Ganger 2"])
    table.act("explosive", "Tracer", caught=BOTH, chips=True, dice=[BLAST, [8]])
    assert (lost(table), table.cover_hp()) == ([7, 0], [45, 95])
    table.act("explosive", "Tracer", caught=BOTH, indirect=True, dice=[BLAST, [8, 8], [8, 8]])
    assert (lost(table), table.cover_hp()) == ([22, 15], [45, 95])


@pytest.mark.parametrize(
    ("dice", "damage"),
    [([[7]], [0, 0]), ([[8], [5, 6], [11], [12]], [10, 4]), ([[20], [5, 6], [20, 1], [12, 12]], [10, 4])],
)
def test_autofire_at_an_area(table, dice, damage):
    table.act("spray", "Tracer", caught=BOTH, dice=dice)
    assert (lost(table), table["Tracer"].fired) == (damage, {"assault-rifle": 10})


def test_the_ten_may_be_read_as_the_die():
    table = D20Table(spray_by_natural=True).fight("Tracer")
    table.act("spray", "Tracer", caught=["Ganger"], dice=[[9]])
    assert table.said == ["The burst goes wide."]


def test_dropping_prone_as_a_reaction():
    table = D20Table().fight("Ganger", "Velvet", weapons=["hand-grenade"])
    table.act("explosive", "Ganger", caught=["Velvet"], dice=[BLAST])
    table.choose("drop", by="Velvet")
    assert table.prompts[0].dice == "d20+3 with advantage"
    table.reply(by="Velvet", dice=[[1, 8]])
    assert (table.hp("Velvet"), table.conditions("Velvet"), table.world.turn(table["Velvet"]).reacted) == (
        17,
        {"prone"},
        True,
    )
    table.next()
    assert table.view().current.place.note == "Action, bonus action, 35 ft, reaction"


def test_nobody_drops_without_movement_left():
    table = D20Table().fight("Velvet", weapons=["hand-grenade"])
    table.act("move", "Velvet", feet=40)
    table.next()
    table.act("explosive", "Ganger", caught=["Velvet"], dice=[BLAST])
    assert [prompt.title for prompt in table.prompts] == ["Dexterity save"]
