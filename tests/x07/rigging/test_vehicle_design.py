"""The design formulas, extras, and vehicles in the shop."""

import pytest

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.seats import GM
from shadowtable.errors import InputError
from shadowtable.rulesets.x07.rigging import models
from shadowtable.rulesets.x07.rigging.design import VEHICLE_SHELF, Tuning, design
from shadowtable.rulesets.x07.state import World
from tests.support.pages import sheet
from tests.support.rigging import DRONE, altered, given, launch
from tests.support.table import Table

RULES = World().settings


def designed(**values):
    own = VEHICLE_SHELF.invent(Form(GM, values, showing=False), World())
    return RULES.row(Pick("vehicles", "own", own={"name": "Own", **own}))


def figures(row):
    return row.strength, row.armor, row.quickness, row.price


@pytest.mark.parametrize("model", RULES.vehicles.values(), ids=lambda model: model.key)
def test_every_stock_model_follows_from_the_formulas(model):
    frame = RULES.frames[model.size]
    made = design(frame, model.strength, RULES.drives[model.drive], Tuning())
    assert made == {name: getattr(model, name) for name in made}
    assert (model.seats, model.closed) == (frame.seats, frame.closed)


@pytest.mark.parametrize(
    ("drive", "expected"),
    [
        ("legged", (5, 5, 6, 2500)),
        ("climber", (5, 2, 6, 3750)),
        ("winged", (5, 2, 24, 5000)),
        ("marine", (5, 7, 6, 3750)),
        ("submarine", (5, 10, 6, 7500)),
    ],
)
def test_the_drive_multiplies_armor_quickness_and_price(drive, expected):
    assert figures(designed(size="medium", drive=drive)) == expected


def test_scaling_one_stat_scales_the_price():
    assert figures(designed(size="huge", tuned="armor", percent="150")) == (10, 15, 20, 22_500)
    assert figures(designed(size="huge", tuned="quickness", percent="50")) == (10, 10, 10, 7500)


def test_only_an_unmanned_drone_offsets_it_with_the_other_stat():
    tuning = {"size": "large", "tuned": "quickness", "percent": "200", "offset": "on"}
    assert figures(designed(**tuning, manned="")) == (7, 3, 32, 7000)
    assert figures(designed(**tuning)) == (7, 7, 32, 14_000)


@pytest.mark.parametrize("values", [{"size": "medium", "strength": "6"}, {"tuned": "armor", "percent": "201"}])
def test_a_design_stays_within_its_ranges(values):
    with pytest.raises(InputError):
        designed(**values)


def test_a_turret_costs_a_seat_in_a_car_and_is_bought_twice_for_a_truck():
    car, van, truck = (Pick("vehicles", key, option="turret") for key in ("car", "van", "truck"))
    assert [models.seats(RULES, each) for each in (car, van)] == [1, 8]
    assert [models.price(RULES, each) for each in (car, truck)] == [20_000, 61_000]
    assert models.availability(RULES, car) == 3


def test_a_design_of_ones_own_can_be_launched():
    own = {
        "name": "Crawler",
        **VEHICLE_SHELF.invent(Form(GM, {"size": "medium", "drive": "legged"}, showing=False), World()),
    }
    table = launch(given(Table(), "rae", Pick("vehicles", "own-crawler", own=own)), "Crawler")
    assert [sheet(table, "Crawler")[name] for name in ("Strength", "Sprint", "Soak")] == ["5", "24", "10"]


def test_extras_are_fitted_for_their_price():
    table = altered(Table(), "rae", nuyen=5000)
    table.act("refit", "rae", by="rae", extras=["sensors"])
    assert table["rae"].nuyen == 1000
    assert "Night sensors" in sheet(launch(table), DRONE)


def test_a_vehicle_that_is_out_or_damaged_is_not_for_sale():
    table, pick = launch(Table()), Pick("vehicles", "small-rotor")
    assert "Put it away" in VEHICLE_SHELF.cannot_sell(table.world, table["rae"], pick)
    table.act("damage", DRONE, boxes=1)
    table.act("put-away", "rae")
    assert "damaged" in VEHICLE_SHELF.cannot_sell(table.world, table["rae"], pick)
    table.act("scrap", "rae", by="rae")
    assert (table["rae"].build.has("vehicles", "small-rotor"), table["rae"].rig.parked) == (None, ())
