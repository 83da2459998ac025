"""Adepts, learning, foci, and magic in the builder and the simulator."""

from random import Random

import pytest

from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Magic
from shadowtable.rulesets.sr2.building import review
from shadowtable.rulesets.sr2.health.rules import Monitor
from shadowtable.rulesets.sr2.magic import adepts, talent
from shadowtable.rulesets.sr2.settings import BASE_GAME
from shadowtable.simulation.scenario import Scenario, Tactics, facing
from shadowtable.simulation.skirmish import Skirmish
from tests.support.sr2 import GUARD, change, shown, sr2_table
from tests.support.sr2_specialists import (
    DECKER,
    MAGE,
    SHAMAN,
    fight,
    give,
    mage_with,
    play,
    rate,
    targets_of,
    wins,
)

ADEPT = "Fenris"
POWERS = {
    "improved-strength": 2,
    "increased-reflexes": 1,
    "killing-hands": 2,
    "improved-unarmed-combat": 2,
    "pain-resistance": 1,
}


def adept(**settings):
    table = sr2_table("security-guard", knockdown=False, **settings)
    change(table, ADEPT, {"picks": (), "magic": Magic.ADEPT})
    rate(table, ADEPT, strength=5, unarmed_combat=5)
    give(table, ADEPT, *(("adept_powers", *each) for each in POWERS.items()))
    return table


def test_an_adepts_powers_cost_six_points_and_all_reach_a_blow():
    table = adept()
    change(table, ADEPT, monitor=Monitor(3))
    change(table, GUARD, {"picks": ()})
    rate(table, GUARD, unarmed_combat=4, quickness=1, intelligence=1, willpower=1)
    assert adepts.spent(table.world.settings, table[ADEPT].build) == 6
    assert stats.of(table.world, table[ADEPT]).values["initiative_dice"] == 2
    play(table, "attack", ADEPT, "1 2 4 5 5 7 8", "1 2 4 5 2", "2 2 2 2", weapon="killing-hands", target=GUARD)
    assert (targets_of(table), table[GUARD].monitor) == ([5, 4, 7], Monitor(6))


@pytest.mark.parametrize(("settings", "ones"), [({}, 5), (BASE_GAME, 0)])
def test_extra_dice_leave_the_effective_skill(settings, ones):
    dice = adept(**settings).form("test", ADEPT, test="unarmed_combat").form.forecasts[0].dice
    assert (dice.dice, dice.ones) == (7, ones)


def test_an_adept_who_loses_magic_gives_up_powers_and_can_spend_what_is_left():
    table = adept()
    play(table, "magic-loss", ADEPT, plain=[1, 1], choices=["improved-strength"])
    assert stats.of(table.world, table[ADEPT]).values["strength"] == 6
    table.act("take-power", ADEPT, by=ADEPT, power="low-light-vision")
    assert shown(table, "notice", ADEPT, visibility="partial-light")[1] == 4


def test_learning_a_spell_takes_days_and_karma():
    table = mage_with()
    rate(table, MAGE, sorcery=5, magical_theory=3)
    change(table, MAGE, karma=5, nuyen=4000)
    play(table, "learn-spell", MAGE, "1 2 3 5 7 8 9 11", spell="fireball", force=4)
    assert (targets_of(table), table[MAGE].karma, table[MAGE].nuyen) == ([8], 1, 0)
    table.act("pass-time", amount=47, unit="hours")
    assert not table[MAGE].build.has("spells", "fireball")
    table.act("pass-time", amount=1, unit="hours")
    assert table[MAGE].build.has("spells", "fireball").level == 4


@pytest.mark.parametrize(("settings", "dice"), [({}, 9), (BASE_GAME, 11)])
def test_a_stale_magical_theory_helps_less_and_a_failure_costs_no_karma(settings, dice):
    table = mage_with(**settings)
    change(table, MAGE, karma=5, nuyen=4000, stale={"magical_theory": 2})
    play(table, "learn-spell", MAGE, wins(0, dice), spell="fireball", force=4)
    assert table[MAGE].karma == 5


def test_a_bought_focus_works_once_it_is_bonded():
    table = mage_with()
    change(table, MAGE, karma=10, nuyen=210_000)
    table.act("buy", MAGE, by=MAGE, table="foci", key="power-focus", level=2)
    assert talent.pool_left(table.world, table[MAGE]) == 6
    table.act("bond-focus", MAGE, by=MAGE)
    assert (talent.pool_left(table.world, table[MAGE]), table[MAGE].karma, table[MAGE].nuyen) == (8, 0, 0)
    table.act("switch-focus", MAGE, by=MAGE)
    assert talent.pool_left(table.world, table[MAGE]) == 6


def test_sorcery_cannot_be_defaulted():
    with pytest.raises(IllegalError, match="no route"):
        sr2_table().act("test", "Fenris", by="Fenris", test="sorcery")


def test_the_review_counts_force_points_and_totems():
    table = sr2_table()
    assert review.review(table.world.settings, table[SHAMAN].build).faults == []
    give(table, SHAMAN, ("totems", "cat"), ("foci", "spell-lock"))
    faults = review.review(table.world.settings, table[SHAMAN].build).faults
    assert {"Force points: 1 over.", "A shaman has one totem."} <= set(faults)


@pytest.mark.parametrize(
    ("runner", "stock", "expected"),
    [
        (MAGE, "troll-enforcer", {"cast"}),
        ("Fenris", "fire-elemental", {"spirit-power"}),
        (DECKER, "killer-ic", {"jack-in", "matrix-attack"}),
    ],
)
def test_specialists_use_their_arts_in_a_simulated_fight(runner, stock, expected):
    table = sr2_table(stock)
    npcs = tuple(each for each in table.world.characters.values() if each.npc)
    skirmish = Skirmish(
        Scenario("sr2", facing(table.world, [table.id(runner)], npcs), Tactics(), Tactics()), Random(1)
    )
    skirmish.play()
    assert expected <= set(skirmish.actions_taken)


def test_a_specialists_art_leads_their_moves():
    table = sr2_table("security-guard")
    fight(table, MAGE, GUARD)
    assert [each.label for each in table.view(MAGE).moves[:2]] == ["Mana Bolt", "Sleep"]
