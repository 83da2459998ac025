"""The rulebook's worked examples, and those that follow from its rules."""

import pytest

import shadowtable
from shadowtable.rulesets.d20.build import Size
from shadowtable.rulesets.d20.building import rules as building_rules
from shadowtable.rulesets.d20.core import rules as core_rules
from shadowtable.rulesets.d20.health import rules as health_rules
from shadowtable.rulesets.d20.health.rules import Guard
from shadowtable.rulesets.d20.settings import Settings

RULES = Settings.of({})


def result(rule, *dice, **inputs):
    return shadowtable.resolve(f"d20.{rule}", inputs, dice=list(dice)).result


def gained_at(count):
    return [level for level in range(2, 13) if count(level) > count(level - 1)]


def test_the_level_table():
    assert (building_rules.feats(1), gained_at(building_rules.feats)) == (1, [3, 5, 7, 9, 11])
    assert (building_rules.talents(1), gained_at(building_rules.talents)) == (3, [3, 5, 7, 9, 11])
    assert gained_at(building_rules.boosts) == [4, 8, 12]
    assert gained_at(building_rules.bonus_feats) == [2, 4, 6, 8, 10, 12]
    assert (core_rules.proficiency(1), gained_at(core_rules.proficiency)) == (2, [5, 9])
    counts = (
        core_rules.proficiency,
        building_rules.feats,
        building_rules.boosts,
        building_rules.talents,
        building_rules.bonus_feats,
    )
    assert [count(20) for count in counts] == [6, 10, 5, 12, 10]


def test_modifiers_round_down():
    assert [core_rules.modifier(score) for score in (1, 8, 9, 10, 11, 24)] == [-5, -1, -1, 0, 0, 7]


@pytest.mark.parametrize(("species", "karma"), [("elf", [5, 7, 15]), ("human", [6, 8, 16])])
def test_karma_by_level(species, karma):
    assert [core_rules.karma(RULES, level, RULES.species[species]) for level in (1, 5, 20)] == karma


@pytest.mark.parametrize(("die", "dice", "outcome"), [(15, 4, "hit"), (20, 6, "critical")])
def test_an_assault_rifle_on_autofire(die, dice, outcome):
    shot = result("attack", [die], [2] * dice, bonus=0, ac=10, damage="2d8", threshold=99, autofire=True)
    assert (shot["outcome"], shot["damage"]) == (outcome, 2 * dice)


@pytest.mark.parametrize(("braced", "hits"), [(False, 6), (True, 9)])
def test_autofire_is_at_minus_5_or_braced_at_minus_2(braced, hits):
    inputs = {"bonus": 0, "ac": 10, "damage": "2d8", "threshold": 99, "autofire": True, "braced": braced}
    assert 20 * (1 - shadowtable.odds("d20.attack", inputs, of="outcome")["miss"]) == hits


@pytest.mark.parametrize(("save", "damage"), [([1, 2], 11), ([1, 20], 5)])
def test_an_indirect_blast_at_long_range(save, damage):
    blast = result("explosion", [6, 6, 6, 5], save, damage="4d6", save=0, dc=12, long_range=True, indirect=True)
    assert blast["damage"] == damage


@pytest.mark.parametrize(
    ("hp", "cover"), [(51, "full"), (50, "three-quarters"), (26, "three-quarters"), (25, "half")]
)
def test_cover_degrades(hp, cover):
    assert result("cover", hp=hp + 1, material="light", damage=4) == {"hp": hp, "cover": cover}


def test_three_quarters_concrete_before_ac_14():
    def outcome(total):
        dice = [[total], [1]] if total >= 14 else [[total]]
        return result("attack", *dice, bonus=0, ac=14, damage="1d4", threshold=9, cover="three-quarters")[
            "outcome"
        ]

    assert [outcome(total) for total in (13, 14, 18, 19)] == ["miss", "cover", "cover", "hit"]
    assert result("cover", hp=50, material="medium", damage=17)["hp"] == 44


@pytest.mark.parametrize(
    ("species", "strength", "constitution", "threshold"), [("troll", 19, 16, 23), ("dwarf", 14, 17, 22)]
)
def test_wound_thresholds(species, strength, constitution, threshold):
    found = result("threshold", level=1, strength=strength, constitution=constitution, species=species)
    assert found["threshold"] == threshold


def test_size_raises_the_threshold():
    assert [health_rules.threshold(RULES, 1, 10, 10, size).value for size in list(Size)[1:7]] == [
        17,
        17,
        19,
        22,
        27,
        37,
    ]


def test_reeling_dcs():
    assert [result("reeling_save", [1], damage=damage, save=0)["dc"] for damage in (19, 27, 50)] == [10, 13, 20]


def test_a_long_rest_at_level_5():
    assert [health_rules.hit_dice_regained(RULES, 5, 5, hardy=hardy) for hardy in (False, True)] == [3, 4]


@pytest.mark.parametrize(("species", "bonus"), [("human", 7), ("dwarf", 9)])
def test_heroic_recovery_at_level_5(species, bonus):
    assert result("heroic_recovery", [3, 8], level=5, hit_die=10, constitution=14, species=species) == {
        "healed": 11 + bonus
    }


def test_hardness_then_resistance_then_vulnerability():
    assert health_rules.suffered(RULES, 18, Guard(3, resistant=True, vulnerable=True)) == 14
    assert health_rules.suffered(RULES, 2, Guard(3)) == 0


def test_the_other_readings():
    def rules(**settings):
        return Settings.of(settings)

    assert health_rules.suffered(rules(resistance_first=True), 17, Guard(4, resistant=True)) == 4
    assert core_rules.karma(rules(human_karma_grows=True), 5, RULES.species["human"]) == 12
    assert health_rules.hit_dice_regained(rules(regains_half_spent=True), 10, 3, hardy=False) == 2
    assert [
        health_rules.healing_bonus(each, 8, hardy=True) for each in (RULES, rules(hardy_doubles_penalty=True))
    ] == [-1, -2]
    assert [health_rules.reels(each, 20, 15, 18) for each in (RULES, rules(reels_as_rolled=True))] == [
        False,
        True,
    ]


@pytest.mark.parametrize("damage", ["", "d", "sr6", "2d6kh1", "1d6-1d4", "51d6", "1d101", "0d6", "2d1"])
def test_damage_that_is_not_plain_dice_is_refused(damage):
    with pytest.raises(shadowtable.InputError):
        shadowtable.resolve("d20.explosion", {"damage": damage, "save": 0, "dc": 10}, seed=1)
