"""Force Potency, casting, drain, alchemy and the background count."""

import pytest

import shadowtable
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.seats import GM
from shadowtable.errors import IllegalError, InputError, StaleError
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Talent
from shadowtable.rulesets.minced.magic import talent
from shadowtable.rulesets.minced.magic.tables import School
from shadowtable.rulesets.minced.system import SYSTEM
from shadowtable.simulation.matchups import attack_odds
from tests.support.dice import successes as s
from tests.support.minced import tactic
from tests.support.minced_specialists import mage, offered, person, quality, start_fight, table_of, thug
from tests.support.pages import pool

VEST = Pick("armor", "armor-vest")


def cast(table, spell="armor-1", times=1, dice=8, **values):
    for _ in range(times):
        table.act("cast", "Mage", spell=spell, dice=[s(2, of=dice)], **values)


def value(table, name, stat):
    return stats.value(table.world, table[name], stat)


def faults(character):
    table = table_of(character)
    return " ".join(table.state.ruleset.builder.review(table.world, table[character.name]).faults)


def test_an_adept_with_chi_casting_4_and_essence_4_5_has_potency_5():
    played = shadowtable.resolve("minced.potency", {"kind": "adept", "skill": 4, "essence": "4.5"})
    table = table_of(person("Adept", Pick("ware", "wired-reflexes"), talent=Talent.ADEPT, chi_casting=4))
    assert played.result["potency"] == talent.potency(table.world, table["Adept"], School.CHI).value == 5


def test_essence_above_6_is_refused():
    with pytest.raises(InputError, match="at most 6"):
        shadowtable.resolve("minced.potency", {"kind": "adept", "skill": 4, "essence": "7"})


def test_below_2_essence_there_is_no_magic():
    chrome = (Pick("ware", "wired-reflexes", 2), Pick("ware", "muscle-replacement", 2))
    table = table_of(mage(*chrome, Pick("spells", "armor-2", grade="anchored")))
    assert not offered(table, "Mage") & {"cast", "summon", "project", "perceive"}
    assert value(table, "Mage", "armor") == 0


def test_armor_is_cast_three_times_for_nothing_and_acid_stream_keeps_its_own_tally():
    table = table_of(mage(), thug())
    cast(table, times=3)
    table.act("cast", "Mage", spell="acid-stream", dice=[s(0, of=8)])
    assert table["Mage"].aura.tallies == {"armor-1": 9, "acid-stream": 4}
    assert stats.fatigue(table.world, table["Mage"]) == 0


@pytest.mark.parametrize(("reading", "damage"), [("all", 18), ("past-three", 9), ("once", 3)])
def test_a_fourth_casting_brings_major_fatigue_and_a_fifth_damage(reading, damage):
    table = table_of(mage(), overcasting=reading)
    cast(table, times=4)
    table.act("drop-spell", "Mage")
    assert (stats.fatigue(table.world, table["Mage"]), table["Mage"].harm.hp_lost) == (3, 0)
    assert table.form("cast", "Mage", spell="armor-1").form.warnings == [
        f"Drain: major fatigue and {damage} magical damage." + " It will knock Mage out." * (damage > 3)
    ]
    table.act("cast", "Mage", spell="armor-1", dice=[s(0, of=8)])
    assert (table["Mage"].harm.hp_lost, stats.is_out(table.world, table["Mage"])) == (damage, damage > 3)


def test_drain_is_magical_damage():
    table = table_of(mage(VEST, quality("magical-resistance", 2)))
    cast(table, times=4)
    armor, resistance = (stats.value(table.world, table["Mage"], name) for name in ("armor", "mr"))
    cast(table)
    assert (armor, resistance, table["Mage"].harm.hp_lost) == (3 + 2, 2, 18 - 5 - 2)


def test_the_overages_of_two_spells_add_up():
    table = table_of(mage(spellcasting=3), thug())
    cast(table, times=3, dice=7)
    assert stats.fatigue(table.world, table["Mage"]) == 1
    for _ in range(3):
        table.act("cast", "Mage", spell="mana-bolt", dice=[s(0, of=7)])
    assert stats.fatigue(table.world, table["Mage"]) == 2


