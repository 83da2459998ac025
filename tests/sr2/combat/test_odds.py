"""The numbers that are shown before a roll."""

from fractions import Fraction
from random import Random

import pytest

from shadowtable.engine.actions.forms import Form, Stake
from shadowtable.engine.actions.scene import Scene
from shadowtable.engine.actions.unattended import Unattended
from shadowtable.engine.model.seats import GM
from shadowtable.rulesets.sr2.combat import attacks
from shadowtable.rulesets.sr2.health.rules import Monitor
from shadowtable.simulation.scenario import Scenario
from shadowtable.simulation.skirmish import Skirmish
from tests.support.pages import on_sheet
from tests.support.sr2 import GUARD, change, duel, shown, sr2_table


def forecast(table, **values):
    return table.form("attack", "Fenris", **values).form.forecasts[0]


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
    form = Form(GM, values, showing=False)
    order = attacks.ask_attack(
        Scene("", table.state.ruleset, table.world, table.id("Fenris"), form, Unattended(rng))
    )
    for _ in range(500):
        fight = Skirmish(Scenario("sr2", table.world), rng)
        fight.do(attacks.attack.by(table["Fenris"], order))
        dropped += fight.ruleset.glance(fight.world, fight.world.characters[table.id(GUARD)]).out
    assert dropped / 500 == pytest.approx(forecast(table, **values).chances[Stake.DROPS], abs=0.06)


@pytest.mark.parametrize("weapon", ["assault-rifle", "katana"])
def test_a_player_gets_no_odds_from_an_npcs_numbers(weapon):
    seen = forecast(duel(), by="Fenris", weapon=weapon)
    assert (list(seen.chances), seen.outcomes) == (["At least 1 success", "Fumbles"], {})


def test_the_sheet_shows_the_dice_and_target_numbers_that_are_rolled():
    table = sr2_table("security-guard")
    change(table, "Scarecrow", monitor=Monitor(3))
    gun, fists = (on_sheet(table, "Scarecrow")[name] for name in ("Submachine gun", "Unarmed"))
    assert (gun.value, shown(table, "attack", "Scarecrow")) == ("5 dice, TN 5", (5, 5))
    assert (
        gun.note == "7M · SA/BF/FA · 28 of 28 rounds · "
        "TN 5/6/8/11 to 10/40/80/150\N{NO-BREAK SPACE}m · spare clips 28, 28"
    )
    assert (fists.value, fists.note) == ("2 dice, TN 10", "2M Stun · Reach 0 · defaults to Strength")


def test_the_roster_shows_overflow_and_only_the_gm_how_much_kills():
    table = sr2_table("security-guard")
    change(table, GUARD, monitor=Monitor(10, overflow=2))
    gm, player = (table.view(by).figures[-1].glance for by in (None, "Fenris"))
    assert (gm.state, gm.tracks[-1].marked, gm.tracks[-1].size) == ("Dying, Deadly Plus 2", 2, 5)
    assert player.tracks == ()
