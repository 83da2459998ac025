"""A waiting action ends under the house rules that it began under, and stores no copy of them."""

import json

import pytest

from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.house_rules import adopting
from shadowtable.campaign.records import read_record, write_record
from shadowtable.campaign.state import State
from shadowtable.campaign.upgrades import upgrade
from tests.support.fights import fight

DAMAGE = 6


def set_damage(table, damage):
    table.send(Prepared(adopting("Import", {"weapons/smg": json.dumps({"damage": damage})})))


def shoot(table, **options):
    table.act("attack", "sue", target="skye", weapon="smg", throw="hand", **options)


def boxes(table):
    """What Skye takes from the waiting shot, after the game was saved and opened again."""
    history = [read_record(write_record(each)) for each in table.state.history]
    table.state = State.of("x07", json.loads(json.dumps(table.state.document)), history)
    for successes in (2, 0, 0):
        table.enter(successes)
    return table["skye"].monitor.physical


def house_ruled(damage=DAMAGE):
    table = fight("sue")
    set_damage(table, damage)
    return table


def undisturbed(damage=DAMAGE):
    shoot(table := house_ruled(damage))
    return boxes(table)


def test_a_change_while_it_waits_does_not_reach_it():
    shoot(table := house_ruled())
    set_damage(table, 2)
    assert boxes(table) == undisturbed() != undisturbed(2)


def test_nor_does_a_house_rule_that_was_not_there():
    shoot(printed := fight("sue"))
    shoot(table := fight("sue"))
    set_damage(table, 1)
    assert boxes(table) == boxes(printed) != undisturbed(1)


@pytest.mark.parametrize(("undos", "redos"), [(1, 0), (2, 0), (2, 1), (3, 2)])
def test_it_keeps_them_through_undo_and_redo(undos, redos):
    shoot(table := house_ruled())
    set_damage(table, 2)
    table.cancel()
    for _ in range(undos):
        table.undo()
    for _ in range(redos):
        table.redo()
    assert boxes(table) == undisturbed()


def test_it_keeps_them_when_it_is_redone_after_a_change():
    shoot(table := house_ruled(), by="sue")
    table.undo(by="sue")
    set_damage(table, 2)
    table.redo(by="sue")
    assert boxes(table) == undisturbed()


def test_one_that_the_first_release_stored_keeps_its_house_rules():
    shoot(table := house_ruled())
    document = json.loads(json.dumps(table.state.document))
    (paused,) = document["paused"].values()
    paused["then"]["settings"] = document["world"].pop("house_rules")
    set_damage(table, 2)
    document["world"]["settings"] = dict(table.world.house_rules)
    table.state = State.of("x07", upgrade("x07", document, 1))
    assert boxes(table) == undisturbed()


def test_its_record_does_not_grow_with_the_house_rules():
    sizes = []
    for guns in (1, 100):
        table = fight("sue")
        rows = {f"weapons/gun-{each}": json.dumps({"name": f"Gun {each}", "damage": 4}) for each in range(guns)}
        table.send(Prepared(adopting("Import", rows)))
        shoot(table)
        sizes.append(len(write_record(table.state.history[-1])))
    assert sizes[0] == sizes[1]
