"""Decking gear, drones and implants, and keeping them off the air."""

import pytest

from shadowtable.errors import IllegalError
from shadowtable.web.rendering import regions
from tests.support.dice import successes
from tests.support.fights import fight
from tests.support.legwork import carrying, options
from tests.support.pages import pool
from tests.support.table import Table


def with_an_enemy_decker(**values):
    table = Table()
    table.act("add-npcs", name="Spider", **values)
    table.act("fit-radio", "Spider", cyberdeck=1)
    return table


def device(table, who, kind):
    return f"{table.id(who)}:{kind}"


def open_to_decking(table, name):
    return [each for each in options(table, "enter-node", "Spider", "device") if each.startswith(name)]


def in_raes_riggercontrol():
    table = with_an_enemy_decker()
    table.act("launch", "rae")
    table.act("steer", "rae", link="matrix")
    table.act("enter-node", "Spider", device="rae:riggercontrol", dice=[successes(5, of=6)])
    table.choose("pass", by="skye")
    table.enter(2, by="rae")
    return table


def test_gear_is_open_until_it_is_switched_off_wired_or_cabled():
    table = with_an_enemy_decker()
    assert open_to_decking(table, "Rigger") == [
        f"Rigger Rae's {each}" for each in ("riggercontrol", "comlink", "smartlink")
    ]
    padded = carrying(carrying(table, "rae", "gear", "smartpad"), "rae", "gear", "smartpad")
    assert "Rigger Rae's smartlink" not in open_to_decking(padded, "Rigger")
    table.act("wireless", "rae", by="rae", cabled=True)
    assert open_to_decking(table, "Rigger") == ["Rigger Rae's riggercontrol"]
    assert pool(table, "test", "rae", test="driving") == "9 dice, limit 2"
    table.act("wireless", "rae", by="rae", mode="off", cabled=False)
    assert open_to_decking(table, "Rigger") == []


def test_an_npcs_devices_need_a_scan_but_not_in_a_fight():
    table = Table()
    table.act("add-npcs")
    assert "none to choose" in table.form("enter-node", "skye", by="skye").problem
    table.act("scan", "skye", by="skye", dice=[successes(1, of=9)])
    for each in (table, fight("skye")):
        assert "Ganger's comlink" in options(each, "enter-node", "skye", "device", by="skye")


def test_the_system_of_implants():
    table = with_an_enemy_decker()
    table.act("fit-radio", "Spider", cyberdeck=3, riggercontrol=2, simlink=1)
    assert [
        pool(table, "enter-node", "skye", device=device(table, "Spider", kind))
        for kind in ("simlink", "riggercontrol", "cyberdeck")
    ] == [f"9 dice, limit {system}" for system in (2, 4, 6)]


def test_a_directional_implant_takes_a_bounce():
    table = with_an_enemy_decker()
    table.act("wireless", "Spider", mode="directional")
    table.act("start-fight", who=["skye"], dice=[[6]])
    with pytest.raises(IllegalError, match="bounce"):
        table.act("enter-node", "skye", by="skye")
    table.act("enter-node", "skye", by="skye", bounce=True, dice=[successes(0, of=9)])
    assert table.said == ["Silver Skye is kept out, and Spider feels the attempt."]


def test_a_decker_gives_up_5_initiative_to_defend_the_team_and_willpower_does_the_rest():
    table = with_an_enemy_decker()
    table.act("start-fight", who=["skye", "Spider"], dice=[[4], [6]])
    table.act("enter-node", "Spider", device="sue:simlink", dice=[successes(5, of=6)])
    table.choose("defend", by="skye")
    table.enter(1, by="skye")
    assert (table.prompts[0].name, table.prompts[0].dice) == ("Samurai Sue", "3 dice")
    table.enter(2, by="sue")
    assert (table.world.matrix.visits, table.view().figure("skye").place.score) == ((), 3)


def test_cutting_the_wireless_leaves_the_intruder_one_order():
    table = in_raes_riggercontrol()
    table.act("access", "Spider", deed="write", dice=[successes(3, of=6)])
    table.choose("pass", by="skye")
    cut = next(each for each in table.view("rae").moves if each.label == "Cut wireless")
    table.act(cut.action, "rae", by="rae", **cut.values)
    assert table.said == ["Spider is thrown out.", "The drone is left to its autopilot."]
    assert table["Small rotor"].effect("hijacked")


def test_a_hijacked_drone_attacks_on_its_own_system_and_has_lost_its_action():
    table = in_raes_riggercontrol()
    table.act("arm", "rae", mount_1="smg")
    table.act("access", "Spider", deed="write", victim="sue", dice=[successes(3, of=6)])
    table.choose("pass", by="skye")
    assert (table.prompts[0].name, table.prompts[0].dice) == ("Small rotor", "4 dice")
    table.enter(3, by="rae")
    table.enter(0, by="sue")
    table.enter(4, by="sue")
    assert table["sue"].monitor.physical == 7 + 3 - 4
    with pytest.raises(IllegalError):
        table.act("attack", "rae", by="rae")


def test_the_owner_locks_an_intruder_by_fighting_back_until_they_withdraw():
    table = in_raes_riggercontrol()
    table.act("matrix-attack", "rae", by="rae", dice=[successes(0, of=6)])
    assert table.form("access", "Spider").form.warnings == ["Spider is locked in combat with Rigger Rae."]
    table.act("withdraw-persona", "rae", by="rae")
    assert table.form("access", "Spider").form.warnings == []


