"""Each switch gives the other reading of a ruling."""

import pytest

from tests.support.dice import successes
from tests.support.sr6 import Sr6Table


def rating_is_boxes(table):
    table.shoot(2, 1, 2, weapon="flamethrower")
    return table.statuses("Bob")


def poison_weakens_first(table):
    table.give("Ann", "poisoned", rating=3)
    table.act("run-round", dice=[successes(0, 4)])
    return table.boxes("Ann")


def only_hits_bleed(table):
    table.give("Ann", "burning", rating=5)
    table.act("run-round", dice=[successes(0, 4)])
    return "Bleeding" in table.statuses("Ann")


def bleeding_outlasts_stun(table):
    table.give("Ann", "bleeding")
    table.act("mark", "Ann", track="stun", marked=1)
    table.act("heal", "Ann", kind="stun")
    return table.statuses("Ann")


def stilled_pauses(table):
    table.give("Ann", "bleeding")
    table.give("Ann", "stilled")
    table.fight().end_round()
    return table.statuses("Ann"), table.boxes("Ann")


def prone_hinders_attacks(table):
    for who in ("Ann", "Bob"):
        table.give(who, "prone")
    return table.attack_pool("Ann", weapon="ak-97"), table.defense_against(weapon="ak-97")


def no_cover_in_melee(table):
    table.give("Bob", "cover", level=2)
    return table.defense_against(weapon="katana"), table.defense_against(weapon="ak-97")


def muted_bars_con(table):
    table.give("Ann", "muted")
    return "cannot speak" in table.form("test", "Ann", test="con").problem


def critical_glitch_adds_box(table):
    table.give("Ann", "irradiated", rating=1)
    table.act("pass-time", amount=4, unit="hours", activity="busy", dice=[[1] * 4])
    return table.boxes("Ann")


def judas_ends_on_a_pass(table):
    table.give("Ann", "psychotropic", behavior="judas")
    table.act("pass-time", amount=36, unit="hours", dice=[successes(3, 8)])
    return len(table.statuses("Ann"))


@pytest.mark.parametrize(
    ("play", "off", "on"),
    [
        (rating_is_boxes, ["Burning 1"], ["Burning 3"]),
        (poison_weakens_first, (3, 0), (2, 0)),
        (only_hits_bleed, True, False),
        (bleeding_outlasts_stun, [], ["Bleeding"]),
        (stilled_pauses, (["Stilled"], (0, 0)), (["Bleeding", "Stilled"], (0, 0))),
        (prone_hinders_attacks, (10, 6), (8, 8)),
        (no_cover_in_melee, (10, 10), (8, 10)),
        (muted_bars_con, False, True),
        (critical_glitch_adds_box, (1, 0), (2, 0)),
        (judas_ends_on_a_pass, 1, 0),
    ],
)
def test_a_switch_changes_the_result(play, off, on):
    assert (play(Sr6Table()), play(Sr6Table({play.__name__: True}))) == (off, on)
