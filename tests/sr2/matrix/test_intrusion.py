"""Nodes, operations, utilities, IC and cybercombat."""

import pytest

from shadowtable.errors import IllegalError, InputError
from shadowtable.rulesets.sr2.building import review
from shadowtable.rulesets.sr2.health.rules import Monitor
from shadowtable.rulesets.sr2.matrix import grid, pools
from shadowtable.rulesets.sr2.matrix.state import Alert
from shadowtable.rulesets.sr2.settings import BASE_GAME, COMBAT_TURN
from tests.support.sr2 import change, shown, sr2_table
from tests.support.sr2_specialists import DECKER, fight, give, play, rate, targets_of, wins

VAULT, ICE = "node-vault", "IC of Vault"


def inside(*programs, settings=None, **node):
    """Scarecrow, with Computer 5 and these utilities loaded, in a node."""
    table = sr2_table(**(settings or {}))
    rate(table, DECKER, computer=5)
    give(table, DECKER, *(("programs", *each) for each in programs))
    usual = {"kind": "datastore", "name": "Vault", "file": "Plans", "contents": "Dock 9", "value": 5000}
    table.act("add-node", **usual | node)
    table.act("jack-in", DECKER, by=DECKER, loaded=[key for key, _level in programs])
    table.act("enter-node", DECKER, by=DECKER, node=VAULT)
    return table


def network(table, by=None):
    return {item.label: item for each in table.view(by).board if each.style == "network" for item in each.items}


def mark(table, boxes):
    table.act("mark", DECKER, track="persona", marked=boxes)


def test_a_second_try_is_harder_and_may_raise_the_alert():
    table = inside(colour="orange", rating=4)
    table.act("add-node", kind="cpu", name="Core", ic="killer", ic_rating=4)
    play(table, "operate", DECKER, "1 2 2 3 3 4 5", operation="read", pool=2)
    assert (targets_of(table), table.said) == ([4], ["The node refuses."])
    play(table, "operate", DECKER, "2 3 4 5 7 8 9", plain=[2], operation="read", pool=2)
    assert (targets_of(table), table.said) == ([6], ["Plans: Dock 9", "The system is on passive alert."])
    table.act("enter-node", DECKER, node="node-core")
    assert grid.rating(table.world, table["IC of Core"]) == 6


@pytest.mark.parametrize(("settings", "alert"), [({}, Alert.PASSIVE), (BASE_GAME, Alert.NONE)])
def test_a_fumbled_operation_raises_the_alert(settings, alert):
    table = inside(settings=settings)
    play(table, "operate", DECKER, "1 1 1 1 1 5 5", operation="read", pool=2)
    assert grid.alert(table.world, VAULT) is alert


def test_a_default_stands_for_computer_in_the_pool():
    table = inside()
    change(table, DECKER, {"skills": {"electronics": 6}})
    assert pools.left(table.world, table[DECKER]) == 4 + 5
    assert shown(table, "operate", DECKER, pool=4) == (10, 6)


def test_sleaze_passes_access_and_the_file_is_downloaded_and_sold():
    table = inside(("sleaze", 5), rating=5, ic="access", ic_rating=4)
    with pytest.raises(IllegalError, match="fooled or crashed"):
        table.act("operate", DECKER, by=DECKER)
    assert table.view(DECKER).moves[-1].label == "Jack out"
    play(table, "run-utility", DECKER, "1 2 3 5 5 7 8", "1 2 4 5", utility="sleaze", pool=2)
    assert targets_of(table) == [5, 5]
    play(table, "operate", DECKER, wins(2, 5), operation="transfer", pool=0)
    table.act("jack-out", DECKER, by=DECKER)
    nuyen = table[DECKER].nuyen
    table.act("part-with-file", DECKER)
    assert (table[DECKER].nuyen - nuyen, ICE in [each.name for each in table.world.characters.values()]) == (
        5000,
        False,
    )


