"""Drawing a map, and what the party remembers of it."""

from itertools import pairwise

import pytest
import shapely

from shadowtable.campaign.actions.drawing import giving
from shadowtable.campaign.commands import Prepared
from shadowtable.engine.model.maps import Site
from shadowtable.errors import InputError
from shadowtable.geometry.layout import Layout
from shadowtable.geometry.shapes import Point
from shadowtable.web.rendering import regions
from tests.support.maps import OFFICE, THE_FIVE, MappedTable


def draw(table, tool, x1, y1, x2=None, y2=None, action="draw-on-map", **more):
    ends = {"x1": x1, "y1": y1, "x2": x1 if x2 is None else x2, "y2": y1 if y2 is None else y2}
    table.act(action, map=table.world.map.key, tool=tool, **ends, **more)
    return table.world.layout


def remembers(table, *point):
    return any(shapely.from_wkt(each).covers(shapely.Point(*point)) for each in table.world.explored.values())


@pytest.fixture
def blank():
    table = MappedTable()
    table.send(Prepared(giving("ambush", "", Site("blank", Layout(40, 20, 2), Point(5, 5)))))
    table.act("use-map")
    return table


def test_a_door_cuts_the_wall_that_two_rooms_share_and_a_later_room_leaves_it(blank):
    draw(blank, "room", 2, 2, 10, 10)
    draw(blank, "door", 10.2, 6)
    layout = draw(blank, "room", 10, 2, 20, 10)
    assert layout.doors == ((10, 5.25, 10, 6.75),)
    assert (layout.sees(Point(5, 6), Point(15, 6)), layout.sees(Point(5, 6), Point(15, 6), {0})) == (
        False,
        True,
    )
    assert blank.world.encounters["ambush"].site.layout == layout


def test_a_room_that_is_drawn_at_the_table_is_unexplored_unless_they_see_into_it(blank):
    draw(blank, "room", 20, 2, 30, 10)
    draw(blank, "room", 1, 1, 12, 12)
    assert (remembers(blank, 25, 5), remembers(blank, 15, 5), remembers(blank, 3, 3)) == (False, True, True)


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [("wide", "from 0.4 to 16,666 feet, such as 5 ft or 1.5 m"), ("9000", "more than 16,666 feet a side")],
)
def test_a_length_is_refused_in_the_systems_unit(typed, refusal):
    with pytest.raises(InputError, match=refusal):
        draw(MappedTable("d20"), "", 0, 0, 3, 0, "scale-map", metres=typed)


def test_a_tap_erases_one_thing_and_a_drag_cuts_through_many(blank):
    draw(blank, "wall", 20, 0, 20, 20)
    draw(blank, "high", 26, 6, 22, 2)
    assert draw(blank, "erase", 19, 8, 21, 12).walls == ((20, 0, 20, 8), (20, 12, 20, 20))
    assert draw(blank, "erase", 24, 4).obstacles == ()
    with pytest.raises(InputError, match="changes nothing"):
        draw(blank, "erase", 24, 4)


def test_a_new_scale_moves_walls_tokens_and_posts_alike(blank):
    draw(blank, "wall", 20, 0, 20, 10)
    blank.act("place-on-map", map="blank", who="0", x=30, y=4)
    before = blank.place(blank.party[0])
    with pytest.raises(InputError, match="Give a length"):
        draw(blank, "", 0, 0, 3, 0, "scale-map", metres="wide")
    layout = draw(blank, "", 0, 0, 3, 0, "scale-map", metres="5 ft")
    assert (layout.width, layout.walls, layout.square) == (20, ((10, 0, 10, 5),), 2)
    assert blank.place(blank.party[0]) == (before.x / 2, before.y / 2)
    assert blank.world.encounters["ambush"].npcs[0].post == (15, 2)
    assert remembers(blank, 1, 1)


def test_a_slip_in_the_scale_does_not_show_players_the_rest_of_a_map(blank):
    blank.act("open-ground", open=False)
    with pytest.raises(InputError, match="would see much more"):
        draw(blank, "", 0, 0, 30, 0, "scale-map", metres="3")


