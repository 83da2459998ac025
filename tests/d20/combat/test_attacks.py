"""Turns, attacks, autofire and cover."""

from fractions import Fraction

import pytest

from shadowtable.errors import InputError
from tests.support.d20 import D20Table


@pytest.fixture
def table():
    return D20Table().fight("Tracer", hp=100)


def refused(table, reason, action, who="Tracer", **values):
    with pytest.raises(InputError, match=reason):
        table.act(action, who, by=who, **values)


def shelter(table, who, grade, material="medium"):
    table.act("add-cover", grade=grade, material=material, who=[who])


def test_a_hit_loses_ballistic_hardness_and_a_round(table):
    table.act("attack", "Tracer", dice=[[6], [4, 5]])
    assert (table.hp("Ganger"), table["Tracer"].fired) == (89, {"assault-rifle": 1})


def test_a_critical_doubles_the_dice_and_not_the_modifier(table):
    table.act("attack", "Tracer", weapon="knife", dice=[[20], [2, 3]])
    assert table.hp("Ganger") == 92


def test_a_troll_in_an_armor_jacket():
    table = D20Table()
    table.act("add-npcs", stock="troll-enforcer")
    table.hurt("Troll enforcer", 15, harm="ballistic", pierces=False)
    assert table.said == ["Troll enforcer takes 10 damage (15 before Hardness 5)."]
    table.hurt("Troll enforcer", 15, harm="physical", pierces=False)
    assert table.hp("Troll enforcer") == 62 - 10 - 13


@pytest.mark.parametrize(
    "values",
    [
        {"range": "long"},
        {"range": "close"},
        {"melee": True},
        {"pressed": True},
        {"unseen": True},
        {"cover": "soft-full"},
    ],
)
def test_what_hampers_a_shot(table, values):
    assert table.die("attack", "Tracer", **values) == "d20+6 with disadvantage"


def test_lying_prone_hampers_a_knife_and_not_a_rifle(table):
    table.act("drop-prone", "Tracer")
    assert [table.die("attack", "Tracer", weapon=each) for each in ("assault-rifle", "knife")] == [
        "d20+6",
        "d20+5 with disadvantage",
    ]


@pytest.mark.parametrize(
    ("condition", "rifle", "knife"),
    [
        ("prone", "disadvantage", "advantage"),
        ("invisible", "disadvantage", "disadvantage"),
        ("dodging", "disadvantage", "disadvantage"),
        *((each, "advantage", "advantage") for each in ("stunned", "blinded", "restrained", "petrified")),
    ],
)
def test_the_targets_condition(table, condition, rifle, knife):
    table.set("Ganger", condition)
    modes = [
        table.die("attack", "Tracer", target="Ganger", weapon=each).split()[-1]
        for each in ("assault-rifle", "knife")
    ]
    assert modes == [rifle, knife]


def test_a_close_hit_on_the_paralyzed_is_critical_and_ambush_doubles_too(table):
    table.set("Ganger", "paralyzed")
    table.act("attack", "Tracer", weapon="knife", dice=[[2, 10], [1, 1, 6, 6]])
    assert table.hp("Ganger") == 100 - 14 - 3


def test_a_turn_has_one_action_and_its_movement(table):
    table.act("move", "Tracer", by="Tracer", feet=20)
    refused(table, "only 10 ft", "move", feet=15)
    table.act("dash", "Tracer", by="Tracer")
    refused(table, "used their action", "attack")
    table.act("drop-prone", "Tracer", by="Tracer")
    table.act("move", "Tracer", by="Tracer", feet=5)
    table.act("stand-up", "Tracer", by="Tracer")
    assert table.view().current.place.note == "Bonus action, 10 ft, reaction"


def test_a_full_round_action_leaves_the_reaction(table):
    table.act("improvise", "Tracer", by="Tracer", takes="full")
    table.act("improvise", "Tracer", by="Tracer", takes="free")
    assert table.view().current.place.note == "Reaction"


def test_out_of_turn_an_attack_takes_the_reaction(table):
    table.next()
    refused(table, "readied no attack", "attack")
    table.act("attack", "Tracer", by="Tracer", weapon="knife", dice=[[2]])
    refused(table, "used their reaction", "attack", weapon="knife")
    table.next()
    table.act("ready", "Tracer", by="Tracer")
    table.next()
    table.act("attack", "Tracer", by="Tracer", weapon="assault-rifle", dice=[[2]])
    assert table.conditions("Tracer") == set()


def test_surprise_takes_the_first_turn(table):
    table.act("surprise", who=["Tracer"])
    for action in ("attack", "move", "improvise"):
        refused(table, "not possible", action)
    table.next()
    assert table.conditions("Tracer") == set()


def test_a_dodge_lasts_until_the_next_turn_and_needs_speed(table):
    table.act("dodge", "Tracer")
    table.next()
    assert table.die("attack", "Ganger", target="Tracer") == "d20+3 with disadvantage"
    table.set("Tracer", "grappled")
    assert table.die("attack", "Ganger", target="Tracer") == "d20+3"
    table.next()
    assert table.conditions("Tracer") == {"grappled"}


