"""One map takes the place of another, and the first comes back."""

import pytest

from shadowtable.campaign.actions import scenes
from shadowtable.campaign.actions.drawing import giving
from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.lineup import everyone_on
from shadowtable.engine.model.maps import Site
from shadowtable.geometry.layout import Layout
from shadowtable.geometry.shapes import Point, Segment
from tests.campaign.test_drawing import draw, remembers
from tests.support.maps import OFFICE, THE_FIVE, MappedTable, with_its_map
from tests.support.table import Table

ROOF = Site("roof", Layout(40, 20, 2, (Segment(20, 0, 20, 9),), (Segment(20, 9, 20, 20),)), Point(5, 5))


@pytest.fixture
def table():
    """The party has looked into the warehouse's office, and the roof is ready."""
    table = with_its_map("x07")
    table.act("use-map", opposition=True)
    for x, y in (OFFICE, (9, 9)):
        table.act("move-token", "sue", x=x, y=y)
    table.act("door", x=25.5, y=5)
    draw(table, "cover", 0, 0, 2, 2, "fog")
    table.send(Prepared(giving("roof", "Roof", ROOF, improvised=True)))
    return table


def in_the_editor(table, scene):
    standing = everyone_on(table.state.ruleset.combat.footing, table.world, scene)
    return {who: place for who, (_npc, place) in standing.items()}


@pytest.mark.parametrize("away", ["use-map", "take-map-off"])
def test_a_map_comes_back_as_it_was_left(table, away):
    before = table.world
    table.act(away, encounter="roof")
    assert not table.state.known_to(table.seat("sue")).world.shelved
    table.act("use-map", encounter="ambush")
    assert (table.world.map, table.world.explored) == (before.map, before.explored)


def test_a_move_does_not_touch_the_shelved_map_and_the_scenes_end_forgets_it(table):
    table.act("use-map", encounter="roof")
    shelved = table.world.shelved
    table.act("move-token", "sue", x=9, y=9)
    assert table.world.shelved is shelved and list(shelved) == ["warehouse"]
    table.send(Prepared(scenes.ending()))
    assert not table.world.shelved


def test_what_the_gm_does_to_a_shelved_map_holds_when_it_comes_back(table):
    foe = next(key for key, each in table.world.characters.items() if each.npc)
    table.act("use-map", encounter="roof")
    table.act("place-on-map", map="warehouse", who=foe, x=29, y=11)
    table.act("leave-door", map="warehouse", x=25.5, y=5)
    table.act("draw-on-map", map="warehouse", tool="room", x1=16, y1=1, x2=20, y2=4)
    table.act("use-map", encounter="ambush")
    assert (table.world.map.places[foe], table.world.map.opened) == ((29, 11), set())
    assert (remembers(table, *OFFICE), remembers(table, 18, 2)) == (True, False)


def test_those_at_the_table_stand_where_the_editor_showed_them(table):
    table.act("add-npcs", name="Clerk", stance="neutral")
    table.act("add-opposition", scene="roof", title="Roof", name="Sniper", count=2)
    clerk, before = table.id("Clerk"), in_the_editor(table, "roof")
    table.act("place-on-map", map="roof", who=clerk, x=30, y=1)
    shown = in_the_editor(table, "roof")
    assert shown == before | {clerk: (30, 1)} and len(set(shown.values())) == len(shown)
    table.act("use-map", encounter="roof", opposition=True)
    npcs = {key: table.world.map.places[key] for key, each in table.world.characters.items() if each.npc}
    assert sorted(npcs.values()) == sorted(shown.values()) and npcs[clerk] == (30, 1)
    assert clerk not in [each.figure.id for each in table.view("sue").tokens]


def test_a_wound_that_players_did_not_see_stays_unknown_on_the_next_map(table):
    foe = next(key for key, place in table.world.map.places.items() if place == OFFICE)
    table.act("door", x=25.5, y=5)
    table.act("damage", foe, boxes=1)
    table.act("place-on-map", map="roof", who=foe, x=30, y=1)
    table.act("use-map", encounter="roof")
    known = table.state.known_to(table.seat("sue")).world.characters[foe]
    assert known != table[foe] and foe in table.world.map.last_seen


