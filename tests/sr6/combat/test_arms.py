"""Ammunition, barriers, doses, and Edge from the Attack Rating."""

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.sr6.build import Talent
from tests.support.dice import successes
from tests.support.sr6 import Sr6Table
from tests.support.sr6_specialists import built


def test_special_rounds_are_loaded_from_their_boxes_and_change_the_hit():
    table = Sr6Table(
        ann=built("weapons ares-predator-vi", Pick("ammunition", "ammo-heavy-smg", option="gel", count=2))
    )
    table.act("reload", "Ann", by="Ann", rounds="gel")
    assert table.items("Ann")["Ares Predator VI"].note == "3S, AR 10/10/8/–/–, SA/BF, 15 of 15 loaded, Gel"
    for _ in range(2):
        table.shoot(1, held=1, soaked=4, mode="bf")
    assert (table.boxes("Bob"), table.verdicts()) == ((0, 2), ["Hit: 1 stun"])
    table.act("reload", "Ann", by="Ann")
    assert "12 of 15 loaded" in table.items("Ann")["Ares Predator VI"].note
    table.act("reload", "Ann", by="Ann", rounds="regular")
    assert table["Ann"].loose == {"heavy:gel": 12}


def test_a_gas_vent_wins_back_attack_rating():
    table = Sr6Table(ann=built("weapons ak-97", Pick("accessories", "gas-vent-system", host="ak-97")))
    notes = [table.form("attack", "Ann", mode=mode).form.notes[0] for mode in ("sa", "bf", "fa")]
    assert [note.split("Attack Rating ")[1].split()[0] for note in notes] == ["11", "9", "5"]


@pytest.mark.parametrize(
    ("barrier", "soak", "boxes"), [("plasterboard", [successes(0, 4)], 4), ("brick", [], 0)]
)
def test_a_barrier_takes_half_its_structure(barrier, soak, boxes):
    table = Sr6Table()
    table.act(
        "attack",
        "Ann",
        target="Bob",
        weapon="ak-97",
        barrier=barrier,
        dice=[successes(2, 8), successes(0, 8), *soak],
    )
    assert table.boxes("Bob") == (boxes, 0)


def test_the_band_follows_from_metres():
    notes = [
        Sr6Table().form("attack", "Ann", weapon="ak-97", metres=metres).form.notes[0] for metres in (3, 4, 51)
    ]
    assert [note.split("Attack Rating ")[1].split()[0] for note in notes] == ["4", "11", "9"]


def test_a_dart_carries_its_toxin():
    table = Sr6Table(ann=built("weapons parashield-dart-pistol", "gear narcoject"))
    table.act(
        "attack", "Ann", target="Bob", dice=[successes(*each) for each in ((1, 8), (1, 8), (4, 4), (7, 8))]
    )
    assert (table.boxes("Bob"), table["Ann"].build.has("gear", "narcoject")) == ((0, 8), None)


@pytest.mark.parametrize(("armor", "dice", "left"), [((), 11, 0), (("armor armor-jacket",), 8, 3)])
def test_the_edge_that_an_attack_earns_pays_for_its_boost(armor, dice, left):
    table = Sr6Table(ann=built("weapons ak-97", edge=3), bob=built(*armor)).fight()
    offered = next(each for each in table.form("attack", "Ann", by="Ann").form.fields if each.name == "edge")
    assert offered.options["push"].endswith("if this earns a point")
    table.act("attack", "Ann", by="Ann", target="Bob", edge="push", dice=[successes(0, dice)])
    assert (table.edge("Ann"), table.verdicts()) == (left, ["Miss"])


def test_the_likeliest_moves_are_named_for_the_weapon():
    table = Sr6Table(
        ann=built("weapons ak-97", "weapons katana", "explosives stun-grenade", talent=Talent.MUNDANE)
    ).fight()
    assert [(each.label, each.note, each.pool) for each in table.view("Ann").moves[:3]] == [
        ("AK-97", "5P, 38 shots", "8 dice"),
        ("Katana", "4P", "8 dice"),
        ("Stun Grenade", "10S/8S/6S, 15 m, 1 left", "8 dice"),
    ]