def test_the_wrong_utility_wakes_the_ic():
    table = inside(("decrypt", 3), ic="access")
    play(table, "run-utility", DECKER, "5 5 5", utility="decrypt", pool=0)
    assert (table[ICE].persona.dormant, grid.alert(table.world, VAULT)) == (False, Alert.PASSIVE)


def test_an_attack_must_overcome_the_colour():
    table = inside(("attack", 6), ic="killer")
    play(table, "matrix-attack", DECKER, "1 2 3 4 4 5 5 7 8 9", "1 3 5 8", pool=4)
    assert (targets_of(table), table[ICE].persona.boxes) == ([4, 5], 4)
    play(table, "matrix-attack", DECKER, wins(8, 10), "2 2 2 2", pool=4)
    assert (table.view().figure(table.id(ICE)).glance.state, grid.guards(table.world, table[DECKER])) == (
        "Crashed",
        [],
    )


def test_a_crashed_persona_is_dumped():
    table = inside(colour="red", rating=5, ic="killer", ic_rating=6)
    give(table, DECKER, ("programs", "bod", 4))
    mark(table, 7)
    play(table, "matrix-attack", ICE, "2 4 4 5 7 9", "1 2 2 3 4 5", "2 4 5 8", choices=[0])
    persona, shock = table[DECKER].persona, table[DECKER].effect("dump-shock")
    assert (persona.jacked_in, persona.boxes, shock.ends - table.world.clock) == (False, 0, 4 * COMBAT_TURN)
    assert (shown(table, "test", DECKER)[1], table[DECKER].monitor) == (6, Monitor())


def test_a_blaster_burns_what_hardening_does_not_stop():
    table = inside(ic="blaster", ic_rating=5)
    mark(table, 9)
    play(table, "matrix-attack", ICE, wins(1, 5), wins(0, 6), wins(5, 5, 7), wins(1, 4), choices=[0])
    assert table[DECKER].persona.burned == 2


def test_black_ic_hurts_the_body_and_holds_on():
    table = inside(ic="black")
    play(table, "matrix-attack", ICE, wins(3, 4), wins(1, 6), choices=[0])
    play(table, "jack-out", DECKER, wins(0, 4))
    assert (table[DECKER].monitor, table[DECKER].persona.jacked_in) == (Monitor(2), True)
    play(table, "jack-out", DECKER, wins(1, 4), wins(1, 4))
    assert table[DECKER].effect("dump-shock")


def test_shield_wears_down_and_medic_mends():
    table = inside(("shield", 2), ("medic", 3), ic="killer")
    for boxes in (1, 3):
        play(table, "matrix-attack", ICE, wins(3, 4), wins(0, 6), choices=[0])
        assert table[DECKER].persona.boxes == boxes
    play(table, "run-utility", DECKER, "4 5 5", utility="medic")
    assert table[DECKER].persona.boxes == 1


def test_mirrors_help_to_slip_away_and_smoke_hinders_all():
    table = inside(("mirrors", 3), ("smoke", 2), ic="killer")
    play(table, "matrix-attack", ICE, wins(0, 4))
    play(table, "enter-node", DECKER, "2 2 2 4", node="grid")
    assert table[DECKER].persona.node == VAULT
    for utility in ("mirrors", "smoke"):
        table.act("run-utility", DECKER, utility=utility)
    play(table, "enter-node", DECKER, "2 2 2 8", node="grid")
    assert table[DECKER].persona.node == ""


def test_scramble_erases_its_file_unless_it_is_kept_busy():
    table = inside(("slow", 4), ic="scramble")
    play(table, "matrix-attack", DECKER, wins(4, 4), wins(0, 4), pool=0)
    assert grid.initiative(table.world, table[ICE])[0].value == 5 + 4 - 3
    table.act("ic-acts", ICE)
    assert table.world.nodes[VAULT].file
    table.act("ic-acts", ICE)
    assert not table.world.nodes[VAULT].file


