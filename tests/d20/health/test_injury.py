"""Reeling, dying and recovering."""

import pytest

from shadowtable.engine.model.clock import HOUR, OPENING_TIME
from shadowtable.errors import IllegalError, InputError
from shadowtable.rulesets.d20.state import Dying
from tests.support.d20 import D20Table, Draft


@pytest.fixture
def table():
    return D20Table().fight("Ganger", "Tracer", hp=200)


def dc(table, who):
    return table[who].effect("reeling").details["dc"]


@pytest.mark.parametrize(("damage", "reels"), [(21, False), (22, True)])
def test_the_threshold_is_met_after_hardness(table, damage, reels):
    table.hurt("Tracer", damage, harm="ballistic", pierces=False)
    assert table.conditions("Tracer") == ({"reeling"} if reels else set())


def test_temporary_hp_do_not_add_up_nor_stop_reeling(table):
    for amount in (25, 10):
        table.act("heal", "Tracer", amount=amount, temporary=True)
    table.hurt("Tracer", 27)
    assert (table.hp("Tracer"), table["Tracer"].temporary_hp, dc(table, "Tracer")) == (29, 0, 13)


def test_the_save_comes_as_the_turn_ends_and_before_the_next_begins(table):
    table.hurt("Tracer", 28)
    table.next()
    assert (table.prompts, table.die("attack", "Tracer")) == ([], "d20+6 with disadvantage")
    table.act("next-turn", by="Tracer")
    assert (table.current, table.prompts[0].title, table.prompts[0].dice) == (
        "Tracer",
        "Constitution save against Reeling, DC 14",
        "d20+6",
    )
    assert table.view("Tracer").moves == []
    table.reply(by="Tracer", dice=[[8]])
    assert (table.current, table.conditions("Tracer")) == ("Ganger", set())


def test_the_gm_rolls_the_save_or_cancels_it_but_does_not_pass_over_it(table):
    table.hurt("Tracer", 20)
    for _ in range(2):
        table.next()
    with pytest.raises(IllegalError, match="Answer or cancel it first"):
        table.next()
    waiting = table.state
    table.reply(dice=[[20]])
    assert (table.current, table.world.fight.round, table.conditions("Tracer")) == ("Ganger", 2, set())
    table.state = waiting
    table.cancel()
    table.next()
    assert (table.current, table.world.fight.round, table.conditions("Tracer")) == ("Ganger", 2, {"reeling"})


def test_the_action_buys_a_save_with_advantage_and_the_free_one_follows(table):
    table.hurt("Ganger", 20)
    table.act("steady", "Ganger", dice=[[3, 8]])
    assert table.conditions("Ganger") == {"reeling"}
    table.next([9])
    assert table.conditions("Ganger") == set()


def test_the_better_save_is_used():
    """Garnet has Wisdom +5, and 1 for being a dwarf and 2 for Steady. Velvet's scores tie."""
    for settings, velvet in (({}, "d20+5"), ({"reeling_by_score": True}, "d20+3")):
        table = D20Table(**settings)
        for name in ("Garnet", "Velvet"):
            table.set(name, "reeling")
        assert [table.die("steady", name).split()[0] for name in ("Garnet", "Velvet")] == ["d20+8", velvet]


def test_a_second_hit_stuns_for_exactly_one_turn_without_a_save(table):
    table.next()
    table.hurt("Ganger", 30)
    table.hurt("Ganger", 20)
    table.hurt("Ganger", 20)
    table.next()
    assert (table.current, table.conditions("Ganger"), table.view().moves) == (
        "Ganger",
        {"reeling", "stunned"},
        [],
    )
    table.next()
    assert table.conditions("Ganger") == {"reeling"}
    table.undo()
    table.next()
    table.next()
    table.next([14])
    assert table.conditions("Ganger") == set()


def test_a_stun_in_ones_own_turn_takes_the_next_too(table):
    table.hurt("Ganger", 20)
    table.hurt("Ganger", 20)
    table.next()
    table.next()
    assert "stunned" in table.conditions("Ganger")


