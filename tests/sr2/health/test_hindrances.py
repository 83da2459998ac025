"""What each state forbids, what ends with it, and which wounds first aid still reaches."""

import pytest

from shadowtable.campaign.actions import actions_of
from shadowtable.engine.actions.action import By
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr2.health.rules import Monitor
from tests.support.sr2 import GUARD, change, duel, hits, misses, shown, sr2_table

WHILE_ALIVE = {"resist", "lifestyle", "improve"}


def open_to(table, who):
    own = {key for key in table.state.ruleset.actions if actions_of("sr2")[key].by is By.PLAYER}
    return own & {each.key for each in table.view(who).actions(table.id(who))}


def wound(table, marked):
    table.act("mark", "Fenris", track="physical", marked=marked)


def wait(table, minutes):
    table.act("pass-time", amount=minutes, unit="minutes", activity="busy")


@pytest.mark.parametrize(
    ("fields", "state", "left"),
    [
        ({"monitor": Monitor(stun=10)}, "unconscious", WHILE_ALIVE),
        ({"monitor": Monitor(10)}, "dying", WHILE_ALIVE),
        ({"monitor": Monitor(10), "dead": True}, "dead", set()),
    ],
)
def test_what_is_left_in_each_state(fields, state, left):
    table = duel()
    change(table, "Fenris", **fields)
    assert open_to(table, "Fenris") == left
    with pytest.raises(IllegalError, match=f"right now: {state}"):
        table.act("test", "Fenris", by="Fenris")


def test_collapse_forbids_only_what_is_strenuous():
    table = sr2_table()
    before = open_to(table, "Fenris")
    table.act("mark", "Fenris", track="stun", marked=1)
    change(table, "Fenris", monitor=Monitor(stun=1, fatigue=8))
    table.act("mark", "Fenris", track="stun", marked=2)
    assert (table.said, before - open_to(table, "Fenris")) == (["Fenris has collapsed."], {"sprint"})


def test_sneaking_ends_with_consciousness():
    table = sr2_table()
    table.act("add-effect", "Fenris", condition="sneaking")
    wound(table, 10)
    assert table["Fenris"].effects == ()


@pytest.mark.parametrize("weapon", ["unarmed", "heavy-pistol"])
def test_someone_who_falls_while_an_attack_waits_only_resists(weapon):
    table = duel()
    table.act("attack", GUARD, target="Fenris", weapon=weapon, throw="hand")
    table.enter(1)
    assert table.prompts[0].title.startswith("Combat Pool dice")
    table.act("mark", "Fenris", track="stun", marked=10)
    assert [prompt.title.split()[0] for prompt in table.prompts] == ["Body"]
    assert table.world.phase(table["Fenris"]).pool == 0


def test_the_dying_bleed_again_once_they_are_no_longer_stable():
    table = sr2_table()
    wound(table, 10)
    table.act("add-effect", "Fenris", condition="stabilised")
    wait(table, 60)
    table.act("lift-effect", "Fenris")
    wait(table, 10)
    table.choose("bleed")
    assert table["Fenris"].monitor == Monitor(10, overflow=1)


def test_someone_who_wakes_to_a_busy_day_rests_no_further():
    table = sr2_table()
    table.act("mark", "Fenris", track="stun", marked=10)
    table.act("pass-time", amount=1, activity="busy", dice=[hits(4, 4)])
    assert table["Fenris"].monitor == Monitor(stun=9)


def test_a_new_box_does_not_reopen_first_aid_for_a_treated_wound():
    table = sr2_table()
    wound(table, 8)
    table.act("first-aid", "GoldenEyes", dice=[misses(5)])
    wound(table, 9)
    assert "the latest 1 box." in table.form("first-aid", "GoldenEyes", by="GoldenEyes").form.notes[0]
    table.act("first-aid", "GoldenEyes", by="GoldenEyes", dice=[hits(1, 5)])
    assert (table["Fenris"].monitor, table.said) == (Monitor(8), ["Fenris's new wound is gone."])


@pytest.mark.parametrize(("minutes", "easier_by"), [(10, 0), (11, 4)])
def test_each_wound_has_its_own_hour(minutes, easier_by):
    table = sr2_table()
    wound(table, 6)
    _dice, serious = shown(table, "first-aid", "GoldenEyes")
    wait(table, 50)
    wound(table, 7)
    wait(table, minutes)
    assert shown(table, "first-aid", "GoldenEyes")[1] == serious - easier_by


def test_a_box_that_is_taken_back_leaves_the_old_wound_closed():
    table = sr2_table()
    wound(table, 6)
    wait(table, 61)
    wound(table, 7)
    wound(table, 6)
    with pytest.raises(IllegalError, match="too late"):
        table.act("first-aid", "GoldenEyes", by="GoldenEyes")


def test_the_hour_does_not_run_while_the_patient_is_off_the_table():
    table = sr2_table()
    wound(table, 6)
    table.act("remove", "Fenris")
    wait(table, 120)
    table.act("bring-back")
    assert table.form("first-aid", "GoldenEyes", by="GoldenEyes").problem == ""


def test_the_attack_button_leads_to_a_weapon_that_can_be_used():
    table = duel()
    change(table, "Fenris", fired={pick.key: 99 for pick in table["Fenris"].build.picked("weapons")})
    button = table.view("Fenris").moves[0]
    assert (button.action, table.form("attack", "Fenris", by="Fenris", **button.values).problem) == (
        "attack",
        "",
    )
