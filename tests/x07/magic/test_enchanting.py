"""Potions and traps."""

import pytest

from shadowtable.errors import IllegalError
from tests.support.dice import successes
from tests.support.magic import chips, tracks
from tests.support.pages import pool
from tests.support.table import Table


def with_a_potion(spell, dice, force=4):
    """Sue holds an item of 5 dice that Rikki has made."""
    table = Table()
    table.act("pay", who="rikki", karma=2, nuyen=0)
    table.act("enchant", "rikki", by="rikki", spell=spell, force=force, dice=[successes(5, of=dice)])
    table.act("give-enchantment", "rikki", by="rikki", to="sue")
    return table


def test_enchanting_costs_a_karma_and_the_full_drain():
    table = with_a_potion("heal", 13)
    assert (table["rikki"].karma, tracks(table, "rikki")) == (1, (0, 2))
    assert ([item.dice for item in table["sue"].aura.items], table["rikki"].aura.items) == ([5], ())


def test_it_takes_karma_and_a_suitable_item():
    table = Table()
    assert pool(table, "enchant", "rikki", unsuitable=3) == "13 dice, limit 3"
    with pytest.raises(IllegalError, match="1 karma short"):
        table.act("enchant", "rikki", by="rikki")


def test_a_potion_rolls_its_own_dice_once_and_drains_nobody():
    table = with_a_potion("heal", 13)
    table.act("damage", "sue", boxes=7)
    table.act("use-enchantment", "sue", by="sue", throw="roll", dice=[successes(3, of=5)])
    assert (tracks(table, "sue"), table["sue"].aura.items) == ((4, 0), ())


def test_a_sustained_spell_holds_for_force_minutes_by_itself():
    table = with_a_potion("invisibility", 13, force=2)
    table.act("use-enchantment", "sue", dice=[successes(3, of=5)])
    table.act("pass-time", amount=1, unit="minutes")
    assert chips(table, "sue") == {"Invisibility": "+2 Harder to see, 1 minute left"}
    table.act("pass-time", amount=1, unit="minutes")
    assert chips(table, "sue") == {}


def test_a_harmful_spell_makes_a_trap_that_the_user_resists():
    table = with_a_potion("stunbolt", 13)
    table.act("use-enchantment", "sue", dice=[successes(3, of=5), successes(1, of=3)])
    assert tracks(table, "sue") == (0, 4)


def test_enchanting_takes_force_hours_and_the_drain_comes_last():
    table = Table()
    table.act("pay")
    table.act("enchant", "rikki", by="rikki", force=3, dice=[successes(3, of=12)])
    assert (table.view().time, table["rikki"].monitor.stun) == ("Day 1, 23:00", 1)
