"""Checks, saves, bonuses, conditions and Karma."""

import pytest

from shadowtable.errors import InputError
from tests.support.d20 import D20Table


@pytest.fixture
def table():
    return D20Table()


def bonus(table, who, amount, kind):
    table.act("add-effect", who, condition="", on="any", amount=amount, channel=kind, name=f"{kind} {amount}")


def test_skills_add_ability_proficiency_and_expertise(table):
    skills = table.sheet("Velvet", "Skills")
    assert [skills[name] for name in ("Intimidate", "Deception", "Persuasion")] == ["+3", "+5", "+7"]


@pytest.mark.parametrize(
    ("face", "dc", "verdict"), [(20, 25, "failure"), (1, 5, "success"), (6, 10, "success")]
)
def test_a_check_goes_by_its_total_alone(table, face, dc, verdict):
    table.act("test", "Tracer", test="perception", dc=dc, dice=[[face]])
    assert table.entry.cards[0].verdict == verdict


def test_bonuses_of_one_type_do_not_stack(table):
    for amount, kind in ((2, "magic"), (3, "magic"), (1, "magic"), (1, "morale"), (1, ""), (-1, "magic")):
        bonus(table, "Tracer", amount, kind)
    assert table.die("test", "Tracer", test="check.int") == "d20+4"
    assert table.die("test", "Tracer", test="check.int", bonus=5, type="magic") == "d20+6"


def test_any_advantage_and_disadvantage_cancel(table):
    table.set("Tracer", "poisoned")
    table.set("Tracer", "reeling")
    assert table.die("test", "Tracer", test="stealth") == "d20+5 with disadvantage"
    assert table.die("test", "Tracer", test="stealth", mode="advantage") == "d20+5"
    assert table.die("test", "Tracer", test="save.dex") == "d20+3"


def test_species_in_checks(table):
    assert table.die("test", "Velvet", test="deception") == "d20+5 with advantage"
    assert table.die("test", "Velvet", test="deception", allure=False) == "d20+5"
    assert table.die("test", "Garnet", test="save.con", poison=True) == "d20+3 with advantage"
    assert table.die("test", "Bulwark", test="intimidation") == "d20+6"


@pytest.mark.parametrize(
    ("who", "light", "hampered"),
    [("Tracer", "dim", True), ("Velvet", "dim", False), ("Garnet", "dim", False), ("Garnet", "dark", True)],
)
def test_light(table, who, light, hampered):
    assert ("disadvantage" in table.die("test", who, test="perception", light=light)) == hampered


@pytest.mark.parametrize(
    ("condition", "values"),
    [
        ("blinded", {"test": "perception"}),
        ("deafened", {"test": "perception", "sense": "hearing"}),
        ("stunned", {"test": "save.dex"}),
        ("charmed", {"test": "perception", "light": "dark"}),
    ],
)
def test_some_rolls_fail_without_a_die(table, condition, values):
    table.set("Tracer", condition)
    table.act("test", "Tracer", **values)
    assert "without a roll" in table.said[0]


def test_fear_hampers_only_while_its_source_is_in_sight(table):
    table.set("Tracer", "frightened")
    assert [table.die("test", "Tracer", test="stealth", fear=seen) for seen in (True, False)] == [
        "d20+5 with disadvantage",
        "d20+5",
    ]


def test_a_contest_can_tie_and_can_use_a_passive_score(table):
    contest = {"test": "stealth", "rival": "Ganger", "their_test": "perception"}
    table.act("add-npcs")
    table.act("test", "Tracer", **contest, dice=[[5], [10]])
    assert table.said == ["A tie: nobody wins, and nothing changes."]
    table.act("test", "Tracer", **contest, passive=True, dice=[[6]])
    assert table.said == ["Tracer wins."]


def test_the_gm_asks_everyone_and_can_roll_in_secret(table):
    table.act("ask-test", test="save.wis", dc=15)
    assert len(table.prompts) == 4
    table.cancel()
    before = table.view("Tracer").log
    table.act("ask-test", secret=True, dice=[[1], [2], [3], [4]])
    assert (len(table.entry.cards), table.view("Tracer").log) == (4, before)


def test_karma_is_offered_after_the_roll(table):
    table.act("test", "Tracer", by="Tracer", test="stealth", dc=15, throw="roll", dice=[[7]])
    table.reply("boost", option="karma", by="Tracer", dice=[[2]])
    assert (table.entry.cards[0].count, table.entry.cards[0].verdict, table["Tracer"].karma_spent) == (
        15,
        "success",
        1,
    )


@pytest.mark.parametrize(("settings", "again"), [({}, True), ({"karma_renews_on_turn": True}, False)])
def test_karma_is_spent_once_a_round(settings, again):
    def offered():
        table.act("test", "Tracer", test="save.dex", throw="roll", dice=[[7]])
        return bool(table.prompts)

    table = D20Table(**settings).fight("Ganger", "Tracer")
    table.next()
    assert offered()
    table.reply("boost", option="karma", dice=[[1]])
    assert not offered()
    table.next()
    assert offered() == again


def test_karma_makes_no_critical_and_saves_no_natural_1():
    table = D20Table().fight("Tracer")
    table.act("attack", "Tracer", throw="roll", dice=[[17]])
    table.reply("boost", option="karma", dice=[[2], [1, 1]])
    assert table.said[0] == "A hit on Ganger."
    table = D20Table().fight("Tracer")
    table.act("attack", "Tracer", throw="roll", dice=[[1]])
    table.reply("boost", option="karma", dice=[[4]])
    assert (table.entry.cards[0].count, table.said) == (12, ["A miss."])


def test_karma_is_added_to_real_dice():
    table = D20Table().fight("Tracer")
    table.act("attack", "Tracer", throw="hand")
    table.enter(23, option="karma", dice=[[2]])
    table.enter(9)
    assert (table.entry.cards[0].count, table.said[0], table.hp("Ganger")) == (26, "A hit on Ganger.", 8)


def test_karma_runs_out_and_no_rest_restores_it(table):
    table.act("mark", "Tracer", track="karma", marked=1)
    table.act("spend-karma", "Tracer")
    table.act("rest", length="long")
    table.act("new-night")
    with pytest.raises(InputError, match="not possible"):
        table.act("spend-karma", "Tracer")


def test_a_bare_number_is_a_d20_with_that_bonus(table):
    table.act("roll", text="5", by="Tracer", throw="roll", dice=[[9]])
    table.reply("boost", option="karma", by="Tracer", dice=[[4]])
    assert table.entry.cards[0].count == 19


def test_exhaustion_adds_up(table):
    def state(level):
        table.act("exhaust", "Tracer", level=level)
        rolls = [
            table.die("test", "Tracer", test=test).endswith("disadvantage") for test in ("stealth", "save.dex")
        ]
        return *rolls, table.sheet("Tracer")["Speed"], table.hp("Tracer")

    assert [state(level) for level in (1, 2, 3, 4, 5, 0)] == [
        (True, False, "30 ft", 31),
        (True, False, "15 ft", 31),
        (True, True, "15 ft", 31),
        (True, True, "15 ft", 15),
        (True, True, "0 ft", 15),
        (False, False, "30 ft", 15),
    ]
    table.act("exhaust", "Tracer", level=6)
    assert table["Tracer"].dead
