"""What a wall, the GM's cover or a bare picture hides from the party stays from its players."""

from dataclasses import replace

import pytest

from shadowtable.campaign.commands import Act
from shadowtable.campaign.table import execute
from shadowtable.campaign.views import View
from shadowtable.engine.model.maps import Site
from shadowtable.engine.model.seats import Seat
from shadowtable.errors import IllegalError
from shadowtable.geometry.layout import Layout
from shadowtable.geometry.shapes import Point
from shadowtable.web.tv_regions import of_the_game
from tests.conformance.test_map_rules import each_system, facing
from tests.conformance.test_secrecy import attempt, received
from tests.support.improvising import SameFace
from tests.support.maps import OFFICE, SITE, MappedTable
from tests.support.random_play.checks import restarted
from tests.support.table import Table

PICTURE = Site("yard", Layout(30, 12), pixels=(600, 240))


def fog(table, tool, x1, y1, x2, y2):
    table.act("fog", tool=tool, x1=x1, y1=y1, x2=x2, y2=y2)


def shown(table):
    return {each.figure.id for each in table.view(table.party[0].id).tokens}


def gathered(system, icon):
    table, runner, card = facing(system, icon)
    for each in table.party:
        table.put(each, 2, 6)
    return table, runner, card


@each_system
def test_on_a_bare_picture_the_party_sees_what_is_near_or_revealed(system):
    table = MappedTable(system, PICTURE)
    assert all(min(x, y, 12 - y) >= 1.5 for x, y in table.world.map.places.values())
    near, far, farther, *_ = table.bring_foes(hidden=True)
    assert not any(each.id in shown(table) or not each.hidden for each in table.foes)
    for each, x in ((near, 6), (far, 15), (farther, 29)):
        table.put(each, x, 6)
    assert shown(table) & {near.id, far.id, farther.id} == {near.id}
    fog(table, "reveal", 14, 5, 16, 7)
    assert far.id in shown(table) and table[farther.id].hidden
    remembered = table.world.explored
    table.act("open-ground", open=True)
    assert farther.id in shown(table)
    table.act("open-ground", open=False)
    assert farther.id not in shown(table) and table.world.explored.keys() == remembered.keys()


def test_a_picture_with_walls_is_open_ground():
    assert replace(SITE, pixels=(600, 240)).is_open and not PICTURE.is_open


@each_system
def test_whoever_stands_on_covered_ground_is_neither_shown_nor_a_target(system):
    table, runner, card = gathered(system, "crosshair")
    foe = table.foes[0]
    table.put(foe, 10, 6)
    fog(table, "cover", 3, 0, 12, 12)
    other = Table(state=table.state, then_random=True)
    other.act("move-token", foe.id, x=5, y=2)
    assert foe.id not in shown(table)
    assert received(table.state, Seat(runner.id), 0) == received(other.state, Seat(runner.id), 0)
    with pytest.raises(IllegalError, match="no line of sight"):
        table.act(card.action, runner.id, by=runner.id, **card.values, target=foe.id)
    with pytest.raises(IllegalError, match="covered that ground"):
        table.act("move-token", runner.id, by=runner.id, x=4, y=6)
    fog(table, "reveal", 9, 5, 11, 7)
    assert foe.id in shown(table)
    table.act(card.action, runner.id, by=runner.id, **card.values, target=foe.id)


@each_system
def test_players_keep_what_they_last_saw_of_a_foe_who_is_hurt_and_falls_out_of_sight(system):
    table, runner, card = gathered(system, "crosshair")
    foe, seat = table.foes[0], Seat(runner.id)
    table.put(foe, *OFFICE)
    attack = Act(action=card.action, actor=runner.id, values={**card.values, "target": foe.id})

    def told(state):
        return received(state, seat, 0), of_the_game(state), attempt(execute, state, seat, attack, SameFace(0))

    def row():
        return next(each for each in View(table.state, seat).roster if each.id == foe.id)

    before, track = told(table.state), table.view().figure(foe.id).glance.tracks[0]
    deadly = (
        ("mark", {"track": "physical", "marked": 10})
        if system == "sr2"
        else ("damage", {"boxes": 40, "amount": 90})
    )
    for action, values in (
        ("mark", {"marked": track.size // 2}),
        ("add-effect", {"condition": "", "name": "Doped"}),
        deadly,
    ):
        table.act(action, foe.id, **values)
        table.answer_everything()
        assert told(table.state) == before, action
    assert table.view().figure(foe.id).glance.out and not row().glance.out
    assert told(restarted(table.state)) == before
    table.put(foe, 10, 6)
    assert row().glance.out and not table.world.map.last_seen


@each_system
def test_nothing_is_thrown_into_a_shut_room(system):
    table, runner, card = gathered(system, "bomb")
    table.put(runner, 20, 2)
    aim = {**card.values, "x": 23, "y": 2, "indirect": True}
    reason = "no way to that spot" if system == "d20" else "no line of sight"
    with pytest.raises(IllegalError, match=reason):
        table.act(card.action, runner.id, by=runner.id, **aim)
    assert reason in table.form(card.action, runner.id, **aim).form.warnings[0]


def test_an_indirect_throw_goes_round_the_corner_of_an_open_door_and_is_saved_against():
    table, runner, card = gathered("d20", "bomb")
    table.put(runner, 25.5, 11)
    aim = {**card.values, "x": 27, "y": 4, "indirect": True}
    assert table.form(card.action, runner.id, by=runner.id, **aim).form.barred
    table.act("door", x=25.5, y=5)
    table.put(table.foes[0], 25.5, 4)
    assert not table.world.layout.sees(Point(25.5, 11), Point(27, 4), table.world.map.opened)
    table.act(card.action, runner.id, by=runner.id, **aim)
    table.answer_everything()
    damage, *saves = table.view(runner.id).log[0][0].cards
    assert damage.verdict == f"{damage.count} damage"
    assert saves and {each.verdict for each in saves} <= {"saves", "fails the save"}
