"""Phases, shots, blows and blasts."""

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.rules.odds import Odds
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr2.health.rules import Monitor
from tests.support.pages import on_sheet
from tests.support.sr2 import GUARD, change, duel, hits, misses, shown, sr2_table

# Fenris has a smartlink, so at short range even his 2s succeed.
FAR = {"range": "extreme"}


def test_the_fast_act_twice_before_the_slow_and_all_roll_again():
    table = duel()
    order = []
    for _ in range(2):
        order.append((table.current, table.world.turn(table[table.current]).score))
        table.act("next-turn")
    assert [*order, table.current] == [("Fenris", 20), ("Fenris", 10), GUARD]
    table.act("mark", "Fenris", track="physical", marked=6)
    table.act("next-turn", dice=[[1, 1], [6]])
    assert (table.current, table.world.fight.round, table.world.turn(table["Fenris"]).score) == (GUARD, 2, 7)


def test_a_tie_goes_to_the_higher_reaction():
    table = sr2_table()
    table.act("start-fight", who=["Scarecrow", "GoldenEyes"], dice=[[1, 1], [4]])
    assert [place.score for place in table.state.ruleset.combat.turn_order.places(table.world)] == [9, 9]
    assert table.current == "GoldenEyes"


def test_no_reaction_no_actions():
    table = sr2_table("security-guard")
    table.act("mark", GUARD, track="stun", marked=6)
    table.act("start-fight", who=["Scarecrow", GUARD], dice=[[1]])
    assert table.world.turn(table[GUARD]).score == 0


def test_a_latecomer_has_missed_the_early_phases():
    table = duel()
    table.act("next-turn")
    table.act("join-fight", "GoldenEyes", dice=[[6, 6]])
    assert (table.current, table.world.turn(table["GoldenEyes"]).score) == ("Fenris", 9)


def test_a_phase_holds_two_simple_actions():
    table = duel()
    table.act("attack", "Fenris", by="Fenris", **FAR, dice=[misses(6)])
    with pytest.raises(IllegalError, match="no Complex Action"):
        table.act("attack", "Fenris", by="Fenris", mode="fa")
    table.act("aim", "Fenris", by="Fenris")
    with pytest.raises(IllegalError, match="no Simple Action"):
        table.act("attack", "Fenris", by="Fenris")


def test_the_combat_pool_refills_with_each_phase():
    table = duel()
    table.act("attack", "Fenris", pool=6, **FAR, dice=[misses(12)])
    field = next(each for each in table.form("attack", "Fenris").form.fields if each.name == "pool")
    assert list(field.options) == ["0", "1", "2"]
    table.act("next-turn")
    assert shown(table, "attack", "Fenris", pool=6)[0] == 12


def test_recoil_builds_through_a_phase():
    table = duel()
    assert shown(table, "attack", "Fenris", mode="fa", rounds=10, **FAR) == (6, 15)
    assert shown(table, "attack", "Fenris", mode="bf", **FAR) == (6, 8)
    table.act("attack", "Fenris", mode="bf", **FAR, dice=[misses(6)])
    assert shown(table, "attack", "Fenris", mode="bf", **FAR) == (6, 11)
    table.act("next-turn")
    assert shown(table, "attack", "Fenris", mode="bf", **FAR) == (6, 8)


@pytest.mark.parametrize(("weapon", "second"), [("heavy-pistol", 5), ("shotgun", 6)])
def test_the_second_shot_recoils(weapon, second):
    table = duel()
    change(table, "Fenris", {"picks": (Pick("weapons", weapon),)})
    table.act("attack", "Fenris", dice=[misses(6)])
    assert shown(table, "attack", "Fenris") == (6, second)


def test_a_revolver_fires_once_a_phase():
    table = duel()
    change(table, "Fenris", {"picks": (Pick("weapons", "heavy-revolver"),)})
    table.act("attack", "Fenris", by="Fenris", dice=[misses(6)])
    with pytest.raises(IllegalError, match="once in a phase"):
        table.act("attack", "Fenris", by="Fenris")


@pytest.mark.parametrize(
    ("who", "values", "expected"),
    [
        ("Fenris", {"range": "long", "cover": "partial"}, (6, 8)),
        ("Fenris", {"visibility": "minimal-light", "called": True}, (6, 12)),
        ("Fenris", {"shot": ["target-stationary", "second-firearm"], "engaged": 2}, (6, 7)),
        ("Fenris", {"pace": "running", "runs": True}, (6, 8)),
        ("GoldenEyes", {"visibility": "minimal-light"}, (6, 4)),
        ("GoldenEyes", {"weapon": "sniper-rifle"}, (4, 2)),
        ("Scarecrow", {"range": "medium"}, (5, 4)),
        ("Scarecrow", {"range": "long", "close": False}, (5, 6)),
        ("Scarecrow", {"range": "extreme"}, (5, 9)),
    ],
)
def test_modifiers(who, values, expected):
    assert shown(sr2_table("security-guard"), "attack", who, **values) == expected


