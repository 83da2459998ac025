"""Lasting injuries, and the parts that make them good."""

import pytest

from shadowtable.errors import IllegalError
from tests.support.d20 import D20Table

SMALL = "prosthetic-hand-foot-or-minor-organ"


@pytest.fixture
def table():
    table = D20Table(printed=True)
    table.act("pay", nuyen=100_000)
    return table


def buy(table, part):
    table.act("buy", "Tracer", by="Tracer", table="implants", key=part)


@pytest.mark.parametrize(
    ("injury", "part", "figure", "hurt"),
    [
        ("lost-foot", SMALL, "Speed", "20 ft"),
        ("lost-foot", "cloned-hand-foot-or-minor-organ", "Speed", "20 ft"),
        ("lost-leg", "cloned-limb-or-major-organ", "Speed", "15 ft"),
        ("crushed-skull-or-ribs", "prosthetic-limb-skull-or-rib-cage", "Wound threshold", "14"),
    ],
)
def test_a_replacement_gives_back_what_an_injury_took(table, injury, part, figure, hurt):
    whole = table.sheet("Tracer")
    table.set("Tracer", injury)
    assert table.sheet("Tracer")[figure] == hurt
    buy(table, part)
    assert table.sheet("Tracer") == whole


def test_each_part_mends_one_injury_of_its_kind(table):
    for injury in ("lost-hand", "lost-foot", "ruined-major-organ"):
        table.set("Tracer", injury)
    left = []
    for part in ("datajack", SMALL, SMALL, "prosthetic-limb-skull-or-rib-cage"):
        buy(table, part)
        left.append(len(table.conditions("Tracer")))
    assert (left, table.conditions("Tracer")) == ([3, 2, 1, 1], {"ruined-major-organ"})


def test_one_hand_swings_no_axe(table):
    table.act("add-npcs", stock="ganger")
    table.act("buy", "Tracer", table="weapons", key="combat-axe")
    table.set("Tracer", "lost-hand")
    with pytest.raises(IllegalError, match=r"takes both hands\. Tracer has only one"):
        table.act("attack", "Tracer", by="Tracer", weapon="combat-axe", target="Ganger")
