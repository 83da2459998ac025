"""Perceiving, projecting, and noticing magic."""

import pytest

from shadowtable.errors import IllegalError
from tests.support.dice import successes
from tests.support.magic import chips, initiate, options, rebuild, tracks
from tests.support.pages import pool
from tests.support.table import Table


def among(*stocks):
    table = Table()
    for stock in stocks:
        table.act("add-npcs", stock=stock)
    return table


def reachable(table, caster):
    return {table[key].name for key in options(table, "cast", caster, "targets")}


def test_a_projection_reaches_only_the_astral_and_the_dual_natured():
    table = among("ganger", "ghoul", "spirit")
    table.act("perceive", "nasuke")
    table.act("project", "henry")
    assert reachable(table, "henry") == {"Ghoul", "Spirit", "Ninja Nasuke"}
    assert not {"conjure", "attack"} & {
        each.action for menu in table.view().menu("henry").values() for each in menu
    }


def test_an_astral_spirit_is_reached_only_by_those_who_see_it():
    table = among("spirit", "ganger")
    table.act("add-effect", "Spirit", condition="astral")
    assert "Spirit" not in reachable(table, "rikki")
    table.act("perceive", "rikki")
    assert {"Spirit", "Ganger"} <= reachable(table, "rikki")
    table.act("settings", perceiving_limits_spells=True)
    assert reachable(table, "rikki") == {"Spirit"}


def test_staying_out_for_essence_minutes_snaps_the_magician_back():
    table = Table()
    table.act("project", "henry")
    table.act("pass-time", amount=5, unit="minutes")
    assert chips(table, "henry") == {"On the astral plane": "due back by Day 1, 20:06"}
    table.act("pass-time", amount=1, unit="minutes")
    assert (tracks(table, "henry"), chips(table, "henry")) == ((6, 0), {})


@pytest.mark.parametrize(("forced", "boxes"), [(False, 0), (True, 6)])
def test_a_return_ends_the_countdown(forced, boxes):
    table = Table()
    table.act("project", "henry")
    table.act("re-enter", "henry", forced=forced)
    table.act("pass-time", amount=10, unit="minutes")
    assert tracks(table, "henry") == (boxes, 0)


def test_an_astral_blow_is_dodged_and_ignores_worn_armor():
    table = among("ghoul")
    table.act("project", "henry")
    table.act("astral-strike", "Ghoul", dice=[successes(2, of=10)])
    table.reply(dice=[successes(1, of=6)])
    table.reply(dice=[successes(2, of=4)])
    assert tracks(table, "henry") == (5, 0)


def test_cyberware_stays_with_the_body():
    table = rebuild(among("ghoul"), "henry", ("ware", "muscle-augmentation"))
    assert pool(table, "attack", "henry", weapon="unarmed") != "4 dice"
    table.act("project", "henry")
    assert pool(table, "astral-strike", "henry") == "4 dice"


def test_perceiving_above_10_km_kills():
    table = Table()
    with pytest.raises(IllegalError, match="kills"):
        table.act("perceive", "rikki", by="rikki", high=True)
    table.act("perceive", "rikki", high=True)
    table.choose("dies")
    assert table["rikki"].dead


@pytest.mark.parametrize(
    ("sign", "physically", "astrally"),
    [
        ("spell", "8 dice", "12 dice"),
        ("shaman", "10 dice", "14 dice"),
        ("link", "8 dice, limit 3", "8 dice, limit 1"),
    ],
)
def test_magic_is_two_steps_easier_to_notice_astrally(sign, physically, astrally):
    table = Table()
    assert pool(table, "sense", "rikki", sign=sign) == physically
    table.act("perceive", "rikki")
    assert pool(table, "sense", "rikki", sign=sign) == astrally


def test_astral_sight_reads_emotions_well_and_objects_badly():
    table = Table()
    assert options(table, "sense", "rikki", "sign") == ["spell", "shaman", "link"]
    table.act("perceive", "rikki")
    shown = [pool(table, "sense", "rikki", sign=sign) for sign in ("emotions", "object")]
    assert shown == ["12 dice", "8 dice, limit 2"]


def test_masking_hides_from_astral_sight_and_psychometry_shows_the_past():
    table = initiate(initiate(Table(), "henry", "masking", grade=3), "rikki", "psychometry")
    assert "past" in options(table, "sense", "rikki", "sign")
    table.act("perceive", "rikki")
    assert pool(table, "sense", "rikki", whose="henry") == "8 dice, limit 1"


@pytest.mark.parametrize(
    ("hits", "told"),
    [(1, "It is a spell of the combat category."), (2, "It is Fireball."), (4, "It is Fireball, at Force 2.")],
)
def test_magic_theory_tells_more_with_each_hit(hits, told):
    table = rebuild(among("street-mage"), "sue", knowledge={"Magic Theory": 2})
    table.act("build-force", "Street mage", spell="fireball")
    table.act("sense", "sue", whose="Street mage", dice=[successes(1, of=6), successes(hits, of=5)])
    assert table.said == [told]


def test_astral_stealth_costs_a_caster_dice_and_masking_does_not():
    table = initiate(Table(then_random=True), "rikki", "masking")
    assert pool(table, "cast", "rikki", spell="invisibility", force=2) == "13 dice"
    table.dice.ahead = [5] * 3 + [2] * 40
    table.act("sneak", "rikki", realm="astral")
    table.act("perceive", "henry")
    assert pool(table, "cast", "rikki", spell="invisibility", force=2) == "10 dice"

    def harder():
        limit = table.form("sense", "henry", whose="rikki").form.forecasts[0].roller.numbers[1]
        return next(part.amount for part in limit.parts if part.label == "Astral stealth")

    assert harder() == 3 + 2
    table.act("cast", "rikki", spell="invisibility", force=2, withheld_astral=1)
    assert harder() == 1 + 2