def test_a_trace_finishes_after_its_turns():
    table = inside(("relocate", 3), ic="trace-and-dump")
    play(table, "run-utility", DECKER, wins(0, 3), utility="relocate", pool=0)
    play(table, "ic-acts", ICE, wins(2, 4))
    assert table.world.queue[0].at == table.world.clock + 5 * COMBAT_TURN
    play(table, "pass-time", "", wins(1, 4), amount=1, unit="minutes")
    assert not table[DECKER].persona.jacked_in


def test_a_tar_pit_sets_off_the_hunt_and_the_shutdown():
    table = inside(("deception", 4), ic="tar-pit")
    table.act("add-node", kind="cpu", name="Core", ic="killer")
    play(table, "run-utility", DECKER, wins(0, 4), plain=[1, 1], utility="deception", pool=0)
    assert (table[DECKER].persona.ruined, table["IC of Core"].hidden) == (("deception",), True)
    table.act("ic-acts", "IC of Core")
    assert table.id("IC of Core") in network(table, DECKER)["Vault"].spot.who
    play(table, "pass-time", "", wins(1, 4), amount=1, unit="minutes")
    assert (table[DECKER].persona.jacked_in, grid.alert(table.world, VAULT)) == (False, Alert.NONE)


def test_players_learn_a_system_as_they_go():
    table = sr2_table()
    table.act("add-system", name="Acme")
    assert (len(network(table)), list(network(table, DECKER))) == (6, ["The grid", "Acme front door"])
    assert network(table, DECKER)["Acme front door"].value == ""
    table.act("jack-in", DECKER, loaded=["analyze"])
    play(table, "run-utility", DECKER, "3 3 2", utility="analyze", pool=0)
    door = network(table, DECKER)["Acme front door"]
    assert (door.value, door.note) == ("Green-3", "Access node · Access 3")
    with pytest.raises(InputError, match="already"):
        table.act("add-system", name="Acme")


def test_a_buried_file_is_found_and_priced():
    table = inside(("browse", 3), ("evaluate", 2), buried=True)
    assert "Plans" not in network(table, DECKER)["Vault"].note
    play(table, "run-utility", DECKER, "5 5 2", utility="browse", pool=0)
    play(table, "run-utility", DECKER, "5 5", utility="evaluate", pool=0)
    assert network(table, DECKER)["Vault"].note == "Datastore · Plans (20 Mp, 5,000¥)"


def test_memory_is_limited_and_loading_takes_turns_in_a_fight():
    table = inside()
    with pytest.raises(IllegalError, match="more than active memory"):
        table.act("load", DECKER, by=DECKER, loaded=["attack", "sleaze", "deception"])
    fight(table, DECKER)
    table.act("load", DECKER, loaded=["attack"])
    assert (table[DECKER].persona.loaded, table.world.queue[0].at - table.world.clock) == ((), 3 * COMBAT_TURN)
    table.act("end-fight")
    assert table[DECKER].persona.loaded == ("attack",)


def test_initiative_ignores_wires_and_the_body_cannot_act():
    table = inside()
    give(table, DECKER, ("ware", "wired-reflexes", 2))
    table.act("start-fight", who=[DECKER], dice=[[1, 2, 3]])
    assert table.world.turn(table[DECKER]).score == 5 + 2 + 6
    with pytest.raises(IllegalError, match="not possible"):
        table.act("attack", DECKER, by=DECKER)


def test_a_dead_datajack_dumps_its_user():
    table = inside()
    play(table, "repair", DECKER, wins(1, 4), ware="datajack", repair="not working")
    with pytest.raises(IllegalError, match="working datajack"):
        table.act("jack-in", DECKER, by=DECKER)


def test_programs_are_priced_by_size_and_limited_by_the_deck():
    table = sr2_table()
    change(table, DECKER, nuyen=20_000)
    table.act("buy", DECKER, by=DECKER, table="programs", key="shield", level=4)
    assert table[DECKER].nuyen == 20_000 - 64 * 200
    give(table, DECKER, ("programs", "bod", 7))
    faults = review.review(table.world.settings, table[DECKER].build).faults
    assert {
        "Bod is above the deck's MPCP.",
        "The four persona programs come to more than 3 times the MPCP.",
    } <= set(faults)
