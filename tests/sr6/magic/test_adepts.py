import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.sr6.build import Talent
from tests.support.dice import successes
from tests.support.sr6 import Sr6Table
from tests.support.sr6_specialists import NO_DRAIN, built, gm_plays


def test_a_player_can_take_their_time_over_the_drain_of_a_boost():
    table = Sr6Table(ann=built(Pick("powers", "attribute-boost", 2, "agility"), talent=Talent.ADEPT))
    table.act("adept-power", "Ann", by="Ann", dice=[successes(0, 6)])
    table.reply(by="Ann", dice=[successes(1, 8)])
    assert table.boxes("Ann") == (0, 1)


def test_an_adept_who_buys_ware_chooses_the_power_that_goes():
    powers = Pick("powers", "improved-reflexes", 3), Pick("powers", "critical-strike")
    table = Sr6Table(ann=built(*powers, talent=Talent.ADEPT))
    table.act("buy", "Ann", by="Ann", table="ware", key="datajack")
    table.choose("critical-strike:", by="Ann")
    assert (table["Ann"].build.picked("powers"), table.prompts) == ([powers[0]], [])


def test_a_new_magician_cannot_have_a_focus_that_is_too_hard_to_find():
    table = Sr6Table(ann=built(Pick("foci", "power-focus", 4), Pick("foci", "spellcasting-focus", 4, "combat")))
    faults = table.state.ruleset.builder.review(table.world, table["Ann"]).faults
    assert [each for each in faults if "Availability" in each] == ["Power focus has an Availability above 6."]


def without_edge(*powers, **others):
    table = Sr6Table(ann=built(*powers, talent=Talent.ADEPT), **others)
    table.act("mark", "Ann", track="edge", marked=0)
    return table


def rolls(table, **values):
    """Ann stops at her roll only if she has Edge to spend on it."""
    table.act("test", "Ann", by="Ann", throw="roll", dice=[successes(1, 8)], **values)
    return [key for each in table.prompts if each.name == "Ann" for key in each.options]


@pytest.mark.parametrize(
    ("power", "fits", "does_not"),
    [
        (Pick("powers", "enhanced-perception"), {"test": "perception"}, {"test": "stealth"}),
        (Pick("powers", "improved-sense", 1, "hearing"), {"test": "listening"}, {"test": "perception"}),
        (
            Pick("powers", "direction-sense"),
            {"test": "outdoors", "fitting": "direction-sense"},
            {"test": "outdoors"},
        ),
    ],
)
def test_a_sense_gives_edge_for_its_own_test_alone(power, fits, does_not):
    table = without_edge(power)
    assert (rolls(table, **does_not), rolls(table, **fits)) == ([], ["reroll-1"])
    table.reply("boost", option="reroll-1", by="Ann", dice=[[6]])
    assert (table.entry.cards[0].count, table.edge("Ann")) == (2, 0)
    table.give("Ann", "dazed")
    assert rolls(table, **fits) == []


def test_danger_sense_gives_edge_against_surprise():
    table = without_edge("powers danger-sense").fight()
    table.act("surprise", who="Ann")
    table.reply("roll", by="Ann", dice=[successes(2, 8)])
    table.reply("boost", option="reroll-1", by="Ann", dice=[[6]])
    assert (table.statuses("Ann"), table.edge("Ann")) == ([], 0)


@pytest.mark.parametrize("power", ["kinesics", "vocal-control"])
def test_a_social_power_gives_edge_to_keep_once_in_an_encounter(power):
    table, held = without_edge(f"powers {power}"), []
    for passes in (False, False, True):
        if passes:
            table.act("pass-time", amount=10, unit="minutes")
        table.act("test", "Ann", by="Ann", test="con", fitting=power, dice=[successes(1, 8)])
        held.append(table.edge("Ann"))
    assert held == [1, 1, 2]


def test_spell_resistance_gives_edge_to_keep():
    table = gm_plays(without_edge("powers spell-resistance", bob=built("spells confusion")), "Ann")
    table.act("cast", "Bob", target="Ann", dice=[successes(0, 8), NO_DRAIN])
    assert table.edge("Ann") == 1


@pytest.mark.parametrize(("test", "boosts"), [("listening", []), ("perception", ["reroll-1"])])
def test_traceless_walk_denies_edge_to_a_listener(test, boosts):
    table = without_edge("powers enhanced-perception", cal=built("powers traceless-walk", talent=Talent.ADEPT))
    assert rolls(table, test=test, rival="Cal", rival_test="stealth") == boosts


def qi(power, force=4):
    return Pick("foci", "qi-focus", force, power, "bonded")


@pytest.mark.parametrize("power", ["kinesics", "vocal-control"])
def test_a_qi_focus_gives_a_social_power_once_in_an_encounter(power):
    table = without_edge(qi(power))
    table.act("focus", "Ann")
    for _ in range(2):
        table.act("test", "Ann", by="Ann", test="con", fitting=power, dice=[successes(1, 8)])
        assert table.edge("Ann") == 1


def test_a_qi_focus_gives_direction_sense():
    table = without_edge(qi("direction-sense"))
    table.act("focus", "Ann")
    assert rolls(table, test="outdoors", fitting="direction-sense") == ["reroll-1"]


@pytest.mark.parametrize("on", [True, False])
def test_a_qi_focus_gives_traceless_walk_while_it_is_on(on):
    table = without_edge("powers enhanced-perception", cal=built(qi("traceless-walk"), talent=Talent.ADEPT))
    if on:
        table.act("focus", "Cal")
    assert bool(rolls(table, test="listening", rival="Cal", rival_test="stealth")) != on


def test_improved_reflexes_in_a_qi_focus_shuts_out_ware_too():
    table = without_edge(qi("improved-reflexes"), "ware reaction-enhancers")
    before = table.pool("Ann", "defense")
    table.act("focus", "Ann")
    assert table.pool("Ann", "defense") == before == 9


def test_a_qi_focus_adds_its_levels_to_the_same_power():
    table = without_edge(qi("combat-sense"), "powers combat-sense")
    table.act("focus", "Ann")
    assert table.pool("Ann", "defense") == 11 and "Combat Sense 3" in table.items("Ann")


@pytest.mark.parametrize(
    ("power", "use"), [("killing-hands", "adept-power"), ("astral-perception", "perceive-astrally")]
)
def test_a_power_ends_with_the_focus_that_held_it(power, use):
    table = without_edge(qi(power))
    table.act("focus", "Ann")
    table.act(use, "Ann")
    assert len(table.statuses("Ann")) == 2
    table.act("focus", "Ann")
    assert table.statuses("Ann") == []
