"""Shots, blows, grapples and blasts."""

import pytest

from shadowtable.errors import IllegalError
from tests.support.dice import successes
from tests.support.fights import fight
from tests.support.legwork import carrying
from tests.support.pages import on_sheet
from tests.support.table import Table


def pools(table, attacker, **values):
    return [forecast.summary for forecast in table.form("attack", attacker, **values).form.forecasts]


def effects(character):
    return {effect.name: effect.level for effect in character.effects}


def test_hits_beyond_the_dodge_add_to_the_damage():
    table = fight("sue")
    table.act("attack", "sue", range="long", dice=[successes(5, of=9), successes(2, of=6), successes(4, of=6)])
    assert table["Ganger"].monitor.physical == 5


@pytest.mark.parametrize(
    ("dodged", "said"), [(4, "Samurai Sue only grazes Ganger."), (5, "Samurai Sue misses.")]
)
def test_a_tie_grazes_and_a_better_dodge_misses(dodged, said):
    table = fight("sue")
    table.act("attack", "sue", range="long", dice=[successes(5, of=9), successes(dodged, of=6)])
    assert (table.said, table["Ganger"].monitor.physical) == ([said], 0)


def test_a_defenders_penalty_creates_no_hits():
    table = fight("sue")
    table.act("add-effect", "Ganger", on="dodge", amount=3, channel="harder")
    table.act("attack", "sue", dice=[successes(1, of=9), successes(0, of=6), successes(0, of=6)])
    assert table["Ganger"].monitor.physical == 8


def test_an_unaware_target_rolls_no_dodge():
    table = fight("sue")
    table.act("attack", "sue", unaware=True, dice=[successes(2, of=9), successes(1, of=6)])
    assert table["Ganger"].monitor.physical == 8


def test_one_modifier_of_each_category_adds_up():
    awful = {"range": "astronomical", "cover": "good-cover", "visibility": "pitch-black", "size": "van"}
    assert pools(Table(), "rae", target="sue", **awful) == ["8 dice, limit 4"]
    assert pools(Table(), "sue", target="rae", range="point-blank") == ["13 dice"]


def test_the_range_is_remembered_for_each_target_and_can_be_taken_back():
    table = fight("sue", npcs=["ganger", "guard"])
    table.act("attack", "sue", target="Ganger", range="short", dice=[successes(0, of=11)])
    assert pools(table, "sue", target="Ganger") + pools(table, "sue", target="Guard") == ["11 dice", "9 dice"]
    table.act("attack", "sue", target="Ganger", range="medium", dice=[successes(0, of=9)])


def test_a_heavy_weapon_needs_strength():
    table = Table()
    table.act("add-npcs", weapons="lmg")
    assert pools(table, "Ganger") == ["6 dice, limit 3"]


def test_ganging_up_stops_at_three_steps_and_starts_again_each_round():
    table = fight("sue", npcs=["ganger"] * 5)
    others = [f"Ganger {number}" for number in range(2, 6)]
    assert pools(table, "Ganger", **{"with": others}) == ["6 dice", "8 dice", "10 dice", "12 dice", "12 dice"]
    table.act("next-turn")
    table.act(
        "attack", "Ganger", dice=[successes(0, of=dice) for dice in (6, 8, 10, 12, 12)], **{"with": others}
    )
    assert pools(table, "Ganger 2") == ["8 dice"]
    table.act("next-turn")
    assert (table.world.fight.round, pools(table, "Ganger 2")) == (2, ["6 dice"])


def test_longer_reach_helps_the_dodge_and_shorter_costs_nothing():
    table = fight("nasuke")
    table.act("attack", "Ganger", target="nasuke", weapon="knife", dice=[successes(1, of=6)])
    assert table.prompts[0].dice == "10 dice"  # 7, 1 from Combat sense, and 2 for a troll's arms and a sword.
    table.cancel()
    table.act("attack", "nasuke", weapon="sword", dice=[successes(1, of=13), successes(2, of=6)])


