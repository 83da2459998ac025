"""Spirits, auras and projection."""

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError, StaleError
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Talent
from shadowtable.rulesets.minced.combat import turns
from tests.support.dice import successes as s
from tests.support.minced import tactic
from tests.support.minced_specialists import heard, mage, offered, person, quality, start_fight, table_of, thug
from tests.support.pages import pool

SPIRIT = "Fire spirit"


def summon(table, dice=8):
    table.act("summon", "Mage", spirit="fire", force=3, dice=[s(3, of=dice), s(1, of=3)])
    return table[SPIRIT].aura.service


def names(table):
    return [each.name for each in table.world.characters.values()]


@pytest.mark.parametrize(
    ("talent", "build", "gifts"),
    [
        (Talent.ADEPT, {}, set()),
        (Talent.ADEPT, {"second_sight": True}, {"perceive"}),
        (Talent.ASPECTED, {"aspect": "black"}, {"summon"}),
        (Talent.MYSTIC, {}, {"summon", "perceive"}),
        (Talent.MAGICIAN, {}, {"summon", "perceive", "project"}),
        (Talent.TECHNOMANCER, {}, set()),
    ],
)
def test_each_talent_has_its_own_gifts(talent, build, gifts):
    table = table_of(mage(talent=talent, build=build))
    assert offered(table, "Mage") & {"summon", "perceive", "project"} == gifts


def test_a_spirit_owes_a_task_for_each_net_success_and_then_leaves():
    table = table_of(mage())
    assert (summon(table).tasks, table["Mage"].aura.tallies) == (2, {"summoning": 3})
    assert (table[SPIRIT].owner, stats.value(table.world, table[SPIRIT], "hp")) == ("mage", 25)
    table.act("task", "Mage", by="Mage")
    table.act("task", "Mage", by="Mage")
    assert "task" not in offered(table, "Mage")
    table.act("pass-time", amount=1, unit="minutes")
    assert names(table) == ["Mage"]


def test_a_spirit_on_its_last_task_stays_to_attack():
    table = table_of(mage(), thug())
    summon(table)
    table.act("task", "Mage")
    table.act("task", "Mage", task="Attack the thug")
    table.act("start-fight", dice=[[1], [1], [6]])
    table.act("attack", SPIRIT, by="Mage", target="Thug", weapon="unarmed", dice=[s(2, of=6), s(0, of=2)])
    assert table["Thug"].harm.hp_lost == 2 + 2 - 1
    table.act("end-fight")
    assert names(table) == ["Mage", "Thug"]


def test_a_second_spirit_replaces_an_unbound_one():
    table = table_of(mage())
    summon(table)
    table.act("summon", "Mage", spirit="air", force=1, dice=[s(1, of=8), s(0, of=1)])
    assert names(table) == ["Mage", "Air spirit"]


def test_a_fight_is_one_task():
    table = table_of(mage(), thug())
    summon(table)
    start_fight(table).act("end-fight")
    assert table[SPIRIT].aura.service.tasks == 2  # It only stood by.
    start_fight(table).dice.then_random = True
    table.act("attack", SPIRIT)
    table.answer_everything()
    table.act("end-fight")
    assert table[SPIRIT].aura.service.tasks == 1


def test_a_spirit_that_leaves_on_its_own_turn_passes_the_turn_on():
    table = table_of(mage(), thug())
    summon(table)
    table.act("start-fight", dice=[[3], [2], [6]])
    table.act("dismiss", "Mage")
    assert table.current == "Mage"


@pytest.mark.parametrize("bound", [False, True])
def test_only_a_bound_spirit_stays_past_sleep(bound):
    table = table_of(mage(banishing=2))
    summon(table)
    table.act("bind", "Mage", dice=[s(1, of=6), s(0 if bound else 1, of=3)])
    table.act("pass-time", amount=8, unit="hours", activity="rest")
    assert (SPIRIT in names(table)) == bound


