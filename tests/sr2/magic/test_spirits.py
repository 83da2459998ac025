"""Conjuring, services, banishing and astral space."""

import pytest

from shadowtable.errors import IllegalError, StaleError
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.health.rules import Monitor
from shadowtable.rulesets.sr2.magic import sustaining, talent
from shadowtable.rulesets.sr2.magic.state import Bond, Talent
from shadowtable.rulesets.sr2.settings import BASE_GAME
from tests.support.sr2 import GUARD, change, shown, sr2_table
from tests.support.sr2_specialists import (
    MAGE,
    SHAMAN,
    cast,
    fight,
    give,
    mage_with,
    play,
    rate,
    targets_of,
    wins,
)

FOREST, FIRE = "Forest spirit", "Fire elemental"


def shaman_of(totem, settings=None, **ratings):
    table = sr2_table("security-guard", **(settings or {}))
    change(table, SHAMAN, {"picks": ()})
    give(table, SHAMAN, ("totems", totem))
    rate(table, SHAMAN, **ratings)
    return table


def names(table):
    return [each.name for each in table.world.characters.values()]


@pytest.fixture
def served():
    table = shaman_of("bear", conjuring=5, charisma=4)
    play(table, "conjure", SHAMAN, "1 2 3 4 5 5 8", "1 2 3 4 5 7", kind="forest", force=5)
    return table


def test_a_totem_helps_with_the_spirit_and_its_drain(served):
    values = stats.of(served.world, served[FOREST]).values
    assert [values[name] for name in ("body", "quickness", "strength", "reaction")] == [9, 3, 9, 3]
    assert (served[FOREST].talent.services, served[SHAMAN].monitor) == (3, Monitor(3))
    assert served.seat(SHAMAN).plays(served[FOREST])


@pytest.mark.parametrize(("settings", "comes"), [({}, False), (BASE_GAME, True)])
def test_ones_on_totem_dice_fumble_by_the_house_rule(settings, comes):
    table = shaman_of("cat", settings, conjuring=2, charisma=6)
    play(table, "conjure", SHAMAN, "1 1 5 9", "1 2 2 2 3 4 4 5", kind="city", force=3)
    assert ("City spirit" in names(table), table[SHAMAN].monitor) == (comes, Monitor())


def test_a_power_and_a_fight_each_cost_a_service(served):
    play(served, "spirit-power", FOREST, power="concealment", caught=["Fenris"])
    assert shown(served, "notice", GUARD, sneaker="Fenris") == (3, 9)
    fight(served, FOREST, GUARD)
    assert shown(served, "attack", FOREST, target=GUARD) == (3, 4)
    served.act("end-fight")
    assert served[FOREST].talent.services == 2  # It only stood by.
    fight(served, FOREST, GUARD)
    served.dice.then_random = True
    served.act("attack", FOREST, target=GUARD)
    served.answer_everything()
    served.act("end-fight")
    assert served[FOREST].talent.services == 1


def test_a_shaman_has_one_spirit_until_the_sun_turns(served):
    with pytest.raises(IllegalError, match="one nature spirit"):
        served.act("conjure", SHAMAN, by=SHAMAN)
    served.act("pass-time", amount=9, unit="hours", activity="busy")
    assert FOREST in names(served)
    served.act("pass-time", amount=1, unit="hours", activity="busy")
    assert FOREST not in names(served)


def test_an_elemental_is_bound_called_and_lends_its_force():
    table = mage_with()
    change(table, MAGE, nuyen=5000)
    with pytest.raises(IllegalError, match="conjuring library"):
        table.act("conjure", MAGE, by=MAGE, kind="fire-elemental", force=2)
    play(table, "conjure", MAGE, wins(3, 5), wins(5, 5), kind="fire-elemental", force=2, borrowed=True)
    with pytest.raises(IllegalError, match="2 hours to go"):
        table.act("call-elemental", MAGE, by=MAGE)
    table.act("pass-time", amount=2, unit="hours")
    table.act("call-elemental", MAGE, by=MAGE)
    cast(table, "mana-bolt", wins(0, 7), wins(6, 6), aid=2)
    (bond,) = table[MAGE].talent.bound
    assert (FIRE in names(table), bond.force, bond.services, table[MAGE].nuyen) == (False, 2, 3, 3000)