def test_a_cyberdeck_deceives_the_whole_team_for_the_round():
    table = with_an_enemy_decker()
    table.act("add-npcs")
    table.act("start-fight", who=["skye"], dice=[[6]])
    deck, no_defence = device(table, "Spider", "cyberdeck"), successes(0, of=6)
    table.act("enter-node", "skye", device=deck, dice=[successes(5, of=9), no_defence, successes(1, of=6)])
    table.act("access", "skye", deed="write", dice=[successes(3, of=9), no_defence])
    assert [each.name for each in table.world.characters.values() if each.effect("deceived")] == [
        "Spider",
        "Ganger",
    ]
    assert pool(table, "attack", "Ganger") == "6 dice, limit 2"
    table.act("next-turn")
    assert not table["Ganger"].effect("deceived")


def test_an_unnoticed_intruder_changes_no_phone_until_someone_checks():
    table = with_an_enemy_decker(where="hidden")
    before = regions(table.view("sue"))
    table.act("enter-node", "Spider", device="sue:comlink", dice=[successes(2, of=6), successes(0, of=9)])
    table.act(
        "access", "Spider", deed="write", dice=[successes(4, of=6), successes(1, of=2), successes(1, of=9)]
    )
    assert regions(table.view("sue")) == before
    table.act("sweep-devices", "sue", by="sue", dice=[successes(1, of=6)])
    assert table.said == ["Nobody is found."]
    table.act("sweep-devices", "sue", by="sue", dice=[successes(2, of=6)])
    assert "Spider is detected in Samurai Sue&#39;s comlink" in regions(table.view("rae"))["latest"]
    table.act("distress-call", "sue", by="sue")
    assert (table.said[0][:21], table.view("sue").log[0][0].lines) == ("The call goes nowhere", ())


def test_a_drone_resists_with_its_system_and_can_be_taken_over():
    table = Table()
    table.act("add-npcs", stock="medium-rotor", variant="sec")
    assert pool(table, "enter-node", "skye", by="skye") == "9 dice, limit 3"
    table.act("enter-node", "skye", by="skye", dice=[successes(4, of=9)])
    table.act(
        "access", "skye", by="skye", deed="write", write="steer", dice=[successes(3, of=9), successes(0, of=6)]
    )
    assert table.view().figure(table.id("Medium rotor")).glance.summary == "Steered by Silver Skye"
    table.act("leave-node", "skye", by="skye")
    assert table["skye"].rig.steering is None


def test_only_a_cyberdeck_reaches_the_matrix_in_directional_mode():
    table = Table()
    for who in ("skye", "rae"):
        table.act("wireless", who, mode="directional")
    assert table.form("search", "skye", by="skye").problem == ""
    assert "Only a cyberdeck" in table.form("search", "rae", by="rae").problem


def test_a_comlink_that_is_switched_on_works_next_round():
    table = Table()
    table.act("wireless", "sue", mode="off")
    table.act("start-fight", who=["sue"], dice=[[6]])
    table.act("wireless", "sue", by="sue", mode="open")
    with pytest.raises(IllegalError, match="starting up"):
        table.act("distress-call", "sue", by="sue")
    table.act("next-turn")
    table.act("distress-call", "sue", by="sue")
    assert table.said == ["The call gets out."]


def test_a_jammer_hinders_decking_and_is_easy_to_find():
    table = carrying(Table(), "sue", "gear", "jammer", 3)
    table.act("jammer", "sue", by="sue")
    assert "Within 15 m of Samurai Sue's jammer" in [
        each.label for each in table.form("search", "skye").form.fields
    ]
    assert pool(table, "search", "skye", jammed_sue=True) == "9 dice, limit 3"
    assert pool(table, "notice", who=["sue"], realm="matrix") == "10 dice"
    table.act("jammer", "sue", by="sue")
    assert pool(table, "search", "skye", jammed_sue=True) == "9 dice"


def noticed_by_skye():
    table = with_an_enemy_decker(where="hidden")
    table.act("enter-node", "Spider", device="sue:comlink", dice=[successes(3, of=6), successes(1, of=9)])
    return table


def test_a_decker_who_notices_a_hidden_intruder_decides_without_learning_who_it_is():
    table = noticed_by_skye()
    (waiting,) = table.view("skye").pending
    assert [each.title for each in waiting.prompts] == ["Someone is decking the team"]
    assert "Spider" not in "".join(regions(table.view("skye")).values())


def test_a_decker_who_drops_meanwhile_does_not_defend():
    table = noticed_by_skye()
    table.act("damage", "skye", boxes=10, kind="stun")
    assert (table.prompts, len(table.world.matrix.visits)) == ([], 1)


def test_an_alarm_among_hidden_npcs_gives_none_of_them_away():
    table = with_an_enemy_decker(where="hidden")
    table.act("add-node", ic=2, known=False)
    before = regions(table.view("sue"))
    table.act("enter-node", "Spider", dice=[successes(5, of=6), successes(2, of=4)])
    assert table.world.matrix.visits[0].detected
    assert regions(table.view("sue")) == before


def test_a_hidden_riggers_beam_keeps_a_decker_out_without_a_refusal():
    table = with_an_enemy_decker(where="hidden")
    table.act("add-npcs", stock="small-rotor")
    table.act("steer", "Spider", link="directional")
    table.act("enter-node", "skye", by="skye", dice=[successes(5, of=9)])
    assert [line.text for line in table.view("skye").log[0][0].lines] == ["Silver Skye is kept out."]
    table.act("enter-node", "skye", by="skye", bounce=True, dice=[successes(5, of=9), successes(0, of=6)])
    assert table.said == ["Silver Skye is in."]
