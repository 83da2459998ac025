"""Making a runner: budgets, broken rules, and items of one's own."""

from decimal import Decimal
from itertools import permutations

import pytest

from shadowtable.errors import ForbiddenError, IllegalError, InputError
from shadowtable.rulesets.x07.building.inventions import ware_quote
from tests.support.drafts import NEW, Draft
from tests.support.pages import sheet

ARRAY = {"str": 5, "dex": 4, "qui": 3, "cha": 3, "int": 3, "wil": 2}


def test_a_blank_runner_breaks_no_rule_and_has_the_freebies():
    draft = Draft()
    assert draft.faults == []
    assert (draft.budget("Skills"), draft.budget("Money")) == ((0, 18), (0, 30_000))
    assert draft[NEW].build.skills == {"etiquette": 1}
    assert draft[NEW].build.has("gear", "comlink")


@pytest.mark.parametrize(
    ("level", "skills", "contacts", "money"),
    [("street", 18, 8, 18_000), ("syndicate", 24, 12, 45_000), ("ex-elite", 30, 16, 90_000)],
)
def test_the_campaign_level_sets_a_trolls_budgets(level, skills, contacts, money):
    draft = Draft(level=level).fill("runner", metatype="troll")
    assert [draft.budget(name)[1] for name in ("Skills", "Contacts", "Money")] == [skills, contacts, money]


@pytest.mark.parametrize("sample", ["sue", "rikki", "skye", "henry", "rae", "nasuke"])
def test_a_sample_spends_all_its_points(sample):
    bench = Draft(sample).bench()
    assert not bench.review.faults
    assert [each.label for each in bench.review.budgets if each.forfeit and each.spent != each.allowed] == []


def test_attributes_are_handed_out_not_bought():
    draft = Draft().fill("attributes", **ARRAY)
    assert draft.faults == []
    assert draft.fill("attributes", dex=5, qui=2).faults == [
        "The attributes are 5, 5, 3, 3, 2, 2, and the values to hand out are 5, 4, 3, 3, 3, 2."
    ]


def test_no_attribute_ends_under_1():
    draft = Draft().fill("runner", metatype="ork").fill("attributes", cha=1)
    assert draft.faults == ["Charisma ends at 0, and must be at least 1."]


def test_skills_have_a_cap_and_a_budget():
    draft = Draft("sue").fill("skills", firearms=5)
    assert draft.faults == ["Firearms is 5, and a new runner's skills go up to 4.", "Skills are 1 point over."]
    assert draft.figure("Firearms") == "10"


def test_handicaps_pay_for_qualities_unless_the_house_says_otherwise():
    draft = Draft().pick("qualities", "adept").pick("qualities", "memorable")
    assert draft.faults == ["The qualities need 1 more point of handicaps to pay for them."]
    world = draft.state.ruleset.world(house_rules={"handicaps_pay": False})
    assert not draft.state.ruleset.builder.review(world, draft[NEW]).faults


def test_a_magician_is_no_adept():
    assert Draft("rikki").pick("qualities", "adept").faults == [
        "Nobody is both a Magician and an Adept.",
        "Qualities are 2 points over.",
    ]


def test_spells_can_still_be_removed_once_the_quality_is_gone():
    draft = Draft("rikki").remove("qualities", "Magician")
    assert "Spells and totems need the Magician quality." in draft.faults
    assert "Sorcery needs the Magician quality." in draft.faults
    assert "magic" in draft.bench().steps
    assert "magic" not in Draft("sue").bench().steps


def test_a_fifth_spell_and_a_second_totem_are_too_many():
    assert Draft("rikki").pick("spells", "shield").pick("totems", "cat").faults == [
        "A shaman has one totem, not Cat and Rat.",
        "There is 1 spell too many.",
    ]


@pytest.mark.parametrize(
    ("ware", "essence", "dice_lost"),
    [
        (["reaction-enhancer"], "5.5", 0),
        (["reaction-enhancer", "simlink"], "5.4", 1),
        (["wired-reflexes"], "4.5", 1),
        (["wired-reflexes", "simlink"], "4.4", 2),
    ],
)
def test_half_a_point_of_essence_rounds_down(ware, essence, dice_lost):
    draft = Draft("henry")
    for key in ware:
        draft.pick("ware", key)
    assert (draft.figure("Essence"), draft.figure("Sorcery")) == (essence, str(10 - dice_lost))


def test_the_order_of_ware_and_powers_does_not_matter():
    changes = [
        lambda draft: draft.pick("ware", "cyberdeck"),
        lambda draft: draft.remove("powers", "Combat sense 1"),
        lambda draft: draft.remove("powers", "Mystic armor 1"),
        lambda draft: draft.pick("powers", "improved-skill", option="athletics"),
    ]
    sheets = []
    for order in permutations(changes):
        draft = Draft("nasuke")
        for change in order:
            change(draft)
        assert draft.budget("Powers") == (Decimal("5.5"), 5)
        assert draft.faults == ["Adept powers are 0.5 over."]
        sheets.append(sheet(draft, NEW))
    assert all(each == sheets[0] for each in sheets)


def test_powers_have_caps_and_prerequisites():
    draft = Draft("nasuke").remove("powers", "Killing hands").pick("powers", "improved-skill", option="stealth")
    assert draft.faults == [
        "Fire strike needs Killing hands.",
        "Improved skill is at level 2, and goes up to 1 here.",
    ]


