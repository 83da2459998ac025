"""Acid, cold, electricity, fire and falls."""

import pytest

import shadowtable
from shadowtable.errors import IllegalError
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.health import elements
from shadowtable.rulesets.minced.state import Harm
from tests.support.dice import successes
from tests.support.minced import build, fight_with, order, stat, table_with, tactic


def next_round(table):
    table.act("next-turn")
    table.act("next-turn")


def test_acid_eats_armor_and_weakens_each_turn():
    table = fight_with("armor/armor-jacket", body=9)
    table.act("damage", "Ada", kind="acid", amount=3)
    seen = []
    for _ in range(4):
        seen.append((table["Ada"].harm.hp_lost, stat(table, "armor")))
        next_round(table)
    assert seen == [(0, 3), (2, 2), (3, 1), (3, 1)]


def test_acid_can_be_washed_off_and_the_armor_mended():
    table = table_with("armor/armor-jacket", state={"nuyen": 1000})
    table.act("damage", "Ada", kind="acid", amount=4)
    table.act("douse", "Ada")
    table.act("mend-armor", "Ada")
    assert (table["Ada"].effects, stat(table, "armor"), table["Ada"].nuyen) == ((), 4, 700)


def test_a_turn_that_is_undone_and_taken_again_burns_once():
    table = fight_with(body=9)
    table.act("damage", "Mook", kind="acid", amount=3)
    table.act("next-turn")
    once = table["Mook"].harm
    table.undo()
    table.act("next-turn")
    assert table["Mook"].harm == once
    assert once.hp_lost == 2 + 2


@pytest.mark.parametrize(("rolled", "armor"), [(0, 0), (1, 3)])
def test_cold_breaks_brittle_armor_that_rolls_no_success(rolled, armor):
    table = table_with("armor/armor-vest")
    table.act("damage", "Ada", kind="cold", amount=4, brittle=True, dice=[successes(rolled, 3)])
    assert (stat(table, "armor"), stat(table, "body")) == (armor, 3)


def test_frostbite_takes_one_body_once_in_a_fight():
    table = fight_with()
    for _ in range(2):
        table.act("damage", "Ada", kind="cold", amount=4)
    assert stat(table, "body") == 2


def test_a_shock_reorders_the_round_once_and_stuns_through_metal():
    table = fight_with("armor/security-armor", body=9, dice=[[5], [6]])
    for _ in range(2):
        table.act("damage", "Ada", kind="electric", amount=5)
    assert table["Ada"].harm == Harm(hp_lost=10, stun=4)
    assert order(table) == [("Mook", 16), ("Ada", 15 - 5 - 4)]


def test_standing_in_a_fire_engulfs_once_the_total_passes_armor():
    table = fight_with("armor/armor-jacket", body=9)
    table.act("damage", "Ada", kind="flames", amount=2)
    next_round(table)
    assert not table["Ada"].effect("engulfed")
    next_round(table)
    assert table["Ada"].effect("engulfed")


@pytest.mark.parametrize(("force", "engulfed"), [(3, False), (4, True)])
def test_magical_fire_engulfs_if_its_force_is_above_armor(force, engulfed):
    table = table_with("armor/armor-vest")
    table.act("damage", "Ada", kind="spell-fire", amount=3, force=force)
    assert (table["Ada"].harm.hp_lost, bool(table["Ada"].effect("engulfed"))) == (3, engulfed)


def test_a_weapons_fire_that_is_stopped_burns_and_grows():
    table = fight_with(armor=12, body=9)
    table.act("damage", "Ada", kind="fire", amount=6, net=2)
    next_round(table)
    assert (table["Ada"].harm.hp_lost, table["Ada"].effects) == (1, ())


def test_burning_rises_by_the_attacks_successes():
    table = fight_with(armor=20, body=9)
    table.act("damage", "Ada", kind="fire", amount=13, net=2)
    for _ in range(4):
        next_round(table)
    assert table["Ada"].harm.hp_lost == 1 + 3 + 5


def test_the_engulfed_burn_twice_a_turn_and_can_only_put_it_out():
    table = fight_with("weapons/flamethrower", mook=build("armor/armor-jacket", body=9))
    table.act("attack", "Ada", dice=[successes(1, 4), successes(0, 3)])
    assert (table["Mook"].harm.hp_lost, stats.fatigue(table.world, table["Mook"])) == (3, 3)
    next_round(table)
    assert table["Mook"].harm.hp_lost == 3 + 6 + 6
    said = [line.text for record in table.state.history for entry in record.entries for line in entry.lines]
    assert [each for each in said if "burns" in each] == [
        f"Mook burns at the {x} of their turn." for x in ("start", "end")
    ]
    table.act("next-turn")
    move = tactic(table, "Mook", "Ada")
    table.act(move.action, "Mook", target=move.order.id)
    table.act("next-turn")
    assert (table["Mook"].harm.hp_lost, stats.fatigue(table.world, table["Mook"])) == (21, 0)


def test_an_engulfed_player_cannot_attack():
    table = fight_with(body=9)
    table.act("damage", "Ada", kind="fire", amount=1)
    with pytest.raises(IllegalError, match="engulfed"):
        table.act("attack", "Ada", by="Ada")


def test_fire_goes_on_as_time_passes():
    table = table_with()
    table.act("damage", "Mook", kind="fire", amount=3)
    table.act("pass-time", unit="minutes")
    assert table["Mook"].dead


def test_a_fall_at_the_table_is_the_named_rule():
    table, dice = table_with("armor/armor-clothing", body=4), [successes(3, 8)]
    table.act("fall", "Ada", feet=30, dice=dice)
    named = shadowtable.resolve("minced.fall", {"feet": 30, "body": 4, "freefall": 4, "armor": 2}, dice=dice)
    assert (table["Ada"].harm, named.result) == (Harm(15, 11), {"hp_lost": 15, "wound": 11})


def test_a_short_fall_rolls_nothing():
    table = table_with()
    table.act("fall", "Ada", feet=25)
    assert table.said == ["Ada lands unharmed."]


@pytest.mark.parametrize(
    ("condition", "lost"), [("acid", 4 + 3), ("burning", 4 + 5), ("engulfed", 4 * 4), ("in-flames", 3 + 3 * 4)]
)
def test_fire_and_acid_added_by_hand_deal_their_level(condition, lost):
    table = table_with()
    table.act("add-effect", "Ada", condition=condition, level=4)
    table.act("start-fight", dice=[[6], [1]])
    for _ in range(3):
        table.act("next-turn")
    assert table["Ada"].harm.hp_lost == lost


def test_only_a_condition_with_a_strength_has_levels():
    conditions = table_with().world.settings.conditions
    assert {key for key, row in conditions.items() if row.has_levels} == set(elements.LINGERING)
