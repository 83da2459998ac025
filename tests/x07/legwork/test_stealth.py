"""Stealth against Perception, patrols, locks and restraints."""

import pytest

from shadowtable.errors import IllegalError
from shadowtable.web.rendering import regions
from tests.support.dice import successes
from tests.support.fights import fight
from tests.support.legwork import carrying, cover_of
from tests.support.pages import pool
from tests.support.table import Table


def sneaking(hits=3):
    table = Table()
    table.act("sneak", "skye", by="skye", dice=[successes(hits, of=7)])
    return table


def limit(table, **values):
    """The observer's net limit, before any of it turns into dice."""
    _dice, steps = table.form("notice", **values).form.forecasts[0].roller.numbers
    return sum(part.amount for part in steps.parts if part.label != "Turned into dice")


def test_stealth_hits_are_the_observers_limit():
    table = sneaking(3)
    table.act("notice", dice=[successes(3, of=8)])
    assert table.said == ["Nothing is noticed."]
    table.act("notice", dice=[successes(4, of=8)])
    assert table.said == ["A guard notices Silver Skye."]
    assert [effect.name for effect in table["skye"].effects] == ["Spotted"]


def test_the_sheets_tile_and_the_gms_request_give_cover_too():
    table = Table()
    table.act("test", "sue", test="stealth", dice=[successes(2, of=7)])
    table.act("ask-test", test="stealth", who=["skye"])
    table.enter(4)
    assert (cover_of(table, "sue", "physical"), cover_of(table, "skye", "physical")) == (2, 4)


def test_a_secret_stealth_roll_changes_no_phone():
    table = Table()
    before = regions(table.view("skye"))
    table.act("ask-test", test="stealth", who=["skye"], secret=True, dice=[successes(2, of=7)])
    assert (cover_of(table, "skye", "physical"), regions(table.view("skye"))) == (2, before)
    table.act("test", "skye", by="skye", test="firearms", dice=[successes(1, of=7)])


def test_a_troll_and_moving_cyberlimbs_are_harder_on_their_own_roll():
    table = carrying(Table(), "sue", "ware", "cyberleg")
    assert pool(table, "sneak", "nasuke").endswith("limit 1")
    assert "limit" not in pool(table, "sneak", "nasuke", realm="matrix")
    assert [pool(table, "sneak", "sue"), pool(table, "sneak", "sue", still=True)] == [
        "7 dice, limit 1",
        "7 dice",
    ]


def test_a_trolls_size_counts_once():
    table = Table()
    assert limit(table, who=["nasuke"]) == -1
    table.act("ask-test", test="stealth", who=["nasuke"])
    table.enter(3)
    assert limit(table, who=["nasuke"]) == 2


def test_withholding_too_few_lowers_the_cover_until_the_next_careful_action():
    table = sneaking(3)
    table.act("break-in", "skye", withheld_physical=1, dice=[successes(2, of=8)])
    assert limit(table) == 1
    table.act("break-in", "skye", dice=[successes(2, of=6)])
    assert limit(table) == 3
    table.undo()
    assert limit(table) == 1


def test_an_attack_in_a_fight_withholds_nothing_unless_asked():
    table = fight("skye")
    table.act("ask-test", test="stealth", who=["skye"])
    table.enter(3)
    assert [pool(table, "attack", "skye"), pool(table, "attack", "skye", withheld_physical=3)] == [
        "7 dice",
        "4 dice",
    ]


def test_one_condition_of_each_category_adds_up():
    assert limit(sneaking(1), distance="far", weather="pitch-black", movement="fast", searching="combing") == 2


@pytest.mark.parametrize(
    ("again", "expected"), [("known", 1), ("pointed-out", 0), ("marked", -1), ("tracked", -2)]
)
def test_hiding_again(again, expected):
    table = sneaking(1)
    table.act("notice", dice=[successes(2, of=8)])
    table.act("sneak", "skye", dice=[successes(4, of=7)])
    assert table.entry.title == "Silver Skye hides again"
    assert limit(table, again=again) == expected


@pytest.mark.parametrize(("looks_on", "passes", "looks"), [(1, 2, 1), (5, 6, 5)])
def test_patrols_at_a_dock_and_at_a_guarded_site(looks_on, passes, looks):
    table = sneaking(1)
    table.act("notice", patrol=looks_on, minutes=5, dice=[[passes], [passes], [looks], successes(2, of=8)])
    assert table.said == ["A guard notices Silver Skye.", "That is in minute 3."]


def test_players_notice_a_hidden_npc_without_learning_of_it_otherwise():
    table = Table()
    table.act("add-npcs", where="hidden")
    table.act("sneak", "Ganger", dice=[successes(2, of=6)])
    before = regions(table.view("sue"))
    table.act("notice", observers=["sue"], secret=True, dice=[successes(3, of=6)])
    assert regions(table.view("sue")) == before
    table.act("notice", observers=["sue"])
    assert "Cover" not in "".join(regions(table.view("sue")).values())
    table.enter(3, by="sue")
    assert not table["Ganger"].hidden


@pytest.mark.parametrize(
    ("model", "harder"),
    [("mini-climber", 3), ("medium-rotor", 1), ("motorcycle", 0), ("car", -1), ("truck", -3)],
)
def test_drones_by_size_and_movement(model, harder):
    table = Table()
    table.act("add-npcs", stock=model, name="Drone")
    seen = {"who": ["Drone"], "observers": ["sue"]}
    assert limit(table, **seen) == limit(table, **seen, movement="fast") == harder - 1
    assert limit(table, **seen, movement="motionless") == harder + 1


