from dataclasses import replace

import pytest

from shadowtable.campaign.founding import beginning_with
from tests.support.dice import successes
from tests.support.sr6 import Sr6Table


@pytest.fixture
def table():
    """Bob's encounter is fought at Medium range, in Cover II."""
    table = Sr6Table()
    bob = replace(table["Bob"], ground={"range": "medium", "cover": "2"})
    table.state = beginning_with("sr6", replace(table.world, characters={**table.world.characters, "bob": bob}))
    return table.fight()


def opens_on(table, action, who="Ann", target="Bob", **values):
    sent = table.form(action, who, target=target, **values).form.values
    return sent["range"], sent["cover"]


@pytest.mark.parametrize("action", ["attack", "cast"])
def test_forms_open_on_the_encounters_ground_between_the_two_sides(table, action):
    assert opens_on(table, action) == opens_on(table, action, "Bob", "Ann") == ("medium", "2")
    assert opens_on(table, action, target="Cal") == ("near", "")


def test_a_weapon_that_falls_short_opens_on_its_own_range(table):
    assert opens_on(table, "attack", weapon="flamethrower") == ("near", "2")


def test_cover_that_the_target_has_taken_comes_first(table):
    table.give("Bob", "cover", level=4)
    assert opens_on(table, "attack") == ("medium", "")


@pytest.mark.parametrize(("action", "rolls"), [("attack", 1), ("cast", 2)])
def test_what_the_attacker_picks_stays_for_them_alone(table, action, rolls):
    table.act(action, "Ann", target="Bob", range="close", cover="0", dice=[successes(0, 8)] * rolls)
    table.end_round()
    assert opens_on(table, "attack") == opens_on(table, "cast") == ("close", "0")
    assert opens_on(table, "attack", "Cal") == ("medium", "2")
