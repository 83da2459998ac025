"""Magazines, bursts, special weapons, and kit that is used."""

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from tests.support.dice import successes
from tests.support.drafts import Draft
from tests.support.fights import fight
from tests.support.magic import chips, next_round
from tests.support.rigging import given, shown
from tests.support.table import Table


def armed(*picks, **npcs):
    return given(fight("sue", **npcs), "sue", *(Pick(*pick) for pick in picks))


def move(table, label):
    return next(each for each in table.view("sue").moves if each.label == label)


def test_a_burst_adds_dice_up_to_medium_range_until_the_smg_must_be_reloaded():
    table = armed()
    assert shown(table, "attack", "sue", burst=True, range="long")[1] == "9 dice, limit 1"
    assert "burst" not in table.form("attack", "sue", weapon="heavy-pistol").form.values
    for left in (30, 20, 10):
        assert move(table, "SMG").note == f"7P, {left} shots"
        table.act("attack", "sue", burst=True, dice=[successes(0, of=11)])
        next_round(table)
    with pytest.raises(IllegalError, match="0 shots left"):
        table.act("attack", "sue", by="sue")
    reload = move(table, "Reload SMG")
    table.act(reload.action, "sue", by="sue", **reload.values)
    assert (move(table, "SMG").note, table.world.turn(table["sue"]).secondary) == ("7P, 30 shots", True)


def test_a_runners_launcher_fires_the_grenades_that_they_carry():
    table = armed(("weapons", "grenade-launcher"), ("weapons", "flash-bang"))
    with pytest.raises(IllegalError, match="no grenade to launch"):
        table.act("grenade", "sue", by="sue", weapon="grenade-launcher:grenade", caught="Ganger")
    rolls = [successes(2, of=9), successes(0, of=6), successes(3, of=6)]
    table.act("grenade", "sue", weapon="grenade-launcher:flash-bang", caught="Ganger", dice=rolls)
    assert (table["Ganger"].monitor.stun, list(chips(table, "Ganger"))) == (4, ["Dazzled"])
    assert not table["sue"].build.has("weapons", "flash-bang")


def test_a_revolver_ignores_some_armor():
    table = armed(("weapons", "revolver"), npcs=["guard"])
    rolls = [successes(1, of=9), successes(0, of=8), successes(1, of=4 + 5 - 2)]
    table.act("attack", "sue", weapon="revolver", dice=rolls)
    assert table["Guard"].monitor.physical == 7


@pytest.mark.parametrize(("kit", "shocked"), [("earbuds", True), ("insulated-underwear", False)])
def test_a_taser_shocks_for_three_rounds_unless_kit_prevents_it(kit, shocked):
    table = given(armed(("weapons", "taser")), "Ganger", Pick("gear", kit))
    table.act(
        "attack", "sue", weapon="taser", dice=[successes(1, of=9), successes(0, of=6), successes(4, of=6)]
    )
    assert bool(table["Ganger"].effect("shocked")) == shocked
    for _ in range(3):
        next_round(table)
    assert not table["Ganger"].effects


def test_a_parry_is_a_house_rule():
    table = fight("sue", "nasuke", npcs=["bear"])
    table.act("settings", parrying=True)
    table.act("attack", "Bear", target="sue")
    table.choose("parry", by="sue", dice=[successes(3, of=18)])
    assert table.prompts[0].dice == "11 dice"
    table.enter(4, by="sue")
    assert table.view().figure("sue").place.score == 10 - 5


def test_a_cyberarm_is_the_cheaper_way_to_strength_and_holds_weapons_for_no_essence():
    flesh = Draft(level="ex-elite").pick("ware", "muscle-augmentation", level=2).pick("ware", "dermal-plating")
    chrome = Draft(level="ex-elite").pick("ware", "arm-hydraulics", level=2)
    assert chrome.faults == ["Arm hydraulics needs Cyberarm."]
    essence = chrome.pick("ware", "cyberarm").figure("Essence")
    chrome.pick("ware", "arm-gun")
    assert [chrome.figure(each) for each in ("Strength", "Armor")] == [
        flesh.figure("Strength"),
        flesh.figure("Armor"),
    ]
    assert (chrome.faults, chrome.figure("Essence")) == ([], essence)
    assert chrome.budget("Money")[0] < flesh.budget("Money")[0]


def test_an_implanted_weapon_is_never_dropped():
    table = armed(("ware", "spur"))
    table.act("add-effect", "sue", condition="disarmed")
    assert move(table, "Spur").note == "10P"


def test_a_stim_patch_takes_a_step_off_a_friends_wounds_for_ten_minutes():
    table = given(Table(), "sue", Pick("gear", "stim-patch"))
    table.act("damage", "rae", boxes=6)
    table.act("use-gear", "sue", by="sue", target="rae")
    assert shown(table, "test", "rae", test="driving")[1] == "9 dice, limit 1"
    assert table["rae"].effect("stim-patch").ends == table.world.clock + 600_000
    assert not table["sue"].build.has("gear", "stim-patch")


def test_a_tool_helps_only_with_its_own_job():
    table = given(Table(), "rae", Pick("gear", "camera-looper"))
    assert [shown(table, "break-in", "rae", fixture=each, level=1)[1] for each in ("lock", "camera")] == [
        "7 dice",
        "9 dice",
    ]


def test_manacles_are_harder_to_escape():
    table = given(armed(), "sue", Pick("gear", "containment-manacles"))
    table.act("restrain", "sue", target="Ganger")
    assert shown(table, "escape", "Ganger")[1] == "6 dice, limit 5"


def test_a_weaker_suit_counts_once_it_is_worn():
    table = given(Table(), "sue", Pick("armor", "tailored-suit"))
    table.act("wear", "sue", by="sue", suit="tailored-suit")
    assert [shown(table, "test", "sue", test=each)[1] for each in ("soak", "etiquette")] == [
        "13 dice",
        "3 dice",
    ]
