"""Building, casting, splitting, sustaining and defending."""

from random import Random

import pytest

import shadowtable
from shadowtable.engine.model.world import Ground
from shadowtable.errors import IllegalError, InputError, StaleError
from shadowtable.rulesets.x07 import stats
from shadowtable.simulation.scenario import Scenario
from shadowtable.simulation.skirmish import Ending, Skirmish
from tests.support.dice import successes
from tests.support.fights import fight
from tests.support.magic import chips, initiate, next_round, options, rebuild, tracks
from tests.support.pages import pool
from tests.support.table import Table


def facing(*stocks, **kit):
    """No fight, so any Force can be cast at once."""
    table = Table()
    for stock in stocks:
        table.act("add-npcs", stock=stock, **kit)
    return table


def house_rule(table, name):
    table.act("settings", **{name: True})
    return table


def forces(table, caster="rikki", **values):
    return [int(each) for each in options(table, "cast", caster, "force", **values)]


def test_force_2_4_and_6_are_cast_on_the_first_second_and_third_action():
    table, highest = fight("rikki"), []
    for _ in range(4):
        highest.append(forces(table)[-1])
        table.act("build-force", "rikki")
        next_round(table)
    assert highest == [2, 4, 6, 6]
    assert tracks(table, "rikki") == (0, 0)


def test_force_that_has_not_been_built_is_refused():
    with pytest.raises(StaleError, match="Force"):
        fight("rikki").act("cast", "rikki", force=4, by="rikki")


def test_a_replica_builds_and_casts_in_one_turn():
    table = fight("rikki")
    table.act("edit", "rikki", initiative=11)
    table.act("build-force", "rikki", by="rikki")
    table.act("cast", "rikki", by="rikki", dice=[successes(4, of=13), successes(1, of=6)])
    assert (tracks(table, "Ganger"), tracks(table, "rikki")) == ((0, 5), (0, 1))
    assert chips(table, "rikki") == {}


def test_a_pulse_drains_and_keeps_the_force():
    table = fight("rikki")
    table.act("cast", "rikki", pulse=True, dice=[successes(0, of=11)])
    assert (tracks(table, "rikki"), forces(table)[-1]) == ((0, 1), 4)


@pytest.mark.parametrize(
    ("action", "values", "kept"),
    [
        ("damage", {"boxes": 4}, True),
        ("damage", {"boxes": 10}, False),
        ("build-force", {"spell": "heal"}, False),
        ("attack", {"dice": [successes(0, of=2)]}, False),
    ],
)
def test_what_loses_the_built_force(action, values, kept):
    table = fight("rikki")
    table.act("build-force", "rikki")
    next_round(table)
    table.act(action, "rikki", **values)
    assert ("Stunbolt at Force 2" in chips(table, "rikki").values()) is kept


def test_built_force_ends_with_the_fight():
    table = fight("rikki")
    table.act("build-force", "rikki")
    table.act("end-fight")
    assert chips(table, "rikki") == {}


def test_players_do_not_learn_what_an_npc_builds():
    table = fight(npcs=["street-mage"])
    table.act("build-force", "Street mage", spell="fireball")
    assert chips(table, "Street mage", by="sue") == {"Building a spell": ""}
    assert table.view("sue").log[0][0].lines == ()


def test_lost_essence_lowers_force_and_dice_and_initiation_raises_force():
    table = rebuild(Table(), "henry", ("ware", "wired-reflexes"))
    lost = 6 - forces(table, "henry")[-1]
    assert lost > 0
    assert pool(table, "cast", "henry", force=1) == f"{11 - lost} dice"
    assert forces(initiate(Table(), "henry", "masking"), "henry")[-1] == 8


def test_the_caster_splits_the_hits_between_effect_and_drain():
    table = facing("ganger")
    table.act("cast", "henry", spell="manabolt", force=4, dice=[successes(5, of=14), successes(2, of=6)])
    assert list(table.prompts[0].options.values()) == [
        "3 hits of effect, drain 3 stun",
        "2 hits of effect, drain 2 stun",
        "1 hit of effect, drain 1 stun",
    ]
    table.choose(1, by="henry")
    assert (tracks(table, "Ganger"), tracks(table, "henry")) == ((4, 0), (0, 2))


def test_force_caps_the_effect_and_spare_hits_go_to_the_drain():
    table = facing("ganger")
    table.act("cast", "henry", spell="manabolt", force=2, dice=[successes(6, of=12), successes(0, of=6)])
    assert (tracks(table, "Ganger"), tracks(table, "henry")) == ((3, 0), (0, 1))


