"""Repairs, walls and fittings, and what they cost."""

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from shadowtable.rulesets.x07.rigging.rules import parts_price
from tests.support.dice import successes
from tests.support.rigging import altered, board, given, launch, options, shown, with_npcs
from tests.support.table import Table

FUNDS = 10_000


def funded():
    return altered(Table(), "rae", nuyen=FUNDS)


def dented_car(boxes):
    table = launch(given(funded(), "rae", Pick("vehicles", "car")), "Car")
    table.act("damage", "Car", boxes=boxes)
    return table


def spent(table):
    return FUNDS - table["rae"].nuyen


def test_plating_is_the_first_half_rounded_up():
    assert [parts_price(7000, 7, boxes, armored=True) for boxes in (1, 4, 5)] == [100, 400, 2400]
    assert parts_price(7000, 7, 5, armored=False) == 5000


def test_a_car_with_seven_boxes_takes_6750_in_parts():
    table = dented_car(7)
    assert shown(table, "repair", "rae") == ("Mechatronic", "7 dice, limit 2")
    table.act("repair", "rae", by="rae", dice=[successes(3, of=7)])
    assert (table["Car"].monitor.physical, spent(table)) == (0, 6750)
    assert table.view("rae").accounts()[0].bookings[0].note == "Parts for Car"


def test_a_failed_repair_changes_nothing():
    table = dented_car(7)
    table.act("repair", "rae", by="rae", dice=[successes(2, of=7)])
    assert (table["Car"].monitor.physical, spent(table)) == (7, 0)


def test_structure_is_repaired_first_even_in_the_garage():
    table = dented_car(7)
    table.act("put-away", "rae")
    table.act("repair", "rae", by="rae", leave=5, harder=-2, dice=[successes(1, of=7)])
    assert (launch(table, "Car")["Car"].monitor.physical, spent(table)) == (5, 6000)


def test_heavy_damage_takes_a_workshop():
    with pytest.raises(IllegalError, match="workshop"):
        dented_car(6).act("repair", "rae", by="rae", workshop=False)
    assert not dented_car(5).form("repair", "rae", by="rae", workshop=False).problem


def test_parts_must_be_affordable():
    with pytest.raises(IllegalError, match="5,750¥ short"):
        dented_car(10).act("repair", "rae", by="rae")


def test_equipment_without_armor_costs_its_share():
    table = funded()
    table.act("repair", "rae", what="other", price=1000, strength=4, damage=1, dice=[successes(1, of=7)])
    assert spent(table) == 250


def test_an_npcs_vehicle_shows_a_player_no_damage():
    table = with_npcs("car")
    table.act("damage", "Car", boxes=3)
    assert options(table, "repair", "rae", "what", by="rae") == ["Other equipment"]


def test_more_successes_build_faster():
    table = funded()
    table.act("build-wall", "rae", by="rae", wall="brick", area=10, dice=[successes(4, of=7)])
    assert table.said == ["At 4 m² an hour, it takes 2 hours 30 minutes.", "It costs 2,000¥."]
    assert [(item.label, item.note) for item in board(table, "Safehouse", by="sue")] == [
        ("Brick wall, 10 m²", "Strength 10, armor 0")
    ]


def test_without_a_success_nothing_is_built():
    table = funded()
    table.act("build-wall", "rae", by="rae", dice=[successes(0, of=7)])
    assert (board(table, "Safehouse"), spent(table)) == ([], 0)


def test_skilled_labour_doubles_the_price_and_the_gm_can_place_the_wall():
    table = funded()
    table.act("build-wall", "rae", by="rae", wall="security-brick", area=5, hired=True, place="Front")
    table.act("place-wall", **board(table, "Safehouse")[0].button.values)
    assert (spent(table), table["Front"].build.armor) == (4000, 10)


@pytest.mark.parametrize(
    ("values", "label", "price"),
    [
        ({"fitting": "lock", "level": 3, "count": 2}, "Lock 3 × 2", 3000),
        ({"fitting": "camera"}, "Camera 1", 500),
        ({"fitting": "faraday-foil", "count": 20}, "Faraday foil, 20 m²", 1000),
        ({"fitting": "living-tiles", "level": 2, "count": 10}, "Living tiles 2, 10 m²", 4000),
    ],
)
def test_fittings_are_paid_for_listed_and_torn_out(values, label, price):
    table = funded()
    table.act("fit-safehouse", "rae", by="rae", **values)
    assert ([item.label for item in board(table, "Safehouse")], spent(table)) == ([label], price)
    table.act("tear-out", "sue", by="sue")
    assert board(table, "Safehouse") == []