def test_one_who_is_hidden_makes_way_for_those_who_came_later():
    table = Table()
    table.act("add-npcs", name="Clerk", where="hidden", stance="neutral")
    table.act("add-npcs", name="Guard", count=2)
    table.send(Prepared(giving("roof", "Roof", ROOF, improvised=True)))
    assert len(set(in_the_editor(table, "roof").values())) == 3


def test_the_gm_alone_is_told_of_every_new_number_in_one_line():
    table = Table("sr2", then_random=True)
    table.send(Prepared(giving("roof", "Roof", ROOF, improvised=True)))
    table.act("add-opposition", scene="roof", title="Roof", name="Guard", count=5)
    for who, (x, y) in enumerate([(30, 5), (10, 3), (21, 1), (30, 15), (10, 7)]):
        table.act("place-on-map", map="roof", who=who, x=x, y=y)

    def told(by=None):
        return [line.text for entry, _undone in table.view(by).log for line in entry.lines if "→" in line.text]

    def posts():
        places = table.world.map.places
        return [places[table.id(f"Guard {number}")] for number in range(1, 6)]

    table.act("use-map", encounter="roof", opposition=True)
    assert told() == ["Renumbered: Guard 1 → 5, 2 → 1, 5 → 2."]
    assert posts() == [(10, 3), (10, 7), (21, 1), (30, 15), (30, 5)]
    table.act("show-npcs", seen="Guard 5")
    assert told()[:-1] == ["Renumbered: Guard 3 → 5, 5 → 3."]
    assert not told(next(key for key, each in table.world.characters.items() if each.playable))
    assert posts() == [(10, 3), (10, 7), (30, 5), (30, 15), (21, 1)]


def test_a_wall_on_a_shelved_map_hides_what_is_behind_it(table):
    table.act("use-map", encounter="roof")
    table.act("draw-on-map", map="warehouse", tool="wall", x1=12, y1=0, x2=12, y2=12)
    table.act("use-map", encounter="ambush")
    assert (remembers(table, 10, 6), remembers(table, 18, 6)) == (True, False)


def leaving_for_the_yard(system):
    """One guard is hidden, and one whom the party has met is in the office. All of the yard is in view."""
    table = MappedTable(system)
    table.act("add-npcs", name="Lurker", where="hidden")
    table.act("add-npcs", name="Boss")
    table.put(table["Boss"], 12, 6)
    for name in ("Lurker", "Boss"):
        table.put(table[name], *OFFICE)
    table.send(Prepared(giving("yard", "Yard", Site("yard", Layout(40, 20), Point(5, 5)), improvised=True)))
    return table


def foes_shown(table):
    return [each.figure.name for each in table.view(table.party[0].id).tokens if each.figure.npc]


@pytest.mark.parametrize("system", THE_FIVE)
def test_a_map_shows_nobody_unseen_until_the_gm_places_them(system):
    table = leaving_for_the_yard(system)
    table.act("use-map", encounter="yard")
    assert table.said == ["Hidden until you move or reveal them: Lurker and Boss."]
    for tool in ("cover", "reveal"):  # Out of view, and into it again.
        draw(table, tool, 20, 0, 40, 20, "fog")
    draw(table, "", 0, 0, 3, 0, "scale-map", metres="4 m")
    assert not foes_shown(table)
    table.put(table["Boss"], 12, 6)
    assert foes_shown(table) == ["Boss"]
    table.act("reveal", "Lurker")
    assert foes_shown(table) == ["Lurker", "Boss"] and not table.world.map.unplaced


@pytest.mark.parametrize(("placed", "shown"), [("Boss", ["Boss"]), ("Lurker", [])])
def test_placing_one_in_the_editor_does_not_place_the_rest(placed, shown):
    table = leaving_for_the_yard("x07")
    table.act("place-on-map", map="yard", who=placed, x=10, y=5)
    table.act("use-map", encounter="yard")
    assert foes_shown(table) == shown


def test_a_foe_in_plain_view_comes_along_to_the_next_map():
    table = leaving_for_the_yard("x07")
    table.put(table["Boss"], 12, 6)
    table.act("use-map", encounter="yard")
    assert foes_shown(table) == ["Boss"]