def test_extra_attack_gives_two():
    table = D20Table().fight("Troll enforcer", "Tracer", npcs=["troll-enforcer"])
    for _ in range(2):
        assert not table.form("attack", "Troll enforcer").form.warnings
        table.act("attack", "Troll enforcer", dice=[[1]])
    assert table.form("attack", "Troll enforcer").form.warnings == ["Troll enforcer has used their action."]


def test_late_arrivals_cost_nobody_a_turn(table):
    table.next()
    table.act("add-npcs", stock="security-guard", dice=[[20]])
    table.act("add-npcs", stock="wage-mage", dice=[[1]])
    order = []
    for _ in range(4):
        table.next()
        order.append(table.current)
    assert order == ["Wage mage", "Tracer", "Security guard", "Ganger"]


def test_autofire_adds_two_dice_and_empties_the_rifle(table):
    assert table.die("attack", "Tracer", fire="auto") == "d20+2"
    for _ in range(3):
        table.act("attack", "Tracer", by="Tracer", fire="auto", dice=[[10], [1, 1, 1, 1]])
        table.next()
        table.next()
    assert table.hp("Ganger") == 100 - 3 * 6
    refused(table, "0 rounds left", "attack")
    table.act("reload", "Tracer", by="Tracer")
    assert table["Tracer"].fired == {}


def test_other_readings_of_autofire():
    table = D20Table(autofire_critical="all", autofire_adds_ability=False).fight("Tracer", hp=100)
    table.act("attack", "Tracer", fire="auto", dice=[[20], [1] * 8])
    assert table.hp("Ganger") == 93


def test_bracing_steadies_and_exposes_until_the_next_turn(table):
    table.act("move", "Tracer", feet=10)
    assert table.die("attack", "Tracer", fire="auto", stance="brace") == "d20+5"
    table.act("attack", "Tracer", by="Tracer", fire="auto", stance="brace", dice=[[2]])
    assert table.view().current.place.note == "Reaction"
    table.next()
    assert table.die("attack", "Ganger", target="Tracer") == "d20+3 with advantage"
    table.next()
    assert table.conditions("Tracer") == set()


@pytest.mark.parametrize(("face", "cover", "hp"), [(5, 50, 100), (6, 44, 100), (10, 44, 100), (11, 50, 84)])
def test_cover_takes_the_near_misses(table, face, cover, hp):
    shelter(table, "Ganger", "three-quarters")
    table.act("attack", "Tracer", dice=[[face], [7, 7]] if face > 5 else [[face]])
    assert (table.cover_hp(), table.hp("Ganger")) == ([cover], hp)


def test_every_miss_may_hit_the_cover():
    table = D20Table(any_miss_hits_cover=True).fight("Tracer")
    shelter(table, "Ganger", "half")
    table.act("attack", "Tracer", dice=[[2], [7, 7]])
    assert table.cover_hp() == [19]


def test_full_cover_is_shot_down_grade_by_grade():
    table = D20Table(autofire_rounds=1)
    table.act("add-npcs")
    shelter(table, "Ganger", "full", "light")
    seen = []
    while table.world.covers:
        seen.append(table.form("attack", "Tracer").form.values["cover"])
        table.act("attack", "Tracer", fire="auto", dice=[[8 if seen[-1] == "full" else 10], [8] * 4])
    assert seen == ["full"] * 4 + ["three-quarters"] + ["half"] * 2
    assert (table.hp("Ganger"), table["Ganger"].cover, table.said) == (16, "", ["Wood cover is destroyed."])


def test_cover_named_in_an_attack_stays_on_the_table(table):
    table.act("attack", "Tracer", cover="half", material="heavy", dice=[[7], [7, 7]])
    assert (table.cover_hp(), table.view().board[0].items[0].note) == ([21], "Hardness 8 · Shelters Ganger")
    table.act("attack", "Tracer", target=table["Ganger"].cover, dice=[[4], [7, 7]])
    assert table.cover_hp() == [17]


def test_cover_that_a_player_names_holds_for_that_attack_alone(table):
    table.act("attack", "Tracer", by="Tracer", cover="full", dice=[[7], [7, 7]])
    assert (table.said, table.cover_hp(), table.hp("Ganger")) == (["The cover stops it."], [], 100)
    assert table.form("attack", "Velvet").form.values["cover"] == "none"


def test_an_attack_out_of_turn_does_not_keep_full_cover_for_free(table):
    shelter(table, "Tracer", "full")
    table.act("move", "Tracer", feet=20, stays=True)
    table.act("ready", "Tracer")
    table.next()
    table.act("attack", "Tracer", by="Tracer", dice=[[1]])
    assert table["Tracer"].cover == ""


def test_the_attack_button_passes_over_an_empty_weapon(table):
    for _ in range(3):
        table.act("attack", "Tracer", fire="auto", dice=[[1]])
        table.next()
        table.next()
    moves = {each.action: each.values for each in table.view("Tracer").moves}
    assert ("spray" in moves, "reload" in moves) == (False, True)
    assert table.form("attack", "Tracer", by="Tracer", **moves["attack"]).problem == ""


