from dataclasses import replace

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from shadowtable.rulesets.minced.system import SYSTEM
from tests.support.minced import budget, review, stat, table_with
from tests.support.minced_specialists import person, quality, table_of, thug


@pytest.mark.parametrize(("body", "hooked"), [([4, 4, 1, 1], 0), ([4, 1, 1, 1], 1)])
def test_a_drug_works_once_taken_and_then_takes_its_toll(body, hooked):
    table = table_of(person("Ada", Pick("gear", "rush")))
    assert stat(table, "reaction") == 0
    table.act("dose", "Ada", by="Ada")
    assert (stat(table, "reaction"), table["Ada"].build.has("gear", "rush")) == (1, None)
    table.act("pass-time", amount=10, unit="minutes", activity="active", dice=[body])
    assert (stat(table, "reaction"), sum(table["Ada"].fatigue.values())) == (0, 1)
    assert table["Ada"].build.quality("addiction") == hooked


def test_a_willing_contact_rolls_twice_their_connection():
    table = table_of(person("Ada", Pick("contacts", "fixer", 3, "Moss"), quality("noted-liar")))
    table.act(
        "ask-contact", "Ada", by="Ada", favour=2, dice=[[6, 6] + [1] * (8 + 3 - 1 - 2), [6] * 3 + [1] * 5]
    )
    assert table.entry.lines[-1].verdict == "Helps: 3 successes"


def test_the_gm_gives_a_contact_and_takes_them_away():
    table = table_of(person("Ada"))
    table.act("set-contact", "Ada", contact="cabbie", level=2)
    assert table["Ada"].build.has("contacts", "cabbie").level == 2
    table.act("set-contact", "Ada", contact="cabbie", lost=True)
    assert table["Ada"].build.picked("contacts") == []


def test_loyalty_beyond_charisma_is_a_fault():
    assert "Loyalty of contacts: 1 over." in review(table_with("contacts/fixer 5")).faults


def test_a_technique_needs_its_skill_and_points_but_not_of_a_one_trick_pony():
    plain, pony = table_with("techniques/parry"), table_with("techniques/parry", "one-trick-pony")
    assert ["Parry needs Blades 3." in review(each).faults for each in (plain, pony)] == [True, False]
    assert [budget(each, "Resource points")[0] for each in (plain, pony)] == [5, 8]


def test_a_technique_is_learned_for_karma():
    table = table_of(person("Ada", blades=3))
    with pytest.raises(IllegalError, match="needs Unarmed 3"):
        table.act("learn-technique", "Ada", by="Ada", technique="wrist-lock")
    table.act("learn-technique", "Ada", by="Ada", technique="lunge")
    assert (table["Ada"].karma, stat(table, "reach")) == (15, 1)


@pytest.mark.parametrize(("slows", "feet"), [(False, 20), (True, 10)])
def test_the_load_is_added_up_and_slows_under_a_house_rule(slows, feet):
    table = table_with("weapons/assault-rifle", "gear/cyberdeck", house_rules={"load_slows": slows})
    items = {item.label: item for section in SYSTEM.sheet(table.world, table["Ada"]) for item in section.items}
    assert (items["Load"].value, items["Load"].note, stat(table, "movement")) == ("13 lb", "Encumbered", feet)


def test_breaking_away_moves_pursuers_down_the_road_until_they_are_lost():
    table = table_of(person("Ada"), thug(), replace(thug(name="Tail"), hidden=True))
    table.act("chase", fleeing=["Ada"], following=["Thug", "Tail"], start=3)

    def road():
        (section,) = table.view("Ada").board
        return {item.label: item.spot.who for item in section.items if item.spot.who}

    assert table.view("Ada").moves[0].label == "Break away"
    table.act("drive", "Ada", by="Ada", dice=[[6, 1, 1, 1]])
    assert road() == {"Far behind": ("thug",), "Fleeing": ("ada",)}
    table.act("drive", "Ada", by="Ada", dice=[[6, 1, 1, 1]])
    assert road() == {"Fleeing": ("ada",)}


def test_the_gm_rolls_perception_in_secret_in_one_tap():
    table = table_of(person("Ada"))
    button = SYSTEM.dice.secret_pools(table.world, table["Ada"])[0].button
    table.act(button.action, button.actor, dice=[[6] * 8], **button.values)
    assert (table.entry.title, table.view("Ada").log) == ("Ada: Perception", [])