def test_each_target_resists_and_adds_drain_and_spent_hits_come_off_every_margin():
    table = facing("ganger", count=3)
    rolls = [successes(4, of=13), successes(0, of=6), successes(3, of=6), successes(4, of=6)]
    gangers = ["Ganger 1", "Ganger 2", "Ganger 3"]
    table.act("cast", "rikki", force=4, targets=gangers, dice=rolls)
    table.choose(1)
    assert [tracks(table, each)[1] for each in (*gangers, "rikki")] == [5, 0, 0, 2]


def test_a_house_rule_splits_before_the_resistance():
    table = house_rule(facing("ganger"), "split_before_resistance")
    table.act("cast", "henry", spell="manabolt", force=4, dice=[successes(4, of=14)])
    table.choose(2, dice=[successes(2, of=6)])
    assert (tracks(table, "Ganger"), tracks(table, "henry")) == ((0, 0), (0, 1))


def test_fireball_at_force_4_with_essence_4_and_one_hit_spent():
    inputs = {"force": 4, "modifier": 4, "spent": 1, "essence_lost": "2"}
    assert shadowtable.resolve("x07.drain", inputs).result == {"stun": 4, "physical": 1}


@pytest.mark.parametrize(("lost", "stun"), [("0.5", 6), ("0.6", 5), ("1.5", 5), ("1.6", 4)])
def test_essence_rounds_half_down(lost, stun):
    result = shadowtable.resolve("x07.drain", {"force": 6, "modifier": 4, "essence_lost": lost}).result
    assert result == {"stun": stun, "physical": 7 - stun}


def test_a_fireball_is_dodged_and_soaked_and_more_targets_add_no_drain():
    table = facing("ganger", count=2)
    rolls = [successes(3, of=14), successes(1, of=6), successes(3, of=6)]
    table.act("cast", "henry", spell="fireball", targets=["Ganger 1", "Ganger 2"], glass=2, dice=rolls)
    table.choose(0, dice=[successes(1, of=8)])
    assert [tracks(table, each) for each in ("Ganger 1", "Ganger 2", "henry")] == [(5, 0), (0, 0), (0, 6)]


def test_a_failed_spell_drains_and_physical_drain_cannot_be_healed():
    table = facing("ganger")
    table.act("cast", "henry", spell="fireball", force=6, dice=[successes(0, of=16)])
    assert tracks(table, "henry") == (1, 6)
    assert "came from drain" in table.form("cast", "rikki", spell="heal").form.warnings[0]
    table.act("cast", "rikki", spell="heal", force=2, dice=[successes(2, of=11)])
    assert tracks(table, "henry") == (1, 6)


def test_a_house_rule_makes_all_of_that_drain_physical():
    table = house_rule(facing("ganger"), "all_drain_physical")
    table.act("cast", "henry", spell="fireball", force=6, dice=[successes(0, of=16)])
    assert tracks(table, "henry") == (7, 0)


def test_heal_treats_a_wound_once_and_stabilises():
    table = Table()
    table.act("damage", "sue", boxes=11)
    table.act("cast", "rikki", spell="heal", force=3, dice=[successes(5, of=12)])
    assert (tracks(table, "sue"), table.world.queue) == ((8, 0), ())
    assert "treated already" in table.form("cast", "rikki", spell="heal", by="rikki").form.warnings[0]
    table.act("cast", "rikki", spell="heal", force=3, dice=[successes(5, of=12)])
    assert tracks(table, "sue") == (8, 0)


@pytest.mark.parametrize(
    ("spell", "shown"),
    [
        ("clairvoyance", "reaches 45 m"),
        ("detect-life", "reaches 9 m"),
        ("invisibility", "+3 Harder to see"),
        ("silence", "+3 Harder to hear"),
        ("shield", "+3 Astral armor"),
        ("levitate", "moves a thing of Strength up to 3 at 3 m a round"),
    ],
)
def test_each_sustained_spell_lands_and_burdens_the_caster(spell, shown):
    table = rebuild(
        Table(), "henry", *(("spells", key) for key in ("detect-life", "invisibility", "silence", "levitate"))
    )
    table.act("cast", "henry", spell=spell, force=3, dice=[successes(6, of=13)])
    assert shown in chips(table, "henry").values()
    assert pool(table, "test", "henry", test="stealth").endswith("limit 1")
    table.act("drop-spell", "henry", by="henry")
    assert chips(table, "henry") == {}


def test_nobody_sustains_through_a_night():
    table = rebuild(Table(), "henry", ("spells", "invisibility"))
    table.act("cast", "henry", spell="invisibility", force=3, dice=[successes(6, of=13)])
    table.act("pass-time", amount=7, unit="hours")
    assert chips(table, "henry")
    table.act("pass-time", amount=8, unit="hours")
    assert chips(table, "henry") == {}


