from itertools import pairwise
from math import dist

import pytest

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.areas import Area, paying
from shadowtable.engine.model.seats import GM
from shadowtable.geometry.shapes import Point
from shadowtable.simulation import encounter_file
from shadowtable.simulation.plan import plan
from shadowtable.simulation.report import Tally, report
from shadowtable.simulation.skirmish import Ending, numbered
from tests.support.maps import THE_FIVE, WAREHOUSE, MappedTable, with_its_map


def scenario_of(system, **values):
    return plan(Form(GM, values, showing=False), with_its_map(system).state).scenario


@pytest.mark.parametrize("system", THE_FIVE)
def test_fighters_find_each_other_and_never_pass_or_shoot_through_a_wall(system):
    scenario, tally, covered = encounter_file.read(encounter_file.write(scenario_of(system))), Tally(), 0
    for number in range(5):
        tally.play(fight := numbered(scenario, 1, number, told=True))
        for before, happening in pairwise(fight.story):
            table, move = before.map, happening.move
            if happening.action == "move-token":
                assert not WAREHOUSE.stops(table.places[move.actor], move.order.to, table.opened)
                covered += any(
                    dist(move.order.to, each.nearest(move.order.to)) < 1 for each in WAREHOUSE.obstacles
                )
            elif happening.action == "attack" and (target := getattr(move.order, "target", None)):
                aimed_at = table.places[getattr(target, "id", target)]
                shooters = [
                    key for key, each in fight.world.characters.items() if move.actor in (key, each.owner)
                ]
                assert any(
                    WAREHOUSE.sees(table.places[key], aimed_at, table.opened)
                    for key in shooters
                    if key in table.places
                )
    assert tally.actions["door"] and covered and not tally.endings[Ending.DRAW]
    falls = report(scenario, tally).falls
    assert sum(each.per_fight for each in falls) == pytest.approx(tally.down.total() / 5)
    assert all(WAREHOUSE.holds(Point(each.x, each.y)) for each in falls)


@pytest.mark.parametrize("system", THE_FIVE)
def test_before_a_fight_those_on_the_map_are_played_from_where_they_stand(system):
    table = MappedTable(system)
    table.act("fog", tool="cover", x1=10, y1=0, x2=30, y2=12)
    foes = table.bring_foes(hidden=True)
    scenario = plan(Form(GM, {}, showing=False), table.state).scenario
    assert scenario.world.map.places == table.world.map.places
    assert scenario.sides == [[each.id for each in side] for side in (table.party, foes)]
    assert numbered(encounter_file.read(encounter_file.write(scenario)), 1, 0).play() is not Ending.DRAW


def test_the_map_can_be_left_out():
    assert scenario_of("x07", map="").world.map is None


def test_a_blast_is_thrown_only_at_several_foes_with_no_friend_among_them():
    table = MappedTable()
    (thrower, friend, *_), (one, other, *_) = table.party, table.bring_foes()

    def pays():
        return paying(table.world, thrower, [one, other], 3)

    table.put(one, 21, 2)
    table.put(other, 23, 2)
    assert not pays()
    table.put(other, 20, 2)
    assert pays().aim == (21, 2)
    table.put(friend, 20, 3)
    assert not pays()


@pytest.mark.parametrize(
    ("shape", "inside", "outside"),
    [
        ("cone", (5, 2), (5, 3)),
        ("line", (5, 0.7), (5, 1)),
        ("cube", (12.9, 2.9), (13.1, 0)),
        ("radius", (16, 0), (15, 4)),
    ],
)
def test_areas_have_shapes(shape, inside, outside):
    area = Area(Point(0, 0), Point(10, 0), 6, shape)
    assert area.covers(Point(*inside)) and not area.covers(Point(*outside))