def test_aim_movement_and_other_targets_are_counted():
    table = duel("ganger")
    table.act("aim", "Fenris")
    table.act("move", "Fenris", pace="walking-rough")
    assert shown(table, "attack", "Fenris", **FAR) == (6, 8)
    table.act("attack", "Fenris", target=GUARD, **FAR, dice=[misses(6)])
    assert shown(table, "attack", "Fenris", target="Ganger", **FAR) == (6, 11)


def test_one_run_in_a_turn_and_it_is_harder_to_hit():
    table = duel()
    table.act("move", "Fenris", by="Fenris", pace="running")
    assert table.said == ["Fenris covers up to 24 m."]
    assert shown(table, "attack", GUARD, target="Fenris") == (3, 6)
    table.act("next-turn")
    with pytest.raises(IllegalError, match="has run"):
        table.act("move", "Fenris", by="Fenris", pace="running")


def test_a_shot_is_staged_and_knocks_down():
    table = duel()
    table.act("attack", "Fenris", range="long", dice=[hits(4, 6), hits(1, 4), hits(1, 4), misses(4)])
    assert table[GUARD].monitor == Monitor(6)
    assert table[GUARD].effect("prone")
    assert table.world.phase(table[GUARD]).pool == 4
    assert "34 of 35 rounds" in on_sheet(table, "Fenris")["Assault rifle"].note


def test_pool_dice_alone_make_a_clean_miss():
    table = duel()
    table.act("attack", "Fenris", range="long", dice=[hits(1, 6), hits(2, 4)])
    assert table.said == [f"A clean miss: {GUARD} gets out of the way."]


def test_a_player_chooses_pool_dice_and_wounds_do_not_hinder_resistance():
    table = duel(knockdown=False)
    table.act("mark", "Fenris", track="stun", marked=6)
    table.act("attack", GUARD, target="Fenris", dice=[hits(1, 3)])
    table.choose(1, by="Fenris")
    table.reply(by="Fenris", dice=[[4]])
    table.reply(by="Fenris", dice=[hits(2, 4, face=4)])
    assert table["Fenris"].monitor == Monitor(1, 6)


def test_the_last_two_rounds_and_reloading():
    table = sr2_table("security-guard")
    change(table, "Fenris", fired={"assault-rifle": 33})
    assert table.form("attack", "Fenris", mode="bf").form.notes == ["Damage 10M. 2 rounds loaded."]
    table.act("attack", "Fenris", mode="bf", **FAR, dice=[misses(6)])
    assert "empty" in table.form("attack", "Fenris").problem
    table.act("reload", "Fenris")
    assert table["Fenris"].fired == {}


def test_melee_counts_reach_and_friends_for_both():
    table = sr2_table("troll-enforcer")
    assert shown(table, "attack", "Fenris", weapon="unarmed") == (6, 10)
    table.act("attack", "Fenris", weapon="katana", friends=2, dice=[hits(4, 4, 3), misses(9), misses(10)])
    assert [card.numbers[1].value for card in table.entry.cards[:2]] == [3, 5]
    assert table["Troll enforcer"].monitor == Monitor(10)


def test_the_defender_can_win_a_melee():
    table = sr2_table("security-guard", knockdown=False)
    table.act("attack", "Obsidian", weapon="unarmed", dice=[misses(2), hits(2, 4)])
    table.choose(0, dice=[[2]])
    assert table["Obsidian"].monitor == Monitor(0, 10)


def test_a_melee_tie_goes_to_the_attacker():
    table = sr2_table("security-guard", knockdown=False)
    table.act("attack", "Fenris", weapon="katana", dice=[hits(1, 4), hits(1, 4), misses(2), misses(4)])
    assert table[GUARD].monitor == Monitor(3)


def test_a_grenade_scatters_and_stages_itself():
    table = sr2_table("security-guard", knockdown=False)
    metres = {f"metres_{table.id(GUARD)}": 1}
    table.act("grenade", "Fenris", caught=[GUARD], **metres, dice=[hits(1, 3), [5]])
    assert list(table.prompts[0].options) == ["2", "3", "4"]
    table.choose(4, dice=[hits(2, 5), misses(4), misses(4)])
    assert table.entry.cards[-1].title == "Body against 6S"
    assert table[GUARD].monitor == Monitor(10)
    assert table["Fenris"].build.has("grenades", "offensive").count == 2