@pytest.mark.parametrize(("soaked", "felled"), [(4, {"Knocked down": 1, "Disarmed": 1}), (5, {})])
def test_a_blow_of_more_than_strength_knocks_down(soaked, felled):
    table = fight("sue")
    table.act(
        "attack",
        "sue",
        weapon="unarmed",
        dice=[successes(1, of=11), successes(0, of=6), successes(soaked, of=6)],
    )
    assert effects(table["Ganger"]) == felled


def test_the_disarmed_have_only_their_hands_until_they_pick_up_their_weapons():
    table = fight("sue")
    table.act("add-effect", "sue", condition="disarmed")
    assert list(table.form("attack", "sue").form.fields[1].options) == ["unarmed"]
    table.act("secondary", "sue", by="sue", deed="disarmed")
    assert "smg" in table.form("attack", "sue").form.fields[1].options


def test_a_shot_never_knocks_down():
    table = fight("sue")
    table.act("attack", "sue", dice=[successes(1, of=9), successes(0, of=6), successes(0, of=6)])
    assert (table["Ganger"].monitor.physical, effects(table["Ganger"])) == (8, {})


def test_a_creatures_power_has_limited_uses():
    table = fight("sue", npcs=["hellhound"])
    for _ in range(3):
        table.act("attack", "Hellhound", weapon="fire-breath", dice=[successes(0, of=10)])
    with pytest.raises(IllegalError, match="3 times in a fight"):
        table.act("attack", "Hellhound", weapon="fire-breath")


def test_a_closed_vehicle_is_armor_and_is_damaged_in_turn():
    table = fight("sue")
    table.act("add-npcs", stock="car", dice=[[1]])
    table.act("board", "Ganger", vehicle="Car")
    table.act(
        "attack",
        "sue",
        target="Ganger",
        dice=[successes(3, of=9), successes(0, of=6), successes(9, of=16), successes(6, of=20)],
    )
    assert (table["Ganger"].monitor.physical, table["Car"].monitor.physical) == (1, 4)


@pytest.fixture
def grapple():
    """Sue has tackled a ganger, for 2 stun and a hold of 3."""
    table = fight("sue")
    table.act("tackle", "sue", dice=[successes(4, of=11), successes(1, of=6), successes(5, of=6)])
    return table


def test_a_tackle_deals_base_damage_and_the_margin_is_the_hold(grapple):
    assert (grapple["Ganger"].monitor.stun, effects(grapple["Ganger"])) == (2, {"Held": 3})
    assert pools(grapple, "Ganger") == ["6 dice, limit 3"]
    assert (
        "only the dominant fighter may strike"
        in grapple.form("attack", "Ganger", weapon="knife").form.warnings[0]
    )


def test_the_holder_splits_hits_and_never_holds_more_than_strength(grapple):
    grapple.act("grapple", "sue", dice=[successes(6, of=11)])
    assert list(grapple.prompts[0].options) == ["0", "1", "2", "3", "4"]
    grapple.choose(4, dice=[successes(1, of=6)])
    assert (grapple["Ganger"].monitor.stun, effects(grapple["Ganger"])) == (3, {"Held": 7})


def test_breaking_free_ignores_the_hold(grapple):
    grapple.act("break-free", "Ganger", dice=[successes(2, of=6)])
    assert effects(grapple["Ganger"]) == {"Held": 1}
    grapple.act("break-free", "Ganger", dice=[successes(1, of=6)])
    assert effects(grapple["Ganger"]) == {}


def test_a_grapple_ends_when_the_holder_falls(grapple):
    grapple.act("damage", "sue", boxes=10, kind="stun")
    assert effects(grapple["Ganger"]) == {}


def test_a_grenade_prompts_everyone_in_the_blast_at_once():
    table = Table()
    table.act("add-npcs", stock="lieutenant")
    table.act("grenade", "Lieutenant", caught=["sue", "skye"], metres_skye=4, dice=[successes(2, of=10)])
    assert [prompt.name for prompt in table.prompts] == ["Samurai Sue", "Silver Skye"]
    table.enter(3, to="sue", by="sue")
    table.enter(2, to="skye", by="skye")
    table.enter(3, to="skye", by="skye")
    assert (table["sue"].monitor.physical, table["skye"].monitor.physical) == (0, 12 - 4 - 3)