@pytest.mark.parametrize(("limbs", "strength"), [(0, 3 + 3), (1, 3 + 2), (2, 3 + 1)])
def test_cyberlimbs_take_from_a_whole_body_bonus(limbs, strength):
    draft = (
        Draft(level="ex-elite").pick("ware", "muscle-augmentation", level=2).pick("ware", "suprathyroid-gland")
    )
    for _ in range(limbs):
        draft.pick("ware", "cyberarm")
    assert (draft.figure("Strength"), draft.faults) == (str(strength), [])


def test_a_grade_changes_essence_price_and_availability():
    draft = Draft().pick("ware", "dermal-plating", grade="alpha")
    assert (draft.figure("Essence"), draft.budget("Money")[0]) == ("5.76", 10_000)
    assert draft.faults == ["Dermal plating 1 (alpha) has availability 3, and a new runner gets up to 2."]


def test_ware_must_fit_the_body():
    draft = Draft(level="ex-elite").pick("ware", "dermal-plating").pick("ware", "orthoskin")
    for _ in range(3):
        draft.pick("ware", "cyberarm")
    assert draft.pick("ware", "wired-reflexes", level=2).faults == [
        "Cyberarm is fitted 3 times, and a body has room for 2.",
        "Orthoskin does not go with Dermal plating.",
        "Ware takes 6.48 of 6 Essence, and some must be left.",
    ]


def test_power_is_split_among_contacts_and_more_cost_skill_points():
    draft = Draft("sue").remove("contacts", "Dodger, fixer")
    draft.pick("contacts", "bartender", level=1).invent("contacts", "Cleaner", called="Mop", level=1)
    assert draft.faults == []
    assert draft.pick("contacts", "johnson", called="Grey", level=3).faults == [
        "Skills are 2 points over, counting 2 spent on contacts.",
        "Grey has power 3, and a new runner's contacts go up to 2.",
    ]


def test_knowledge_comes_from_the_list_or_is_typed():
    draft = Draft().pick("subjects", "magic-theory", level=4).invent("subjects", "Urban brawl", level=3)
    assert draft[NEW].build.knowledge == {"Magic Theory": 4, "Urban brawl": 3}
    assert draft.faults == ["Knowledge and languages are 1 point over."]
    assert draft.remove("knowledge", "Urban brawl")[NEW].build.knowledge == {"Magic Theory": 4}


def test_vehicles_and_drugs_count_against_the_money():
    draft = Draft().pick("vehicles", "van").pick("drugs", "jazz", count=3)
    assert draft.faults == ["Money is 300¥ over."]


@pytest.mark.parametrize(
    ("boost", "kind", "options", "essence", "price"),
    [
        ("str", "cyber", {}, "0.5", 10_000),
        ("armor", "cyber", {}, "0.3", 5_000),
        ("dex", "bio", {}, "0.3", 30_000),
        ("str", "bio", {"temporary": True}, "0.18", 18_000),
        ("str", "limb", {}, "0.5", 3_333),
        ("initiative", "cyber", {"surcharge": 100}, "0.3", 10_000),
    ],
)
def test_ware_of_ones_own_is_priced_by_the_formula(boost, kind, options, essence, price):
    assert ware_quote(boost, 1, kind, **options) == (Decimal(essence), price)


def test_items_of_ones_own_count_like_any_other():
    draft = Draft().invent("ware", "Gecko pads", boost="athletics")
    draft.invent("weapons", "Holdout", damage=5, list_price=120).invent(
        "armor", "Vest", armor=6, list_price=400
    )
    draft.invent("gear", "Lucky coin", list_price=1).invent("qualities", "Hunted", points=-2)
    assert (draft.budget("Money")[0], draft.budget("Handicaps")[0], draft.faults) == (5_521, 2, [])
    shown = sheet(draft, NEW)
    assert (shown["Athletics"], shown["Holdout"], shown["Soak"], shown["Essence"]) == (
        "3",
        "2 dice",
        "8",
        "5.7",
    )


def test_a_power_of_ones_own_is_priced_by_the_formula():
    draft = Draft().pick("qualities", "adept").invent("powers", "Traceless walk")
    assert draft.invent("powers", "Iron skin", boost="armor").budget("Powers") == (Decimal("0.75"), 6)


def test_a_second_of_something_single_is_refused_on_the_form():
    draft = Draft("sue")
    assert draft.form("pick", NEW, table="ware", key="simlink").problem == "New has Simlink already."
    with pytest.raises(InputError, match="Name cannot be empty"):
        draft.invent("gear", " ")


def test_only_the_gm_waives_and_a_waiver_does_not_stretch():
    draft = Draft("rikki").pick("vehicles", "van")
    (fault,) = draft.faults
    with pytest.raises(IllegalError, match="Money is 1,750¥ over"):
        draft.act("finish-build", NEW, by=NEW)
    with pytest.raises(ForbiddenError):
        draft.act("waive", NEW, by=NEW, fault=fault)
    draft.act("waive", NEW, fault=fault)
    with pytest.raises(IllegalError, match="Money is 8,750¥ over"):
        draft.pick("vehicles", "motorcycle").act("finish-build", NEW, by=NEW)
    draft.undo()
    draft.act("finish-build", NEW, by=NEW)
    assert (draft[NEW].draft, draft[NEW].nuyen) == (False, 0)


def test_finishing_keeps_the_money_and_warns_of_lost_points():
    draft = Draft("sue").fill("skills", firearms=1)
    assert draft.form("finish-build", NEW, by=NEW).form.warnings == ["Left unspent, and lost: Skills 3."]
    draft.act("finish-build", NEW, by=NEW)
    assert draft[NEW].nuyen == 24_000 - 20_700