def test_the_party_remembers_a_room_until_the_gm_covers_it():
    table = MappedTable()
    assert (remembers(table, 10, 6), remembers(table, *OFFICE)) == (True, False)
    table.put(table.party[0], *OFFICE)
    table.put(table.party[0], 4, 4)
    assert remembers(table, *OFFICE)
    draw(table, "cover", 0, 0, 30, 12, "fog")
    assert (remembers(table, 10, 6), remembers(table, *OFFICE)) == (False, False)
    draw(table, "reveal", 26, 1, 28, 3, "fog")
    assert (remembers(table, *OFFICE), remembers(table, 23, 1)) == (True, False)
    table.act("take-map-off")
    assert not table.world.explored


def test_a_step_over_known_ground_stores_only_the_step():
    table = MappedTable()
    for x in (4, 5, 4):
        table.put(table.party[0], x, 4)
    assert [each.path[1:3] for each in table.state.history[-1].patches] == [("map", "places")]


def walls(table, *corners):
    for start, end in pairwise(corners):
        draw(table, "wall", *start, *end)


def shown_to_players(table):
    return regions(table.view(table.party[0].id))["map-parts"]


@pytest.mark.parametrize("system", THE_FIVE)
@pytest.mark.parametrize("last", [(9, 1), (11, 1)], ids=["closed", "with a gap"])
def test_a_room_of_single_walls_does_not_show_what_is_drawn_in_it(system, last):
    table = MappedTable(system)
    walls(table, (9, 1), (9, 5), (13, 5), (13, 1), last)
    before = shown_to_players(table)
    draw(table, "high", 10, 2, 12, 4)
    draw(table, "wall", 9.5, 4.5, 12, 4.5)
    assert shown_to_players(table) == before
    assert (remembers(table, 11, 3), remembers(table, 8, 3), remembers(table, 11, 9)) == (False, True, True)


def been_in_the_office():
    table = MappedTable()
    draw(table, "low", 28, 1, 30, 2)
    draw(table, "wall", 23, 1, 24, 1)
    for place in (OFFICE, (4, 4)):
        table.put(table.party[0], *place)
    assert remembers(table, 23, 4)
    return table


def test_whatever_is_drawn_or_erased_out_of_sight_they_forget_that_room_and_no_other():
    strokes = [
        *((tool, 24, 2, 26, 4) for tool in ("high", "low", "room", "wall", "door", "window")),
        ("high", 22, 2, 23, 5),
        ("wall", 22, 3, 25, 3),
        ("erase", 29, 1.5),
        ("erase", 23.5, 1),
    ]
    start, shown = been_in_the_office(), []
    for stroke in strokes:
        draw(table := start.again(), *stroke)
        assert [remembers(table, *x) for x in (OFFICE, (23, 4), (21, 2), (28, 6))] == [False, False, True, True]
        shown.append(shown_to_players(table))
    assert all(each == shown[0] for each in shown)
    table.put(table.party[0], *OFFICE)
    assert remembers(table, 23, 4)


def test_cover_that_is_drawn_in_their_sight_shows_and_they_forget_nothing():
    table = been_in_the_office()
    explored, shown = table.world.explored, shown_to_players(table)
    draw(table, "high", 20, 1, 22, 3)
    assert table.world.explored == explored and shown_to_players(table) != shown


@pytest.mark.parametrize("x", [21.9, 22, 22.1])
@pytest.mark.parametrize(("start", "side"), [((27, 2), 1), ((18, 2), -1)])
def test_a_token_that_is_dropped_on_a_wall_rests_on_the_side_that_it_came_from(start, side, x):
    table = MappedTable()
    runner = table.party[0]
    table.put(runner, *start)
    table.put(runner, x, 2)
    assert 0.2 < (table.place(runner).x - 22) * side < 0.5 and table.place(runner).y == 2


def test_a_hidden_foe_who_is_dropped_in_a_corner_stays_hidden():
    table = MappedTable()
    table.act("add-npcs", name="Guard", where="hidden")
    for place in (OFFICE, (21.95, 5.05)):
        table.put(table["Guard"], *place)
    x, y = table.place(table["Guard"])
    assert table["Guard"].hidden and 22 < x < 22.5 and 4.5 < y < 5


def test_a_door_in_an_old_wall_makes_them_forget_nothing():
    table = MappedTable()
    for place in (OFFICE, (4, 4)):
        table.put(table.party[0], *place)
    before = table.world.explored
    draw(table, "door", 22, 2)
    assert table.world.explored == before
