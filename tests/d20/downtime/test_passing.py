"""Time passing, and real dice."""

import pytest

from shadowtable.engine.model.clock import DAY, OPENING_TIME
from tests.support.d20 import D20Table


def test_rent_is_booked_on_the_day_that_it_falls_due():
    table = D20Table()
    table.act("pass-time", amount=14)
    table.act("pass-time", amount=50)
    rents = [each for each in table.world.ledger.values() if each.character == table.id("Tracer")][-2:]
    assert [(each.clock - OPENING_TIME, each.nuyen) for each in rents] == [(30 * DAY, -1000), (60 * DAY, -1000)]
    assert "Day 31, 20:00: Tracer pays 1,000¥ for 1 month of Low lifestyle." in table.said


def test_whoever_bleeds_to_death_pays_no_more_rent():
    table = D20Table(karma_cheats_death=False)
    table.hurt("Tracer", 31)
    before = table["Tracer"].nuyen
    table.act("pass-time", amount=100, dice=[[1], [2]])
    assert (table["Tracer"].dead, table["Tracer"].nuyen) == (True, before)


@pytest.mark.parametrize("death_saves", [[20], [10, 2, 10, 10], [1, 2]])
def test_weeks_at_once_are_weeks_day_by_day(death_saves):
    start = D20Table(karma_cheats_death=False)
    start.hurt("Tracer", 31)
    start.hurt("Bulwark", 40)
    start.act("exhaust", "Velvet", level=4)
    start.act("cast", "Garnet", spell="armor-spell")
    start.act("take-cover", "Garnet")

    def after(*spans):
        table, said = D20Table(start.state), []
        table.dice.ahead = [*death_saves, *[1, 2, 3, 4] * 20]
        for days in spans:
            table.act("pass-time", amount=days)
            said += table.said
        return table.world, said

    assert after(33) == after(*[1] * 33)


def test_someone_who_comes_round_rests_for_the_rest_of_the_time():
    table = D20Table()
    table.hurt("Tracer", 31)
    table.act("pass-time", amount=1, dice=[[10], [10], [10], [2], [10, 10, 10]])
    assert table.hp("Tracer") == 31


def test_cover_is_left_after_an_hour_however_it_passes():
    table = D20Table()
    table.act("take-cover", "Tracer")
    for covered in (True, False):
        table.act("pass-time", amount=30, unit="minutes")
        assert bool(table["Tracer"].cover) == covered
    assert table.said == ["Tracer leaves cover."]


@pytest.fixture
def real():
    table = D20Table()
    for name in ("Tracer", "Bulwark"):
        table.act("keep-rolls", name, by=name, real=True)
    return table


def test_a_month_of_healing_asks_everyone_at_once_and_few_times(real):
    real.hurt("Tracer", 30)
    real.hurt("Bulwark", 20)
    real.act("pass-time", amount=30)
    assert [(each.name, each.dice) for each in real.prompts] == [("Bulwark", "2d12+6"), ("Tracer", "3d10+6")]
    real.reply("hand", to="Tracer", by="Tracer", faces="10.9.8")
    real.enter(20, by="Bulwark")
    assert (real.hp("Tracer"), real.hp("Bulwark"), real.world.clock) == (31, 42, OPENING_TIME + 30 * DAY)


def test_the_face_17_is_17_and_the_karma_die_is_the_players_too(real):
    real.act("test", "Tracer", by="Tracer", test="check.cha")
    bonus = int(real.prompts[0].dice.removeprefix("d20") or 0)
    real.reply("hand", by="Tracer", faces="17", option="karma-3")
    assert (real.entry.cards[0].count, real["Tracer"].karma_spent) == (17 + bonus + 4, 1)
