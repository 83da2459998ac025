"""Hidden NPCs in blasts, in lists and in the turn order."""

import pytest

from shadowtable.errors import InputError
from tests.support.d20 import D20Table


@pytest.fixture
def table():
    table = D20Table()
    table.act("add-npcs")
    table.act("add-npcs", name="Lurker", where="hidden")
    return table


def heard(table, by="Velvet"):
    entry = table.view(by).log[0][0]
    return [entry.title, *(line.text for line in entry.lines)]


def test_the_gm_is_asked_in_secret_whom_a_players_blast_catches(table):
    table.act("cast", "Garnet", by="Garnet", spell="fireball", caught=["Ganger"], dice=[[3, 3, 3], [1]])
    before = heard(table, "Garnet")
    assert (table.hp("Ganger"), table.view("Garnet").pending) == (7, [])
    assert list(table.prompts[0].options.values()) == ["Nobody", "Lurker"]
    table.choose(table.id("Lurker"), dice=[[20]])
    assert (table.hp("Lurker"), table.prompts, heard(table, "Garnet")) == (12, [], before)


def test_a_blast_can_be_thrown_where_nobody_is_seen(table):
    with pytest.raises(InputError, match="tick at least one, or that nobody in sight is there"):
        table.act("cast", "Garnet", by="Garnet", spell="fireball")
    table.act("cast", "Garnet", by="Garnet", spell="fireball", blind=True, dice=[[3, 3, 3]])
    table.choose("")
    assert (table.hp("Lurker"), table.prompts) == (16, [])


def test_players_do_not_wait_for_the_save_of_someone_hidden(table):
    table.act("ask-gm", asks=True)
    table.act("cast", "Garnet", spell="fireball", caught=["Lurker"], dice=[[3, 3, 3]])
    assert table.view("Garnet").pending == []
    table.choose("stay")
    table.enter(5)
    assert table.hp("Lurker") == 7


def test_a_player_in_the_area_of_someone_hidden_decides_without_learning_whose(table):
    table.act("add-npcs", stock="corporate-trooper", name="Ghost", where="hidden")
    table.act("spray", "Ghost", caught=["Velvet"], dice=[[19], [1, 1]])
    (pending,) = table.view("Velvet").pending
    assert (pending.entry.title, pending.entry.cards, len(pending.prompts)) == ("From out of sight", (), 1)


def test_a_miss_from_hiding_is_noticed(table):
    table.act("attack", "Lurker", target="Velvet", dice=[[1, 1]])
    assert heard(table) == ["From out of sight", "A miss."]


def test_an_attack_on_someone_hidden_is_a_secret(table):
    before = heard(table)
    table.act("attack", "Velvet", target="Lurker", dice=[[1]])
    assert heard(table) == before


@pytest.mark.parametrize(
    ("action", "title"), [("surprise", "Surprised: Velvet"), ("rest", "A short rest for Velvet")]
)
def test_a_list_keeps_those_in_sight(table, action, title):
    table.act(action, who=["Velvet", "Lurker"])
    assert heard(table) == [title]


def test_a_roll_that_is_asked_only_of_someone_hidden_is_a_secret(table):
    before = heard(table)
    table.act("ask-test", who=["Lurker"], dice=[[5]])
    assert heard(table) == before


def test_the_reeling_save_of_someone_hidden_holds_nothing_up(table):
    table.act("start-fight", who=["Velvet", "Lurker"], dice=[[20], [1]])
    table.act("ask-gm", asks=True)
    table.set("Lurker", "reeling")
    table.act("next-turn", by="Velvet", dice=[[20]])
    assert (table.current, table.prompts, table.conditions("Lurker")) == ("Velvet", [], set())
    assert heard(table)[1:] == ["Round 2 begins."]


def test_someone_hidden_and_surprised_is_owed_a_turn_without_an_action(table):
    table.act("start-fight", who=["Velvet", "Lurker"], dice=[[20], [1]])
    table.act("surprise", who=["Lurker"])
    table.next()
    assert (table.view().current.name, table.view().moves) == ("Lurker", [])
