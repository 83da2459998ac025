"""Initiative, actions, attacks and wounds."""

import pytest

from shadowtable.errors import IllegalError
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.state import Harm
from shadowtable.rulesets.minced.system import SYSTEM
from tests.support.dice import successes
from tests.support.minced import build, fields, fight_with, log, order, shown, stat, table_with

PISTOL = "weapons/heavy-pistol"
VESTED = build("armor/armor-vest")


def test_a_shot_is_quickness_and_pistols_against_reaction_and_dodge():
    table = fight_with(PISTOL, mook=VESTED)
    table.act("attack", "Ada", dice=[successes(3, 8), successes(1, 3)])
    assert table["Mook"].harm == Harm(hp_lost=5, wound=2)
    assert order(table) == [("Ada", 16), ("Mook", 9)]


def test_a_critical_hit_multiplies_before_armor_and_knocks_out():
    table = fight_with(PISTOL, mook=VESTED)
    table.act("attack", "Ada", dice=[successes(4, 8), successes(0, 3), [4, 5, 6, 3]])
    assert table["Mook"].harm == Harm(hp_lost=10, wound=7)
    assert SYSTEM.glance(table.world, table["Mook"]).state == "Knocked out"


def test_a_tie_misses_and_a_glitch_needs_no_dodge():
    table = table_with(PISTOL)
    table.act("attack", "Ada", dice=[successes(2, 8), successes(2, 3)])
    table.act("attack", "Ada", dice=[successes(0, 8)])
    assert table["Mook"].harm == Harm()


def test_the_wounded_cannot_dodge_or_run_and_their_wounds_add_up():
    table = fight_with(PISTOL, state={"harm": Harm(5, 1)})
    with pytest.raises(IllegalError, match="wounded"):
        table.act("run", "Ada", by="Ada")
    table.act("attack", "Mook", dice=[successes(1, 8)])
    assert table["Ada"].harm == Harm(12, 5)
    assert "Ada has a critical injury" in log(table)


@pytest.mark.parametrize(
    ("settings", "wound"), [({}, 5), ({"wounds_add": False}, 3), ({"wounds_after_armor": True}, 4)]
)
def test_the_other_readings_of_wounds(settings, wound):
    table = table_with(house_rules=settings, state={"harm": Harm(0, 2)})
    table.act("damage", "Ada", amount=7)
    assert table["Ada"].harm.wound == wound


@pytest.mark.parametrize(
    ("kind", "harm"),
    [
        ("physical", Harm(4, 1)),
        ("magical", Harm(5, 2)),
        ("elemental", Harm(8, 5)),
        ("pure", Harm(8, 5)),
        ("stun", Harm(stun=8)),
    ],
)
def test_each_kind_of_damage_has_its_own_reduction(kind, harm):
    table = table_with("armor/armor-vest")
    table.act("damage", "Ada", amount=8, kind=kind)
    assert table["Ada"].harm == harm


def test_stun_above_body_and_willpower_knocks_out():
    table = table_with()
    table.act("damage", "Ada", amount=7, kind="stun")
    assert not stats.is_out(table.world, table["Ada"])
    table.act("damage", "Ada", amount=1, kind="stun")
    assert stats.is_out(table.world, table["Ada"])


def test_death_comes_at_no_hp_and_the_gm_can_take_it_back():
    table = table_with()
    table.act("damage", "Ada", amount=25, kind="pure")
    assert SYSTEM.glance(table.world, table["Ada"]).dead
    table.act("mark", "Ada", track="hp", marked=3)
    assert (table["Ada"].dead, table["Ada"].harm.hp_lost) == (False, 22)


def test_cover_allows_defending_with_its_bonus():
    table = fight_with()
    table.act("take-cover", "Ada", behind="car")
    table.act("next-turn")
    table.act("attack", "Mook", dice=[successes(3, 8)])
    table.reply(dice=[successes(3, 3 + 4)])
    table.act("attack", "Mook", cover="body", shield=6, dice=[successes(3, 8)])
    table.reply(dice=[successes(3, 3 + 6)])
    assert table["Ada"].harm == Harm()


@pytest.mark.parametrize(
    ("mode", "dice", "hp_lost", "fired"),
    [("double-tap", 7, 7, 2), ("burst", 6, 8, 3), ("full-auto", 4, 11, 10)],
)
def test_firing_modes_trade_dice_and_rounds_for_damage(mode, dice, hp_lost, fired):
    table = fight_with("weapons/smg", skills={"automatic_weapons": 4})
    table.act("attack", "Ada", mode=mode, dice=[successes(1, dice), successes(0, 3)])
    assert (table["Mook"].harm.hp_lost, table["Ada"].fired) == (hp_lost, {"smg": fired})


def test_an_empty_gun_must_be_reloaded_which_rules_out_a_full_turn():
    table = fight_with("weapons/smg", state={"fired": {"smg": 30}})
    with pytest.raises(IllegalError, match="Reload"):
        table.act("attack", "Ada", by="Ada")
    table.act("reload", "Ada", by="Ada")
    with pytest.raises(IllegalError, match="full turn"):
        table.act("attack", "Ada", by="Ada", mode="full-auto")