def test_an_elemental_sustains_a_spell_for_its_force_in_turns():
    table = mage_with(("armor", 4))
    change(table, MAGE, talent=Talent(bound=(Bond("earth-elemental", 3, 2),)))
    table.act("call-elemental", MAGE)
    cast(table, "armor", wins(4, 4), wins(6, 6), target="Fenris")
    table.act("order-spirit", MAGE, order="sustain")
    assert (sustaining.held(table[MAGE]), table["Fenris"].effects[0].ends) == ([], table.world.clock + 9000)


def test_an_elemental_whose_conjurer_drops_may_attack():
    table = mage_with()
    change(table, MAGE, monitor=Monitor(stun=9))
    rolls = (wins(1, 5, 7), "1 1 2 2 2", "1 2 3")
    play(table, "conjure", MAGE, *rolls, kind="fire-elemental", force=3, borrowed=True)
    assert table[FIRE].opposes(table[MAGE])


def test_banishing_wears_force_down_and_it_returns():
    table = sr2_table("fire-elemental")
    rate(table, MAGE, conjuring=6)
    change(table, MAGE, {"magic_lost": 1})
    play(table, "banish", MAGE, "2 4 4 5 8 9", "1 2 3 5")
    assert [talent.rating(table.world, table[each]) for each in (FIRE, MAGE)] == [2, 5]
    table.act("pass-time", amount=1, unit="hours")
    assert talent.rating(table.world, table[FIRE]) == 3
    play(table, "banish", MAGE, wins(6, 6), "2 2 2")
    assert FIRE not in names(table)


def test_a_manifest_spirit_shrugs_off_guns_and_takes_willpower_to_hit():
    table = sr2_table("fire-elemental", "pit-adept")
    assert stats.of(table.world, table[FIRE]).values["ballistic"] == 8
    assert shown(table, "attack", "Fenris", target=FIRE, weapon="katana")[0] == 4
    assert shown(table, "attack", "Pit adept", target=FIRE, weapon="killing-hands")[0] == 8
    give(table, MAGE, ("foci", "weapon-focus", 2, "staff"))
    rate(table, MAGE, armed_combat=3)
    assert shown(table, "attack", MAGE, target=FIRE, weapon="staff")[0] == 5
    table.act("mark", FIRE, track="physical", marked=10)
    assert FIRE not in names(table)


def test_astral_combat():
    table = sr2_table("fire-elemental")
    rate(table, MAGE, sorcery=5)
    table.act("project", MAGE)
    table.act("manifest", FIRE)
    with pytest.raises(StaleError):
        table.act("attack", "Fenris", target=FIRE)
    play(table, "astral-strike", MAGE, "1 3 4 4 5 7 8", "1 2 3 4", "2 4 5 9", pool=2)
    assert (targets_of(table), table[FIRE].monitor) == ([4, 4, 5], Monitor(3))
    (planes,) = (each for each in table.view(MAGE).board if each.style == "planes")
    assert planes.items[0].spot.who == (table.id(MAGE), table.id(FIRE))


def test_projecting_is_quick_and_leaves_the_body_behind():
    table = mage_with()
    table.act("project", MAGE)
    with pytest.raises(IllegalError, match="not possible"):
        table.act("attack", MAGE, by=MAGE)
    table.act("start-fight", who=[MAGE], dice=[[3]])
    assert table.world.turn(table[MAGE]).score == 30
    table.act("end-fight")
    play(table, "pass-time", amount=7, unit="hours", choices=["stay"])
    assert table[MAGE].dead


def test_perceiving_hinders_only_the_mundane_and_reads_auras():
    table = mage_with(stock=["company-samurai"])
    table.act("perceive", MAGE)
    assert shown(table, "test", MAGE)[1] == 6
    play(table, "assense", MAGE, wins(4, 6, 4), target="Company samurai")
    assert any("Wired Reflexes" in line.text for line in table.view(MAGE).log[0][0].lines)
    assert not table.view("Fenris").log[0][0].lines
