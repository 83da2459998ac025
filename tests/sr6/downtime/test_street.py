"""Rent, and checks of SINs and licences."""

import pytest

from shadowtable.campaign.founding import beginning_with
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import DAY
from shadowtable.engine.model.frozen import replace
from shadowtable.errors import IllegalError
from tests.support.dice import successes
from tests.support.sr6 import Sr6Table
from tests.support.sr6_specialists import built

HOME = "Squatter lifestyle"
SIN = Pick("papers", "fake-sin", 2, name="Jo")
LICENCE = Pick("papers", "fake-licence", 6, name="Pistol", host=SIN.handle)


def tenant(months=1):
    home = built(Pick("papers", "squatter", count=months))
    return Sr6Table(ann=home, bob=home)


def after(table, days):
    table.act("pass-time", amount=days)
    return table["Ann"].nuyen


def tap(table, label, *dice, **values):
    button = table.items("Ann")[label].button
    table.act(button.action, "Ann", by="Ann", dice=dice, **button.values, **values)
    return table.verdicts()


def test_months_that_are_paid_for_go_first_and_then_each_is_billed():
    table = tenant(2)
    assert [after(table, days) for days in (59, 1, 29, 31)] == [1000, 500, 500, -500]
    assert (table["Bob"].nuyen, table.items("Ann")[HOME].note[:22]) == (1000, "Paid for 30 more days.")
    table.undo()
    assert (table["Ann"].nuyen, table.items("Ann")[HOME].note[:20]) == (500, "Paid for 1 more day.")


def test_nobody_owes_for_the_past_or_for_time_off_the_table():
    table = tenant()
    table.state = beginning_with("sr6", replace(table.world, clock=400 * DAY))
    assert after(table, 20) == 1000
    table.act("remove", "Ann")
    table.act("pass-time", amount=90)
    table.act("bring-back")
    assert [after(table, 9), after(table, 1)] == [1000, 500]


def test_a_tenant_pays_ahead_and_moves_out():
    table = tenant()
    with pytest.raises(IllegalError, match="500¥ short"):
        tap(table, HOME, months=3)
    tap(table, HOME, months=2)
    assert after(table, 89) == 0
    tap(table, HOME, leave=True)
    assert (after(table, 60), HOME in table.items("Ann")) == (0, False)


@pytest.mark.parametrize(("hits", "verdict"), [(1, "It passes"), (2, "Doubts raised"), (3, "It is burned")])
def test_a_scanner_must_beat_a_fake_sins_rating(hits, verdict):
    table = Sr6Table(ann=built(SIN, LICENCE))
    assert tap(table, "Jo: Fake SIN 2", successes(hits, 8), scanner=4) == [verdict]
    burned = hits > 2
    assert table.items("Ann")["Pistol: Fake licence 6"].value == "burned" * burned
    assert tap(table, "Pistol: Fake licence 6", *[successes(5, 6)] * (not burned)) == [
        "Known as a fake" if burned else "It passes"
    ]


def test_a_sinners_real_sin_passes_without_a_roll():
    assert tap(Sr6Table(ann=built("qualities sinner")), "Real SIN", scanner=6) == ["It passes"]


def test_the_preview_says_once_and_plainly_what_rent_is_due():
    homes = (Pick("papers", "middle", count=3), Pick("papers", "low"))
    table = Sr6Table(ann=built(*homes))
    table.act("mark", "Ann", track="physical", marked=3)
    foreseen = table.form("pass-time", amount=30, unit="days").consequences
    rent = [each for each in foreseen if "rent is" in each.lower()]
    assert [each.partition(" for ")[0] for each in rent] == [
        "No rent is due from Ann",
        "Rent is due: Ann pays 2,000¥",
    ]
