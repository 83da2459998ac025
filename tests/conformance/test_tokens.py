"""In every system, tokens move as far as the rules allow, and players know only of those in view."""

import json
from math import dist

import pytest

from shadowtable.campaign.actions import encounters, maps
from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.state import State
from shadowtable.engine.model.frozen import replace
from shadowtable.errors import ForbiddenError, IllegalError, InputError
from shadowtable.geometry.shapes import Point
from tests.support.maps import OFFICE, SITE, THE_FIVE, MappedTable


def known_map(table):
    return table.state.known_to(table.seat(table.party[0].id)).world


@pytest.mark.parametrize("system", THE_FIVE)
def test_a_fight_leaves_each_their_movement_in_their_own_turn(system):
    table = MappedTable(system)
    table.bring_foes()
    runner, other, *_ = table.party
    table.put(runner, 1, 6.5)
    table.fight_until(runner)
    left = table.state.ruleset.combat.footing.left(table.world, runner)
    assert 2 <= left <= 12
    with pytest.raises(IllegalError, match="cannot move now"):
        table.act("move-token", other.id, by=other.id, x=4, y=4)
    table.act("move-token", runner.id, by=runner.id, x=2.5, y=6.5)
    rest = f"{left / 0.3 - 5:.0f} ft" if system == "d20" else f"{left - 1.5:g} m"
    with pytest.raises(IllegalError, match=f"has {rest} left"):
        table.act("move-token", runner.id, by=runner.id, x=2 + left, y=6.5)
    table.undo(by=runner.id)
    assert table.place(runner) == (1, 6.5)
    table.act("move-token", runner.id, by=runner.id, x=1 + left, y=6.5)
    table.act("move-token", runner.id, x=20, y=6.5)
    assert table.place(runner) == (20, 6.5)
    table.act("next-turn")
    table.answer_everything()
    table.fight_until(runner)
    assert table.state.ruleset.combat.footing.left(table.world, table[runner.id]) == left


def test_walls_and_shut_doors_stop_a_player_who_moves_only_their_own():
    table = MappedTable()
    runner, other, *_ = table.party
    logged = len(table.view().log)
    with pytest.raises(ForbiddenError):
        table.act("move-token", other.id, by=runner.id, x=4, y=4)
    with pytest.raises(IllegalError, match=r"it is 2\d m away, and .* must be within 2 m"):
        table.act("door", by=runner.id, x=25.5, y=5)
    table.act("move-token", runner.id, by=runner.id, x=25.5, y=6)
    with pytest.raises(IllegalError, match="in the way"):
        table.act("move-token", runner.id, by=runner.id, x=25.5, y=3)
    table.act("door", by=runner.id, x=25.5, y=5)
    table.act("move-token", runner.id, by=runner.id, x=25.5, y=3)
    assert table.place(runner) == (25.5, 3) and len(table.view().log) == logged
    stored = State.of("x07", json.loads(json.dumps(table.state.document))).world
    assert (stored.map, stored.layout) == (table.world.map, table.world.layout)


@pytest.mark.parametrize("x", ["nan", "inf", "", "1e9", "-1", "31"])
def test_a_point_must_be_on_the_map(x):
    table = MappedTable()
    with pytest.raises(InputError, match="the map"):
        table.act("move-token", table.party[0].id, x=x, y=3)


def test_a_foe_who_comes_into_view_is_revealed_unless_sneaking():
    table = MappedTable()
    guard, sneak, *_ = table.bring_foes(hidden=True)
    table.put(guard, 25.5, 2)
    table.put(sneak, 25.5, 3)
    table.act("sneak-on-map", sneak.id)
    table.put(table.party[0], 25.5, 6)
    assert table[guard.id].hidden
    table.act("door", by=table.party[0].id, x=25.5, y=5)
    assert not table[guard.id].hidden and table[sneak.id].hidden
    assert known_map(table).map.places.keys() & {guard.id, sneak.id} == {guard.id}
    table.put(guard, 29, 4.5)
    known = known_map(table)
    assert guard.id in known.characters and guard.id not in known.map.places
    assert known.layout is None and not known.map.open_doors


def test_an_encounter_brings_its_map_and_posts():
    table = MappedTable()
    table.act("take-map-off")
    key, saved = next(iter(table.world.encounters.items()))
    npcs = (replace(saved.npcs[0], post=OFFICE), replace(saved.npcs[1], post=Point(12, 6)))
    table.send(Prepared(encounters.replacing("Saved", {key: replace(saved, npcs=npcs, site=SITE)})))
    inside, outside = table.bring_foes(hidden=True)
    assert (table.place(inside), table.place(outside)) == (OFFICE, (12, 6))
    assert inside.hidden and not outside.hidden
    places = [table.place(each) for each in table.party]
    assert len(set(places)) == len(places) and all(dist(each, SITE.start) < 4 for each in places)


def test_no_move_or_waiting_action_stores_the_walls():
    table = MappedTable()
    foe, runner = table.bring_foes()[0], table.party[0]
    table.put(foe, 4, 5)
    assert [patch.path for patch in table.state.history[-1].patches] == [("world", "map", "places", foe.id)]
    table.put(runner, 4, 4)
    table.act("attack", runner.id, target=foe.id, throw="hand")
    assert "walls" not in json.dumps(table.state.document["paused"])
    with pytest.raises(IllegalError, match="finish or cancel"):
        table.send(Prepared(maps.putting(SITE)))
    table.answer_everything()
