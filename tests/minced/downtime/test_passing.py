"""Passing time settles everything that time would."""

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import DAY
from tests.support.minced import table_with
from tests.support.minced_specialists import decker, heard, mage, table_of

RIGGING = (Pick("ware", "control-rig"), Pick("drones", "gun"))


def jacked_in(way):
    table = table_of(decker(*RIGGING))
    table.act("launch", "Decker")
    table.act("damage", "Decker", amount=4, kind="pure")
    table.act(way, "Decker", dice=[[3]] if way == "jack-in" else [])
    return table


@pytest.mark.parametrize(("way", "news"), [("jack-in", "jacks out"), ("jump-in", "jumps out")])
def test_nobody_stays_jacked_in_while_days_pass(way, news):
    table = jacked_in(way)
    assert f"Decker {news} after 8 hours." in table.form("pass-time", amount=35).consequences
    table.act("pass-time", amount=35)
    assert [each.effects for each in table.world.characters.values()] == [(), ()]
    assert (table["Decker"].harm.hp_lost, table["Decker"].fatigue) == (0, {})


@pytest.mark.parametrize(("hours", "hp_lost"), [(7, 4), (15, 4), (16, 0)])
def test_rest_begins_on_coming_out_whether_time_passes_at_once_or_by_the_hour(hours, hp_lost):
    at_once, hourly = jacked_in("jack-in"), jacked_in("jack-in")
    at_once.act("pass-time", amount=hours, unit="hours")
    for _ in range(hours):
        hourly.act("pass-time", amount=1, unit="hours")
    assert (
        at_once.state.document["world"]["characters"]["decker"]
        == hourly.state.document["world"]["characters"]["decker"]
    )
    assert (at_once["Decker"].harm.hp_lost, bool(at_once["Decker"].effects)) == (hp_lost, hours < 8)


def test_money_is_booked_on_the_day_that_it_falls_due():
    table = table_with("day-job", "dependents-regular-inconvenience", state={"lifestyle": "low"})
    table.act("pass-time", amount=15)
    table.choose("worked")
    booked = [(each.clock // DAY, each.note) for each in table.world.ledger.values()]
    assert booked == [(7, "Day Job"), (7, "Dependents"), (14, "Day Job"), (14, "Dependents")]


def test_a_year_of_mana_burn_that_armor_stops_is_told_once():
    table = table_of(mage(Pick("armor", "security-armor")))
    table.act("background", count=8)
    table.act("pass-time", amount=366)
    assert (heard(table).count("Mana burns"), table["Mage"].harm.hp_lost) == (1, 0)


def test_the_preview_says_why_a_projecting_magician_dies():
    table = table_of(mage())
    table.act("project", "Mage")
    assert table.form("pass-time").consequences == (
        "Mage is lost in astral space, after as many hours as their Essence.",
        "Mage dies.",
    )
