"""Both readings of each rule that has two. Every test plays ours first, and then the house's."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from shadowtable.rulesets.x07.core.dice import Henchman
from shadowtable.rulesets.x07.rigging.explosives import EXPLOSIVE
from tests.support.client import Client
from tests.support.dice import successes
from tests.support.drafts import Draft
from tests.support.fights import fight
from tests.support.magic import chips, rebuild
from tests.support.pages import pool, sheet
from tests.support.rigging import BIKE, board, given, options, sleeved, with_npcs
from tests.support.table import Table


def ruled(table, **settings):
    table.act("settings", **settings)
    return table


@pytest.mark.parametrize(("most", "shown"), [(0, "15 dice"), (2, "13 dice")])
def test_a_cap_on_the_dice_for_easier_steps(most, shown):
    table = ruled(Table(), most_easier=most)
    (forecast,) = table.form("test", "sue", test="firearms", extra_harder=-3).form.forecasts
    assert forecast.summary == f"{forecast.roller.numbers[0].value} dice" == shown


@pytest.mark.parametrize(("on", "boxes"), [(False, 8), (True, 10)])
def test_a_defenders_penalties(on, boxes):
    table = ruled(fight("sue"), penalties_add_hits=on)
    table.act("add-effect", "Ganger", on="dodge", amount=2, channel="harder")
    table.act("attack", "sue", dice=[successes(1, of=9), successes(0, of=6), successes(0, of=6)])
    assert table["Ganger"].monitor.physical == boxes


@pytest.mark.parametrize(("on", "dodge"), [(False, "7 dice, limit 2"), (True, "7 dice")])
def test_whether_dodge_is_a_skill_test(on, dodge):
    table = ruled(Table(), pseudo_skills_spared=on)
    table.act("add-effect", "sue", condition="cabled")
    assert [pool(table, "test", "sue", test=test) for test in ("dodge", "firearms")] == [
        dodge,
        "9 dice, limit 2",
    ]


@pytest.mark.parametrize(("on", "boxes"), [(False, 3 + 4), (True, 3 + 5)])
def test_wounds_on_a_soak(on, boxes):
    table = ruled(fight("sue"), wounds_hinder_resistance=on)
    table.act("damage", "Ganger", boxes=3)
    table.act("attack", "sue", dice=[successes(1, of=9), successes(0, of=6), successes(4, of=6)])
    assert table["Ganger"].monitor.physical == boxes


@pytest.mark.parametrize(("steps", "limit"), [(1, 1), (0, 2)])
def test_night_vision_helps_shots_and_sight(steps, limit):
    table = ruled(given(Table(), "rae", Pick("gear", "goggles")), night_vision_steps=steps)
    shots = [pool(table, "attack", who, target="skye", visibility="pitch-black")[-7:] for who in ("sue", "rae")]
    looks = [
        pool(table, "notice", who=["skye"], observers=[who], weather="pitch-black")[-7:]
        for who in ("sue", "rikki")
    ]
    assert (shots, looks) == ([f"limit {limit}"] * 2, [f"limit {limit}", "limit 2"])


@pytest.mark.parametrize(
    ("on", "turns"),
    [
        (False, ["Sue 3", "Skye 2", "Ganger 1", "Sue 3", "Skye 2", "Ganger 1", "Sue 3"]),
        (True, ["Sue 1", "Skye 1", "Ganger 1", "Sue 1", "Skye 1", "Sue 1", "Sue 1"]),
    ],
)
def test_replicas_at_once_or_in_passes(on, turns):
    table, seen = ruled(fight("sue", "skye"), replicas_in_passes=on), []
    table.act("edit", "sue", initiative=21)
    table.act("edit", "skye", initiative=11)
    for _ in turns:
        seen.append(f"{table.current.split()[-1]} {table.view().current.place.note[0]}")
        table.act("next-turn")
    assert (seen, table.world.fight.round) == (turns, 2 if on else 3)


def test_a_later_pass_may_be_another_action():
    table = ruled(fight("sue"), replicas_in_passes=True)
    table.act("edit", "sue", initiative=11)
    table.act("attack", "sue", by="sue", dice=[successes(0, of=9)])
    with pytest.raises(IllegalError, match="no primary action left"):
        table.act("attack", "sue", by="sue")
    table.act("next-turn")
    table.act("next-turn")
    table.act("tackle", "sue", by="sue", dice=[successes(0, of=11)])
    assert (table.world.fight.round, table.said) == (1, ["Samurai Sue misses."])


@pytest.mark.parametrize(("on", "shown"), [(True, "8 dice, limit 3"), (False, "8 dice, limit 1")])
def test_whether_a_shots_conditions_stack(on, shown):
    awkward = {"range": "long", "cover": "trench", "visibility": "dark", "size": "van"}
    assert pool(ruled(Table(), situations_stack=on), "attack", "rae", target="sue", **awkward) == shown


@pytest.mark.parametrize(("on", "dice"), [(False, [6, 8, 10, 12, 12]), (True, [6, 8, 8, 8, 6])])
def test_ganging_up_grows_or_is_flat(on, dice):
    table = ruled(fight("sue", npcs=["ganger"] * 5), ganging_up_is_flat=on)
    form = table.form("attack", "Ganger", **{"with": [f"Ganger {number}" for number in range(2, 6)]}).form
    assert [forecast.summary for forecast in form.forecasts] == [f"{each} dice" for each in dice]


@pytest.mark.parametrize(("on", "more"), [(False, 0), (True, 2)])
def test_hits_on_a_tackle_and_a_ram(on, more):
    table = ruled(with_npcs("ganger", "civilian", "motorcycle"), hits_add_to_rams=on)
    resisting = [successes(0, of=6), successes(5, of=6)]
    table.act("tackle", "sue", target="Ganger", dice=[successes(2, of=11), *resisting])
    table.act("ram", BIKE, target="Civilian", dice=[successes(2, of=4), *resisting, successes(3, of=14)])
    assert [table[name].monitor.stun for name in ("Ganger", "Civilian")] == [2 + more] * 2


@pytest.mark.parametrize(("falloff", "boxes"), [(1, 9), (2, 6)])
def test_how_fast_a_blast_fades(falloff, boxes):
    table = ruled(with_npcs("ganger"), blast_falloff=falloff)
    metres = {f"metres_{table.id('Ganger')}": 3}
    table.act("blast", caught=["Ganger"], **metres, dice=[successes(0, of=6)] * 2)
    assert table["Ganger"].monitor.physical == boxes


@pytest.mark.parametrize(("on", "physical"), [(True, 2), (False, 1)])
def test_the_remainder_of_excess_stun(on, physical):
    table = ruled(Table(), excess_stun_carries=on)
    for boxes in (15, 1):
        table.act("damage", "sue", boxes=boxes, kind="stun")
    assert table["sue"].monitor.physical == physical


@pytest.mark.parametrize(("on", "overflow"), [(True, 3 + 2), (False, 2)])
def test_damage_past_the_last_box(on, overflow):
    table = ruled(Table(), damage_overflows=on)
    for boxes in (13, 2):
        table.act("damage", "sue", boxes=boxes)
    assert table["sue"].monitor.overflow == overflow


@pytest.mark.parametrize(("on", "faces", "count"), [(True, [6, 6, 3], 7), (False, [6, 6], 6)])
def test_a_henchmans_second_six(on, faces, count):
    table = ruled(with_npcs("henchman"), henchman_six_repeats=on)
    table.act("test", "Henchman", test="firearms", dice=[faces])
    (card,) = table.entry.cards
    assert (card.count, [die.face for die in card.dice]) == (count, faces)


def test_the_odds_of_a_six_that_explodes_once():
    weights = Henchman(repeats=False).weights()
    assert {count: Fraction(ways, weights.total) * 36 for count, ways in weights.ways.items()} == dict(
        enumerate([6, 12, 12, 1, 2, 2, 1])
    )


@pytest.mark.parametrize(("on", "soak"), [(False, "9 dice"), (True, "13 dice")])
def test_an_armored_npcs_soak(on, soak):
    table = ruled(with_npcs("guard"), npc_armor_adds=on)
    assert [pool(table, "test", who, test="soak") for who in ("Guard", "sue")] == [soak, "18 dice"]


@pytest.mark.parametrize(("on", "pools"), [(False, ["10 dice", "4 dice"]), (True, ["7 dice", "7 dice"])])
def test_a_creatures_pools(on, pools):
    table = ruled(with_npcs("ghoul"), creatures_roll_both=on)
    assert [pool(table, "test", "Ghoul", test=test) for test in ("close_combat", "defiance")] == pools


@pytest.mark.parametrize("on", [False, True])
def test_damage_while_building_a_spell(on):
    table = ruled(fight("rikki"), damage_breaks_weaving=on)
    table.act("cast", "rikki", pulse=True, dice=[successes(0, of=11)])
    assert (table["rikki"].monitor.stun, list(chips(table, "rikki"))) == (1, ["Building a spell"])
    table.act("damage", "rikki", boxes=1)
    assert bool(chips(table, "rikki")) is not on


@pytest.mark.parametrize(("on", "dice"), [(False, "10"), (True, "12")])
def test_dice_for_initiation(on, dice):
    table = ruled(rebuild(Table(), "henry", initiations={"magician": 2}), initiation_adds_dice=on)
    assert [sheet(table, "henry")[skill] for skill in ("Sorcery", "Conjuring")] == [dice, dice]


@pytest.mark.parametrize(
    ("on", "pools"), [(False, ["2 dice", "4 dice"]), (True, ["3 dice, limit 1", "5 dice"])]
)
def test_obvious_ware_on_the_dice_or_the_limit(on, pools):
    table = ruled(Table(), obvious_ware_moves_limit=on)
    assert [pool(table, "test", "sue", test="talking", use=use) for use in ("con", "intimidation")] == pools


@pytest.mark.parametrize(("on", "essence"), [(False, "4.5"), (True, "4.83")])
def test_the_essence_of_ware_in_a_limb(on, essence):
    draft = ruled(Draft(), limbs_save_essence=on).pick("ware", "cyberarm")
    assert draft.invent("ware", "Piston", boost="str", kind="limb").figure("Essence") == essence


@pytest.mark.parametrize(("on", "dodge"), [(False, "12 dice"), (True, "8 dice")])
def test_dodging_a_fast_ram(on, dodge):
    table = ruled(with_npcs("car"), ram_warning_past_sprint=on)
    table.act("accelerate", "Car")
    table.act("ram", "Car", target="sue", dice=[successes(1, of=4)])
    assert table.prompts[0].dice == dodge


@pytest.mark.parametrize(
    ("on", "dice", "unrolled", "leap"), [(False, [successes(1, of=10)], 4, 5), (True, [], 7, 7)]
)
def test_athletics_as_hits_or_as_a_rating(on, dice, unrolled, leap):
    table = ruled(Table(), athletics_by_rating=on)
    table.act("run-or-jump", "sue", feat="long-jump", dice=dice)
    assert (sheet(table, "sue")["Long jump"], table.said) == (f"{unrolled} m", [f"Samurai Sue leaps {leap} m."])


def test_outpacing_the_traffic():
    table = sleeved(with_npcs("car"), BIKE)
    table.act("start-chase", "rae", role="flees", chasers=["Car"], traffic="main-road")
    assert len(options(table, "chase", "rae", "pace")) == 2
    ruled(table, quickness_beats_traffic=True).act("chase", "rae")
    assert table.said == ["Car catches up with Motorcycle."]


@pytest.mark.parametrize(("on", "damage"), [(False, "26P"), (True, "28P")])
def test_demolitions_hits_after_or_before_multiplying(on, damage):
    table = ruled(given(Table(), "sue", replace(EXPLOSIVE, count=3)), demolitions_hits_multiply=on)
    table.act("set-charge", "sue", kilograms=3, dice=[successes(2, of=5)])
    assert board(table, "Charges")[0].value == damage


def test_shooting_at_a_wall():
    table = Table()
    table.act("place-wall", wall="brick")
    assert "SMG 7P" not in options(table, "attack", "sue", "weapon")
    ruled(table, bullets_harm_walls=True)
    table.act("attack", "sue", weapon="smg", dice=[successes(1, of=9), successes(3, of=10)])
    assert table["Brick wall"].monitor.physical == 5


@pytest.mark.parametrize(("on", "left"), [(False, 0), (True, 2)])
def test_the_pace_of_a_wound_that_has_grown_lighter(on, left):
    table = ruled(Table(), healing_keeps_its_pace=on)
    table.act("damage", "sue", boxes=3)
    for days in (7, 2):
        table.act("pass-time", amount=days)
    assert table["sue"].monitor.physical == left
    table.act("mark", "sue", track="physical", marked=0)
    table.act("damage", "sue", boxes=1)
    table.act("pass-time", amount=1)
    assert table["sue"].monitor.physical == 0


@pytest.mark.parametrize("on", [False, True])
def test_reaching_a_files_encryption(on):
    table = ruled(Table(), reaching_decrypts=on)
    table.act("add-file")
    table.act("decrypt", "skye", dice=[successes(2, of=9)])
    assert table.said[0].endswith("is cracked.") is on


@pytest.mark.parametrize(("on", "limit"), [(False, "limit 2"), (True, "limit 1")])
def test_a_trolls_size_once_or_twice(on, limit):
    table = ruled(Table(), size_counts_twice=on)
    table.act("sneak", "nasuke", throw="hand")
    table.enter(3)
    assert pool(table, "notice", who=["nasuke"]).endswith(limit)


@pytest.mark.parametrize(("on", "pools"), [(False, "9 dice, limit 2"), (True, "9 dice, limit 4")])
def test_a_files_usual_encryption(on, pools):
    table = ruled(Table(), encryption_by_power=on)
    table.act("add-file")
    assert pool(table, "decrypt", "skye") == pools


@pytest.mark.parametrize(("base", "stun"), [(0, 2), (3, 5)])
def test_the_base_damage_of_a_matrix_attack(base, stun):
    table = ruled(Table(), matrix_damage=base)
    table.act("add-node", system=1, ic=2)
    table.act("enter-node", "skye", dice=[successes(2, of=9), successes(4, of=4)])
    table.act("matrix-attack", "skye", dice=[successes(2, of=9), successes(0, of=4)])
    assert table["IC"].monitor.physical == stun


@pytest.mark.parametrize(("harder", "boxes"), [(1, 0), (2, 12)])
def test_how_hard_a_blast_is_to_dodge(harder, boxes):
    table = ruled(with_npcs("ganger"), blast_dodge=harder)
    table.act("blast", caught=["Ganger"], dice=[successes(1, of=6), successes(0, of=6 * bool(boxes))])
    assert table["Ganger"].monitor.physical + table["Ganger"].monitor.overflow == boxes


@pytest.mark.parametrize(("base", "left"), [(6, 0), (5, 1)])
def test_a_first_initiation_by_its_new_grade_or_its_old(base, left):
    table = ruled(Table(), initiation_karma=base)
    table.act("pay", karma=7)
    table.act("initiate", "sue", by="sue")
    assert table["sue"].karma == left


def test_skills_that_stop_at_6_in_play():
    table = Table()
    table.act("pay", karma=7)
    table.act("edit", "sue", firearms=6)
    table.act("raise", "sue", by="sue", what="firearms")
    table.undo()
    with pytest.raises(IllegalError, match="goes up to 6"):
        ruled(table, highest_skill=6).act("raise", "sue", by="sue", what="firearms")


def test_a_player_who_looks_up_a_ruling_reads_the_house_rule_too(server):
    gm = Client.gm(server.gm_link)
    sue, rule = gm.seat("sue"), r"Wounds make soak, spell resistance and addiction rolls harder.*<b>on</b>"
    assert "house rules come before" not in sue.get("rules", topic="soak").text
    gm.act("settings", wounds_hinder_resistance="on").raise_for_status()
    assert re.search(
        rule + "(?s:.*)house rules come before(?s:.*)Roll Strength", sue.get("rules", topic="soak").text
    )
