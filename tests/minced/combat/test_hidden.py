"""What players learn, and do not learn, of those out of sight."""

from dataclasses import replace

import pytest

from shadowtable.campaign.secrets import UNSEEN
from shadowtable.engine.content.settings import Pick
from tests.support.dice import successes as s
from tests.support.minced_specialists import decker, heard, mage, person, table_of, thug
from tests.support.table import Table


def hidden(npc):
    return replace(npc, npc=True, hidden=True)


def everything_told(table, name):
    view = table.view(name)
    entries = [*(entry for entry, _ in view.log), *(each.entry for each in view.pending)]
    texts = [(each.title, [line.text for line in each.lines], each.cards) for each in entries]
    return str((texts, [each.chips for each in view.figures], view.board))


@pytest.mark.parametrize(
    ("action", "values"), [("attack", {}), ("disarm", {}), ("cast", {"spell": "mana-bolt"})]
)
def test_a_player_defends_against_the_unseen_without_learning_who_it_is(action, values):
    ada = person("Ada", Pick("weapons", "heavy-pistol"), dodge=2)
    table = Table(state=table_of(ada, hidden(mage(name="Lurker", unarmed=4))).state)
    table.act(action, "Lurker", dice=[s(1, of=8)], **values)
    (waiting,) = table.view("Ada").pending
    assert (waiting.entry.title, [each.title for each in waiting.prompts]) == (UNSEEN, ["Dodge"])
    table.reply(by="Ada", dice=[s(2, of=2)])
    assert heard(table, "Ada") in ("A miss.", "Ada holds on.")
    assert "Lurker" not in everything_told(table, "Ada")


def test_an_attack_on_someone_hidden_is_a_plain_secret():
    table = table_of(person("Ada"), thug(), hidden(thug(name="Lurker")))
    table.act("attack", "Thug", target="Lurker", dice=[s(1, of=4), s(2, of=2)])
    assert table.view("Ada").log == table_of(person("Ada")).view("Ada").log


def test_an_ambush_reads_the_same_whatever_befalls_a_hidden_victim():
    told = set()
    for count in (0, 4):
        table = table_of(person("Ada"), hidden(thug()))
        table.act("ambush", ambushers="", dice=[s(count, of=4), s(4, of=4)])
        told.add(heard(table, "Ada"))
    assert told == {"Ada is not surprised."}


def test_a_drone_does_not_name_its_hidden_rigger():
    table = table_of(
        person("Ada"), hidden(person("Lurker", Pick("ware", "control-rig"), Pick("drones", "gun")))
    )
    table.act("launch", "Lurker")
    table.act("reveal", "Gun drone")
    table.act("jump-in", "Lurker")
    assert "Flown by its rigger" in everything_told(table, "Ada")
    assert "Lurker" not in everything_told(table, "Ada")


def test_a_message_from_someone_hidden_reaches_only_its_reader():
    table = table_of(person("Ada"), person("Bo"), hidden(decker(name="Lurker")))
    table.act("send-message", "Lurker", target="Ada", text="Run")
    assert (heard(table, "Ada"), "Lurker" in everything_told(table, "Ada")) == ("“Run”", False)
    assert UNSEEN not in everything_told(table, "Bo")


def test_the_gm_is_asked_in_secret_whom_else_a_databomb_catches():
    table = Table(state=table_of(decker(), hidden(decker(name="Lurker"))).state)
    table.act("node")
    for name in ("Decker", "Lurker"):
        table.act("jack-in", name, dice=[[3]])
    table.act("databomb", "Decker", by="Decker", dice=[s(1, of=8), s(0, of=4)])
    table.act("detonate", "Decker", by="Decker", dice=[[3]])
    assert table.view("Decker").pending == []
    table.choose("lurker")
    assert table["Lurker"].harm.hp_lost == 3
    assert "Lurker" not in everything_told(table, "Decker")
