import pytest

from shadowtable.engine.content.settings import Pick
from tests.support.dice import successes
from tests.support.sr6 import Sr6Table
from tests.support.sr6_specialists import built


@pytest.mark.parametrize("once", [False, True])
def test_a_boost_before_a_casting_leaves_none_for_its_drain_under_the_house_rule(once):
    table = Sr6Table({"edge_once_an_action": once}, ann=built("spells armor"))
    table.act("mark", "Ann", track="edge", marked=7)
    table.act("cast", "Ann", by="Ann", edge="push", throw="roll", dice=[successes(2, 12), successes(2, 8)])
    assert bool(table.prompts) is not once


@pytest.mark.parametrize("once", [False, True])
def test_a_boost_on_a_defense_leaves_none_for_the_soak_under_the_house_rule(once):
    table = Sr6Table({"edge_once_an_action": once})
    table.act("attack", "Bob", target="Ann", dice=[successes(4, 8)])
    table.choose("", by="Ann")
    table.reply("roll", by="Ann", dice=[successes(0, 8)])
    table.reply("boost", by="Ann", option="reroll-1", dice=[[2]])
    table.reply("roll", by="Ann", dice=[successes(3, 4)])
    assert bool(table.prompts) is not once


def test_a_hacker_may_boost_with_the_edge_that_the_hack_earns():
    table = Sr6Table(ann=built("devices cyberdeck", "devices commlink"))
    table.act("mark", "Ann", track="edge", marked=3)
    table.dice.then_random = True
    for rating, left in ((12, 3), (1, 0)):
        table.act("add-node", name=f"Lock {rating}", kind="device", rating=rating, known=True)
        table.act("hack", "Ann", by="Ann", hack="data-spike", target=f"node-lock-{rating}", edge="push")
        table.answer_everything()
        assert table.edge("Ann") == left


def test_a_test_or_an_attack_that_a_cyberlimb_makes_has_its_agility():
    arm = Pick("ware", "cyberarm-fullarm-obvious")
    faster = Pick("ware", "attribute-increase", 5, "agility", host=arm.handle)
    table = Sr6Table(ann=built("weapons ares-predator-vi", arm, faster))
    assert (table.attack_pool("Ann"), table.attack_pool("Ann", cyberlimb=arm.handle)) == (8, 11)
    assert [table.pool("Ann", test, cyberlimb=arm.handle) for test in ("stealth", "con")] == [11, 8]
