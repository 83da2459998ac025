"""Running, jumping and chases."""

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import StaleError
from shadowtable.rulesets.x07.rigging.rules import most_push
from tests.support.dice import successes
from tests.support.pages import sheet
from tests.support.rigging import BIKE, DRONE, board, given, options, shown, sleeved, start_fight, with_npcs
from tests.support.table import Table


def rae_flees(table=None, traffic="main-road", chasers=("Car",)):
    """Her motorcycle sprints at 64 km/h, and so can push a main road's 40 by two steps."""
    table = sleeved(table or with_npcs("car"), BIKE)
    table.act("start-chase", "rae", by="rae", role="flees", chasers=list(chasers), traffic=traffic)
    return table


def test_the_sheet_gives_distances_without_a_roll():
    figures = sheet(Table(), "sue")
    assert [figures[name] for name in ("Walk", "Run", "Long jump", "High jump")] == [
        "4 m",
        "16 m",
        "4 m",
        "1.3 m",
    ]


@pytest.mark.parametrize(
    ("feat", "said"), [("run", "runs 19 m"), ("long-jump", "leaps 7 m"), ("high-jump", "jumps 2.3 m")]
)
def test_athletics_adds_its_hits_and_takes_the_action(feat, said):
    table = start_fight(Table(), "sue")
    table.act("run-or-jump", "sue", by="sue", feat=feat, dice=[successes(3, of=10)])
    assert (table.said, table.world.turn(table["sue"]).used) == ([f"Samurai Sue {said}."], 1)


@pytest.mark.parametrize(("hits", "said"), [(1, "falls short"), (2, "makes it")])
def test_a_gap_is_cleared_or_not(hits, said):
    table = Table()
    table.act("run-or-jump", "sue", feat="long-jump", needed=6, dice=[successes(hits, of=10)])
    assert table.said[-1] == f"Samurai Sue {said}."


@pytest.mark.parametrize(
    ("quickness", "traffic", "steps"),
    [(4, 4, 4), (4, 10, 2), (16, 40, 2), (11, 40, 0), (20, 80, 0), (20, 0, 0)],
)
def test_the_pace_stays_within_a_sprint(quickness, traffic, steps):
    assert most_push(quickness, traffic) == steps


def test_the_escaper_picks_the_pace():
    table = rae_flees()
    assert options(table, "chase", "rae", "pace") == ["50 km/h (harder by 1)", "60 km/h (harder by 2)"]
    assert shown(table, "chase", "rae", pace=2) == ("Driving (Dodge)", "9 dice, limit 2")


@pytest.mark.parametrize(
    ("pace", "rae", "car", "said", "goes_on"),
    [
        (1, 2, 1, "Motorcycle gets away.", False),
        (1, 1, 2, "Car catches up with Motorcycle.", False),
        (1, 1, 0, "Car stays on Motorcycle's tail.", True),
        (1, 3, 3, "Car stays on Motorcycle's tail.", True),
        (1, 2, 3, "Car is gaining: Motorcycle must go faster.", True),
        (2, 3, 4, "Car catches up with Motorcycle.", False),
    ],
)
def test_a_stretch_through_traffic(pace, rae, car, said, goes_on):
    table = rae_flees()
    table.act("chase", "rae", by="rae", pace=pace, dice=[successes(rae, of=9), successes(car, of=4)])
    assert (table.said[-1], bool(board(table, "Chase"))) == (said, goes_on)


def test_an_escaper_who_is_out_rolled_cannot_slow_down():
    table = rae_flees()
    table.act("chase", "rae", dice=[successes(2, of=9), successes(3, of=4)])
    with pytest.raises(StaleError):
        table.act("chase", "rae", pace=1)


@pytest.mark.parametrize(
    ("stock", "said"),
    [
        ("car", "Car catches up with Motorcycle."),
        ("truck", "Motorcycle gets away."),
        ("van", "Van stays on Motorcycle's tail."),
    ],
)
def test_in_the_open_quickness_decides(stock, said):
    table = rae_flees(with_npcs(stock), chasers=[stock.capitalize()])
    table.act("chase", "rae", traffic="open")
    assert table.said[-1] == said


def test_a_chaser_who_cannot_match_the_pace_drops_out():
    table = rae_flees(with_npcs("car", "truck"), chasers=["Car", "Truck"])
    table.act("chase", "rae", dice=[successes(2, of=9), successes(2, of=4)])
    assert "Truck loses Motorcycle." in table.said
    assert [item.note for item in board(table, "Chase", by="sue")[:2]] == ["Car", "Motorcycle"]


def test_a_flier_need_not_roll_against_someone_on_foot():
    table = sleeved(with_npcs("ganger"))
    table.act("start-chase", "rae", by="rae", escaper="Ganger", traffic="street")
    table.act("chase", "rae", by="rae", dice=[successes(1, of=6)])
    assert table.said[-2:] == ["Ganger stumbles.", f"{DRONE} catches up with Ganger."]


def test_a_fleeing_player_is_asked_for_the_pace():
    table = with_npcs("ganger")
    table.act("start-chase", "Ganger", escaper="sue", traffic="street")
    table.act("chase", "Ganger")
    table.choose(3, by="sue", dice=[successes(3, of=6)])
    table.enter(4, by="sue")
    assert table.said == [
        "Samurai Sue pushes it to 7 km/h.",
        "Ganger stumbles.",
        "Ganger loses Samurai Sue.",
        "Samurai Sue gets away.",
    ]


def test_a_chasers_form_does_not_tell_how_fast_an_npc_is():
    def form(level):
        table = with_npcs("ganger", level=level)
        table.act("start-chase", "sue", by="sue", escaper="Ganger", traffic="bike-lane")
        seen = table.form("chase", "sue", by="sue").form
        return seen.fields, seen.notes, [each.chances for each in seen.forecasts]

    assert form(1) == form(8)


def test_an_aerial_roll_adds_two_dice_once_in_a_chase():
    table = rae_flees(given(with_npcs("car"), "rae", Pick("moves", "aerial-roll")))
    table.act("chase", "rae", aerial_roll=True, dice=[successes(2, of=11), successes(2, of=4)])
    assert shown(table, "chase", "rae", aerial_roll=True)[1] == "9 dice, limit 1"


def test_a_chase_ends_when_one_side_gives_up_or_crashes():
    table = rae_flees()
    table.act("leave-chase", "Car")
    assert board(table, "Chase") == []
    table.undo()
    table.act("damage", "Car", boxes=10)
    assert board(table, "Chase") == []
