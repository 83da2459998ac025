"""Passing time settles the same things in one step or in many."""

import pytest

from shadowtable.engine.model.clock import time_of_day
from tests.support.dice import successes
from tests.support.magic import chips, tracks
from tests.support.table import Table


def test_rent_is_booked_on_each_day_that_it_falls_due():
    table = Table()
    table.act("pass-time", amount=3)
    table.act("pass-time", amount=14)
    rent = [each for each in table.world.ledger.values() if each.character == "sue" and "rent" in each.note]
    assert [time_of_day(each.clock) for each in rent] == ["Day 8, 20:00", "Day 15, 20:00"]


@pytest.mark.parametrize("steps", [[60], [20, 39, 1]])
def test_a_scene_is_over_after_an_hour(steps):
    table = Table(then_random=True)
    table.dice.ahead = [5] * 100
    table.act("sneak", "sue")
    table.act("team-etiquette", who=["sue"])
    table.answer_everything()
    table.act("add-effect", "sue", condition="knocked-down")
    for minutes in steps:
        assert (list(chips(table, "sue")), bool(table.world.scrutiny.covers)) == (
            ["Sneaking", "Knocked down"],
            True,
        )
        table.act("pass-time", amount=minutes, unit="minutes")
    assert table.said == [
        "An hour has passed, so the team's social cover ends.",
        "Samurai Sue: Sneaking ends.",
        "Samurai Sue: Knocked down ends.",
    ]
    assert (chips(table, "sue"), table.world.scrutiny.covers) == ({}, {})


def test_nobody_sustains_a_spell_or_perceives_in_their_sleep():
    table = Table(then_random=True)
    table.dice.ahead = [5] * 20
    table.act("cast", "rikki", spell="invisibility", force=2, on=["sue"])
    table.act("perceive", "rikki")
    table.act("pass-time", amount=7, unit="hours")
    assert (len(chips(table, "rikki")), len(chips(table, "sue"))) == (2, 1)
    assert "Samurai Sue: Invisibility ends." in table.form("pass-time", amount=7).consequences
    table.act("pass-time", amount=16, unit="hours")
    assert (len(chips(table, "rikki")), len(chips(table, "sue"))) == (1, 0)
    table.act("pass-time", amount=1, unit="hours")
    assert chips(table, "rikki") == chips(table, "sue") == {}


def test_regeneration_goes_on_outside_a_fight():
    table = Table()
    table.act("add-npcs", stock="shapeshifter")
    table.act("damage", "Shapeshifter", boxes=8)
    table.act("pass-time", amount=1, unit="minutes")
    assert table.said == ["Shapeshifter regenerates 8 physical."]


def test_what_falls_due_during_a_rite_happens_in_its_order():
    table = Table()
    table.act("add-npcs", stock="ganger")
    table.act("damage", "Ganger", boxes=10)
    table.act("conjure", "rikki", by="rikki", force=3, dice=[successes(4, of=12)])
    assert table["Ganger"].dead
    assert (table.view().time, tracks(table, "rikki")) == ("Day 1, 20:06", (0, 1))
    assert table.said[-2:] == ["Drain: 1 stun.", "Rikki takes 1 stun."]
