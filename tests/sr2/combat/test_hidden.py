"""The guard is hidden."""

import pytest

from shadowtable.campaign.secrets import UNSEEN
from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from tests.support.dice import LoadedDice
from tests.support.sr2 import GUARD, change, sr2_table

EXPLOSIVES = (Pick("grenades", "offensive"), Pick("explosives", "c-6", count=2))


@pytest.fixture
def table():
    table = sr2_table("security-guard")
    change(table, "Fenris", {"picks": EXPLOSIVES})
    table.act("hide", GUARD)
    table.dice = LoadedDice(then_random=True)
    return table


def heard(table):
    view = table.view("Fenris")
    return str([view.log, view.pending, view.figures])


@pytest.mark.parametrize("weapon", ["unarmed", "heavy-pistol"])
def test_his_target_defends_without_learning_who_it_is(table, weapon):
    table.act("attack", GUARD, target="Fenris", weapon=weapon, dice=[[5, 5]])
    (waiting,) = table.view("Fenris").pending
    assert (waiting.entry.title, table.prompts[0].audience) == (UNSEEN, table.id("Fenris"))
    assert GUARD not in heard(table)
    table.answer_everything()
    assert GUARD not in heard(table)


@pytest.mark.parametrize(
    ("action", "values"), [("grenade", {}), ("charge", {"kilograms": 2, "skilled": False})]
)
def test_the_gm_is_asked_in_secret_whether_a_blast_catches_him(table, action, values):
    table.act(action, "Fenris", by="Fenris", **values)
    before = heard(table)
    assert (table.view("Fenris").pending, list(table.prompts[0].options.values())) == ([], ["Nobody", GUARD])
    table.choose(table.id(GUARD))
    table.choose(0, dice=[[5] * 4, [2] * 8])
    assert (table[GUARD].monitor.physical, heard(table)) == (10, before)
    with pytest.raises(IllegalError, match="not possible"):
        table.act(action, "Fenris", by="Fenris")


def test_a_blast_that_the_gm_aims_at_him_too_keeps_nobody_waiting(table):
    table.act("grenade", "Fenris", caught=GUARD, throw="hand", **{f"metres_{table.id(GUARD)}": 1})
    table.enter(0)
    table.enter(2)
    assert (table.view("Fenris").pending, table.prompts[0].title) == (
        [],
        f"It scatters 2 m. How far is it from {GUARD}?",
    )
    table.choose(2, dice=[[5] * 5, [2] * 8])
    assert table[GUARD].monitor.physical == 10
    assert GUARD not in heard(table)


def test_he_faces_the_same_roll_of_the_blast_as_everyone(table):
    table.act("explosion", caught=["Obsidian", GUARD])
    table.answer_everything()
    cards = [card.title for entry, _undone in table.view().log[:2] for card in entry.cards]
    assert (cards.count("The blast"), sum(title.startswith("Body against") for title in cards)) == (1, 2)