@pytest.mark.parametrize(("reading", "dcs"), [("higher", [15, 20]), ("old", [15, 15]), ("new", [10, 20])])
def test_the_dc_after_further_hits(reading, dcs):
    table = D20Table(second_reeling_dc=reading).fight("Tracer", hp=200)
    table.hurt("Ganger", 30)
    found = []
    for damage in (20, 50):
        table.hurt("Ganger", damage)
        found.append(dc(table, "Ganger"))
    assert found == dcs


def test_a_rally_is_a_bonus_action():
    table = D20Table().fight("Velvet", "Tracer")
    table.hurt("Tracer", 20)
    table.act("rally", "Velvet", by="Velvet")
    table.reply(by="Tracer", dice=[[4]])
    assert (table.conditions("Tracer"), table.view().current.place.note) == (set(), "Action, 40 ft, reaction")


def test_a_dwarf_resists_poison():
    table = D20Table()
    table.hurt("Garnet", 21, harm="poison", save="con", dc=12, dice=[[1, 9]])
    assert table.hp("Garnet") == 21


@pytest.mark.parametrize(("damage", "state"), [(31, "Dying"), (61, "Dying"), (62, "Dead")])
def test_massive_damage_kills_outright(table, damage, state):
    table.hurt("Tracer", damage)
    assert (table.view().figure(table.id("Tracer")).glance.state, table.conditions("Tracer")) == (state, set())


def save_each_round(table, *faces):
    for face in faces:
        table.next()
        table.reply(dice=[[face]])
        if table.prompts:
            table.choose("fail")
        if table.current == "Tracer":
            table.next()


@pytest.mark.parametrize(
    ("faces", "dying", "hp"),
    [([10, 9], Dying(1, 1), 0), ([1], Dying(0, 2), 0), ([9, 1], None, 0), ([9, 20], None, 1)],
)
def test_death_saves_come_as_the_turn_begins(table, faces, dying, hp):
    table.hurt("Tracer", 31)
    save_each_round(table, *faces)
    assert (table["Tracer"].dying, table.hp("Tracer"), table["Tracer"].dead) == (dying, hp, not (dying or hp))


def test_karma_buys_a_death_save_and_three_make_stable(table):
    table.hurt("Tracer", 31)
    save_each_round(table, 10, 10)
    table.next()
    table.reply(by="Tracer", dice=[[1]])
    table.choose("karma", by="Tracer", dice=[[2]])
    assert (table["Tracer"].dying, table["Tracer"].karma_spent) == (Dying(stable=True), 1)
    table.act("end-fight")
    for hp in (0, 1):
        table.act("pass-time", unit="hours")
        assert table.hp("Tracer") == hp


def test_damage_at_0_hp_is_a_failure_and_healing_clears_it(table):
    table.hurt("Tracer", 31)
    table.act("stabilise", "Garnet", dice=[[3], [4]])
    table.hurt("Tracer", 1)
    assert (table["Tracer"].dying, table.world.queue) == (Dying(0, 1), ())
    table.act("heal", "Tracer", amount=3)
    assert (table["Tracer"].dying, table.hp("Tracer"), table.conditions("Tracer")) == (
        None,
        3,
        {"prone", "empty-handed"},
    )
    table.hurt("Tracer", 3)
    table.act("attack", "Ganger", target="Tracer", weapon="knife", dice=[[15, 2], [1, 1]])
    assert table["Tracer"].dying == Dying(0, 2)


def test_the_dying_do_not_wait_while_time_passes():
    table = D20Table(karma_cheats_death=False)
    table.hurt("Tracer", 31)
    table.act("pass-time", unit="minutes", dice=[[2], [12], [1]])
    assert table["Tracer"].dead


@pytest.mark.parametrize("spare", [False, True])
def test_a_minor_enemy_dies_unless_knocked_out(spare):
    table = D20Table().fight("Bulwark")
    table.act(
        "attack", "Bulwark", weapon="combat-axe", spare=spare, dice=[[10], [12], *([[1]] if spare else [])]
    )
    assert table.view().figure(table.id("Ganger")).glance.state == ("Stable" if spare else "Dead")


