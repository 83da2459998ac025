"""Forms, cards and prompts say what will really happen."""

from fractions import Fraction
from math import comb

from shadowtable.campaign.actions.loot import searchable
from shadowtable.rulesets.sr2.health.rules import Monitor
from tests.support.sr2 import GUARD, change, sr2_table
from tests.support.sr2_specialists import DECKER, MAGE, SHAMAN, mage_with


def loose(*stock):
    table = sr2_table(*stock)
    table.dice.then_random = True
    return table


def options(table, action, actor, name, **values):
    return next(each for each in table.form(action, actor, **values).form.fields if each.name == name).options


def test_the_odds_in_a_node_count_the_successes_that_its_colour_takes():
    table = loose()
    table.act("add-node", kind="san", name="Gate", colour="orange", rating=3, ic="access")
    table.act("jack-in", DECKER, loaded="deception,attack")
    table.act("enter-node", DECKER)
    for action in ("run-utility", "matrix-attack"):
        (seen,) = table.form(action, DECKER, by=DECKER).form.forecasts
        dice = seen.dice.dice
        three = sum(Fraction(comb(dice, hits) * 2**hits, 3**dice) for hits in range(3, dice + 1))
        assert seen.chances.keys() == {"At least 3 successes", "Fumbles"}
        assert seen.chances["At least 3 successes"] == three
    assert any("IC then rolls" in each for each in table.form("run-utility", DECKER).form.notes)
    assert any(each.npc for each in table.world.characters.values()) and not searchable(table.world)


def test_defaulting_shows_on_the_party_card_and_in_the_prompt():
    table = loose()
    pools = {each.label: (each.value, each.note) for each in table.view().secret_pools(table.id(SHAMAN))}
    assert (pools["Etiquette"], pools["Willpower"]) == (("6 dice", "+4 TN"), ("5 dice", ""))
    table.act("ask-test", test="negotiation", who=MAGE, target_number=5)
    assert table.prompts[0].dice == "5 dice at TN 11 (+6 TN for defaulting)"


def test_a_flight_names_its_place_and_leaves_the_team_behind():
    table = mage_with()
    table.act("hide", GUARD)
    table.act("perceive", SHAMAN)
    table.act("project", MAGE, by=MAGE)
    assert table.form("astral-flight", MAGE, metres=40).form.values["pace"] == "slow"
    table.act("astral-flight", MAGE, by=MAGE, metres=3000, place="The vault")
    assert table.entry.title.endswith("to The vault")
    table.choose(table.id(GUARD))
    where = "The vault, 3 km from the body"
    assert next(each.note for each in table.view(MAGE).moves if each.label == "Fly") == where
    (planes,) = (each for each in table.view().board if each.style == "planes")
    assert planes.items[0].note == f"{MAGE}: {where}."
    assert list(options(table, "assense", MAGE, "target")) == [table.id(GUARD), "else"]
    assert table.id(MAGE) not in options(table, "assense", SHAMAN, "target")
    table.act("astral-flight", MAGE, by=MAGE, metres=10)
    assert SHAMAN in options(table, "assense", MAGE, "target").values()


def test_a_clinic_says_that_its_fee_falls_and_each_bill_says_at_what_rate():
    table = loose()
    change(table, "Fenris", monitor=Monitor(6), nuyen=50_000)
    assert options(table, "care", "Fenris", "care")["clinic"].endswith("200¥ a day, less as it heals")
    notes = " ".join(table.form("care", "Fenris", care="clinic").form.notes)
    assert "200¥ while Serious, 100¥ while Moderate and 50¥ while Light" in notes
    table.act("care", "Fenris", care="clinic")
    table.act("pass-time", amount=90, unit="days", activity="rest")
    table.answer_everything()
    bills = [each.note.partition(" at ")[2] for each in table.world.ledger.values() if "clinic" in each.note]
    assert bills == ["200¥ for a Serious wound", "100¥ for a Moderate wound", "50¥ for a Light wound"]


def test_the_demos_mage_detects_and_can_still_cast_meanwhile():
    table = loose()
    assert not table.world.settings.spells[table.form("cast", MAGE).form.values["spell"]].hostile
    table.act("cast", MAGE, spell="detect-life", pool=0, dice=[[5, 5], [5, 5]])
    table.answer_everything()
    assert {"Sense", "Cast a spell"} <= {each.label for each in table.view(MAGE).moves[:6]}


def test_an_elemental_that_runs_out_of_services_is_named_as_it_leaves():
    table = loose()
    change(table, MAGE, nuyen=50_000)
    table.act("conjure", MAGE, force=1, dice=[[5] * 5])
    table.answer_everything()
    table.act("pass-time", amount=1, unit="days")
    table.act("call-elemental", MAGE)
    (name,) = (each.name for each in table.world.characters.values() if each.build.spirit)
    table.act("pass-time", amount=10, unit="days")
    table.answer_everything()
    assert f"{name} owes no more services." in table.said
    assert f"{name} leaves" in [line.verdict for line in table.entry.lines]