def test_a_grenades_form_gives_the_odds_of_where_it_lands():
    forecast = sr2_table().form("grenade", "Fenris").form.forecasts[0]
    # Thrown by hand, it scatters 1D6 metres, less 2 for each success.
    odds = Odds(forecast.dice.weights())
    on_the_spot = sum(share * min(6, 2 * thrown.successes) / 6 for thrown, share in odds.items())
    assert forecast.chances["Lands as aimed"] == on_the_spot < forecast.chances["Within 3 m"]


def test_demolitions_raises_power_and_distance_lowers_it():
    table = sr2_table("security-guard")
    metres = {f"metres_{table.id(GUARD)}": 3}
    table.act("charge", "Fenris", kilograms=6, caught=[GUARD], **metres, dice=[hits(3, 3), hits(9, 9)])
    assert table.said == ["The blast is 18D.", f"{GUARD} is out of its reach."]
    assert not table["Fenris"].build.picked("explosives")


def test_the_gm_may_withhold_a_players_demolitions():
    table = sr2_table()
    table.act("charge", "Fenris", by="Fenris", kilograms=6)
    table.choose("no")
    assert table.said == ["The blast is 15D."]


@pytest.mark.parametrize(
    ("delivery", "rolls", "off"),
    [("aerodynamic", [hits(1, 3), [4, 5]], 5), ("launcher", [hits(2, 6), [4, 5, 6]], 7)],
)
def test_other_ways_to_send_a_grenade(delivery, rolls, off):
    table = sr2_table()
    change(table, "Fenris", {"picks": (Pick("grenades", "offensive"), Pick("gear", "grenade-launcher"))})
    table.act("grenade", "Fenris", delivery=delivery, dice=rolls)
    assert table.said[0] == f"It lands {off} m off."


@pytest.mark.parametrize(
    ("successes", "news"), [(3, []), (2, ["Fenris staggers back a metre."]), (0, ["Fenris is knocked down."])]
)
def test_a_player_rolls_against_knockdown(successes, news):
    table = sr2_table("security-guard")
    table.act("attack", GUARD, target="Fenris", dice=[hits(1, 3)])
    table.choose(0, by="Fenris")
    table.reply(by="Fenris", dice=[misses(4)])
    table.reply(by="Fenris", dice=[hits(successes, 4)])
    assert table.said == ["Fenris takes a Moderate wound: 3 boxes.", *news]
    assert bool(table["Fenris"].effect("prone")) == (not successes)


@pytest.mark.parametrize(("weapon", "code"), [("heavy-pistol", "9S"), ("sniper-rifle", "14D")])
def test_a_called_shot_is_a_level_worse(weapon, code):
    notes = sr2_table().form("attack", "GoldenEyes", target="Fenris", weapon=weapon, called=True).form.notes
    assert notes[0].startswith(f"Damage {code}.")


def test_position_and_a_prone_opponent_in_melee():
    table = sr2_table("troll-enforcer")
    table.act("add-effect", "Troll enforcer", condition="prone")
    assert shown(table, "attack", "Fenris", weapon="katana", position="attacker", friends=-1) == (4, 3)


def test_a_target_learns_an_npcs_successes_but_not_its_dice():
    table = sr2_table("security-guard")
    table.act("attack", GUARD, target="Fenris", dice=[hits(2, 3)])
    (card,) = table.view("Fenris").pending[0].entry.cards
    assert (card.verdict, card.dice, card.numbers) == ("2 to beat", (), ())


def test_the_form_opens_on_the_last_target_until_it_drops():
    table = duel("ganger")
    table.act("attack", "Fenris", target="Ganger", **FAR, dice=[misses(6)])
    assert table.form("attack", "Fenris").form.values["target"] == table.id("Ganger")
    table.act("mark", "Ganger", track="physical", marked=10)
    assert table.form("attack", "Fenris").form.values["target"] == table.id(GUARD)


def test_an_unaware_attacker_who_loses_a_melee_resists_with_body_alone():
    table = sr2_table("security-guard", knockdown=False)
    table.act("add-effect", "Obsidian", condition="unaware")
    table.act("attack", "Obsidian", weapon="staff", pool=1, dice=[misses(3), hits(2, 4), [2]])
    assert table["Obsidian"].monitor.stun == 10