def test_a_blasts_card_says_why_each_one_escaped():
    table = Table()
    table.act("add-npcs", stock="lieutenant")
    throw = {"caught": ["sue", "skye"], "metres_skye": 12}
    assert list(table.form("grenade", "Lieutenant", **throw).form.forecasts[0].chances) == ["Lands as aimed"]
    table.act("grenade", "Lieutenant", **throw, dice=[successes(2, of=10)])
    table.enter(3, to="sue", by="sue")
    assert [line.verdict for line in table.entry.lines if line.verdict] == ["Dodges clear", "Too far off"]


def test_the_gm_places_a_missed_grenade():
    table = Table()
    table.act("add-npcs", stock="lieutenant")
    table.act("grenade", "Lieutenant", caught=["skye"], dice=[successes(0, of=10)])
    assert table.view("skye").pending[0].waiting_for == ("the GM",)
    table.choose(6)
    table.enter(0, by="skye")
    table.enter(2, by="skye")
    assert table["skye"].monitor.physical == 12 - 6 - 2


def test_a_launcher_fires_any_grenade_with_heavy_weapons():
    table = Table()
    table.act("add-npcs", level=4, weapons="grenade-launcher")
    form = table.form("grenade", "Ganger").form
    assert list(form.fields[0].options.values()) == [
        f"Grenade launcher: {load}"
        for load in (
            "grenade 12P",
            "stun grenade 10S",
            "flash-bang 7S",
            "gas grenade 6S",
            "incendiary grenade 9P",
        )
    ]
    assert form.forecasts[0].roller.title == "Heavy Weapons"


def test_a_thrown_grenade_is_gone():
    table = carrying(carrying(Table(), "sue", "weapons", "grenade"), "sue", "weapons", "grenade")
    table.dice.then_random = True
    for left in ("Grenade × 2", "Grenade × 1"):
        assert left in on_sheet(table, "sue")
        table.act("grenade", "sue", by="sue")
        table.answer_everything()
    with pytest.raises(IllegalError, match="not possible"):
        table.act("grenade", "sue", by="sue")


def test_a_tied_attack_has_one_verdict():
    table = fight("sue")
    table.act("attack", "sue", target="Ganger", extra_harder=2, extra_dice=-3, dice=[successes(2, of=6)])
    assert (table.entry.cards[0].verdict, table.said) == (
        "fails, as a tie goes to the limit",
        ["Samurai Sue misses."],
    )
    table = fight("sue")
    table.act("attack", "sue", target="Ganger", extra_dice=-3, dice=[successes(2, of=6), successes(2, of=6)])
    assert table.entry.cards[1].verdict == "holds, as a tie goes to the defender"
    assert table.said == ["Samurai Sue only grazes Ganger."]


def test_repeat_on_asks_for_real_dice_and_only_for_a_weapon_in_hand():
    table = fight("sue")
    table.act("edit", "sue", initiative=25)
    table.act("keep-rolls", "sue", by="sue", real=True)
    table.act("attack", "sue", by="sue", target="Ganger")
    table.enter(0, by="sue")
    repeat = table.view("sue").moves[0]
    table.act(repeat.action, "sue", by="sue", **repeat.values)
    assert (repeat.label, [each.by_hand for each in table.prompts]) == ("Repeat on Ganger", [True])
    table.enter(0, by="sue")
    table.act("add-effect", "sue", condition="disarmed")
    assert repeat not in table.view("sue").moves


def test_what_the_text_does_not_give_is_marked_as_ours():
    rules = Table().world.settings
    assert {rules.conditions[key].origin_of("about") for key in ("unaware", "knocked-down", "disarmed")} == {
        "stand-in"
    }
    assert [rules.weapons[key].origin_of("name") for key in ("grenade", "stun-grenade")] == [
        "rulebook",
        "stand-in",
    ]
