"""Making a character, and levels 1 to 20."""

import pytest

from shadowtable.engine.model.seats import GM
from shadowtable.errors import InputError
from shadowtable.files.characters import read_character, write_character
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.settings import Settings
from tests.support.d20 import D20Table, Draft


@pytest.mark.parametrize(
    ("species", "scores", "speed"),
    [
        ("human", [15, 14, 13, 13, 11, 11], "30 ft"),
        ("dwarf", [15, 14, 15, 12, 13, 9], "25 ft"),
        ("elf", [15, 16, 12, 12, 11, 12], "40 ft"),
        ("ork", [17, 14, 15, 11, 11, 10], "30 ft"),
        ("troll", [19, 13, 15, 11, 11, 9], "30 ft"),
    ],
)
def test_species_change_the_array(species, scores, speed):
    draft = Draft(species)
    assert [int(text.split()[0]) for text in draft.sheet("New", "Abilities").values()] == scores
    assert (draft.sheet("New")["Speed"], draft.review.faults) == (speed, [])


def test_a_level_1_troll_tough():
    figures = Draft("troll", "tough", scores=(15, 13, 14, 12, 11, 10)).sheet("New")
    assert [figures[name] for name in ("Hit points", "Hardness", "Wound threshold")] == ["17", "3", "25"]


def test_what_species_give_for_free():
    assert Draft("human").allowed | {"Nuyen": 0} == {"Skills": 4, "Feats": 2, "Contacts": 2, "Nuyen": 0}
    assert Draft("elf").sheet("New", "Skills")["Perception"] == "+2"
    ork = Draft("ork")
    assert (ork.sheet("New", "Skills")["Intimidate"], "Brawler" in ork.sheet("New", "Talents and feats")) == (
        "+2",
        True,
    )


def test_trolls_pay_more_for_firearms_armor_and_rent():
    draft = Draft("troll").pick("weapons", "heavy-pistol", "sword", "hand-grenade").pick("armor", "lined-coat")
    draft.build("life", lifestyle="low").finish()
    left = 6000 - 675 - 500 - 50 - 1400
    for days, nuyen in ((30, left), (1, left - 1500), (59, left - 3000)):
        draft.act("pass-time", amount=days, activity="active")
        assert draft["New"].nuyen == nuyen
    draft.act("buy", "New", table="weapons", key="light-pistol")
    assert draft["New"].nuyen == left - 3000 - 525


def test_a_squatter_has_six_months_paid():
    draft = Draft().build("life", lifestyle="squatter").finish()
    draft.act("pass-time", amount=181)
    assert draft["New"].nuyen == 5900


@pytest.mark.parametrize(("species", "sword"), [("human", "1d8+2"), ("troll", "1d10+4")])
def test_a_troll_needs_only_one_hand(species, sword):
    draft = Draft(species).pick("weapons", "sword", "combat-axe").pick("armor", "riot-shield").finish()
    draft.act("add-npcs")
    assert draft.form("attack", "New", weapon="sword").form.forecasts[0].summary.endswith(sword)
    assert bool(draft.form("attack", "New", by="New", weapon="combat-axe").problem) == (species == "human")
    draft.act("wear", "New", worn=[])
    assert not draft.form("attack", "New", by="New", weapon="combat-axe").problem


@pytest.mark.parametrize(
    ("armor", "ac"),
    [
        ([], "13"),
        (["lined-coat"], "15"),
        (["armor-jacket", "lined-coat"], "16"),
        (["security-armor", "riot-shield"], "19"),
    ],
)
def test_armor_class(armor, ac):
    assert Draft("elf").pick("armor", *armor).sheet("New")["AC"] == ac


def test_untrained_armor_hampers_and_stops_casting():
    draft = Draft("elf", "magic-user").pick("armor", "armor-jacket").pick("weapons", "shotgun")
    assert draft.sheet("New", "Weapons") == {
        "Shotgun": "d20+3 with disadvantage",
        "Unarmed": "d20+4 with disadvantage",
    }
    draft.pick("feats", "armor-training").pick("feats", "weapon-training", group="heavy-firearms")
    assert draft.sheet("New", "Weapons") == {"Shotgun": "d20+5", "Unarmed": "d20+4"}
    assert draft.sheet("New", "Spells")["Mana Bolt"] == "d20+3, for 1d10"


def test_the_allowances_at_level_20():
    draft = Draft("elf", level=20)
    assert [draft.allowed[name] for name in ("Talents", "Feats", "Boost points")] == [9, 20, 10]
    assert draft.sheet("New")["Hit points"] == str(10 + 19 * 6 + 20)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda draft: draft.build("abilities", dex=15, con=15), "Use each of 15, 14, 13, 12, 11 and 10 once."),
        (
            lambda draft: draft.build("species", species="human", favoured=["str"]),
            "Human: choose 2 abilities to raise.",
        ),
        (lambda draft: draft.pick("talents", "extra-attack"), "Extra Attack needs level 5."),
        (lambda draft: draft.pick("talents", "lucky", "lucky"), "Talents: 1 over."),
        (
            lambda draft: draft.pick("feats", "fleet", "steady", "brawler"),
            "Only 2 feats may be from outside the class list.",
        ),
        (
            lambda draft: draft.pick("talents", "grenade-expert").pick("feats", "grenade-expert"),
            "Grenade Expert can be had only once.",
        ),
        (lambda draft: draft.pick("armor", "security-armor"), "Nuyen: 1,500¥ over."),
        (
            lambda draft: draft.build("skills", skills=["arcana", "history", "nature", "religion"]),
            "Skills: 1 over.",
        ),
        (lambda draft: draft.build("abilities", boost_str=3), "Boost points: 1 over."),
        (
            lambda draft: draft.build("class", levels_face=1).pick("talents", "ambush"),
            "Each further class needs one of its core talents.",
        ),
    ],
)
def test_broken_rules_are_named(change, fault):
    assert change(Draft("elf", level=4)).review.faults == [fault]


