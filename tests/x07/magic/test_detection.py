"""Detection spells, spells that inflict and cure, and spells among the moves."""

import pytest

from tests.support.dice import successes
from tests.support.fights import fight
from tests.support.magic import chips, rebuild
from tests.support.table import Table


def knowing(spell, table=None):
    return rebuild(table or Table(), "henry", ("spells", spell))


def told(table):
    return [line.text for entry, *_ in table.view("henry").log for line in entry.lines]


def test_the_gm_says_who_of_the_hidden_is_in_range_and_they_are_revealed():
    table = knowing("detect-life")
    for stock in ("ganger", "spirit"):
        table.act("add-npcs", stock=stock, where="hidden")
    table.act("cast", "henry", spell="detect-life", force=3, dice=[successes(3, of=13)])
    assert list(table.prompts[0].options.values()) == ["Nobody", "Ganger"]
    table.choose("")
    assert "Ganger" not in " ".join(told(table))
    look = next(each for each in table.view("henry").moves if each.label == "Look: Detect life")
    table.act(look.action, "henry", by="henry", **look.values)
    table.choose(table.id("Ganger"))
    assert (table["Ganger"].hidden, table["Spirit"].hidden) == (False, True)
    assert "Detect life finds Ganger." in told(table)


@pytest.mark.parametrize(
    ("spell", "marked"),
    [
        ("detect-magic", "Street mage and Ghoul"),
        ("detect-machines", "Lieutenant"),
        ("detect-weapons", "Street mage and Lieutenant"),
    ],
)
def test_a_spell_marks_those_in_sight_whom_it_fits(spell, marked):
    table = knowing(spell)
    for stock in ("street-mage", "ghoul", "lieutenant"):
        table.act("add-npcs", stock=stock)
    table.act("cast", "henry", spell=spell, force=1, dice=[successes(1, of=11)])
    assert any(f"marks {marked}, if within" in line for line in table.said)


def test_one_spell_inflicts_what_another_cures():
    table = knowing("purge", knowing("nausea"))
    table.act("add-npcs")
    table.act("cast", "henry", spell="nausea", force=1, dice=[successes(2, of=11), successes(0, of=6)])
    assert list(chips(table, "Ganger")) == ["Sickened"]
    table.act("cast", "henry", spell="purge", force=1, on="Ganger", dice=[successes(1, of=11)])
    assert chips(table, "Ganger") == {}


def test_a_magicians_first_moves_are_spells_with_the_pool_that_their_form_opens_on():
    table = fight("henry")
    moves = table.view("henry").moves
    assert [each.label for each in moves[:3]] == ["Manabolt", "Fireball", "Club"]
    assert moves[0].pool == table.form("cast", "henry", **moves[0].values).form.forecasts[0].summary