def test_a_blimp_rolls_4_dice_and_only_inside_the_beam():
    table = Table()
    table.act("launch", "rae")
    table.act("steer", "rae", link="directional")
    table.act("sneak", "rae", realm="matrix", dice=[successes(2, of=8)])
    signal = {"realm": "matrix", "who": ["Small rotor"]}
    assert pool(table, "notice", **signal, in_beam=True) == "4 dice, limit 2"
    table.act("notice", **signal)
    assert (table.entry.cards, table.said) == ((), ["Nothing is noticed."])


def test_faraday_foil_stops_a_beam():
    table = Table()
    table.act("launch", "rae")
    table.act("add-effect", "Small rotor", condition="faraday-foil")
    with pytest.raises(IllegalError, match="Faraday foil"):
        table.act("steer", "rae", by="rae", link="directional")


def test_clothing_hides_items_up_to_its_size():
    table = Table()
    assert limit(table, who=["skye"], what="light-pistol") == 3 + 1
    assert limit(table, who=["skye"], what="item", size="small") == 2 + 1
    assert limit(table, who=["sue"], what="smg") == 2


def test_a_weapon_in_use_has_two_values_in_place_of_its_size():
    table = sneaking(2)
    assert limit(table, what="light-pistol", state="wielder") == 2 - 3
    assert limit(table, what="light-pistol", state="impact") == -1
    assert limit(table, what="narcoject-dart", state="wielder") == 2 + 1


@pytest.mark.parametrize(("rolled", "said"), [(3, "The lock is beaten."), (2, "The lock holds.")])
def test_a_lock_takes_its_level_in_successes(rolled, said):
    table = Table()
    table.act("break-in", "skye", by="skye", level=3, dice=[successes(rolled, of=9)])
    assert table.said == [said]


def test_breaking_in_takes_a_tool():
    with pytest.raises(IllegalError, match="crowbar"):
        Table().act("break-in", "sue", by="sue")


def test_restraints_go_on_the_subdued_and_come_off_at_limit_3():
    table = Table()
    table.act("add-npcs")
    table = carrying(table, "sue", "gear", "restraints")
    with pytest.raises(IllegalError, match="unconscious, held or cowed"):
        table.act("restrain", "sue", by="sue", target="Ganger")
    table.act("add-effect", "Ganger", condition="cowed")
    table.act("restrain", "sue", by="sue", target="Ganger")
    for action, actor in (("attack", "Ganger"), ("tackle", "Ganger"), ("restrain", "sue")):
        with pytest.raises(IllegalError, match="not possible"):
            table.act(action, actor)
    table.act("escape", "Ganger", dice=[successes(3, of=6)])
    assert table["Ganger"].effect("restrained")
    table.act("escape", "Ganger", dice=[successes(4, of=6)])
    assert not table["Ganger"].effect("restrained")
    table.act("restrain", "sue", by="sue", target="Ganger")
    table.act("unbind", "skye", by="skye")
    assert not table["Ganger"].effect("restrained")


def test_astral_stealth_counts_only_on_the_astral_plane():
    table = Table()
    table.act("sneak", "henry", realm="astral", dice=[successes(3, of=5)])
    assert (limit(table, realm="astral"), limit(table, who=["henry"])) == (3, 0)
    table.act("perceive", "rikki")
    assert pool(table, "sense", "rikki", whose="henry").endswith("limit 1")


def test_invisibility_hides_from_sight_and_not_from_hearing():
    table = Table()
    table.act("cast", "rikki", spell="invisibility", force=2, targets=["rikki"], throw="hand")
    table.enter(2)
    table.answer_everything()
    assert [limit(table, who=["rikki"], sense=sense) for sense in ("sight", "hearing")] == [2, 0]


def test_a_sleeved_rigger_withholds_dice_to_mask_the_signal():
    table = Table()
    table.act("add-npcs")
    table.act("launch", "rae")
    table.act("arm", "rae")
    table.act("steer", "rae", link="directional")
    table.act("sneak", "rae", dice=[successes(2, of=8)])
    assert pool(table, "attack", "rae") == "6 dice"
    table.act("attack", "rae", withheld_matrix=1, dice=[successes(0, of=7)])
    assert cover_of(table, "rae", "matrix") == 1


@pytest.mark.parametrize("hits", [0, 1, 5])
def test_a_secret_roll_overrules_the_open_one_and_leaves_its_chip(hits):
    table = sneaking(3)
    before = regions(table.view("skye"))
    table.act("ask-test", test="stealth", who=["skye"], secret=True, dice=[successes(hits, of=7)])
    assert (limit(table), regions(table.view("skye"))) == (hits, before)
    table.act("break-in", "skye", by="skye", withheld_physical=2, dice=[successes(2, of=7)])
    assert limit(table) == min(hits, 2)
    table.act("sneak", "skye", dice=[successes(4, of=7)])
    assert limit(table) == 4


def test_silence_hides_from_hearing_and_concealment_from_every_sense():
    table = carrying(Table(), "henry", "spells", "silence")
    table.act("conjure", "rikki", dice=[successes(5, of=13)])
    table.act("spirit-concealment", "Spirit of the place", on="sue")
    table.act("cast", "henry", spell="silence", force=3, on=["sue"], dice=[successes(3, of=13)])
    assert [limit(table, who=["sue"], sense=sense) for sense in ("sight", "hearing", "smell")] == [2, 5, 2]