def test_only_a_nights_sleep_lifts_drain():
    table = table_of(mage())
    cast(table, times=4)
    table.act("pass-time", amount=4, unit="hours", activity="rest")
    assert stats.fatigue(table.world, table["Mage"]) == 3
    table.act("pass-time", amount=4, unit="hours", activity="rest")
    assert (stats.fatigue(table.world, table["Mage"]), table["Mage"].aura.tallies) == (0, {})


def test_a_sensitive_system_takes_2_more_drain_damage():
    table = table_of(mage(quality("sensitive-system")))
    cast(table, times=5)
    assert table["Mage"].harm.hp_lost == 20 - 2  # Armor I has taken hold.


def test_a_house_rule_makes_mystic_adepts_suffer_drain():
    table = table_of(mage(talent=Talent.MYSTIC), mystic_adepts_drain=True)
    cast(table, times=4)
    assert stats.fatigue(table.world, table["Mage"]) == 3


def test_mystic_adepts_cast_at_no_cost():
    table = table_of(mage(talent=Talent.MYSTIC))
    cast(table, times=5)
    assert (table["Mage"].aura.tallies, table["Mage"].harm.hp_lost) == ({}, 0)


def test_armor_lasts_a_scene_and_its_grades_do_not_add():
    table = table_of(mage(spells=("armor-1", "armor-2")))
    cast(table)
    assert value(table, "Mage", "armor") == 2
    cast(table, "armor-2")
    assert value(table, "Mage", "armor") == 4
    table.act("pass-time", amount=10, unit="minutes")
    assert value(table, "Mage", "armor") == 0


def test_a_spell_ends_when_it_is_dropped_or_its_caster_goes_down():
    table = table_of(mage(), person("Friend"))
    cast(table, target="Friend")
    table.act("drop-spell", "Mage")
    assert value(table, "Friend", "armor") == 0
    cast(table, target="Friend")
    table.act("mark", "Mage", track="wound", marked=5)
    assert value(table, "Friend", "armor") == 0


@pytest.mark.parametrize(
    ("spell", "stat"), [("iron-fist", "melee_damage"), ("quick-step", "reaction"), ("stone-skin", "dr")]
)
def test_a_chi_spell_is_a_simple_action_on_its_caster(spell, stat):
    table = start_fight(table_of(mage(spells=(spell,), talent=Talent.ADEPT, chi_casting=4), thug()))
    before = value(table, "Mage", stat)
    cast(table, spell)
    assert value(table, "Mage", stat) > before
    assert not table.world.turn(table["Mage"]).moved


def test_another_spell_takes_a_full_turn():
    table = start_fight(table_of(mage(), thug()))
    table.act("take-cover", "Mage")
    with pytest.raises(IllegalError, match="full turn"):
        table.act("cast", "Mage", by="Mage", spell="armor-1")


@pytest.mark.parametrize(
    ("spell", "hp_lost", "lingers"),
    [
        ("mana-bolt", 4, []),
        ("acid-stream", 3, ["acid"]),
        ("flame", 6, ["engulfed"]),
        ("frost", 6, []),
        ("shock", 6, []),
    ],
)
def test_attack_spells_land_by_their_element(spell, hp_lost, lingers):
    table = table_of(mage(spells=(spell,)), thug(VEST))
    table.act("cast", "Mage", dice=[s(2, of=8), s(1, of=2)])
    assert (table["Thug"].harm.hp_lost, [effect.key for effect in table["Thug"].effects]) == (hp_lost, lingers)


def test_flame_does_not_engulf_armor_as_high_as_its_force():
    table = table_of(mage(), thug(Pick("armor", "armor-jacket")))
    table.act("cast", "Mage", spell="flame", dice=[s(2, of=8), s(1, of=2)])
    assert table["Thug"].effects == ()


def test_heal_works_once_for_each_wound():
    table = table_of(mage(), person("Friend"))
    table.act("mark", "Friend", track="hp", marked=20)
    cast(table, "heal")
    assert table["Friend"].harm.hp_lost == 6
    with pytest.raises(IllegalError, match="has done what it can"):
        table.act("cast", "Mage", by="Mage", spell="heal", target="Friend")


