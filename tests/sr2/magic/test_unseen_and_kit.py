from shadowtable.rulesets.sr2.build import Magic
from tests.support.sr2 import GUARD, change
from tests.support.sr2_specialists import MAGE, cast, give, mage_with, rate


def heard(table):
    view = table.view(MAGE)
    return str([view.log, view.pending, view.figures])


def ambush(spell, *rolls):
    """The mage casts at an empty spot, where a guard with Willpower 3 hides."""
    table = mage_with((spell, 4))
    rate(table, GUARD, willpower=3)
    table.act("hide", GUARD)
    table.dice.then_random = True
    table.act("cast", MAGE, by=MAGE, spell=spell, caught="", pool=0, drain_pool=0, dice=rolls)
    return table


def test_an_area_spell_is_counted_against_the_hidden_whom_the_gm_says_it_catches():
    table = ambush("manaball", [3, 3, 3, 5])
    before = heard(table)
    assert (table.view(MAGE).pending, list(table.prompts[0].options.values())) == ([], ["Nobody", GUARD])
    table.choose(table.id(GUARD), dice=[[2, 2, 2]])
    assert (table[GUARD].monitor.physical, heard(table)) == (10, before)


def test_a_sustained_area_holds_the_hidden_under_its_one_burden():
    table = ambush("confusion", [5, 5, 5, 5], [5] * 6)
    before = heard(table)
    table.choose(table.id(GUARD), dice=[[2, 2, 2]])
    assert ([each.name for each in table[GUARD].effects], heard(table)) == (["Confusion"], before)
    table.act("drop-spell", MAGE, by=MAGE)
    assert table[GUARD].effects == table[MAGE].effects == ()


def test_an_expendable_fetish_is_needed_and_used_up():
    table = mage_with(("mana-bolt", 2, "expendable fetish"))
    assert "no expendable fetish for combat" in table.form("cast", MAGE, by=MAGE, spell="mana-bolt").problem
    table.act("buy", MAGE, table="gear", key="expendable-fetish-combat", count=2)
    table.dice.then_random = True
    cast(table, "mana-bolt")
    assert table[MAGE].build.has("gear", "expendable-fetish-combat").count == 1


def test_an_adept_who_buys_cyberware_is_asked_which_power_goes():
    table = mage_with()
    change(table, MAGE, {"magic": Magic.ADEPT, "picks": ()}, nuyen=10_000)
    give(table, MAGE, ("adept_powers", "increased-reflexes", 3))
    table.act("buy", MAGE, by=MAGE, table="ware", key="datajack")
    assert table[MAGE].build.has("adept_powers", "increased-reflexes").level == 2
