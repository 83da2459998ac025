"""The numbers that are shown before a roll, and how the simulator fights."""

from fractions import Fraction
from random import Random

import pytest

from shadowtable.engine.actions.forms import Stake
from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.sr2.health.rules import Monitor
from shadowtable.simulation.scenario import Scenario
from shadowtable.simulation.skirmish import Skirmish
from tests.support.pages import on_sheet
from tests.support.sr2 import GUARD, change, duel, misses, shown, sr2_table


def forecast(table, **values):
    return table.form("attack", "Fenris", **values).form.forecasts[0]


def next_move(table, *foes):
    return table.state.ruleset.tactic(table.world, table["Fenris"], [table[foe] for foe in foes])


def test_the_odds_count_the_targets_combat_pool():
    table = duel()
    change(table, "Fenris", {"skills": {"firearms": 1}})
    # One die at TN 2, and then at most one success on four pool dice at TN 5.
    assert forecast(table).chances[Stake.HITS] == Fraction(5, 6) * Fraction(16 + 32, 81)
    table.act("add-effect", GUARD, condition="unaware")
    assert forecast(table).chances[Stake.HITS] == Fraction(5, 6)


@pytest.mark.parametrize("weapon", ["heavy-pistol", "katana", "unarmed"])
def test_the_odds_agree_with_play(weapon):
    table, rng, dropped = duel(), Random(1), 0
    change(table, GUARD, monitor=Monitor(5, 5))
    values = {"target": table.id(GUARD), "weapon": weapon}
    for _ in range(500):
        fight = Skirmish(Scenario("sr2", table.world), rng)
        fight.do("attack", table.id("Fenris"), values)
        dropped += fight.ruleset.health.glance(fight.world, fight.world.characters[table.id(GUARD)]).out
    assert dropped / 500 == pytest.approx(forecast(table, **values).chances[Stake.DROPS], abs=0.06)


@pytest.mark.parametrize("weapon", ["assault-rifle", "katana"])
def test_a_player_gets_no_odds_from_an_npcs_numbers(weapon):
    seen = forecast(duel(), by="Fenris", weapon=weapon)
    assert (list(seen.chances), seen.outcomes) == (["Succeeds", "Fumbles"], {})


def test_the_sheet_shows_the_dice_and_target_numbers_that_are_rolled():
    table = sr2_table("security-guard")
    change(table, "Scarecrow", monitor=Monitor(3))
    gun, fists = (on_sheet(table, "Scarecrow")[name] for name in ("Submachine gun", "Unarmed"))
    assert (gun.value, shown(table, "attack", "Scarecrow")) == ("5 dice, TN 5", (5, 5))
    assert gun.note == "7M · SA/BF/FA · 28 of 28 rounds · TN 5/6/8/11 to 10/40/80/150\N{NO-BREAK SPACE}m"
    assert (fists.value, fists.note) == ("2 dice, TN 10", "2M Stun · Reach 0 · defaults to Strength")


def test_the_roster_shows_overflow_and_only_the_gm_how_much_kills():
    table = sr2_table("security-guard")
    change(table, GUARD, monitor=Monitor(10, overflow=2))
    gm, player = (table.view(by).figures[-1].glance for by in (None, "Fenris"))
    assert (gm.state, gm.tracks[-1].marked, gm.tracks[-1].size) == ("Dying, Deadly Plus 2", 2, 5)
    assert player.tracks == ()


def test_a_grenade_follows_a_burst_only_against_a_group():
    table = duel("ganger")
    assert next_move(table, GUARD, "Ganger").values["mode"] == "bf"
    table.act("attack", "Fenris", mode="bf", range="long", dice=[misses(6)])
    assert next_move(table, GUARD).values["mode"] == "sa"
    assert next_move(table, GUARD, "Ganger").values["caught"] == f"{table.id(GUARD)},{table.id('Ganger')}"


def test_an_empty_gun_is_reloaded_or_with_one_action_left_swapped():
    table = duel()
    change(table, "Fenris", fired={"assault-rifle": 35})
    assert next_move(table, GUARD).action == "reload"
    table.act("aim", "Fenris")
    assert next_move(table, GUARD).values["weapon"] == "heavy-pistol"


def test_a_swordsman_stands_up_first():
    table = duel()
    change(table, "Fenris", {"picks": (Pick("weapons", "katana"),)})
    table.act("add-effect", "Fenris", condition="prone")
    assert next_move(table, GUARD).action == "stand"