def test_detect_life_reaches_20_feet_a_success_and_reminds_only_the_gm_of_the_hidden():
    table = table_of(mage(spells=("detect-life",)))
    table.act("add-npcs", name="Lurker", where="hidden")
    cast(table, "detect-life")
    assert table["Mage"].effects[0].doing == "within 40 ft"
    assert "Hidden and alive: Lurker." in table.said
    assert "Lurker" not in str(table.view("Mage").log)


def test_the_invisible_are_hard_to_hit_until_perception_beats_the_casting():
    table = table_of(mage(spells=("invisibility",)), thug(Pick("weapons", "light-pistol"), pistols=6))
    cast(table, "invisibility")
    table.act("spot", "Thug", dice=[s(2, of=8)])
    assert pool(table, "attack", "Thug") == "2 dice"
    table.act("spot", "Thug", dice=[s(3, of=8)])
    assert pool(table, "attack", "Thug") == "10 dice"


def test_counterspell_must_beat_the_casting():
    table = table_of(mage(), mage(name="Rival", counterspell=3))
    cast(table)
    table.act("counterspell", "Rival", dice=[s(2, of=7)])
    assert value(table, "Mage", "armor") == 2
    table.act("counterspell", "Rival", dice=[s(3, of=7)])
    assert value(table, "Mage", "armor") == 0


@pytest.mark.parametrize(("aspect", "dodge"), [("black", 5), ("aural", 2)])
def test_an_aspected_magician_counters_and_wards_only_their_own_school(aspect, dodge):
    rival = mage(name="Rival", talent=Talent.ASPECTED, counterspell=3, build={"aspect": aspect})
    table = table_of(mage(), thug(), rival)
    cast(table)
    assert "counterspell" not in offered(table, "Rival")
    table.act("ward", "Rival", target="Thug")
    table.act("cast", "Mage", spell="mana-bolt", target="Thug", dice=[s(2, of=8), s(2, of=dodge)])
    assert "A miss." in table.said


def test_a_spell_above_force_potency_cannot_be_cast_without_focused_concentration():
    table = table_of(mage(spells=("armor-1", "armor-2"), spellcasting=0))
    with pytest.raises(StaleError):
        table.act("cast", "Mage", spell="armor-2")
    table = table_of(mage(quality("focused-concentration"), spells=("armor-2",), spellcasting=0))
    cast(table, "armor-2", dice=4)
    assert (value(table, "Mage", "armor"), stats.fatigue(table.world, table["Mage"])) == (4, 1)


@pytest.mark.parametrize(("qualities", "tally"), [((), 7), ((quality("focused-concentration"),), 6)])
def test_a_spell_one_beyond_its_focus_drains_more_without_focused_concentration(qualities, tally):
    table = table_of(mage(Pick("foci", "focus", 5), *qualities, spells=("armor-2",)))
    cast(table, "armor-2", dice=9, focus=True)
    assert table["Mage"].aura.tallies == {"armor-2": tally}


def test_elemental_focus_adds_2_dice_to_its_element_alone():
    table = table_of(mage(quality("elemental-focus", option="fire")), thug())
    assert [pool(table, "cast", "Mage", spell=spell) for spell in ("flame", "acid-stream")] == [
        "10 dice",
        "8 dice",
    ]


def test_hatred_adds_2_damage_and_1_drain_to_attack_spells():
    table = table_of(mage(quality("empowered-by-hatred")), thug(VEST))
    table.act("cast", "Mage", spell="mana-bolt", dice=[s(2, of=8), s(1, of=2)])
    cast(table)
    assert (table["Thug"].harm.hp_lost, table["Mage"].aura.tallies) == (6, {"mana-bolt": 4, "armor-1": 3})


@pytest.mark.parametrize(("alchemy", "tally"), [(1, 2), (4, 1)])
def test_a_preparation_takes_alchemy_off_the_tally_once(alchemy, tally):
    table = table_of(mage(alchemy=alchemy))
    table.act("prepare", "Mage", spell="armor-1", dice=[s(1, of=4 + alchemy)])
    cast(table, times=2)
    assert table["Mage"].aura.tallies == {"armor-1": tally + 3}


def test_enchanting_a_focus_costs_half_its_price():
    table = table_of(mage(alchemy=4))
    table.act("enchant", "Mage", force=3, dice=[s(3, of=8)])
    assert (table["Mage"].build.has("foci", "focus").level, table["Mage"].nuyen) == (3, 5500)
    with pytest.raises(IllegalError, match="Force 3 already"):
        table.act("enchant", "Mage", force=2)