def test_banishing_takes_tasks_away_and_spirit_bane_takes_2_dice():
    table = table_of(mage(), mage(quality("spirit-bane", option="fire"), name="Rival", banishing=4))
    summon(table)
    table.act("banish", "Rival", target=SPIRIT, dice=[s(3, of=6), s(1, of=3)])
    assert SPIRIT not in names(table)
    with pytest.raises(StaleError):
        table.act("summon", "Rival", spirit="fire")


@pytest.mark.parametrize(("aspect", "binds"), [("shaman", True), ("black", False)])
def test_among_the_aspected_only_a_shaman_binds(aspect, binds):
    table = table_of(mage(talent=Talent.ASPECTED, build={"aspect": aspect}))
    summon(table)
    assert ("bind" in offered(table, "Mage")) == binds


def test_spirit_affinity_gives_a_die_and_a_task():
    table = table_of(mage(quality("spirit-affinity", option="fire")))
    assert pool(table, "summon", "Mage", spirit="air") == "8 dice"
    assert summon(table, dice=9).tasks == 3


def test_a_spirit_whisperer_gets_a_die_and_a_stronger_spirit():
    table = table_of(mage(quality("spirit-whisperer")))
    assert (summon(table, dice=9).force, table["Mage"].aura.tallies) == (4, {"summoning": 3})


def test_a_pariah_summons_nothing_and_draws_every_spirit():
    table = table_of(mage(npc=True), person("Friend"), mage(quality("spirit-pariah"), name="Pariah"))
    summon(table)
    table.act("start-fight", dice=[[1], [1], [1], [6]])
    move = tactic(table, SPIRIT, "Friend", "Pariah")
    assert move.order.target.id == "pariah"
    assert "summon" not in offered(table, "Pariah")


@pytest.mark.parametrize(("rolled", "sees"), [(1, False), (2, True)])
def test_astral_perception_must_meet_the_background_count(rolled, sees):
    table = table_of(mage(spirit_summoning=5, intelligence=2))
    table.act("background", count=2)
    table.act("perceive", "Mage", dice=[s(rolled, of=7)])
    assert bool(table["Mage"].effect("perceiving")) == sees


@pytest.mark.parametrize("rolled", range(1, 6))
def test_each_success_reads_more_of_an_aura_and_only_the_reader_learns_it(rolled):
    facts = ["is mundane", "with cyberware", "Essence 5.9", "No bioware", "a technomancer"]
    table = table_of(mage(), thug(Pick("ware", "datajack"), talent=Talent.TECHNOMANCER), person("Friend"))
    table.act("read-aura", "Mage", by="Mage", target="Thug", dice=[s(rolled, of=8)])
    assert [fact for fact in facts if fact in heard(table, "Mage")] == facts[:rolled]
    assert heard(table, "Friend") == ""


def test_the_oblivious_lose_a_success_in_astral_space():
    assert pool(table_of(mage(quality("oblivious"))), "perceive", "Mage") == "8 dice, −1 success"


def test_an_astral_chameleon_is_harder_to_read_and_fades_in_half_the_time():
    table = table_of(mage(quality("astral-chameleon")), mage(name="Rival"))
    table.act("cast", "Mage", spell="armor-1", dice=[s(1, of=8)])
    assert pool(table, "read-aura", "Rival") == "6 dice"
    table.act("pass-time", amount=89, unit="minutes")
    assert "follow-signature" in offered(table, "Rival")
    table.act("pass-time", amount=1, unit="minutes")
    assert "follow-signature" not in offered(table, "Rival")


@pytest.mark.parametrize(
    ("qualities", "said"), [((), "The trail is lost."), ((quality("astral-beacon"),), "It leads to Mage.")]
)
def test_an_astral_beacon_takes_one_success_less_to_follow(qualities, said):
    table = table_of(mage(*qualities), mage(name="Rival", assessing=2))
    table.act("cast", "Mage", spell="armor-1", dice=[s(1, of=8)])
    table.act("follow-signature", "Rival", dice=[s(2, of=6)])
    assert table.said == [said]