def test_an_ability_tops_out_at_20_and_the_species():
    assert Draft("troll", level=12).build("abilities", boost_str=5).review.faults == []
    assert Draft("troll", level=12).build("abilities", boost_str=6).review.faults == ["Strength is at most 24."]
    for reaches, faults in ((True, []), (False, ["Intelligence is at most 20."])):
        assert Draft(level=16, humans_reach_21=reaches).build("abilities", boost_int=8).review.faults == faults


def test_a_second_class_gives_one_core_talent_and_its_hit_dice():
    draft = Draft("elf", "magic-user", level=3).build("class", levels_tough=2).pick("talents", "thick-skin")
    assert (draft.review.faults, draft.allowed["Talents"], draft.sheet("New")["Hit points"]) == (
        [],
        3,
        str(6 + 8 + 14 + 5),
    )
    assert draft.sheet("New", "Recovery") == {"Hit Dice": "2 of 2 d12, 3 of 3 d6", "Heroic Recovery": "2d12+6"}


def test_a_level_is_awarded_chosen_and_undone():
    table = D20Table()
    with pytest.raises(InputError, match="not awarded"):
        table.act("level-up", "Tracer", by="Tracer")
    table.act("spend-karma", "Tracer")
    table.act("award-level", who=["Tracer"])
    before = table.state.document
    choices = {"hp": "roll", "bonus_feat": "weapon-training", "boost_1": "dex", "boost_2": "dex"}
    table.act("level-up", "Tracer", by="Tracer", **choices, dice=[[9]])
    assert table.said == ["Human Fighter 4, with 43 HP and 8 Karma."]
    assert (table["Tracer"].karma_spent, table.sheet("Tracer", "Abilities")["Dexterity"]) == (0, "18 (+4)")
    table.undo()
    assert table.state.document == before


def test_levelling_into_a_new_class_with_a_feat_of_ones_own():
    table = D20Table()
    own = {"bonus_feat": "own", "bonus_feat_name": "Nose for trouble"}
    table.act("level-up", "Tracer", **{"class": "face"}, core="expertise", expertise_0="stealth", **own)
    assert table.sheet("Tracer", "Skills")["Stealth"] == "+7"
    knacks = table.sheet("Tracer", "Talents and feats")
    assert ("Nose for trouble" in knacks, "Rally" in knacks) == (True, False)


@pytest.mark.parametrize("career", Settings.of({}).classes)
def test_every_class_stays_legal_up_to_level_20(career):
    draft = Draft("dwarf", career).finish()
    for _ in range(19):
        draft.act("level-up", "New", bonus_feat_name="A knack", talent_name="A gift")
        assert draft.review.faults == []
    assert (stats.of(draft.world, draft["New"]).karma >= 15, draft.sheet("New")["Proficiency"]) == (True, "+6")
    with pytest.raises(InputError, match="not possible"):
        draft.act("level-up", "New")


def test_contacts_are_limited_and_only_the_gm_changes_their_attitude():
    table = D20Table()
    with pytest.raises(InputError, match="Connected"):
        table.act("contact", "Tracer", by="Tracer", which="new", name="Doc")
    table.act("contact", "Tracer", by="Tracer", which="0", attitude="loyal")
    table.act("contact", "Tracer", which="1", attitude="friendly")
    assert [each.attitude for each in table["Tracer"].build.contacts] == ["indifferent", "friendly"]


def test_a_weapon_of_ones_own():
    draft = Draft()
    with pytest.raises(InputError, match="as damage"):
        draft.act("invent", "New", table="weapons", name="Taser", damage="lots")
    draft.act("invent", "New", table="weapons", name="Taser", damage="2d4", normal_range=15, rounds=2, cost=300)
    assert (draft.sheet("New", "Weapons")["Taser"], draft.finish()["New"].nuyen) == ("d20+5", 5700)


def test_a_change_of_lifestyle_is_paid_for_at_once():
    table = D20Table()
    before = table["Tracer"].nuyen
    table.act("lifestyle", "Tracer", by="Tracer", lifestyle="middle")
    table.act("pass-time", amount=1, unit="days")
    assert before - table["Tracer"].nuyen == 5000


def test_the_file_of_an_opponent_is_refused_as_a_players_character():
    table = D20Table().fight("Tracer")
    file = write_character(table.state, GM, table.id("Ganger")).encode()
    with pytest.raises(InputError, match="cannot be a player's character"):
        read_character("d20", table.world, file)
