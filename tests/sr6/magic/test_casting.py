import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6.build import Talent
from tests.support.dice import successes
from tests.support.sr6_specialists import NO_DRAIN, built, faces, mage


def test_a_manabolt_is_not_soaked():
    table = mage("manabolt", bob=built("armor synthleather-jacket", body=3, willpower=3, intuition=3))
    table.act("cast", "Ann", target="Bob", amp=1, dice=faces("35162536453", "431663", "55215343"))
    assert (table.edge("Ann"), table.boxes("Bob"), table.statuses("Bob")) == (5, (4, 0), ["Bleeding"])
    assert table.boxes("Ann") == (0, 3)


def test_a_wide_fireball_meets_each_defense_and_drains_physically():
    target = built(reaction=3, willpower=3)
    table = mage("fireball", bob=target, cal=target)
    table.give("Cal", "cover", level=2)
    dice = faces("42534225652", "236214", "4154", "54635466", "43544343")
    table.act("cast", "Ann", target="Bob", also="Cal", radius=1, dice=dice)
    assert (table.boxes("Bob"), table.boxes("Cal"), table.boxes("Ann")) == ((5, 0), (0, 0), (6, 0))
    assert ({"Burning 3", "Bleeding"} <= {*table.statuses("Bob")}, table.statuses("Ann")) == (True, [])


def test_sustaining_and_confusion_cut_casting_and_not_drain():
    table = mage("armor", "invisibility")
    table.act("cast", "Ann", spell="armor", target="Cal", dice=[successes(2, 11), NO_DRAIN])
    table.give("Ann", "confused", rating=2)
    table.act("cast", "Ann", spell="invisibility", target="Cal", dice=faces("6634632", "16146215"))
    assert (table.statuses("Cal"), table.boxes("Ann")) == (["Armor 2", "Invisible 3"], (0, 0))
    assert (table.pool("Ann", "firearms"), table.pool("Ann", "defense")) == (2, 8)
    table.act("drop", "Ann")
    assert (table.statuses("Cal"), table.pool("Ann", "firearms")) == (["Invisible 3"], 4)
    table.act("mark", "Ann", track="stun", marked=10)
    assert table.statuses("Cal") == []


def test_heal_meets_a_threshold_from_essence():
    implant = Pick("ware", "own-arm", own={"name": "Arm", "cost": "2.4"})
    table = mage("heal", cal=built(implant, talent=Talent.MUNDANE))
    table.act("damage", "Cal", boxes=6, soak=False)
    table.act("cast", "Ann", target="Cal", dice=faces("11264553564", "31215624"))
    assert (table.boxes("Cal"), "Bleeding" in table.statuses("Cal"), table.boxes("Ann")) == (
        (3, 0),
        False,
        (0, 1),
    )
    table.act("cast", "Ann", target="Ann", dice=[successes(5, 11), NO_DRAIN])
    assert table.boxes("Ann") == (0, 1)


def test_dispelling_wears_a_confusion_down():
    table = mage(bob=built("spells confusion"))
    table.act("cast", "Bob", target="Cal", dice=[successes(4, 8), successes(0, 8), NO_DRAIN])
    table.act("dispel", "Ann", dice=faces("63663361113", "321235", "44122645"))
    assert (table.statuses("Cal"), table.boxes("Ann")) == (["Confused 1"], (0, 1))
    table.act("dispel", "Ann", dice=[successes(1, 11), successes(0, 6), NO_DRAIN])
    assert table.statuses("Cal") == table.statuses("Bob") == []


def test_a_spell_that_ends_leaves_a_like_status_as_it_was():
    table = mage("confusion")
    table.give("Bob", "confused", rating=1)
    table.act("cast", "Ann", target="Bob", dice=[successes(3, 11), successes(0, 8), NO_DRAIN])
    assert table.pool("Bob", "firearms") == 5
    table.act("drop", "Ann")
    assert table.pool("Bob", "firearms") == 7


def test_spell_defense_adds_its_hits_for_some_rounds():
    table = mage(bob=built("spells stunbolt")).fight()
    table.act("spell-defense", "Ann", dice=[successes(3, 11)])
    table.act("cast", "Bob", target="Cal", dice=[successes(2, 8), successes(3, 11), NO_DRAIN])
    assert (table.boxes("Cal"), table.statuses("Cal")) == ((0, 0), ["Spell Defense 3"])


def test_agony_cuts_pools_and_at_a_full_monitor_stops_all_action():
    table = mage("agony")
    table.act("cast", "Ann", target="Bob", dice=[successes(4, 11), successes(0, 8), NO_DRAIN])
    assert (table.boxes("Bob"), table.pool("Bob", "firearms")) == ((0, 0), 6)
    table.act("mark", "Bob", track="stun", marked=6)
    with pytest.raises(IllegalError, match="in agony"):
        table.act("attack", "Bob")


def test_reflexes_move_initiative_and_cost_drain_by_the_hits_used():
    table = mage("increase-reflexes").fight()
    table.act("cast", "Ann", target="Cal", most=2, dice=[successes(5, 11), [3, 4], successes(4, 8)])
    assert (dict(table.order())["Cal"], table.boxes("Ann")) == (9 + 2 + 7, (0, 2))
    table.act("drop", "Ann", dice=[[1, 1]])
    assert dict(table.order())["Cal"] == 14


def test_foci_add_dice_and_carry_a_spell():
    foci = [
        Pick("foci", "power-focus", 1, grade="bonded"),
        Pick("foci", "spellcasting-focus", 2, "manipulation", "bonded"),
        Pick("foci", "sustaining-focus", 4, "manipulation"),
    ]
    table = mage("armor", more=foci)
    table.act("bond-focus", "Ann")
    for pick in foci:
        table.act("focus", "Ann", focus=f"focus:{pick.key}:{pick.option}")
    table.act("cast", "Ann", target="Cal", dice=[successes(2, 13), NO_DRAIN])
    assert (table["Ann"].karma, table.pool("Ann", "firearms")) == (-8, 8)
    table.act("focus", "Ann", focus="focus:sustaining-focus:manipulation")
    assert table.pool("Ann", "firearms") == 6


def test_elemental_armor_keeps_its_status_away():
    table = mage("elemental-armor")
    table.act("cast", "Ann", target="Cal", element="fire", dice=[successes(2, 11), NO_DRAIN])
    table.act("damage", "Cal", boxes=2, element="fire", soak=False)
    assert table.statuses("Cal") == ["Elemental Armor (Fire) 2"]


def test_a_limited_spell_runs_out():
    table = mage("control-actions")
    table.act("cast", "Ann", target="Bob", dice=[successes(2, 11), successes(0, 8), NO_DRAIN])
    table.act("pass-time", amount=1, unit="minutes")
    assert table.statuses("Bob") == ["Control Actions 2"]
    table.act("pass-time", amount=1, unit="minutes")
    assert table.statuses("Ann") == table.statuses("Bob") == []