def test_in_astral_space_willpower_governs_skills_and_initiative():
    table = table_of(mage(willpower=6), thug())
    table.act("project", "Mage")
    assert pool(table, "summon", "Mage") == "10 dice"
    assert "attack" not in offered(table, "Mage")
    start_fight(table)
    assert turns.score(table.world, table["Mage"], table.world.turn(table["Mage"])) == 10 + 6 + 6


def test_a_projecting_mage_must_make_a_physical_target_out():
    table = table_of(mage(), thug())
    table.act("project", "Mage")
    table.act("make-out", "Mage", dice=[s(2, of=8), s(2, of=4)])
    with pytest.raises(IllegalError, match="has not made Thug out"):
        table.act("cast", "Mage", by="Mage", spell="mana-bolt")
    table.act("make-out", "Mage", dice=[s(3, of=8), s(2, of=4)])
    table.act("cast", "Mage", by="Mage", spell="mana-bolt", dice=[s(1, of=8), s(0, of=2)])
    assert table["Thug"].harm.hp_lost == 7


def test_wound_modifier_5_kills_in_astral_space_however_tough_the_mage():
    table = table_of(mage(quality("tough-as-nails")))
    table.act("project", "Mage")
    table.act("damage", "Mage", amount=4 + 5, kind="magical", form="astral")
    assert table["Mage"].dead


@pytest.mark.parametrize("blow", [{"amount": 10}, {"amount": 9, "kind": "magical", "form": "body"}])
def test_wound_modifier_5_to_the_body_only_knocks_out(blow):
    table = table_of(mage())
    table.act("project", "Mage")
    table.act("damage", "Mage", **blow)
    assert (table["Mage"].harm.wound, table["Mage"].dead, table["Mage"].effects) == (5, False, ())
    assert table.said[-1] == "Knocked out, Mage is pulled back into their body."


def test_an_attack_on_a_projecting_magician_says_that_it_is_on_the_body():
    table = table_of(mage(), thug())
    table.act("project", "Mage")
    assert "This hits the body" in table.form("attack", "Thug").form.notes[0]
    table.act("attack", "Thug", dice=[s(1, of=4)])
    assert table.entry.title == "Thug strikes Mage's body (Unarmed)"


@pytest.mark.parametrize(
    ("form", "dodge", "named"), [("astral", [s(0, of=4)], "astral form"), ("body", [], "body")]
)
def test_a_caster_with_astral_sight_chooses_the_form_or_the_body(form, dodge, named):
    table = table_of(mage(), mage(name="Rival", npc=True))
    table.act("project", "Mage")
    table.act("perceive", "Rival", dice=[s(1, of=8)])
    table.act("cast", "Rival", spell="mana-bolt", form=form, dice=[s(3, of=8), *dodge])
    assert f"Rival casts Mana Bolt at Mage's {named}" in [entry.title for entry, _ in table.view().log]
    assert (table["Mage"].harm.wound, table["Mage"].dead) == (5, form == "astral")


@pytest.mark.parametrize("returns", [False, True])
def test_the_body_dies_after_essence_hours(returns):
    table = table_of(mage(Pick("ware", "smartlink")))
    table.act("project", "Mage")
    table.act("pass-time", amount=329, unit="minutes")
    assert not table["Mage"].dead
    if returns:
        table.act("return", "Mage")
    table.act("pass-time", amount=1, unit="minutes")
    assert table["Mage"].dead != returns


def test_a_social_quality_is_no_switch_on_summoning():
    table = table_of(mage(quality("first-impression")))
    forms = (table.form("summon", "Mage"), table.form("test", "Mage", test="negotiation"))
    assert ["if_first_meeting" in {each.name for each in form.form.fields} for form in forms] == [False, True]