def test_soft_cover_stops_nothing(table):
    shelter(table, "Ganger", "three-quarters", "soft")
    table.act("attack", "Tracer", dice=[[10]])
    assert table.said == ["A miss."]


def test_aim_lessens_cover_and_forbids_moving(table):
    shelter(table, "Ganger", "three-quarters")
    table.act("move", "Tracer", feet=5)
    refused(table, "has moved", "attack", stance="aim")
    table.undo()
    table.act("attack", "Tracer", by="Tracer", stance="aim", dice=[[8], [1, 1]])
    assert table.hp("Ganger") == 96
    refused(table, "no movement left", "move", feet=5)


@pytest.mark.parametrize("ducks", [True, False])
def test_taking_cover_and_popping_out_each_take_half_the_movement(table, ducks):
    table.act("take-cover", "Tracer", by="Tracer", grade="three-quarters")
    table.act("attack", "Tracer", by="Tracer", duck=ducks, dice=[[2]])
    assert (bool(table["Tracer"].cover), table.world.turn(table["Tracer"]).feet) == (ducks, 30 if ducks else 15)


def test_the_cover_of_someone_hidden_is_hidden(table):
    table.act("add-npcs", name="Sniper", where="hidden", dice=[[5]])
    table.act("take-cover", "Sniper", name="Nest")
    targets = table.form("attack", "Tracer", by="Tracer").form.fields[0].options
    assert (table.view("Tracer").board, "Nest" in targets.values()) == ([], False)
    table.act("reveal", "Sniper")
    assert table.view("Tracer").board[0].items[0].label == "Nest"


def test_only_the_gm_sees_the_odds_and_the_damage_taken(table):
    def chances(by):
        return table.form("attack", "Tracer", by=by).form.forecasts[0].chances

    assert (chances(None)["Hits"], chances("Tracer")) == (Fraction(3, 4), {})
    table.act("attack", "Tracer", dice=[[6], [4, 5]])
    assert [line.text for line in table.view("Tracer").log[0][0].lines] == ["A hit on Ganger."]


def test_a_vehicle_reels_and_is_wrecked():
    table = D20Table()
    table.act("add-npcs", stock="car", name="Truck", hp=60, size="gargantuan", hardness=10)
    assert table.sheet("Truck")["Wound threshold"] == "31"
    table.hurt("Truck", 99, harm="poison")
    table.hurt("Truck", 41, pierces=False)
    assert (table.hp("Truck"), table.conditions("Truck")) == (29, {"reeling"})
    table.hurt("Truck", 29)
    assert table.said[-1] == "Truck is wrecked."
    glance = table.view().figure(table.id("Truck")).glance
    assert (glance.state, glance.dead) == ("Wrecked", True)


def test_the_dying_lie_prone(table):
    table.hurt("Velvet", 24)
    dice = [table.die("attack", "Ganger", target="Velvet", range=each) for each in ("normal", "close")]
    assert dice == ["d20+3", "d20+3 with advantage"]


def test_what_the_unconscious_drop_is_picked_up_in_their_own_turn(table):
    table.set("Tracer", "unconscious")
    table.act("lift-effect", "Tracer", key="unconscious")
    assert table.conditions("Tracer") == {"prone", "empty-handed"}
    table.next()
    refused(table, "dropped their weapon", "attack", weapon="knife")
    table.next()
    table.act("attack", "Tracer", by="Tracer", dice=[[2]])
    assert table.conditions("Tracer") == {"prone"}


def test_cover_is_left_edited_and_cleared(table):
    shelter(table, "Tracer", "full")
    table.act("leave-cover", "Tracer", by="Tracer")
    assert (table["Tracer"].cover, table.cover_hp()) == ("", [100])
    table.act("edit-cover", hp=30, who=["Ganger"])
    assert table.form("attack", "Tracer").form.values["cover"] == "three-quarters"
    table.act("clear-cover")
    assert (table["Ganger"].cover, table.cover_hp()) == ("", [])


def chances(table, target, **values):
    return table.form("attack", "Tracer", target=target, **values).form.forecasts[0].chances


def test_someone_behind_full_cover_cannot_be_hit(table):
    shelter(table, "Ganger", "full")
    assert chances(table, "Ganger") == {"Hits": 0, "Drops": 0, "Hits cover": Fraction(17, 20)}


def test_the_odds_know_that_an_ork_stays_up_once():
    table = D20Table().fight("Tracer", npcs=["gang-boss"])
    table.act("mark", "Gang boss", track="hp", marked=1)
    assert chances(table, "Gang boss")["Drops"] == 0
    table.hurt("Gang boss", 1)
    assert chances(table, "Gang boss")["Drops"] == chances(table, "Gang boss")["Hits"]
    assert [line.text for line in table.view("Tracer").log[0][0].lines] == ["Gang boss refuses to fall."]


def test_nobody_stays_in_cover_through_a_rest():
    table = D20Table()
    shelter(table, "Tracer", "half")
    table.act("rest")
    assert (table["Tracer"].cover, table.cover_hp()) == ("", [25])
