"""Walls under attack, and what else mundane attacks cannot reach."""

from dataclasses import replace

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from shadowtable.rulesets.x07.build import Kind
from tests.support.dice import successes
from tests.support.pages import sheet
from tests.support.rigging import altered, astral, given, options, with_npcs

WALL = "Wall"


def behind(kind, *npcs):
    table = with_npcs(*npcs)
    table.act("place-wall", wall=kind, name=WALL)
    return table


def test_a_wall_soaks_with_strength_and_only_a_security_wall_with_armor():
    assert [sheet(behind(kind), WALL)["Soak"] for kind in ("brick", "security-brick")] == ["10", "20"]


def test_damage_lowers_strength_until_there_is_a_hole():
    table = behind("brick")
    table.act("attack", "sue", target=WALL, weapon="sword", dice=[successes(1, of=11), successes(4, of=10)])
    assert sheet(table, WALL)["Strength"] == "3"
    table.act("attack", "sue", target=WALL, weapon="sword", dice=[successes(1, of=11), successes(3, of=3)])
    assert table.said[-1] == "Wall is holed."


def test_bullets_do_a_wall_no_harm_but_a_missile_does():
    table = given(behind("brick", "small-rotor"), "sue", Pick("weapons", "rocket-launcher"))
    assert options(table, "attack", "sue", "weapon", target=WALL) == [
        "Sword 10P",
        "Rocket launcher 20P",
        "Unarmed 7S",
    ]
    with pytest.raises(IllegalError, match="no harm"):
        given(table, "Small rotor", Pick("weapons", "smg")).act("attack", "Small rotor", target=WALL)


@pytest.mark.parametrize("wall", [WALL, "brick"])
def test_a_shot_passes_through_with_the_walls_strength_as_armor(wall):
    table = behind("brick", "ganger")
    dice = [successes(2, of=9), successes(0, of=6), successes(5, of=16)]
    table.act("attack", "sue", target="Ganger", wall=wall, dice=dice)
    assert (table["Ganger"].monitor.physical, table[WALL].monitor.physical) == (4, 0)


def test_a_blow_that_holes_a_wall_goes_on_less_its_strength():
    table = behind("light", "ganger")
    dice = [successes(3, of=11), successes(1, of=4), successes(1, of=6), successes(1, of=6)]
    table.act("attack", "sue", target="Ganger", weapon="sword", wall=WALL, dice=dice)
    assert (table[WALL].monitor.physical, table["Ganger"].monitor.physical) == (4, 10 - 4 + 2 - 1)


def test_a_blow_that_does_not_hole_it_stops_there():
    table = behind("concrete", "ganger")
    table.act(
        "attack",
        "sue",
        target="Ganger",
        weapon="sword",
        wall=WALL,
        dice=[successes(1, of=11), successes(5, of=16)],
    )
    assert (table.said[-1], table[WALL].monitor.physical) == ("Nothing reaches Ganger.", 6)


def test_a_vehicle_that_rams_a_wall_takes_its_strength():
    table = behind("brick", "car")
    table.act("ram", "Car", target=WALL, dice=[successes(1, of=4), successes(0, of=10), successes(7, of=20)])
    assert (table[WALL].monitor.physical, table["Car"].monitor.physical) == (10, 3)


@pytest.mark.parametrize(("weapon", "stun"), [("unarmed", 4), ("knucks", 0)])
def test_bare_hands_are_hurt_by_a_wall_of_half_their_strength(weapon, stun):
    table = behind("light")
    table.act("add-npcs", stock="civilian", level=8, weapons=["knucks"])
    rebound = [successes(0, of=16)] if stun else []
    table.act(
        "attack",
        "Civilian",
        target=WALL,
        weapon=weapon,
        dice=[successes(1, of=16), successes(0, of=4), *rebound],
    )
    assert table["Civilian"].monitor.stun == stun


def test_a_weaker_wall_does_bare_hands_no_harm():
    table = behind("light")
    table.act("damage", WALL, boxes=1)
    table.act("attack", "sue", target=WALL, weapon="unarmed", dice=[successes(1, of=11), successes(0, of=3)])
    assert (table.prompts, table["sue"].monitor.stun) == ([], 0)


def test_a_wall_stays_out_of_a_fight():
    ticked = next(each for each in behind("brick").form("start-fight").form.fields if each.name == "who")
    assert WALL not in [ticked.options[key] for key in ticked.value.split(",")]


def test_a_projecting_magician_cannot_attack_and_leaves_a_helpless_body():
    table = astral(with_npcs("ganger"), "rikki")
    with pytest.raises(IllegalError):
        table.act("attack", "rikki", by="rikki")
    table.act("attack", "Ganger", target="rikki", dice=[successes(1, of=6)])
    assert [prompt.title for prompt in table.prompts] == ["Soak"]


def test_neither_shot_nor_blast_reaches_an_astral_spirit():
    table = astral(with_npcs("ganger"), "Ganger")
    altered(table, "Ganger", build=replace(table["Ganger"].build, kind=Kind.SPIRIT))
    assert "Ganger" not in options(table, "attack", "sue", "target") + options(table, "blast", "", "caught")