def test_a_turn_has_one_action_and_an_aim_helps_one_shot():
    table = fight_with(PISTOL)
    table.act("aim", "Ada", by="Ada")
    table.act("attack", "Ada", by="Ada", dice=[successes(0, 9)])
    assert shown(table, "attack") == "8 dice"
    with pytest.raises(IllegalError, match="used this turn's action"):
        table.act("attack", "Ada", by="Ada")


def test_two_weapons_each_attack_at_four_dice_less():
    table = fight_with(PISTOL, "weapons/light-pistol", mook=build(body=9))
    table.act("attack", "Ada", hand="both", dice=[successes(1, 4), successes(0, 3)] * 2)
    assert table["Mook"].harm.hp_lost == (8 - 4) + (6 - 4)


def test_a_called_shot_costs_successes_and_ignores_armor():
    table = table_with(PISTOL, mook=VESTED)
    table.act("attack", "Ada", called=True, dice=[successes(4, 8), successes(0, 3)])
    assert table["Mook"].harm.hp_lost == 7


def test_strength_7_and_unarmed_6_roll_13_dice_and_a_trolls_axe_outreaches():
    assert shown(table_with(strength=7, skills={"unarmed": 6}), "attack") == "13 dice"
    assert shown(table_with("weapons/axe", metatype="troll"), "attack") == "6 dice"


def test_disarming_takes_two_net_successes():
    table = fight_with()
    table.act("disarm", "Ada", dice=[successes(3, 4), successes(1, 3)])
    assert list(fields(table, "attack", "Mook")["weapon"].options) == ["unarmed"]
    table.act("pick-up", "Mook")
    assert "heavy-pistol" in fields(table, "attack", "Mook")["weapon"].options


def test_running_for_more_turns_than_body_tires():
    table = fight_with()
    for _ in range(4):
        assert not table["Ada"].fatigue
        table.act("run", "Ada", by="Ada")
        table.act("next-turn")
        table.act("next-turn")
    assert table["Ada"].fatigue == {"running": 1}


def test_the_surprised_lose_the_first_round_and_cannot_dodge_in_it():
    table = table_with("armor/security-armor")
    table.act("ambush")
    table.reply(dice=[successes(2, 4)])
    table.act("start-fight", dice=[[6], [1]])
    assert table.current == "Mook"
    table.act("attack", "Mook", dice=[successes(1, 8)])
    table.act("next-turn")
    assert (table.current, table["Ada"].effects) == ("Ada", ())


def test_an_ambush_in_the_first_round_takes_the_turn_from_a_victim():
    table = fight_with()
    table.act("ambush")
    table.reply(dice=[successes(3, 4)])
    assert table.current == "Ada"
    table.act("ambush")
    table.reply(dice=[successes(0, 4)])
    assert table.current == "Mook"


def test_fitting_knowledge_adds_reaction_until_the_fight_ends():
    table = fight_with(skills={"combat_tactics": 5})
    table.act("read-the-fight", "Ada")
    assert (stat(table, "reaction"), order(table)[0]) == (1, ("Ada", 17))
    table.act("end-fight")
    assert stat(table, "reaction") == 0


def test_a_barrier_has_twice_its_bonus_in_armor_and_its_bonus_in_hp():
    table = table_with(PISTOL)
    table.act("add-npcs", stock="barrier-car", name="Door")
    assert (stat(table, "armor", "Door"), stat(table, "hp", "Door")) == (8, 4)
    table.act("attack", "Ada", target="Door", dice=[successes(3, 8)])
    assert table["Door"].harm == Harm(hp_lost=2)


def test_a_new_fight_heals_nobody():
    table = fight_with(state={"harm": Harm(5, 2)})
    table.act("end-fight")
    table.act("start-fight", dice=[[6], [1]])
    assert (table["Ada"].harm, order(table)[0]) == (Harm(5, 2), ("Ada", 14))


def test_a_player_sees_no_odds_that_rest_on_an_npc():
    table = table_with(PISTOL)
    assert list(table.form("attack", "Ada", by="Ada").form.forecasts[0].chances) == ["At least 1 success"]
    assert "Wounds" in table.form("attack", "Ada").form.forecasts[0].chances


def test_a_house_rule_holds_on_the_sheet_and_in_the_fight():
    table = table_with(house_rules={"hp_per_body": 1, "knockout": 20})
    assert SYSTEM.glance(table.world, table["Ada"]).tracks[0].size == stat(table, "hp") == 13
    table.act("damage", "Ada", amount=13, kind="pure")
    assert table["Ada"].dead


def test_the_gm_edits_only_what_they_change():
    table = fight_with(PISTOL)
    table.act("edit", "Ada", intelligence=6, sneak=2, wound=1, shift=-3)
    assert table["Ada"].build.skills == {"pistols": 4, "dodge": 3, "sneak": 2}
    assert (stat(table, "intelligence"), order(table)[0]) == (6, ("Ada", 12))
