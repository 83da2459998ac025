from fractions import Fraction
from math import comb

import pytest

from shadowtable.engine.content.settings import Pick
from tests.support.dice import successes
from tests.support.sr6 import Sr6Table
from tests.support.sr6_specialists import built, faces

ON_THE_SPOT = [successes(4, 8), [1, 1]]


def armed(*picks, house_rules=None, **others):
    return Sr6Table(house_rules, ann=built(*picks), **others)


def test_a_grenade_scatters_and_hurts_by_distance():
    table = Sr6Table(
        ann=built("explosives fragmentation-grenade", athletics=3, agility=5), bob=built(body=5), cal=built()
    )
    table.act("grenade", "Ann", metres=20, near=["Bob", "Cal"], beyond_cal=10, dice=faces("52425513"))
    table.choose("dirt", by="Cal", dice=faces("44", "34", "25254"))
    table.reply(by="Cal", dice=faces("4531"))
    assert (table.boxes("Bob"), table.boxes("Cal"), table.boxes("Ann")) == ((10, 0), (5, 0), (0, 0))
    assert {"Bleeding", "Prone"} <= {*table.statuses("Bob")} & {*table.statuses("Cal")}
    assert table["Ann"].build.picks == ()


def test_it_can_come_back_at_its_thrower():
    table = armed("explosives high-explosive-grenade", house_rules={"blasts_are_halved": True})
    table.act("grenade", "Ann", metres=20, near="", dice=[successes(0, 8), [6, 6], [1, 1], successes(0, 4)])
    assert ("It lands 10 m short." in table.said, table.boxes("Ann")) == (True, (2, 0))


def test_avoiding_it_is_harder_the_nearer_one_stands():
    table = armed("explosives high-explosive-grenade")
    table.act("grenade", "Ann", near="Cal", beyond_cal=2, dice=ON_THE_SPOT[:1])
    table.choose("avoid", by="Cal")
    table.reply(by="Cal", dice=[successes(2, 4), [1, 1]])
    table.reply(by="Cal", dice=[successes(0, 4)])
    assert (table.boxes("Cal"), table.statuses("Cal")) == ((4, 0), [])


@pytest.mark.parametrize(
    ("grenade", "eyes", "soak", "statuses"),
    [
        ("stun-grenade", (), [successes(4, 4)], ["Dazed", "Blinded I", "Deafened I"]),
        ("flash-pak", (), [], ["Blinded I"]),
        ("flash-pak", ("ware cats-eyes",), [], ["Blinded II"]),
        ("flash-pak", ("ware flare-compensation-bodyware",), [], []),
        ("smoke-grenade", (), [], ["Blinded II"]),
        ("smoke-grenade", ("qualities thermographic-vision",), [], []),
        ("smoke-grenade-thermal", ("qualities thermographic-vision",), [], ["Blinded II"]),
    ],
)
def test_what_else_a_grenade_brings(grenade, eyes, soak, statuses):
    table = armed(f"explosives {grenade}", bob=built(*eyes))
    table.act("grenade", "Ann", beyond_bob=4, dice=[*ON_THE_SPOT, *soak])
    assert table.statuses("Bob") == statuses


def test_gas_thins_as_its_cloud_ages():
    table = armed("explosives gas-grenade", "gear tear-gas")
    table.act("grenade", "Ann", dice=[*ON_THE_SPOT, successes(6, 8)])
    assert (table.boxes("Bob"), table.statuses("Bob")) == ((0, 2), ["Dazed", "Nauseated"])
    table.act("lift-effect", "Bob", effect="nauseated")
    for _ in range(5):
        table.act("run-round")
    (cloud,) = next(each for each in table.view().board if each.title == "Clouds").items
    table.act("cloud", who="Bob", **cloud.button.values, dice=[successes(1, 8)])
    assert (cloud.value, table.boxes("Bob")) == ("5 rounds left", (0, 5))


