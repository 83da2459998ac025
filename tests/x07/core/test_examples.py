"""Worked examples that no chapter's tests hold, and every row of the tables of weapons, armor and creatures."""

from fractions import Fraction

import pytest

import shadowtable
from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.x07.building.rules import round_half_down
from shadowtable.rulesets.x07.settings import Settings
from tests.support.client import Client
from tests.support.dice import successes
from tests.support.fights import fight
from tests.support.pages import pool, sheet
from tests.support.rigging import given, with_npcs
from tests.support.table import Table


def test_a_half_rounds_down():
    assert [round_half_down(Fraction(each)) for each in ("0.5", "0.75", "1.5", "2.25", "2.5")] == [
        0,
        1,
        1,
        2,
        2,
    ]


def test_six_dice_against_limit_1():
    odds = shadowtable.odds("x07.test", {"dice": 6, "limit": 1}, of="successes")
    passes = sum(chance for count, chance in odds.items() if count > 1)
    assert [passes * 729, odds[1] * 729, odds[0] * 729] == [473, 192, 64]


def test_both_tracks_at_9_are_3_harder():
    table = Table()
    for track in ("physical", "stun"):
        table.act("mark", "sue", track=track, marked=9)
    assert pool(table, "test", "sue", test="firearms") == "9 dice, limit 3"


def test_a_stale_form_rolls_the_pool_that_it_shows():
    table = fight("sue")
    assert [pool(table, "attack", "sue", range=band) for band in ("short", "medium")] == ["11 dice", "9 dice"]
    table.act("attack", "sue", by="sue", range="medium", dice=[successes(0, of=9)])
    assert len(table.entry.cards[0].dice) == 9


@pytest.mark.parametrize(
    ("weapon", "code"),
    {
        "light-pistol": "6P",
        "heavy-pistol": "7P",
        "narcoject-dart": "8S",
        "smg": "7P",
        "sport-rifle": "8P",
        "assault-rifle": "9P",
        "sniper-rifle": "11P",
        "lmg": "10P",
        "hmg": "12P",
        "rocket-launcher": "20P",
        "bow": "8P",
        "unarmed": "7S",
        "knucks": "8S",
        "club": "9S",
        "knife": "8P",
        "sword": "10P",
    }.items(),
)
def test_each_weapon_lands_its_damage_in_the_hands_of_strength_7(weapon, code):
    table = given(with_npcs("ganger"), "sue", Pick("weapons", weapon))
    table.act("attack", "sue", weapon=weapon, unaware=True, throw="hand")
    table.enter(3 if weapon == "hmg" else 1, dice=[successes(5, of=6)])
    hit = 0 if weapon in ("narcoject-dart", "rocket-launcher") else 1
    kind = "physical" if code.endswith("P") else "stun"
    assert f"Ganger takes {int(code[:-1]) + hit - 5} {kind}." in table.said


@pytest.mark.parametrize(
    ("pieces", "armor"),
    [
        (["armored-clothing"], 7),
        (["armor-jacket"], 10),
        (["armor-jacket", "full-armor"], 12),
        (["helmet", "riot-shield"], 7 + 1 + 3),
    ],
)
def test_the_best_suit_counts_and_the_rest_adds_to_a_long_coat(pieces, armor):
    table = given(Table(), "rikki", *(Pick("armor", key) for key in pieces))
    assert pool(table, "test", "rikki", test="soak") == f"{2 + armor} dice"


def test_full_armor_hinders_perception_alone():
    table = given(Table(), "sue", Pick("armor", "full-armor"))
    assert [pool(table, "test", "sue", test=test) for test in ("perception", "dodge")] == [
        "6 dice, limit 1",
        "7 dice",
    ]


def test_a_bipod_makes_up_for_a_point_of_strength():
    table = given(Table(), "sue", Pick("weapons", "hmg"))
    assert pool(table, "attack", "sue", target="rae", weapon="hmg") == "9 dice, limit 2"
    given(table, "sue", Pick("gear", "bipod"))
    assert pool(table, "attack", "sue", target="rae", weapon="hmg") == "9 dice, limit 1"


def test_gear_with_modifiers_of_the_houses_own_changes_pools():
    table = Table()
    table.act("edit-row", table="gear", key="medkit", modifiers="Biotech +2")
    assert sheet(table, "henry")["Biotech"] == "9"


@pytest.mark.parametrize(
    ("creature", "dice"),
    {
        "devil-rat": ["4", "2", "2"],
        "ghoul": ["10", "4", "6"],
        "hellhound": ["10", "6", "7"],
        "shapeshifter": ["10", "8", "5"],
        "vampire": ["12", "14", "6"],
    }.items(),
)
def test_each_creature_fights_talks_and_soaks(creature, dice):
    figures = sheet(with_npcs(creature), Settings.of({}).opponents[creature].name)
    assert [figures[name] for name in ("Close Combat", "Talking", "Soak")] == dice


@pytest.mark.parametrize(
    ("lifestyle", "rent"), {"squatter": 1, "low": 3, "middle": 6, "high": 10, "luxury": 30}.items()
)
def test_the_team_pays_exactly_each_rent(lifestyle, rent):
    table = Table()
    table.act("rent", lifestyle=lifestyle)
    before = sum(each.nuyen for each in table.world.characters.values())
    table.act("pass-time", amount=7)
    assert before - sum(each.nuyen for each in table.world.characters.values()) == rent * 1000


def test_a_new_fight_heals_nobody_and_lifts_nothing():
    table = fight("sue")
    table.act("damage", "sue", boxes=4)
    table.act("damage", "Ganger", boxes=2, kind="stun")
    table.act("add-effect", "sue", condition="cabled")
    before = table.world.characters
    table.act("end-fight")
    table.act("start-fight", who=["sue", "Ganger"], dice=[[2], [1]])
    assert table.world.characters == before
    assert pool(table, "attack", "sue") == "9 dice, limit 3"


def test_a_secret_effect_changes_the_gms_odds_and_not_the_players(server):
    gm = Client.gm(server.gm_link)
    sue, query = gm.seat("sue"), {"rule": "sheets", "attacker": "sue", "do": "csv"}
    before = [seat.get("odds", **query).text for seat in (gm, sue)]
    gm.act("add-effect", "sue", on="firearms", amount="-3", secret="on").raise_for_status()
    after = [seat.get("odds", **query).text for seat in (gm, sue)]
    assert before[1].startswith("boxes,")
    assert (before[0] == after[0], before[1] == after[1]) == (False, True)
