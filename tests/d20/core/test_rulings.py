"""Each other reading of the rulebook, and each house rule, changes a result at the table."""

import pytest

from tests.support.d20 import D20Table, Draft

BLAST = [3, 3, 3, 3, 3]


@pytest.mark.parametrize(
    ("until", "stunned"), [("victim", [True, False, False]), ("attacker", [True, True, False])]
)
def test_how_long_the_stun_lasts(until, stunned):
    table = D20Table(stun_until=until).fight("Tracer", hp=200)
    table.hurt("Ganger", 20)
    table.hurt("Ganger", 20)
    found = []
    for _ in range(3):
        table.next()
        found.append("stunned" in table.conditions("Ganger"))
    assert found == stunned


@pytest.mark.parametrize(("on", "die"), [(False, "d20+6 with advantage"), (True, "d20+6")])
def test_shaking_off_reeling_as_a_check(on, die):
    table = D20Table(steadying_is_a_check=on)
    table.set("Tracer", "reeling")
    assert table.die("steady", "Tracer") == die


@pytest.mark.parametrize(
    ("settings", "lost"), [({}, 15), ({"explosive_dc": 12}, 7), ({"fragments_are_ballistic": True}, 14)]
)
def test_explosives(settings, lost):
    """The save comes to 13. Grenade Expert adds 1 to either DC."""
    table = D20Table(**settings).fight("Tracer", hp=100)
    table.act("explosive", "Tracer", caught=["Ganger"], dice=[BLAST, [12]])
    assert 100 - table.hp("Ganger") == lost


@pytest.mark.parametrize(("on", "hardness"), [(False, 4), (True, 2)])
def test_whether_hardness_stacks(on, hardness):
    table = D20Table(only_best_hardness=on)
    table.hurt("Bulwark", 10, pierces=False)
    assert (table.sheet("Bulwark")["Hardness"], table["Bulwark"].damage) == (str(hardness), 10 - hardness)


@pytest.mark.parametrize(
    ("on", "dice", "said"), [(False, [[7]], "A miss."), (True, [[7, 9], [1, 1]], "A hit on Ganger.")]
)
def test_soft_cover(on, dice, said):
    table = D20Table(soft_cover_hampers=on).fight("Tracer")
    table.act("attack", "Tracer", cover="soft-half", dice=dice)
    assert table.said[0] == said


@pytest.mark.parametrize(("on", "need"), [(True, "choice"), (False, "roll")])
def test_dropping_prone_after_ones_turn(on, need):
    table = D20Table(drops_after_own_turn=on).fight("Velvet", weapons=["hand-grenade"])
    table.next()
    table.act("explosive", "Ganger", caught=["Velvet"], dice=[BLAST])
    assert table.prompts[0].need == need


@pytest.mark.parametrize(("on", "talents", "feats", "asked"), [(False, 2, 5, set()), (True, 1, 4, {"talent"})])
def test_gains_in_two_classes(on, talents, feats, asked):
    """A Fighter 2 with a level as a Face gains a talent as a Fighter 3 only if each class counts alone."""
    table = Draft("elf", level=2, gains_by_class_level=on)
    table.build("class", **{"class": "fighter"}, level=2, levels_face=1)
    assert table.allowed["Talents"] == talents
    table.build("class", **{"class": "fighter"}, level=3, levels_face=1, levels_tech=1)
    assert table.allowed["Feats"] == feats
    table.build("class", **{"class": "fighter"}, level=2, levels_face=1, levels_tech=0).finish()
    assert table.form("level-up", "New").form.values.keys() & {"talent"} == asked


@pytest.mark.parametrize(("on", "bonus"), [(False, "+0"), (True, "+4")])
def test_what_a_troll_is_scary_in(on, bonus):
    assert D20Table(scary_in_all_skills=on).sheet("Bulwark", "Skills")["Persuasion"] == bonus


@pytest.mark.parametrize(("on", "asked"), [(True, 1), (False, 0)])
def test_karma_for_a_failed_death_save(on, asked):
    table = D20Table(karma_cheats_death=on)
    table.hurt("Tracer", 31)
    table.act("death-save", "Tracer", dice=[[2]])
    assert len(table.prompts) == asked


def test_a_house_rule_holds_on_the_sheet_in_the_odds_and_in_the_roll():
    table = D20Table(threshold=5, autofire_penalty=3, autofire_dice=1, least_reeling_dc=12).fight(
        "Tracer", hp=100
    )
    forecast = table.form("attack", "Tracer", fire="auto").form.forecasts[0]
    assert (table.sheet("Ganger")["Wound threshold"], forecast.summary) == ("8", "d20+4, for 3d8+3")
    assert all(each.reeling == (each.damage >= 8) for each in forecast.outcomes)
    table.act("attack", "Tracer", fire="auto", dice=[[8], [2, 2, 2]])
    assert table["Ganger"].effect("reeling").doing == "DC 12"


def test_cover_follows_its_house_rules():
    table = D20Table(half_cover_hp=10, three_quarters_cover_hp=20, full_cover_hp=22, cover_ac=8).fight("Tracer")
    table.act("add-cover", grade="full", material="light", who=["Ganger"])
    table.act("attack", "Tracer", dice=[[2], [2, 1]])
    assert table.view().board[0].items[0].value == "¾ cover, 20 HP"