@pytest.mark.parametrize(
    ("count", "summary", "tally"),
    [
        (2, "8 dice", 3),
        (3, "8 dice, −1 success", 4),
        (5, "8 dice, −1 success", 6),
        (7, "8 dice, −2 successes", 8),
        (8, "8 dice, −3 successes", 0),
        (12, "8 dice, −4 successes", 0),
    ],
)
def test_background_count_costs_successes_and_drain(count, summary, tally):
    table = table_of(mage())
    table.act("acclimate", "Mage", count=1)
    table.act("background", count=count + 1)
    assert pool(table, "cast", "Mage", spell="armor-1") == summary
    cast(table)
    assert table["Mage"].aura.tallies.get("armor-1", 0) == tally


def test_mana_burns_the_awakened_each_turn():
    table = table_of(mage(Pick("spells", "armor-2", grade="anchored"), body=10), thug())
    table.act("background", count=9)
    start_fight(table)
    assert (table["Mage"].harm.hp_lost, table["Mage"].harm.stun) == (12 - 4, 4)  # Armor II counts.
    table.act("next-turn")
    assert table["Thug"].harm.hp_lost == 0


def test_outside_a_fight_mana_burns_every_4_minutes():
    table = table_of(mage())
    table.act("background", count=8)
    lost = []
    for _ in range(3):
        table.act("pass-time", amount=3, unit="minutes")
        lost.append(table["Mage"].harm.hp_lost)
    assert (lost, table["Mage"].harm.stun) == ([0, 6, 12], 0)


def test_learning_costs_the_force_and_anchoring_twice_that():
    table = table_of(mage())
    table.act("learn-spell", "Mage", spell="armor-2")
    table.act("anchor", "Mage", spell="armor-2")
    assert (table["Mage"].karma, value(table, "Mage", "armor")) == (2, 4)
    with pytest.raises(IllegalError, match="do not add up"):
        table.act("cast", "Mage", by="Mage", spell="armor-1")


@pytest.mark.parametrize(
    ("character", "fault"),
    [
        (mage(spells=("iron-fist",)), "Iron Fist is a chi spell"),
        (mage(spells=("heal",), talent=Talent.ASPECTED, build={"aspect": "black"}), "Heal is a health spell"),
        (mage(spells=("armor-2",), spellcasting=0), "Armor II has Force 6, and Force Potency allows 5"),
        (mage(Pick("spells", "armor-2", grade="anchored")), "begins with 0 anchored spells, not 1"),
        (person("Mundane", Pick("forms", "veil")), "Only a technomancer"),
    ],
)
def test_the_builder_names_what_cannot_be_learned(character, fault):
    assert fault in faults(character)


def test_a_spell_beyond_the_priority_costs_20_resource_points():
    def spent(*spells):
        table = table_of(mage(spells=spells, build={"priorities": {"magic": 2}}))
        review = table.state.ruleset.builder.review(table.world, table["Mage"])
        return next(each.spent for each in review.budgets if each.label.startswith("Resource"))

    four = ("flame", "frost", "shock", "heal")
    assert spent(*four, "mana-bolt") - spent(*four) == 20


def test_an_unplayed_mage_casts_until_drain_would_set_in():
    table = start_fight(table_of(mage(spells=("flame",)), thug(body=10)))
    actions = []
    for _ in range(3):
        move = tactic(table, "Mage", "Thug")
        actions.append(move.action)
        table.act(move.action, "Mage", dice=[s(0, of=8 if move.action == "cast" else 4)])
        table.act("next-turn")
        table.act("next-turn")
    assert actions == ["cast", "cast", "attack"]


def test_the_odds_page_weighs_an_attack_spell_as_its_form_does():
    table = table_of(mage(), thug())
    assert set(SYSTEM.attacks(table.world, table["Mage"])) == {"acid-stream", "mana-bolt", "flame"}
    ask = Form(GM, {"attacker": "mage", "with": "flame"}, showing=True)
    (forecast,) = table.form("cast", "Mage", spell="flame").form.forecasts
    assert attack_odds(ask, "minced", table.world) == forecast.outcomes