def test_levitate_lifts_no_more_strength_than_its_force():
    table = rebuild(Table(), "henry", ("spells", "levitate"))
    table.act("cast", "henry", spell="levitate", force=3, on=["sue", "rae"], dice=[successes(8, of=13)])
    assert (chips(table, "sue"), chips(table, "rae")) == ({}, {"Levitate": "3 m a round"})


def test_confusion_goes_by_half_the_hits_and_ends_when_the_caster_falls():
    table = facing("ganger")
    table.act("cast", "rikki", spell="confusion", dice=[successes(4, of=15), successes(1, of=6)])
    assert pool(table, "attack", "Ganger") == "6 dice, limit 2"
    table.act("damage", "rikki", boxes=9, kind="stun")
    assert (chips(table, "Ganger"), chips(table, "rikki")) == ({}, {})


def test_drain_that_knocks_the_caster_out_ends_the_spell():
    table = Table()
    table.act("damage", "rikki", boxes=9, kind="stun")
    table.act("cast", "rikki", spell="invisibility", on="sue", dice=[successes(6, of=15)])
    assert (chips(table, "sue"), tracks(table, "rikki")) == ({}, (0, 10))


def test_a_second_sustained_spell_replaces_the_first_and_is_not_made_harder_by_it():
    table = facing("ganger")
    table.act("cast", "henry", spell="shield", force=2, on="sue", dice=[successes(2, of=12)])
    assert pool(table, "cast", "henry", spell="manabolt") == "14 dice, limit 1"
    assert pool(table, "cast", "henry", spell="clairvoyance") == "14 dice"
    table.act("cast", "henry", spell="clairvoyance", dice=[successes(2, of=14)])
    assert (chips(table, "sue"), list(chips(table, "henry"))) == (
        {},
        ["Clairvoyance", "Sustaining Clairvoyance"],
    )


def test_astral_armor_adds_to_a_resistance_that_wounds_do_not_touch():
    table = fight("nasuke", npcs=["street-mage"])
    table.act("damage", "nasuke", boxes=6)
    table.act("cast", "Street mage", targets="nasuke", dice=[successes(2, of=10)])
    assert table.prompts[0].dice == "3 dice"
    table.enter(2)
    assert tracks(table, "nasuke") == (6, 0)


def test_spell_defence_takes_hits_off_for_5_initiative_until_the_round_ends():
    table = fight("sue", "henry", npcs=["street-mage"])
    table.act("cast", "Street mage", targets="sue", dice=[successes(4, of=10)])
    table.choose("defend", by="henry")
    table.reply(by="henry", dice=[successes(3, of=10)])
    table.reply(by="sue", dice=[successes(0, of=3)])
    assert tracks(table, "sue") == (0, 2)
    assert [each.place.score for each in table.view().figures if each.name == "Hermetic Henry"] == [4]
    next_round(table)
    assert [each.place.score for each in table.view().figures if each.name == "Hermetic Henry"] == [9]


def test_nobody_defends_without_initiative_left():
    table = fight("sue", "henry", npcs=["street-mage"])
    table.act("edit", "henry", initiative=0)
    table.act("cast", "Street mage", targets="sue", dice=[successes(4, of=10)])
    assert [prompt.title for prompt in table.prompts] == ["Spell resistance"]


def test_a_house_rule_keeps_the_initiative_lost():
    table = house_rule(fight("rikki", npcs=["street-mage"]), "disruption_lasts")
    table.act("cast", "rikki", dice=[successes(2, of=11), successes(2, of=8)])
    assert table.world.turn(table["Street mage"]).rolled == 4
    assert "The spell fails." in table.said


def test_shielding_adds_the_grade_to_spell_defence():
    table = initiate(fight("henry", npcs=["street-mage"]), "henry", "shielding")
    table.act("cast", "Street mage", targets="henry", dice=[successes(4, of=10)])
    table.choose("defend")
    assert table.prompts[0].dice == "12 dice"


def test_centering_needs_an_unbroken_chant_that_can_be_heard():
    table = initiate(fight("henry"), "henry", "centering")
    assert (pool(table, "cast", "henry"), pool(table, "cast", "henry", chant=False)) == ("14 dice", "12 dice")
    table.act("build-force", "henry", chant=False)
    assert pool(table, "cast", "henry", force=2) == "12 dice"
    table.undo()
    table.act("add-effect", "henry", on="silence", amount=1)
    assert pool(table, "cast", "henry") == "12 dice"