@pytest.mark.parametrize(("grenade", "gained"), [("smoke-grenade", 0), ("stun-grenade", 1)])
def test_mere_smoke_earns_nobody_edge(grenade, gained):
    table = armed(f"explosives {grenade}", bob=built(body=9))
    before = table.edge("Bob")
    table.act("grenade", "Ann", metres=60, near=["Bob"], throw="hand")
    assert table.edge("Bob") - before == gained


def test_a_launcher_needs_five_metres_and_an_airburst_link_doubles_the_hits():
    link = Pick("accessories", "airburst-link", host="armtech-mgl12")
    table = armed("weapons armtech-mgl12", link, "explosives smoke-grenade-mini")
    assert "cannot be aimed 4 m away" in table.form("grenade", "Ann", metres=4).problem
    table.act("grenade", "Ann", metres=100, near="", dice=[successes(3, 8), [3, 3], [4, 5]])
    assert table.said[0] == "It lands 1 m beyond and 2 m to the right."


def test_a_charge_needs_a_cap_and_halves_with_distance():
    charge = Pick("explosives", "plastic-explosives", 9)
    assert "detonator cap" in armed(charge).form("detonate", "Ann", by="Ann").problem
    table = armed(charge, "explosives detonator-cap")
    table.act("detonate", "Ann", by="Ann", near="Bob", metres_bob=3, dice=[successes(1, 4)])
    assert (table.boxes("Bob"), table["Ann"].build.picks) == ((4, 0), ())


def test_the_gm_is_asked_in_secret_about_the_hidden():
    table = armed("explosives fragmentation-grenade")
    table.act("hide", "Bob")
    table.act("grenade", "Ann", by="Ann", dice=ON_THE_SPOT)
    assert table.view("Ann").pending == []
    table.choose("bob")
    table.choose("2", dice=[successes(4, 4)])
    assert table.boxes("Bob") == (4, 0)


def test_the_form_gives_the_odds_of_the_blast_and_of_a_drop_only_to_the_gm():
    table = armed("explosives fragmentation-grenade")
    open_to, closed = (table.form("grenade", "Ann", by=by).form.forecasts[0].chances for by in (None, "Ann"))
    # Thrown 25 m, it lands within 1 m if 2D6 is at most the hits of 8 dice, plus 3.
    hits = [Fraction(comb(8, n) * 2 ** (8 - n), 3**8) for n in range(9)]
    totals = [first + second for first in range(1, 7) for second in range(1, 7)]
    near = sum(odds * Fraction(sum(each <= n + 3 for each in totals), 36) for n, odds in enumerate(hits))
    assert (closed["Lands within 1 m of the aim"], closed["Catches Bob"]) == (near, 1)
    assert "Drops Bob" not in closed
    assert near < open_to["Drops Bob"] < closed["Within 3 m"]


def test_a_drone_or_its_driver_fires_a_mounted_launcher_with_the_keepers_rounds():
    drone = Pick("vehicles", "gm-nissan-dobermann", name="Dog")
    launcher = Pick("weapons", "armtech-mgl12", host=drone.handle)
    rounds = Pick("explosives", "smoke-grenade-mini", count=3)
    table = armed(drone, launcher, rounds, "ware control-rig", "devices commlink")
    table.dice.then_random = True
    table.act("launch", "Ann", by="Ann", orders="attack")
    table.act("grenade", "Dog", by="Ann", metres=100, near="")
    table.answer_everything()
    table.act("jump-in", "Ann", by="Ann")
    assert "mounted-launcher" in {each.key for each in table.view("Ann").actions("ann")}
    table.act("mounted-launcher", "Ann", by="Ann", metres=100, near="")
    table.answer_everything()
    assert (table.entry.cards[0].title, len(table.entry.cards[0].dice)) == ("Engineering", 9)
    assert (table["Ann"].build.picked("explosives")[0].count, table["Dog"].fired) == (1, {launcher.key: 2})