def test_an_ork_stays_up_once_between_long_rests():
    table = D20Table()
    table.act("add-npcs", stock="gang-boss", name="Ork")
    table.hurt("Ork", 50)
    assert (table.hp("Ork"), table.conditions("Ork")) == (1, {"reeling"})
    table.act("rest", length="long", who=["Ork"])
    for hp in (1, 0):
        table.hurt("Ork", 5)
        assert table.hp("Ork") == hp


def test_heroic_recovery_is_once_and_below_half():
    table = D20Table()
    table.hurt("Velvet", 12)
    with pytest.raises(InputError, match="not possible"):
        table.act("heroic-recovery", "Velvet")
    table.hurt("Velvet", 8)
    table.act("heroic-recovery", "Velvet", dice=[[2]])
    assert (table.hp("Velvet"), table["Velvet"].hit_dice_spent) == (10, {})
    with pytest.raises(InputError, match="not possible"):
        table.act("heroic-recovery", "Velvet")


def test_a_dwarf_recovers_as_a_bonus_action():
    table = D20Table().fight("Garnet")
    table.hurt("Garnet", 20)
    table.act("heroic-recovery", "Garnet", by="Garnet", dice=[[2]])
    assert (table.hp("Garnet"), table.view().current.place.note) == (17, "Action, 25 ft, reaction")


def test_hit_dice_are_spent_after_a_rest_and_none_is_wasted():
    table = D20Table()
    table.hurt("Garnet", 15)
    with pytest.raises(InputError, match="not possible"):
        table.act("hit-dice", "Garnet")
    table.act("rest")
    table.act("hit-dice", "Garnet", by="Garnet", count=3, dice=[[1], [2]])
    assert (table.hp("Garnet"), table["Garnet"].hit_dice_spent, table.world.clock) == (
        26,
        {"6": 2},
        OPENING_TIME + HOUR,
    )


def test_a_field_medic_spends_an_allys_hit_die():
    table = D20Table()
    table.hurt("Tracer", 15)
    table.act("field-medic", "Garnet", dice=[[4]])
    assert (table.hp("Tracer"), table["Tracer"].hit_dice_spent) == (22, {"10": 1})


@pytest.mark.parametrize(("species", "left"), [("human", "3 of 5 d10"), ("dwarf", "4 of 5 d10")])
def test_a_long_rest_heals_nothing_and_comes_once_a_day(species, left):
    table = Draft(species, level=5).finish()
    table.hurt("New", 10)
    table.act("edit", "New", d10=5)
    for _ in range(2):
        table.act("rest", length="long")
        assert (table["New"].damage, table.sheet("New", "Recovery")["Hit Dice"]) == (10, left)
    table.act("pass-time", amount=8, unit="hours", activity="active")
    table.act("rest", length="long")
    assert table["New"].hit_dice_spent == {}


def test_exhaustion_eases_with_one_short_rest_a_day_and_each_long_one():
    table = D20Table()
    table.act("exhaust", "Tracer", level=3)
    found = []
    for length in ("short", "short", "long"):
        table.act("rest", length=length)
        found.append(table["Tracer"].exhaustion)
    assert found == [2, 2, 1]


def test_days_of_rest_come_to_the_same_in_one_piece_or_in_many():
    def after(*hours):
        table = D20Table()
        table.act("exhaust", "Tracer", level=3)
        table.hurt("Bulwark", 20)
        table.dice.then_random = True
        for amount in hours:
            table.act("pass-time", amount=amount, unit="hours", activity="resting")
        return table["Tracer"].exhaustion, table["Tracer"].sleep, table.hp("Bulwark")

    assert after(48) == after(5, 7, 19, 17)
    assert after(48)[::2] == (1, 42)


def test_hiding_a_condition_does_not_wake_the_dying():
    table = D20Table()
    table.act("add-npcs")
    table.act("edit-row", table="conditions", key="unconscious", hidden=True)
    table.hurt("Tracer", 31)
    with pytest.raises(InputError, match="not possible"):
        table.act("attack", "Tracer")