def test_a_totem_gives_dice_while_it_is_followed_and_cyberware_halves_them():
    table = Table()
    assert [pool(table, "cast", "rikki", spell=each) for each in ("heal", "invisibility")] == [
        "13 dice",
        "15 dice",
    ]
    assert (
        pool(rebuild(Table(), "rikki", ("ware", "simlink")), "cast", "rikki", spell="invisibility") == "14 dice"
    )
    table.act("add-effect", "rikki", condition="strayed")
    assert pool(table, "cast", "rikki", spell="invisibility") == "13 dice"


def test_living_tiles_make_a_spell_harder():
    assert pool(facing("ganger"), "cast", "rikki", tiles=3) == "13 dice, limit 3"


def test_a_bolt_needs_a_living_target_but_a_fireball_does_not():
    table = facing("car")
    assert table.id("Car") not in options(table, "cast", "henry", "targets", spell="manabolt")
    assert table.id("Car") in options(table, "cast", "henry", "targets", spell="fireball")
    with pytest.raises(InputError, match="tick at least one"):
        table.act("cast", "henry", spell="manabolt")


def test_a_spell_does_not_give_a_hidden_caster_away():
    table = facing("street-mage", where="hidden")
    table.act("cast", "Street mage", spell="invisibility", dice=[successes(2, of=12)])
    assert stats.value(table.world, table["Street mage"], "invisibility") == 2
    assert table.view("sue").log == []
    table.act("cast", "Street mage", spell="stunbolt", dice=[successes(0, of=12)])
    assert table["Street mage"].hidden
    assert table.view("sue").log == []


def test_only_the_gifted_are_offered_magic():
    table = Table()
    menus = {
        who: [each.action for each in table.view(who).menu(who).get("Magic", [])] for who in ("sue", "nasuke")
    }
    assert menus == {"sue": [], "nasuke": ["perceive"]}
    assert not {"Spells", "Magician"} & {section.title for section in table.view().sheet("sue")}
    with pytest.raises(IllegalError):
        table.act("cast", "sue", by="sue")


def test_the_tactic_pulses_a_combat_spell_until_its_drain_would_be_too_much():
    table = fight("rikki")

    def move():
        return table.state.ruleset.tactic(table.world, table["rikki"], [table["Ganger"]], Ground())

    casting = move().order
    assert (casting.working.spell.key, casting.working.force, casting.pulse) == ("stunbolt", 2, True)
    table.act("damage", "rikki", boxes=9, kind="stun")
    assert move().action == "attack"


def test_invisibility_hinders_attacks_like_darkness_unless_they_are_aimed_astrally():
    table = facing("ganger", "ghoul", "street-mage")
    table.act("cast", "rikki", spell="invisibility", on="sue", dice=[successes(4, of=15)])
    assert pool(table, "attack", "Ganger", target="sue") == "6 dice, limit 2"
    assert pool(table, "attack", "Ganger", target="sue", visibility="dark") == "6 dice, limit 2"
    assert pool(table, "cast", "Street mage", targets="sue") == "12 dice, limit 2"
    assert pool(table, "attack", "Ghoul", target="sue") == "10 dice"


@pytest.mark.parametrize("seed", range(10))
def test_magicians_and_spirits_fight_to_an_end_by_themselves(seed):
    table = facing("street-mage", "spirit", "fire-elemental")
    skirmish = Skirmish(Scenario("x07", table.world), Random(seed))
    assert skirmish.play() is not Ending.DRAW
    assert "cast" in {each.action for each in skirmish.story}


def test_a_focus_adds_its_force_to_one_category_of_spells():
    table = Table()
    table.act("pay", who="henry", karma=6, nuyen=0)
    table.act("bond-focus", "henry", by="henry", force=3, use="sorcery.combat")
    assert [pool(table, "cast", "henry", spell=each) for each in ("manabolt", "shield")] == [
        "17 dice",
        "14 dice",
    ]


def test_a_house_rule_rounds_essence_down():
    table = rebuild(Table(), "henry", ("ware", "muscle-augmentation"))
    assert forces(table, "henry")[-1] == 6
    assert forces(house_rule(table, "essence_rounds_down"), "henry")[-1] == 5


@pytest.mark.parametrize(("who", "chip"), [("sue", "spell:invisibility"), ("rikki", "sustaining")])
def test_lifting_a_spell_or_its_burden_ends_both(who, chip):
    table = Table()
    table.act("cast", "rikki", spell="invisibility", force=2, on=["sue"], dice=[successes(2, of=13)])
    assert all(chips(table, name) for name in ("sue", "rikki"))
    table.act("lift-effect", who, effect=chip)
    assert (chips(table, "sue"), chips(table, "rikki")) == ({}, {})
