"""Spells and concentration."""

from fractions import Fraction

import pytest

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.seats import GM
from shadowtable.errors import InputError
from shadowtable.simulation.comparison import compare
from tests.support.d20 import D20Table


def test_mana_bolt_is_cast_at_will_and_ignores_ballistic_hardness():
    table = D20Table().fight("Garnet")
    assert "mana-bolt" not in table.form("attack", "Garnet").form.fields[1].options
    table.act("cast", "Garnet", by="Garnet", spell="mana-bolt", dice=[[7], [9]])
    assert (table.hp("Ganger"), table["Garnet"].spent.spells) == (7, 0)
    assert table.entry.title == "Garnet casts Mana Bolt at Ganger"
    table.next()
    table.next()
    assert table.view().figure(table.id("Ganger")).against.values["spell"] == "mana-bolt"


def test_casts_run_out_until_a_long_rest():
    table = D20Table()
    table.act("add-npcs")
    table.hurt("Velvet", 10)
    table.act("cast", "Garnet", by="Garnet", spell="fireball", caught=["Ganger"], dice=[[3, 3, 3], [11]])
    table.act("cast", "Garnet", by="Garnet", spell="heal", dice=[[4]])
    assert (table.hp("Ganger"), table.hp("Velvet")) == (7, 21)
    with pytest.raises(InputError, match="no casts left"):
        table.act("cast", "Garnet", by="Garnet", spell="heal")
    table.act("rest", length="long")
    assert table.sheet("Garnet", "Spells")["Casts left"] == "2 of 2"


@pytest.fixture
def warded():
    table = D20Table()
    table.act("cast", "Garnet", spell="armor-spell", on="Tracer")
    assert table.sheet("Tracer")["Hardness"] == "2"
    return table


@pytest.mark.parametrize(("face", "holds"), [(7, True), (6, False)])
def test_damage_tests_concentration(warded, face, holds):
    warded.hurt("Garnet", 5, dice=[[face]])
    assert bool(warded.conditions("Tracer")) == holds


def test_a_caster_keeps_up_one_spell_and_only_while_able(warded):
    warded.act("cast", "Garnet", spell="armor-spell", on="Velvet")
    assert (warded.conditions("Tracer"), warded.conditions("Velvet")) == (set(), {"armor-spell"})
    warded.set("Garnet", "stunned")
    assert warded.conditions("Velvet") == set()


def test_nobody_concentrates_through_a_night(warded):
    warded.act("pass-time", amount=8, unit="hours")
    assert warded.conditions("Tracer") == set()


def test_a_caster_can_let_go(warded):
    warded.act("let-go", "Garnet", by="Garnet")
    assert warded.sheet("Tracer")["Hardness"] == "0"


def test_a_fireball_from_deep_cover_means_popping_out():
    table = D20Table().fight("Garnet")
    table.act("add-cover", grade="full", who=["Garnet"])
    table.act("cast", "Garnet", by="Garnet", spell="fireball", caught=["Ganger"], dice=[[1, 1, 1], [1]])
    assert table.view().current.place.note == "Bonus action, 13 ft, reaction"


def odds_page(attacker, **values):
    world = D20Table().world
    key = next(each.id for each in world.characters.values() if each.name == attacker)
    ask = Form(GM, {"rule": "sheets", "mode": "compare", "a_attacker": key, **values}, showing=True)
    return compare(ask, "d20", world), ask


def test_the_odds_page_compares_a_bolt_with_a_weapon():
    _, ask = odds_page("Garnet")
    targets = next(each.options for each in ask.fields if each.name == "a_target")
    ganger = next(key for key, name in targets.items() if name.startswith("Ganger"))
    shown, ask = odds_page("Garnet", a_target=ganger, a_with="mana-bolt", b_with="attack")
    bolt, pistol = shown.series
    # At +5 against AC 12, 13 faces hit for 1d10 and one for 2d10.
    assert bolt.mean == Fraction(13 + 2, 20) * Fraction(11, 2) != pistol.mean
    assert ("Attack with", "Mana Bolt", "A weapon") in shown.differences
    assert "a_spell" not in ask.values


def test_the_odds_page_offers_no_spell_to_someone_who_cannot_cast():
    assert "a_with" not in odds_page("Tracer", a_with="mana-bolt")[1].values
